"""Runs a script on release 1 or on this checkout, so that a benchmark can compare the two."""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from subprocess import PIPE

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


def start(script, *arguments, released):
    """The script may import only what both versions have."""
    folder = checkout() if released else PROJECT
    python = folder / PYTHON if released else sys.executable
    command = [python, Path(script).resolve(), *map(str, arguments)]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen(command, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE)


def run(script, *arguments, released):
    """The JSON that the script prints last."""
    process = start(script, *arguments, released=released)
    printed, _ = process.communicate()
    assert process.returncode == 0
    return json.loads(printed.splitlines()[-1])


def compare(script, *arguments, targets):
    """For long jobs: the best of a few turns each, from the times in ms that the script prints."""
    runs = [
        [run(script, *arguments, released=released) for released in (True, False)]
        for _ in range(TURNS)
    ]
    for label in runs[0][0]:
        before, after = (min(turn[side][label] for turn in runs) for side in (0, 1))
        report(label, before, after, before / after, targets)


def compare_in_step(script, *arguments, targets):
    """For requests: the versions make each in turn, so that a change of pace meets both alike."""
    pairs = defaultdict(list)
    with (
        start(script, *arguments, released=True) as old,
        start(script, *arguments, released=False) as new,
    ):
        for (label, before), (same, after) in zip(turns_of(old), turns_of(new), strict=True):
            assert label == same
            pairs[label].append((before, after, before / after))
    assert old.returncode == new.returncode == 0
    for label, rows in pairs.items():
        report(label, *map(statistics.median, zip(*rows, strict=True)), targets)


def turns_of(process):
    """Each label and time of `everyday_pages.timed`, once the process is at rest again."""
    is_ready = process.stdout.readline()
    while is_ready:
        process.stdin.write(b"\n")
        process.stdin.flush()
        timing, is_ready = process.stdout.readline(), process.stdout.readline()
        yield json.loads(timing)


def report(label, before, after, speed, targets):
    times = f"{label}: {after:.1f} ms against {before:.1f}"
    figure(times, speed, "×", at_least=targets.get(label, 1))
