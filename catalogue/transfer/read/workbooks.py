"""Reads a workbook, in a process of its own: bytes go in, and lines of JSON come out.

calamine allocates the whole rectangle of a sheet and aborts when it cannot. In a child process,
that refuses one file and does not take the server down.
"""

import io
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from catalogue.parsing import Cell
from catalogue.transfer import limits
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.archives import Archive
from catalogue.transfer.read.table import (
    ROWS_SEARCHED,
    Grid,
    Rank,
    Row,
    column_letters,
    filled_rows,
    likeliest_tables,
    rank_table,
)
from catalogue.transfer.read.xlsx import Findings, inspect_sheets
from config.kit.errors import RefusedError

_PROJECT_ROOT = Path(__file__).parents[3]
# The name of the stream that holds an XLSX which has a password.
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


def read_workbook(data: bytes, sheet: str) -> Grid:
    """Reads the sheet of that name, or the likeliest if it is blank. Raises RefusedError."""
    try:
        child = subprocess.run(  # noqa: S603 (our own module, and no shell)
            [sys.executable, "-m", __name__, json.dumps(sheet)],
            input=data,
            capture_output=True,
            cwd=_PROJECT_ROOT,
            timeout=limits.WORKBOOK_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        raise RefusedError(Reason.HUGE_SHEET) from None
    first_line, *row_lines = child.stdout.splitlines()
    found = json.loads(first_line)
    if "reason" in found:
        raise RefusedError(Reason(found["reason"]), **found["values"])
    return Grid(
        rows=[Row(*json.loads(line)) for line in row_lines],
        sheet=found["sheet"],
        sheets=found["sheets"],
        merged=found["merged"],
        notices=[Notice(Cause.OTHER_SHEET, text=name) for name in found["other_tables"]],
    )


def _main() -> None:
    """The child process. It prints the sheet, or else one line with the reason for a refusal."""
    # Where memory cannot be limited, the check for stray cells and the time limit are the guards.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        most_bytes = limits.WORKBOOK_MEMORY_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))
    wanted_sheet = json.loads(sys.argv[1])
    try:
        workbook = _Workbook(sys.stdin.buffer.read())
        lines = _sheet_as_lines(workbook, wanted_sheet)
    except RefusedError as error:
        lines = [_json_line({"reason": error.reason, "values": error.values})]
    sys.stdout.buffer.writelines(lines)


def _sheet_as_lines(workbook: "_Workbook", wanted: str) -> list[bytes]:
    """A line that describes the sheet, and then a line for each of its rows."""
    tables = [wanted] if wanted else workbook.tables()
    candidates = tables or workbook.filled_sheets()
    if not candidates:
        raise RefusedError(Reason.EMPTY)
    sheet = candidates[0]
    rows, merged = workbook.rows(sheet)
    found = {"sheet": sheet, "sheets": workbook.names, "merged": merged, "other_tables": tables[1:]}
    lines = [_json_line(found)]
    size = 0
    for row in rows:
        lines.append(_json_line(row))
        size += len(lines[-1])
        if size > limits.SHEET_TEXT_BYTES:
            raise RefusedError(Reason.HUGE_SHEET)
    return lines


def _json_line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n"


@contextmanager
def _refusing_damage(data: bytes = b"") -> Iterator[None]:
    try:
        yield
    except CalamineError as error:
        if isinstance(error, PasswordError) or _ENCRYPTED_PACKAGE in data:
            raise RefusedError(Reason.PASSWORD) from None
        raise RefusedError(Reason.DAMAGED) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._findings: dict[str, Findings] = {}
        if data.startswith(b"PK"):  # A ZIP, as every format but XLS is.
            self._findings = inspect_sheets(Archive(io.BytesIO(data)))
        with _refusing_damage(data):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names: list[str] = []
        self._visible: set[str] = set()
        for sheet in self._book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                self.names.append(sheet.name)
            if sheet.visible == SheetVisibleEnum.Visible:
                self._visible.add(sheet.name)
        if any("\x00" in name for name in self.names):
            raise RefusedError(Reason.DAMAGED)
        self._last_loaded: CalamineSheet | None = None

    def tables(self) -> list[str]:
        """The sheets that have a known header over some rows, likeliest first."""
        ranks = {name: self._rank(name) for name in self.names}
        return likeliest_tables(ranks)

    def filled_sheets(self) -> list[str]:
        """The sheets that have any cell, the longest first."""
        heights = {name: self._load(name).height for name in self.names}
        filled = [name for name in self.names if heights[name]]
        return sorted(filled, key=lambda name: heights[name], reverse=True)

    def rows(self, name: str) -> tuple[list[Row], list[int]]:
        """A sheet's rows, and the lines on which a cell is merged across columns."""
        if name not in self.names:
            raise RefusedError(Reason.NO_SUCH_SHEET, sheet=name, sheets=", ".join(self.names))
        rows = {row.line: row for row in filled_rows(self._cells_by_line(name))}
        merged_across = []
        for (top, left), (bottom, right) in self._load(name).merged_cell_ranges or []:
            # calamine counts rows from 0, and lines count from 1.
            first_line = top + 1
            last_line = min(bottom, limits.LAST_LINE) + 1
            first_row = rows.get(first_line)
            if left < right:
                merged_across.append(first_line)
            elif first_row and left < len(first_row.cells):
                # A brand that is merged down several rows belongs to each of them.
                for line in rows.keys() & range(first_line + 1, last_line + 1):
                    rows[line].cells[left] = first_row.cells[left]
        return list(rows.values()), merged_across

    def _rank(self, name: str) -> Rank:
        top = filled_rows(islice(self._cells_by_line(name), ROWS_SEARCHED * 2))
        return rank_table(top, self._load(name).height, is_visible=name in self._visible)

    def _load(self, name: str) -> CalamineSheet:
        stray_cell = self._findings.get(name, Findings()).stray_cell
        if stray_cell:
            raise RefusedError(Reason.STRAY_CELL, sheet=name, cell=stray_cell)
        if self._last_loaded is None or self._last_loaded.name != name:
            self._last_loaded = None  # Frees it first: two sheets may not fit in memory.
            with _refusing_damage():
                self._last_loaded = self._book.get_sheet_by_name(name)
        return self._last_loaded

    def _cells_by_line(self, name: str) -> Iterator[tuple[int, list[Cell]]]:
        sheet = self._load(name)
        if sheet.start is None or sheet.end is None:
            return
        last_row, last_column = sheet.end
        if last_row >= limits.LAST_LINE or last_column >= limits.COLUMNS:
            cell = f"{column_letters(last_column)}{last_row + 1}"
            raise RefusedError(Reason.STRAY_CELL, sheet=name, cell=cell)
        unread = self._findings.get(name, Findings()).unread_cells
        for line, values in enumerate(sheet.iter_rows(), start=1):
            # calamine yields the empty rows above the table, but not the columns to its left.
            margin = [""] * (last_column + 1 - len(values))
            cells = [_cell(value) for value in margin + values]
            if unread:
                cells = [unread.get((line, index), cell) for index, cell in enumerate(cells)]
            yield line, cells


def _cell(value: object) -> Cell:
    """Dates become ISO text, times become h:mm:ss, and whole numbers become floats."""
    if isinstance(value, str | bool | float):
        return value
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, time):
        exact = value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
        return _cell(timedelta(seconds=exact))
    if isinstance(value, date):
        return value.isoformat()
    return float(str(value))


if __name__ == "__main__":
    _main()
