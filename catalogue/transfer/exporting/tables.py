"""CSV and XLSX: a row for each puzzle, with every field of the puzzle itself."""

import codecs
import csv
import io
import tempfile
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import partial
from typing import Any

from django.utils.formats import get_format
from xlsxwriter import Workbook

from catalogue.models import PuzzleQuerySet
from catalogue.transfer import limits
from catalogue.transfer.cells.text import guard_formula
from catalogue.transfer.exporting.records import COLUMNS, pages

_WIDTHS = {"title": 34, "brand": 20, "artist": 20, "barcode": 16, "tags": 20, "notes": 40}
# Excel has no dates before 1900, and gets those of that year wrong.
_FIRST_YEAR = 1901


def write_csv(puzzles: PuzzleQuerySet) -> Iterator[bytes]:
    """For Excel: a byte-order mark, and semicolons in a language with a decimal comma."""
    return _csv(puzzles, decimal_mark=get_format("DECIMAL_SEPARATOR"))


def _csv(puzzles: PuzzleQuerySet, decimal_mark: str) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _csv_lines([COLUMNS], decimal_mark)
    for page in pages(puzzles):
        yield _csv_lines((record.values() for record in page.values()), decimal_mark)


def _csv_lines(rows: Iterable[Iterable[object]], decimal_mark: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows([_csv_cell(value, decimal_mark) for value in row] for row in rows)
    return text.getvalue().encode()


def _csv_cell(value: object, decimal_mark: str) -> object:
    if isinstance(value, float | Decimal):
        return str(value).replace(".", decimal_mark)
    text = _joined(value)
    return guard_formula(text) if isinstance(text, str) else text


def _joined(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) else value


def write_xlsx(puzzles: PuzzleQuerySet) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as workbook:
            _fill(workbook, (record for page in pages(puzzles) for record in page.values()))
        file.seek(0)
        yield from iter(partial(file.read, limits.MEGABYTE), b"")


def _fill(workbook: Any, records: Iterable[dict[str, Any]]) -> None:
    sheet = workbook.add_worksheet("Puzzles")
    # Formatted as text, a barcode that is typed in later keeps its digits too.
    patterns = {"acquired": "yyyy-mm-dd", "price": "0.00", "barcode": "@", "typedRatio": "@"}
    styles = {name: workbook.add_format({"num_format": code}) for name, code in patterns.items()}
    for column, name in enumerate(COLUMNS):
        sheet.set_column(column, column, _WIDTHS.get(name, 14), styles.get(name))
    sheet.write_row(0, 0, [str(name) for name in COLUMNS], workbook.add_format({"bold": True}))
    row = 0
    for row, record in enumerate(records, start=1):
        for column, (name, value) in enumerate(record.items()):
            _write(sheet, row, column, _joined(value), styles.get(name))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, row, len(COLUMNS) - 1)


def _write(sheet: Any, row: int, column: int, value: object, style: object) -> None:
    if isinstance(value, date) and value.year < _FIRST_YEAR:
        value = value.isoformat()
    if not isinstance(value, str):
        if value is not None:
            sheet.write(row, column, value, style)
    elif value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as markup of its own.
        sheet.write_rich_string(row, column, value[0], value[1], value[2:])
    elif value:
        sheet.write_string(row, column, value, style)
