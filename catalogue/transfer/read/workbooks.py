"""Reads a workbook, in a process of its own: bytes go in, and lines of JSON come out.

calamine allocates the whole rectangle of a sheet and aborts when it cannot. In a child process,
that refuses one file and does not take the server down.
"""

import html
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import NamedTuple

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
from config.kit.errors import RefusedError

_PROJECT_ROOT = Path(__file__).parents[3]
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")
_ATTRIBUTE = re.compile(rb"""(?:\w+:)?(\w+)=(["'])(.*?)\2""", re.DOTALL)
# A cell with content, from column GS (the 201st) or from row 100,000 on.
_FAR_CELL = re.compile(
    rb' r="((?:G[S-Z]|[H-Z][A-Z]|[A-Z]{3})[0-9]{1,9}|[A-Z]{1,2}[0-9]{6,9})"[^<>]{0,99}(?<!/)><(?!/)'
)
_ERROR = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"[^<>]{0,99} t="e"[^<>]{0,99}>'
    rb"(?:<f[^<>]{0,99}>(?:[^<]{0,8192}</f>)?)?<v>([^<]{1,99})"
)
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"(?![^<>]{0,99} t="str")[^<>]{0,99}>'
    rb"<f>([^<]{1,8192})</f>(?:<v ?/>|<v></v>|</c>)"
)


def read_workbook(data: bytes, sheet: str) -> Grid:
    try:
        head, *rows = subprocess.run(  # noqa: S603 (our own module, and no shell)
            [sys.executable, "-m", __name__, json.dumps(sheet)],
            input=data,
            capture_output=True,
            cwd=_PROJECT_ROOT,
            timeout=limits.WORKBOOK_SECONDS,
            check=True,
        ).stdout.splitlines()
    except subprocess.SubprocessError:
        raise RefusedError(Reason.HUGE_SHEET) from None
    found = json.loads(head)
    if "reason" in found:
        raise RefusedError(Reason(found["reason"]), **found["values"])
    notices = [Notice(Cause.OTHER_SHEET, text=name) for name in found.pop("other_tables")]
    return Grid([Row(*json.loads(row)) for row in rows], notices=notices, **found)


def _main() -> None:
    # Where the system does not allow this, `_inspect` and the time limit are the guards.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (limits.WORKBOOK_MEMORY_BYTES,) * 2)
    try:
        lines = _answer(_Workbook(sys.stdin.buffer.read()), json.loads(sys.argv[1]))
    except RefusedError as error:
        lines = [_line({"reason": error.reason, "values": error.values})]
    sys.stdout.buffer.writelines(lines)


def _answer(workbook: "_Workbook", wanted: str) -> list[bytes]:
    """A line that describes the sheet, and then a line for each of its rows."""
    tables = [wanted] if wanted else workbook.tables()
    candidates = tables or workbook.filled_sheets()
    if not candidates:
        raise RefusedError(Reason.EMPTY)
    sheet = candidates[0]
    rows, merged = workbook.rows(sheet)
    found = {"sheet": sheet, "sheets": workbook.names, "merged": merged, "other_tables": tables[1:]}
    lines = [_line(found)]
    size = 0
    for row in rows:
        lines.append(_line(row))
        size += len(lines[-1])
        if size > limits.SHEET_TEXT_BYTES:
            raise RefusedError(Reason.HUGE_SHEET)
    return lines


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n"


@contextmanager
def _refusing_damage(data: bytes = b"") -> Iterator[None]:
    try:
        yield
    except CalamineError as error:
        is_locked = isinstance(error, PasswordError) or _ENCRYPTED_PACKAGE in data
        raise RefusedError(Reason.PASSWORD if is_locked else Reason.DAMAGED) from None


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._findings = _inspect_sheets(Archive(io.BytesIO(data))) if data[:2] == b"PK" else {}
        with _refusing_damage(data):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self._visible = {s.name for s in sheets if s.visible == SheetVisibleEnum.Visible}
        self.names = [sheet.name for sheet in sheets]
        if any("\x00" in name for name in self.names):
            raise RefusedError(Reason.DAMAGED)
        self._last_loaded: CalamineSheet | None = None

    def tables(self) -> list[str]:
        """The sheets that have a known header over some rows, likeliest first."""
        ranks = {name: self._rank(name) for name in self.names}
        return likeliest_tables(ranks)

    def filled_sheets(self) -> list[str]:
        heights = {name: self._load(name).height for name in self.names}
        return sorted(filter(heights.get, heights), key=heights.__getitem__, reverse=True)

    def rows(self, name: str) -> tuple[list[Row], list[int]]:
        """A sheet's rows, and the lines on which a cell is merged across columns."""
        if name not in self.names:
            raise RefusedError(Reason.NO_SUCH_SHEET, sheet=name, sheets=", ".join(self.names))
        rows = {row.line: row for row in filled_rows(self._lines(name))}
        merged_across = []
        for (top, left), (bottom, right) in self._load(name).merged_cell_ranges or []:
            first = rows.get(top + 1)
            if left < right:
                merged_across.append(top + 1)
            elif first and left < len(first.cells):
                # A brand that is merged down several rows belongs to each of them.
                for line in rows.keys() & range(top + 2, min(bottom, limits.LAST_LINE) + 2):
                    rows[line].cells[left] = first.cells[left]
        return list(rows.values()), merged_across

    def _rank(self, name: str) -> Rank:
        top = filled_rows(islice(self._lines(name), ROWS_SEARCHED * 2))
        return rank_table(top, self._load(name).height, is_visible=name in self._visible)

    def _load(self, name: str) -> CalamineSheet:
        if stray_cell := self._findings.get(name, _Findings("", {})).stray_cell:
            raise RefusedError(Reason.STRAY_CELL, sheet=name, cell=stray_cell)
        if self._last_loaded is None or self._last_loaded.name != name:
            self._last_loaded = None  # Two large sheets may not fit side by side.
            with _refusing_damage():
                self._last_loaded = self._book.get_sheet_by_name(name)
        return self._last_loaded

    def _lines(self, name: str) -> Iterator[tuple[int, list[Cell]]]:
        sheet = self._load(name)
        if sheet.start is None or sheet.end is None:
            return
        last_row, last_column = sheet.end
        if last_row >= limits.LAST_LINE or last_column >= limits.COLUMNS:
            cell = f"{column_letters(last_column)}{last_row + 1}"
            raise RefusedError(Reason.STRAY_CELL, sheet=name, cell=cell)
        unread = self._findings.get(name, _Findings("", {})).unread_cells
        for line, values in enumerate(sheet.iter_rows(), start=1):
            # calamine yields the empty rows above the table, but not the columns to its left.
            margin = [""] * (last_column + 1 - len(values))
            cells = [_cell(value) for value in margin + values]
            if unread:
                cells = [unread.get((line, index), cell) for index, cell in enumerate(cells)]
            yield line, cells


def _cell(value: object) -> Cell:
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


class _Findings(NamedTuple):
    """What calamine cannot be asked of an XLSX sheet."""

    stray_cell: str
    # By line and column index: errors such as #DIV/0!, and formulas that were never calculated.
    unread_cells: dict[tuple[int, int], str]


def _inspect_sheets(archive: Archive) -> dict[str, _Findings]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", b"Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {
        sheet.get("name", ""): "xl/" + re.sub("^/?xl/", "", targets.get(sheet.get("id"), ""))
        for sheet in _elements(archive, "xl/workbook.xml", b"sheet")
    }
    return {name: _inspect(archive, part) for name, part in parts.items() if part in archive.sizes}


def _elements(archive: Archive, part: str, tag: bytes) -> Iterator[dict[str, str]]:
    xml = archive.read(part) if part in archive.sizes else b""
    for attributes in re.findall(rb"<(?:\w+:)?%s ([^<>]{1,999})>" % tag, xml):
        yield {name.decode(): _text(value) for name, _, value in _ATTRIBUTE.findall(attributes)}


def _inspect(archive: Archive, part: str) -> _Findings:
    unread = {}
    tail = b""  # The end of the last chunk, in case it cut a cell in two.
    for chunk in archive.chunks(part):
        xml = tail + chunk
        for reference in map(bytes.decode, _FAR_CELL.findall(xml)):
            letters = reference.rstrip("0123456789")
            if (
                int(reference[len(letters) :]) > limits.LAST_LINE
                or _index(letters) >= limits.COLUMNS
            ):
                return _Findings(reference, {})
        if b't="e"' in xml:
            for column, line, error in _ERROR.findall(xml):
                unread[int(line), _index(_text(column))] = _text(error)
        if b"<f>" in xml:
            for column, line, formula in _UNCALCULATED.findall(xml):
                unread[int(line), _index(_text(column))] = f"={_text(formula)}"
        if len(unread) > limits.CELLS:
            raise RefusedError(Reason.TOO_MANY_CELLS, limit=limits.CELLS)
        tail = xml[-10_000:]
    return _Findings("", unread)


def _index(letters: str) -> int:
    """0 for column A, and 26 for column AA."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _text(xml: bytes) -> str:
    return html.unescape(xml.decode(errors="replace"))


if __name__ == "__main__":
    _main()
