"""Reads a workbook in a process of its own.

calamine allocates the whole rectangle of a sheet and aborts when it cannot. Out there, that costs
one refusal and not the server.
"""

import json
import subprocess
import sys
from pathlib import Path

from catalogue.transfer import limits
from catalogue.transfer.problems import Cause, Notice, Refusal, RefusedError
from catalogue.transfer.reading.grid import Choices, Grid, Row

_PROJECT_ROOT = Path(__file__).parents[3]


def read_workbook(data: bytes, choices: Choices) -> Grid:
    head, *rows = _run_reader(data, choices.sheet).splitlines()
    found = json.loads(head)
    if "refusal" in found:
        raise RefusedError(Refusal(found["refusal"]), **found["values"])
    return Grid(
        [Row(*json.loads(row)) for row in rows],
        sheet=found["sheet"],
        sheets=found["sheets"],
        notices=[Notice(Cause.OTHER_SHEET, text=name) for name in found["other_tables"]],
    )


def _run_reader(data: bytes, sheet: str) -> bytes:
    command = [sys.executable, "-m", f"{__package__}.sheet_process", json.dumps(sheet)]
    try:
        return subprocess.run(  # noqa: S603 (our own module, and no shell)
            command,
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=_PROJECT_ROOT,
            timeout=limits.WORKBOOK_SECONDS,
            check=True,
        ).stdout
    except subprocess.SubprocessError:
        raise RefusedError(Refusal.HUGE_SHEET) from None
