"""The sheets of a workbook, through calamine. Only `sheet_process` should use this."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from catalogue.transfer import limits
from catalogue.transfer.cells.text import Cell
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.archives import Archive
from catalogue.transfer.reading.grid import Row, column_letters, filled_rows
from catalogue.transfer.reading.header import ROWS_SEARCHED, best_score
from catalogue.transfer.reading.xlsx import Findings, inspect_sheets

_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


@contextmanager
def _refusing_damage(data: bytes = b"") -> Iterator[None]:
    try:
        yield
    except CalamineError as error:
        is_locked = isinstance(error, PasswordError) or _ENCRYPTED_PACKAGE in data
        raise RefusedError(Refusal.PASSWORD if is_locked else Refusal.DAMAGED) from None


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._findings = inspect_sheets(Archive(io.BytesIO(data))) if data[:2] == b"PK" else {}
        with _refusing_damage(data):
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self._visible = {s.name for s in sheets if s.visible == SheetVisibleEnum.Visible}
        self.names = [sheet.name for sheet in sheets]
        if any("\x00" in name for name in self.names):
            raise RefusedError(Refusal.DAMAGED)
        self._last_loaded: CalamineSheet | None = None

    def tables(self) -> list[str]:
        """The sheets that have a known header over some rows, likeliest first."""
        ranks = {name: self._rank(name) for name in self.names}
        best, *others = sorted(ranks, key=ranks.__getitem__, reverse=True) or [""]
        if not best or not ranks[best][1]:
            return []
        return [best, *(name for name in others if ranks[name][0])]

    def filled_sheets(self) -> list[str]:
        heights = {name: self._load(name).height for name in self.names}
        return sorted(filter(heights.get, heights), key=heights.__getitem__, reverse=True)

    def rows(self, name: str) -> list[Row]:
        if name not in self.names:
            raise RefusedError(Refusal.NO_SUCH_SHEET, sheet=name, sheets=", ".join(self.names))
        rows = filled_rows(self._lines(name))
        _fill_merged_cells(rows, self._load(name))
        return rows

    def _rank(self, name: str) -> tuple[bool, bool, bool, int, int]:
        top = filled_rows(islice(self._lines(name), ROWS_SEARCHED * 2))
        score = best_score(top[:-1])
        return score > 1, score > 0, name in self._visible, min(score, 3), self._load(name).height

    def _load(self, name: str) -> CalamineSheet:
        if stray_cell := self._findings.get(name, Findings()).stray_cell:
            raise RefusedError(Refusal.STRAY_CELL, sheet=name, cell=stray_cell)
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
            raise RefusedError(Refusal.STRAY_CELL, sheet=name, cell=cell)
        unread = self._findings.get(name, Findings()).unread_cells
        for line, values in enumerate(sheet.iter_rows(), start=1):
            # calamine yields the empty rows above the table, but not the columns to its left.
            cells = [_cell(value) for value in [""] * (last_column + 1 - len(values)) + values]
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
    return value.isoformat() if isinstance(value, date) else float(str(value))


def _fill_merged_cells(rows: list[Row], sheet: CalamineSheet) -> None:
    """A brand that is merged down several rows belongs to each of them."""
    by_line = {row.line: row for row in rows}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and (first := by_line.get(top + 1)) and left < len(first.cells):
            for line in range(top + 2, min(bottom, limits.LAST_LINE) + 2):
                if line in by_line:
                    by_line[line].cells[left] = first.cells[left]
