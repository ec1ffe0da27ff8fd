"""Runs a script on release 1 or on this checkout, so that a benchmark can compare the two."""

import io
import json
import os
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

COMMIT = "9c04b1a"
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
