"""The way in: tells the kind of a file by its content, and gives its puzzles as entries."""

import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple, Self

from catalogue.parsing.cells import Cell, one_line
from catalogue.transfer import limits
from catalogue.transfer.fields import Target
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.archives import DOCUMENT_NAME, SETTINGS_NAME, Archive
from catalogue.transfer.read.columns import Column, bare_name, guess_columns
from catalogue.transfer.read.entries import Entry, document_entries, table_entries
from catalogue.transfer.read.records import as_cell
from catalogue.transfer.read.table import (
    Choices,
    Grid,
    Header,
    Row,
    filled_rows,
    find_header,
    puzzle_rows,
)
from catalogue.transfer.read.text import read_delimited, read_json
from catalogue.transfer.read.workbooks import read_workbook
from config.kit.errors import RefusedError
from config.kit.text import fold

# Never the keys of its links.
COLLECTION_SETTINGS = ("name", "currency", "unit", "sharing", "shares_wishlist")

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# Behind a comment or a code fence too, so that such a file is refused as JSON, by its line.
_JSON = re.compile(rb"""(?:\s*(?://|```).*\n)*\s*(?:\{\s*["'}]|\[\s*[{\]\["])""")
_NOT_PUNCTUATION = bytes([0, *range(128, 256)])
_HEAD_BYTES = 1024


@dataclass(frozen=True)
class Layout:
    """All that was learnt of a file apart from its entries. It is saved between steps."""

    columns: list[Column] = field(default_factory=list)
    found: Choices = field(default_factory=Choices)
    sheets: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # Of a ZIP of ours: where the paths of photos start from, and the collection's settings.
    photo_folder: str | None = None
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def undecided_dates(self) -> list[Column]:
        return [column for column in self.columns if column.needs_date_order]

    def length_unit(self, usual: str) -> str:
        """A length with no unit is in the collection's, except in our export."""
        return "cm" if any(c.name == Target.ID == c.target for c in self.columns) else usual

    def to_json(self) -> dict[str, Any]:
        columns = [column.to_json() for column in self.columns]
        return vars(self) | {"columns": columns, "found": vars(self.found)}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return replace(
            cls(**saved),
            columns=[Column.from_json(column) for column in saved.get("columns", ())],
            found=Choices(**saved.get("found", {})),
            notices=[Notice(*notice) for notice in saved.get("notices", ())],
        )


class Source(NamedTuple):
    """Our JSON has no columns, and its entries are read as they are asked for."""

    entries: Iterable[Entry]
    layout: Layout


def check_size(file: IO[bytes]) -> None:
    """Refuses, without reading it, a file that is too large for its kind."""
    size, head = file.seek(0, io.SEEK_END), _head(file)
    limit = limits.UNPACKED_BYTES if _is_json(head) else limits.TABLE_BYTES
    _refuse_over(limits.ARCHIVE_BYTES if head.startswith(_ZIP) else limit, size)


def read_source(file: IO[bytes], choices: Choices) -> Source:
    check_size(file)
    head = _head(file)
    if _is_json(head):
        return _document(iter(partial(file.read, limits.MEGABYTE), b""), Layout())
    if head.startswith(_ZIP) and not (archive := Archive(file)).is_workbook:
        return _archived(archive, choices)
    _refuse_over(limits.TABLE_BYTES, file.seek(0, io.SEEK_END))
    file.seek(0)
    return _table_file(file.read(), choices)


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    return head


def _is_json(head: bytes) -> bool:
    return bool(_JSON.match(head.translate(None, _NOT_PUNCTUATION)))


def _refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise RefusedError(Reason.TOO_LARGE, limit=limit)


def _archived(archive: Archive, choices: Choices) -> Source:
    archive.check_unpacked_size(limits.ARCHIVE_BYTES + limits.UNPACKED_BYTES)
    name = archive.main_member()
    if PurePosixPath(name).name != DOCUMENT_NAME:
        _refuse_over(limits.TABLE_BYTES, archive.sizes[name])
        return _table_file(archive.read(name), choices)
    if archive.sizes[name] > limits.UNPACKED_BYTES:
        raise RefusedError(Reason.TOO_LARGE_UNPACKED, limit=limits.UNPACKED_BYTES)
    folder, settings = name.removesuffix(DOCUMENT_NAME), {}
    if 0 < archive.sizes.get(folder + SETTINGS_NAME, 0) < limits.MEGABYTE:
        with suppress(ValueError, RecursionError, AttributeError):
            stated = json.loads(archive.read(folder + SETTINGS_NAME))
            settings = {key: one_line(str(stated.get(key) or "")) for key in COLLECTION_SETTINGS}
    return _document(archive.chunks(name), Layout(photo_folder=folder, settings=settings))


def _document(chunks: Iterator[bytes], layout: Layout) -> Source:
    objects = read_json(chunks)
    if (first := next(objects, None)) is None:
        return Source([], layout)
    if "puzzleid" not in map(bare_name, first[1]):
        return Source(document_entries(chain([first], objects)), layout)
    # MySpeedPuzzling's results are the same table as in its other formats.
    keys: dict[str, None] = {}

    def row(result: dict[str, Any]) -> list[Cell]:
        keys.update(dict.fromkeys(result))
        return [as_cell(result.get(key)) for key in keys]

    rows = filled_rows((line, row(result)) for line, result in chain([first], objects))
    return _table(Grid(rows), Header(0, [one_line(key[:100]) for key in keys], 0), None)


def _table_file(data: bytes, choices: Choices) -> Source:
    if data.startswith(_ZIP):
        Archive(io.BytesIO(data)).check_unpacked_size(limits.UNPACKED_BYTES)
    is_workbook = data.startswith((*_ZIP, _OLD_EXCEL))
    grid = read_workbook(data, choices.sheet) if is_workbook else read_delimited(data, choices)
    if not grid.rows:
        raise RefusedError(Reason.EMPTY)
    header = find_header(grid.rows, choices.header_line)
    if choices.header_line is None and not header.names:
        grid.notices.append(Notice(Cause.NO_HEADER))
    return _table(grid, header, header.line)


def _table(grid: Grid, header: Header, header_line: int | None) -> Source:
    rows, notices = puzzle_rows(header, grid)
    if len(rows) > limits.ROWS:
        raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
    _date_results(header.names, rows)
    columns = guess_columns(header.names, rows)
    if not rows and not any(column.is_field for column in columns):
        raise RefusedError(Reason.NO_ROWS)
    notices += _unify_brands(columns, rows)
    found = Choices(grid.encoding, grid.sheet, header_line)
    layout = Layout(columns, found, grid.sheets, grid.notices + notices)
    return Source(table_entries(columns, rows), layout)


def _date_results(names: list[str], rows: Sequence[Row]) -> None:
    """A result of MySpeedPuzzling that has no day of its own has that on which it was entered."""
    keys = [bare_name(name) for name in names]
    if {"finishedat", "trackedat"} <= set(keys):
        finished, tracked = keys.index("finishedat"), keys.index("trackedat")
        for row in rows:
            if finished < len(row.cells) and row.cells[finished] in ("", "null", "NULL"):
                row.cells[finished] = row.at(tracked)


def _unify_brands(columns: Sequence[Column], rows: Sequence[Row]) -> list[Notice]:
    """Gives a brand one spelling, and reports each that gave way. Our own export is left be."""
    positions = {column.target: index for index, column in enumerate(columns)}
    if Target.BRAND not in positions or Target.GIVEN in positions:
        return []
    index = positions[Target.BRAND]
    uses = Counter(row.at(index) for row in rows)
    brands = {cell: one_line(cell) for cell in uses if isinstance(cell, str) and len(cell) <= 100}
    keys = {cell: fold(brand).removesuffix(".") or brand for cell, brand in brands.items()}
    ranked = sorted(brands, key=lambda cell: (_flaws(brands[cell]), -uses[cell]))
    best = {keys[cell]: brands[cell] for cell in reversed(ranked)}
    notices: dict[Cell, Notice] = {}
    for row in rows:
        cell = row.at(index)
        if isinstance(cell, str) and cell in brands and best[keys[cell]] != brands[cell]:
            row.cells[index] = better = best[keys[cell]]
            notice = Notice(Cause.SPELLINGS, row.line, columns[index].name, brands[cell], better)
            notices.setdefault(cell, notice)
    return list(notices.values())


def _flaws(brand: str) -> int:
    is_odd = not unicodedata.is_normalized("NFKC", brand)
    return sum((brand.isupper(), brand.islower(), brand.endswith("."), is_odd))
