"""Writes a collection out. Each format is a function from puzzles to a stream of bytes."""

import codecs
import csv
import io
import json
import logging
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.db import OperationalError
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext
from xlsxwriter import Workbook

from catalogue.models import GIVEN, Collection, Photo, Puzzle, PuzzleQuerySet
from catalogue.transfer import limits
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.models import PART_KINDS, KnownId
from catalogue.transfer.plan.marks import baseline_of
from catalogue.transfer.read.archives import DOCUMENT_NAME, SETTINGS_NAME
from catalogue.transfer.read.documents import JSON_VERSION
from catalogue.transfer.read.source import COLLECTION_SETTINGS
from catalogue.transfer.read.text import guard_text
from config.kit.outages import check_photo_store, is_disk_full

MISSING_PHOTOS_NAME = "MISSING-PHOTOS.txt"

_PAGE_SIZE = 500
_SHORTEST_EAN = 8
_EXPORTED = {target.value: field for target, field in FIELDS.items() if field.attribute}
_SELECTED = {"pk", *(f.attribute for f in _EXPORTED.values()), *GIVEN.values()} - {"given"}
_COLUMNS = [*_EXPORTED, Target.BASELINE.value]
_WIDTHS = {"title": 34, "brand": 20, "artist": 20, "barcode": 16, "tags": 20, "notes": 40}
# "@" is text, so that a barcode which is typed in later keeps its digits too.
_NUMBER_FORMATS = {
    "acquired": "yyyy-mm-dd",
    "checkedOn": "yyyy-mm-dd",
    "price": "0.00",
    "barcode": "@",
    "typedRatio": "@",
}
# Excel has no dates before 1900, and gets those of that year wrong.
_FIRST_YEAR = 1901

logger = logging.getLogger(__name__)


class _PhotoToPack(NamedTuple):
    member: str
    stored_name: str
    title: str


def whole_collection(owner_id: int) -> PuzzleQuerySet:
    return Puzzle.objects.filter(owner=owner_id).oldest_first()


def settings_of(owner_id: int) -> dict[str, object]:
    collection = Collection.objects.of(owner_id)
    return {name: getattr(collection, name) for name in COLLECTION_SETTINGS}


def exported(columns: Mapping[str, Any]) -> dict[str, Any]:
    """A puzzle's database columns as plain values, under the names that an export gives them."""
    given = [fact.value for fact, name in GIVEN.items() if columns[name] not in (None, "")]
    row = {**columns, "given": given}
    values = {}
    for name, field in _EXPORTED.items():
        values[name] = row[field.attribute]
        if field.export:
            values[name] = field.export(values[name])
    return values


def _pages(puzzles: PuzzleQuerySet) -> Iterator[dict[int, dict[str, Any]]]:
    """Puzzles by primary key, a page at a time, so that no cursor waits for a slow download."""
    keys = list(puzzles.values_list("pk", flat=True))
    for start in range(0, len(keys), _PAGE_SIZE):
        page = keys[start : start + _PAGE_SIZE]
        _remember_ids(page)
        rows = {row["pk"]: row for row in Puzzle.objects.filter(pk__in=page).values(*_SELECTED)}
        yield {key: exported(rows[key]) for key in page if key in rows}


def _remember_ids(keys: list[int]) -> None:
    try:
        KnownId.objects.remember(Puzzle.objects.filter(pk__in=keys), owner="owner_id")
    except OperationalError as error:
        # A full disk is just when an export is needed, so it goes on without this.
        if not is_disk_full(error):
            raise


def _table_row(puzzle: Mapping[str, Any]) -> list[object]:
    cells = [", ".join(value) if isinstance(value, list) else value for value in puzzle.values()]
    return [*cells, baseline_of(puzzle)]


def write_csv(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    """For Excel: a byte-order mark, and semicolons in a language with a decimal comma."""
    # Looked up now, because the request's language is not active while the response streams.
    return _csv_chunks(puzzles, decimal_mark=get_format("DECIMAL_SEPARATOR"))


def _csv_chunks(puzzles: PuzzleQuerySet, decimal_mark: str) -> Iterator[bytes]:
    yield codecs.BOM_UTF8 + _csv_lines([_COLUMNS], decimal_mark)
    for page in _pages(puzzles):
        yield _csv_lines(map(_table_row, page.values()), decimal_mark)


def _csv_lines(rows: Iterable[Iterable[object]], decimal_mark: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    for row in rows:
        cells = zip(_COLUMNS, row, strict=True)
        writer.writerow([_csv_cell(name, value, decimal_mark) for name, value in cells])
    return text.getvalue().encode()


def _csv_cell(name: str, value: object, decimal_mark: str) -> object:
    if isinstance(value, float | Decimal):
        return str(value).replace(".", decimal_mark)
    if not isinstance(value, str):
        return value
    if name == Target.BARCODE and value.isdecimal() and len(value) >= _SHORTEST_EAN:
        return value  # Programs expect bare digits, and an import knows them after Excel too.
    return guard_text(value)


def write_xlsx(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as workbook:
            _fill_workbook(workbook, puzzles)
        file.seek(0)
        while chunk := file.read(limits.MEGABYTE):
            yield chunk


def _fill_workbook(workbook: Any, puzzles: PuzzleQuerySet) -> None:
    sheet = workbook.add_worksheet("Puzzles")
    styles = {}
    for column, name in enumerate(_COLUMNS):
        if name in _NUMBER_FORMATS:
            styles[column] = workbook.add_format({"num_format": _NUMBER_FORMATS[name]})
        sheet.set_column(column, column, _WIDTHS.get(name, 14), styles.get(column))
    sheet.write_row(0, 0, _COLUMNS, workbook.add_format({"bold": True}))
    row = 0
    for page in _pages(puzzles):
        for puzzle in page.values():
            row += 1
            for column, value in enumerate(_table_row(puzzle)):
                _write_cell(sheet, row, column, value, styles.get(column))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, row, len(_COLUMNS) - 1)


def _write_cell(sheet: Any, row: int, column: int, value: object, style: object) -> None:
    if value is None or value == "":
        return
    if isinstance(value, date) and value.year < _FIRST_YEAR:
        value = value.isoformat()
    if not isinstance(value, str):
        sheet.write(row, column, value, style)
    elif value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as markup of its own.
        sheet.write_rich_string(row, column, value[0], value[1], value[2:])
    else:
        sheet.write_string(row, column, value, style)


def write_json(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    return _document(puzzles, to_pack=None)


def _document(puzzles: PuzzleQuerySet, to_pack: list[_PhotoToPack] | None) -> Iterator[bytes]:
    """One puzzle to a line, so that an import's report can point at one.

    Photos are listed only if `to_pack` is given, and are then appended to it.
    """
    kinds = dict(PART_KINDS)
    if to_pack is None:
        del kinds["photos"]
    yield f'{{"version": {JSON_VERSION}, "puzzles": ['.encode()
    separator = "\n"
    for page in _pages(puzzles):
        for name, kind in kinds.items():
            for key, parts in kind.by_puzzle(page, marks_confirmed=True).items():
                page[key][name] = parts
        lines = []
        for puzzle in page.values():
            if to_pack is not None:
                to_pack += _name_photos(puzzle)
            lines.append(separator + _as_json(puzzle))
            separator = ",\n"
        yield "".join(lines).encode()
    yield b"\n]}\n"


def _name_photos(puzzle: dict[str, Any]) -> list[_PhotoToPack]:
    """Replaces each photo's name in the store by its name in the ZIP."""
    named = []
    for number, photo in enumerate(puzzle["photos"], start=1):
        stored_name = photo.pop("image")
        photo["file"] = f"photos/{puzzle['id']}-{number}{PurePosixPath(stored_name).suffix}"
        named.append(_PhotoToPack(photo["file"], stored_name, puzzle["title"]))
    return named


def _as_json(puzzle: dict[str, Any]) -> str:
    values = {"id": puzzle["id"]} | puzzle
    for side in ("width", "height"):
        if values[side] is not None:
            values[side] = float(values[side])
    return json.dumps(values, ensure_ascii=False, default=_as_text)


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def write_zip(
    puzzles: PuzzleQuerySet,
    owner_id: int,
    extra: Mapping[str, bytes | Iterable[bytes]] | None = None,
) -> Iterator[bytes]:
    """Raises PhotoStoreError, before any byte is sent, if the photos cannot be reached."""
    if Photo.objects.filter(puzzle__owner=owner_id).exists():
        check_photo_store()
    to_pack: list[_PhotoToPack] = []
    members: dict[str, bytes | Iterable[bytes]] = {
        DOCUMENT_NAME: _document(puzzles, to_pack),
        SETTINGS_NAME: json.dumps(settings_of(owner_id)).encode(),
        **(extra or {}),
    }
    heading = gettext("The site has lost these photos, so they are not in this archive:")
    return _zip_chunks(members, to_pack, heading)


def _zip_chunks(
    members: Mapping[str, bytes | Iterable[bytes]], photos: list[_PhotoToPack], lost_heading: str
) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:

        def write(name: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
            with archive.open(_member(name), "w") as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield pipe.drain()

        for name, content in members.items():
            chunks = [content] if isinstance(content, bytes) else content
            yield from write(name, chunks)
        lost = []
        for photo in photos:
            try:
                file = default_storage.open(photo.stored_name)
            except FileNotFoundError:
                logger.warning("Photo %s is lost, and the export lacks it.", photo.stored_name)
                lost.append(f"{photo.member}\t{photo.title}")
                continue
            with file:
                # In small chunks, since a slow download holds its last one in memory.
                yield from write(photo.member, file.chunks())
        if lost:
            text = "\n".join([lost_heading, *lost, ""])
            yield from write(MISSING_PHOTOS_NAME, [text.encode()])
    yield pipe.drain()


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, timezone.localtime().timetuple()[:6])
    member.compress_type = ZIP_DEFLATED
    member.external_attr = 0o644 << 16  # The file's permissions on Unix.
    return member


class _Pipe(io.RawIOBase):
    """Takes what `zipfile` writes. Since it cannot seek, the archive is written in one pass."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        data = bytes(self._written)
        self._written.clear()
        return data


class Format(NamedTuple):
    write: Callable[[PuzzleQuerySet, int], Iterator[bytes]]
    content_type: str


FORMATS = {
    "csv": Format(write_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": Format(write_json, "application/json"),
    "zip": Format(write_zip, "application/zip"),
}
