"""The way in: tells the kind of a file by its content, and gives its puzzles as entries."""

import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import chain
from time import monotonic
from typing import IO, Any, NamedTuple, Self

from catalogue.matching import name_key
from catalogue.parsing.cells import Cell, one_line
from catalogue.transfer import limits
from catalogue.transfer.fields import Target
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.archives import DOCUMENT_NAME, SETTINGS_NAME, Archive
from catalogue.transfer.read.assignment import assign_columns, bare_name
from catalogue.transfer.read.body import body_of
from catalogue.transfer.read.columns import Column
from catalogue.transfer.read.documents import read_json
from catalogue.transfer.read.entries import Entry, document_entries, table_entries
from catalogue.transfer.read.questions import Question
from catalogue.transfer.read.readings import question_readings
from catalogue.transfer.read.records import as_cell
from catalogue.transfer.read.table import (
    Choices,
    Grid,
    Header,
    Row,
    filled_rows,
    find_header,
    likeliest_tables,
    rank_table,
)
from catalogue.transfer.read.text import read_delimited
from catalogue.transfer.read.workbooks import read_workbook
from config.kit.errors import RefusedError

# The settings that travel in a ZIP. The secret keys of sharing links never do.
COLLECTION_SETTINGS = ("name", "currency", "unit", "sharing", "shares_wishlist")

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# Also behind a comment or a code fence, so that such a file is refused as broken JSON.
_JSON = re.compile(rb"""(?:\s*(?://|```).*\n)*\s*(?:\{\s*["'}]|\[\s*[{\]\["])""")
# Without these bytes, JSON starts alike in every Unicode encoding.
_NOT_ASCII = bytes([0, *range(128, 256)])
_HEAD_BYTES = 1024
# Between the name of a workbook in a ZIP and that of one of its sheets.
_SHEET_OF = " › "
_LONGEST_BRAND = 100


@dataclass(frozen=True)
class Layout:
    """All that was learnt of a file apart from its entries. It is saved between steps."""

    columns: list[Column] = field(default_factory=list)
    found: Choices = field(default_factory=Choices)
    sheets: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # The rows that are neither blank nor the header, and those of them that make no entry.
    row_count: int = 0
    skipped: list[Notice] = field(default_factory=list)
    # Of a ZIP of ours: where the paths of photos start from, and the collection's settings.
    photo_folder: str | None = None
    settings: dict[str, str] = field(default_factory=dict)

    @property
    def undecided_dates(self) -> list[Column]:
        return [column for column in self.columns if column.needs_date_order]

    def length_unit(self, usual: str) -> str:
        """A length with no unit is in the collection's, except in our export."""
        is_ours = any(column.name == column.target == Target.ID for column in self.columns)
        return "cm" if is_ours else usual

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"columns": [column.to_json() for column in self.columns]}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        return replace(
            cls(**saved),
            columns=[Column.from_json(column) for column in saved.get("columns", ())],
            found=Choices(**saved.get("found", {})),
            notices=[Notice(*notice) for notice in saved.get("notices", ())],
            questions=[Question(*question) for question in saved.get("questions", ())],
            skipped=[Notice(*notice) for notice in saved.get("skipped", ())],
        )


class Source(NamedTuple):
    """Our JSON has no columns, and its entries are read as they are asked for."""

    entries: Iterable[Entry]
    layout: Layout


def check_size(file: IO[bytes]) -> None:
    """Refuses, without reading it, a file that is too large for its kind."""
    size = file.seek(0, io.SEEK_END)
    head = _head(file)
    if head.startswith(_ZIP):
        _refuse_over(limits.ARCHIVE_BYTES, size)
    elif _is_json(head):
        _refuse_over(limits.UNPACKED_BYTES, size)
    else:
        _refuse_over(limits.TABLE_BYTES, size)


def read_source(file: IO[bytes], choices: Choices, length_unit: str = "cm") -> Source:
    """`length_unit` is the collection's. Raises RefusedError for a file that cannot be read."""
    check_size(file)
    head = _head(file)
    if _is_json(head):
        return _document(iter(partial(file.read, limits.MEGABYTE), b""), Layout())
    archive = Archive(file) if head.startswith(_ZIP) else None
    if archive and not archive.is_workbook:
        archive.check_unpacked_size(limits.ARCHIVE_BYTES + limits.UNPACKED_BYTES)
        if archive.documents():
            return _archived_document(archive)
        grid = _archived_grid(archive, choices)
    else:
        _refuse_over(limits.TABLE_BYTES, file.seek(0, io.SEEK_END))
        file.seek(0)
        grid = _grid(file.read(), choices)
    if not grid.rows:
        raise RefusedError(Reason.EMPTY)
    header = find_header(grid.rows, choices.header_line)
    if choices.header_line is None and not header.names:
        grid.notices.append(Notice(Cause.NO_HEADER))
    return _table(grid, header, Choices(grid.encoding, grid.sheet, header.line), length_unit)


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    return head


def _is_json(head: bytes) -> bool:
    return bool(_JSON.match(head.translate(None, _NOT_ASCII)))


def _refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise RefusedError(Reason.TOO_LARGE, limit=limit)


def _grid(data: bytes, choices: Choices) -> Grid:
    if data.startswith(_ZIP):
        Archive(io.BytesIO(data)).check_unpacked_size(limits.UNPACKED_BYTES)
    if data.startswith((*_ZIP, _OLD_EXCEL)):
        return read_workbook(data, choices.sheet)
    return read_delimited(data, choices)


def _archived_grid(archive: Archive, choices: Choices) -> Grid:
    """A ZIP of several tables is read like a workbook, with each file as a sheet."""
    names = archive.tables()
    if not names:
        raise RefusedError(Reason.NOTHING_IN_ARCHIVE)
    if len(names) > limits.TABLES_IN_A_ZIP:
        raise RefusedError(Reason.TOO_MANY_MEMBERS)
    _refuse_over(limits.TABLE_BYTES, sum(archive.sizes[name] for name in names))
    if len(names) == 1:
        return _grid(archive.read(names[0]), choices)
    name, _, sheet = choices.sheet.partition(_SHEET_OF)
    others: list[str] = []
    if not name:
        name, *others = _likeliest_members(archive, names)
    if name not in names:
        raise RefusedError(Reason.NO_SUCH_SHEET, sheet=name, sheets=", ".join(names))
    grid = _grid(archive.read(name), replace(choices, sheet=sheet))
    notices = [Notice(Cause.OTHER_SHEET, text=other) for other in others]
    own_sheets = [name + _SHEET_OF + sheet for sheet in grid.sheets] or [name]
    return replace(
        grid,
        sheet=name + _SHEET_OF + grid.sheet if grid.sheet else name,
        sheets=[*own_sheets, *(other for other in names if other != name)],
        notices=grid.notices + notices,
    )


def _likeliest_members(archive: Archive, names: Sequence[str]) -> list[str]:
    deadline = monotonic() + limits.WORKBOOK_SECONDS
    ranks = {}
    for name in names:
        data = archive.read(name)
        try:
            rows = _grid(data, Choices()).rows
        except RefusedError as error:
            # A read-me need not be a table, but a table must not be passed over in silence.
            if error.reason not in (Reason.EMPTY, Reason.NOT_A_TABLE) and not name.endswith(".txt"):
                raise
            rows = []
        ranks[name] = rank_table(rows, len(rows))
        if monotonic() > deadline:
            raise RefusedError(Reason.HUGE_SHEET)
    return likeliest_tables(ranks) or [max(ranks, key=ranks.__getitem__)]


def _archived_document(archive: Archive) -> Source:
    name, *others = archive.documents()
    if others:
        raise RefusedError(Reason.NOTHING_IN_ARCHIVE)
    if archive.sizes[name] > limits.UNPACKED_BYTES:
        raise RefusedError(Reason.TOO_LARGE_UNPACKED, limit=limits.UNPACKED_BYTES)
    folder = name.removesuffix(DOCUMENT_NAME)
    settings = {}
    if 0 < archive.sizes.get(folder + SETTINGS_NAME, 0) < limits.MEGABYTE:
        with suppress(ValueError, RecursionError, AttributeError):
            stated = json.loads(archive.read(folder + SETTINGS_NAME))
            settings = {key: one_line(str(stated.get(key) or "")) for key in COLLECTION_SETTINGS}
    return _document(archive.chunks(name), Layout(photo_folder=folder, settings=settings))


def _document(chunks: Iterator[bytes], layout: Layout) -> Source:
    objects = read_json(chunks)
    first = next(objects, None)
    if first is None:
        return Source([], layout)
    objects = chain([first], objects)
    if "puzzleid" not in map(bare_name, first[1]):
        return Source(document_entries(objects), layout)
    # MySpeedPuzzling's results are the same table as in its other formats.
    keys: dict[str, None] = {}

    def cells(result: dict[str, Any]) -> list[Cell]:
        keys.update(dict.fromkeys(result))
        return [as_cell(result.get(key)) for key in keys]

    rows = filled_rows((line, cells(result)) for line, result in objects)
    header = Header(0, [one_line(key[:100]) for key in keys], 0, 0)
    return _table(Grid(rows), header, Choices(), "cm")


def _table(grid: Grid, header: Header, found: Choices, length_unit: str) -> Source:
    rows, skipped, warnings = body_of(header, grid)
    if len(rows) > limits.ROWS:
        raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
    _date_results(header.names, rows)
    columns, questions, unknown_columns = assign_columns(header.names, rows)
    if not rows and not any(column.is_field for column in columns):
        raise RefusedError(Reason.NO_ROWS)
    if not any(column.target in (Target.ID, Target.GIVEN) for column in columns):
        columns, about_readings = question_readings(columns, rows, length_unit)
        questions += about_readings
    layout = Layout(
        columns=columns,
        found=found,
        sheets=grid.sheets,
        notices=[*grid.notices, *unknown_columns, *warnings, *_unify_brands(columns, rows)],
        questions=questions,
        row_count=len(grid.rows) - (header.body_start - header.start),
        skipped=skipped,
    )
    return Source(table_entries(columns, rows), layout)


def _date_results(names: list[str], rows: Sequence[Row]) -> None:
    """A result of MySpeedPuzzling that has no day of its own has that on which it was entered."""
    keys = [bare_name(name) for name in names]
    if "finishedat" not in keys or "trackedat" not in keys:
        return
    finished = keys.index("finishedat")
    tracked = keys.index("trackedat")
    for row in rows:
        if finished < len(row.cells) and row.cells[finished] in ("", "null", "NULL"):
            row.cells[finished] = row.at(tracked)


def _unify_brands(columns: Sequence[Column], rows: Sequence[Row]) -> list[Notice]:
    """Gives each brand one spelling, and reports those replaced. Our exports are not changed."""
    targets = [column.target for column in columns]
    if Target.BRAND not in targets or Target.GIVEN in targets:
        return []
    index = targets.index(Target.BRAND)
    uses = Counter(row.at(index) for row in rows)
    brands = [cell for cell in uses if isinstance(cell, str) and len(cell) <= _LONGEST_BRAND]
    best: dict[str, str] = {}
    better: dict[Cell, str] = {}
    for cell in sorted(brands, key=lambda cell: (_flaws(one_line(cell)), -uses[cell])):
        brand = one_line(cell)
        spelling = best.setdefault(name_key(brand) or brand, brand)
        if spelling != brand:
            better[cell] = spelling
    notices: dict[Cell, Notice] = {}
    for row in rows:
        written = row.at(index)
        if written in better:
            row.cells[index] = better[written]
            name = columns[index].name
            notice = Notice(Cause.SPELLINGS, row.line, name, one_line(written), better[written])
            notices.setdefault(written, notice)
    return list(notices.values())


def _flaws(brand: str) -> int:
    """The spelling with the fewest of these is the one that is kept."""
    is_odd = not unicodedata.is_normalized("NFKC", brand)
    return sum((brand.isupper(), brand.islower(), brand.endswith("."), is_odd))
