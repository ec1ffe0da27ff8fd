"""The way in: tells the kind of a file by its content, whatever its name, and reads it."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from catalogue.transfer import limits
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.archives import DOCUMENT_NAME, Archive
from catalogue.transfer.reading.body import puzzle_rows
from catalogue.transfer.reading.columns import guess_columns
from catalogue.transfer.reading.delimited import read_delimited
from catalogue.transfer.reading.documents import read_puzzles
from catalogue.transfer.reading.encodings import unicode_encoding
from catalogue.transfer.reading.entries import Entry, document_entries, table_entries
from catalogue.transfer.reading.grid import Choices, Grid
from catalogue.transfer.reading.header import find_header
from catalogue.transfer.reading.layout import Layout
from catalogue.transfer.reading.spellings import unify_brands
from catalogue.transfer.reading.workbooks import read_workbook

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# Behind a comment or a code fence too, so that such a file is refused as JSON, by its line.
_JSON = re.compile(r"""(?:\s*(?://|```).*\n)*\s*(?:\{\s*["'}]|\[\s*[{\]\["])""")
_HEAD_BYTES = 1024


class Source(NamedTuple):
    """JSON has no columns, and its entries are read as they are asked for."""

    entries: Iterable[Entry]
    layout: Layout


def check_size(file: IO[bytes]) -> None:
    """Refuses, without reading it, a file that is too large for its kind."""
    size, head = file.seek(0, io.SEEK_END), _head(file)
    if head.startswith(_ZIP):
        limit = limits.ARCHIVE_BYTES
    else:
        limit = limits.UNPACKED_BYTES if _is_json(head) else limits.TABLE_BYTES
    _refuse_over(limit, size)


def read_source(file: IO[bytes], choices: Choices) -> Source:
    check_size(file)
    head = _head(file)
    if _is_json(head):
        return _document(iter(partial(file.read, limits.MEGABYTE), b""))
    if head.startswith(_ZIP) and not (archive := Archive(file)).is_workbook:
        return _archived(archive, choices)
    _refuse_over(limits.TABLE_BYTES, file.seek(0, io.SEEK_END))
    file.seek(0)
    return _table(_grid(file.read(), choices), choices)


def _head(file: IO[bytes]) -> bytes:
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    return head


def _is_json(head: bytes) -> bool:
    return bool(_JSON.match(head.decode(unicode_encoding(head), "ignore")))


def _refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise RefusedError(Refusal.TOO_LARGE, limit=limit)


def _document(chunks: Iterator[bytes], photo_folder: str | None = None) -> Source:
    return Source(document_entries(read_puzzles(chunks)), Layout(photo_folder=photo_folder))


def _archived(archive: Archive, choices: Choices) -> Source:
    archive.check_unpacked_size(limits.ARCHIVE_BYTES + limits.UNPACKED_BYTES)
    name = archive.main_member()
    if PurePosixPath(name).name != DOCUMENT_NAME:
        _refuse_over(limits.TABLE_BYTES, archive.sizes[name])
        return _table(_grid(archive.read(name), choices), choices)
    if archive.sizes[name] > limits.UNPACKED_BYTES:
        raise RefusedError(Refusal.TOO_LARGE_UNPACKED, limit=limits.UNPACKED_BYTES)
    return _document(archive.chunks(name), photo_folder=name.removesuffix(DOCUMENT_NAME))


def _grid(data: bytes, choices: Choices) -> Grid:
    if data.startswith(_ZIP):
        Archive(io.BytesIO(data)).check_unpacked_size(limits.UNPACKED_BYTES)
    is_workbook = data.startswith((*_ZIP, _OLD_EXCEL))
    return read_workbook(data, choices) if is_workbook else read_delimited(data, choices)


def _table(grid: Grid, choices: Choices) -> Source:
    if not grid.rows:
        raise RefusedError(Refusal.EMPTY)
    header = find_header(grid.rows, choices.header_line)
    rows, notices = puzzle_rows(header, grid.rows[header.body_start :])
    if len(rows) > limits.ROWS:
        raise RefusedError(Refusal.TOO_MANY_ROWS, limit=limits.ROWS)
    columns = guess_columns(header.names, rows)
    if not rows and not any(column.is_field for column in columns):
        raise RefusedError(Refusal.NO_ROWS)
    notices += unify_brands(columns, rows)
    found = Choices(grid.encoding, grid.sheet, header.line)
    entries = list(table_entries(columns, rows))
    return Source(entries, Layout(columns, found, grid.sheets, grid.notices + notices))
