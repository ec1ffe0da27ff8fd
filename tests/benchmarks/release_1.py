"""Runs a script on release 1 or on this checkout, so that a benchmark can compare the two."""

import io
import json
import os
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

from tests.benchmarks.report import figure

COMMIT = "9c04b1a"
TURNS = 3
PROJECT = Path(__file__).resolve().parents[2]
PYTHON = Path(".venv", "bin", "python")


@cache
def checkout():
    """Release 1 with the libraries that it locked, kept for the next run."""
    folder = Path(sys.prefix, f"release-{COMMIT}")
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=PROJECT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    uv = Path(sys.executable).with_name("uv")
    sync = [uv, "sync", "--quiet", "--frozen", "--all-extras", "--python", sys.executable]
    subprocess.run(sync, cwd=folder, check=True)
    return folder


def run(script, *arguments, released):
    """The JSON that the script prints last. It may import only what both versions have."""
    folder = checkout() if released else PROJECT
    python = folder / PYTHON if released else sys.executable
    command = [python, Path(script).resolve(), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    printed = subprocess.check_output(command, cwd=folder, env=environment)
    return json.loads(printed.splitlines()[-1])


def compare(script, *arguments, targets=None):
    """Reports the speed-up of each time, in ms, that the script prints. None may be under 1.

    The versions run in turns, so that a change in the machine's pace meets both.
    """
    runs = [
        [run(script, *arguments, released=released) for released in (True, False)]
        for _ in range(TURNS)
    ]
    for label in runs[0][0]:
        before, after = (min(turn[side][label] for turn in runs) for side in (0, 1))
        times = f"{label}: {after:.1f} ms against {before:.1f}"
        figure(times, before / after, "×", at_least=(targets or {}).get(label, 1))
