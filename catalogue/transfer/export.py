"""Writes a collection out. Each format is a function from puzzles to a stream of bytes."""

import codecs
import csv
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.formats import get_format
from xlsxwriter import Workbook

from catalogue.models import GIVEN, Collection, Puzzle, PuzzleQuerySet
from catalogue.transfer import limits
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.models import PART_KINDS
from catalogue.transfer.plan.merge import baseline_of
from catalogue.transfer.read.archives import DOCUMENT_NAME, SETTINGS_NAME
from catalogue.transfer.read.source import COLLECTION_SETTINGS
from catalogue.transfer.read.text import JSON_VERSION, guard_formula

_PAGE = 500
_EXPORTED = {target.value: field for target, field in FIELDS.items() if field.attribute}
_SELECTED = {"pk", *(f.attribute for f in _EXPORTED.values()), *GIVEN.values()} - {"given"}
_COLUMNS = [*_EXPORTED, Target.BASELINE.value]
_WIDTHS = {"title": 34, "brand": 20, "artist": 20, "barcode": 16, "tags": 20, "notes": 40}
# Excel has no dates before 1900, and gets those of that year wrong.
_FIRST_YEAR = 1901


def whole_collection(owner_id: int) -> PuzzleQuerySet:
    return Puzzle.objects.filter(owner=owner_id).oldest_first()


def settings_of(owner_id: int) -> dict[str, object]:
    collection = Collection.objects.of(owner_id)
    return {name: getattr(collection, name) for name in COLLECTION_SETTINGS}


def exported(columns: Mapping[str, Any]) -> dict[str, Any]:
    """A puzzle's columns as plain values, under their public names."""
    given = [fact.value for fact, name in GIVEN.items() if columns[name] not in (None, "")]
    row = {**columns, "given": given}
    return {
        name: field.export(row[field.attribute]) if field.export else row[field.attribute]
        for name, field in _EXPORTED.items()
    }


def _pages(puzzles: PuzzleQuerySet) -> Iterator[dict[int, dict[str, Any]]]:
    """Records by primary key. No cursor stays open while a slow download is waited for."""
    keys = list(puzzles.values_list("pk", flat=True))
    for start in range(0, len(keys), _PAGE):
        page = keys[start : start + _PAGE]
        rows = {row["pk"]: row for row in Puzzle.objects.filter(pk__in=page).values(*_SELECTED)}
        yield {key: exported(rows[key]) for key in page if key in rows}


def _rows(page: dict[int, dict[str, Any]]) -> Iterator[list[object]]:
    for record in page.values():
        cells = (", ".join(v) if isinstance(v, list) else v for v in record.values())
        yield [*cells, baseline_of(record)]


def write_csv(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    """For Excel: a byte-order mark, and semicolons in a language with a decimal comma."""
    # Looked up at once: the request's language is not active while the lines stream.
    lines = partial(_csv_lines, decimal_mark=get_format("DECIMAL_SEPARATOR"))
    return chain([codecs.BOM_UTF8 + lines([_COLUMNS])], map(lines, map(_rows, _pages(puzzles))))


def _csv_lines(rows: Iterable[Iterable[object]], decimal_mark: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows([_csv_cell(value, decimal_mark) for value in row] for row in rows)
    return text.getvalue().encode()


def _csv_cell(value: object, decimal_mark: str) -> object:
    if isinstance(value, float | Decimal):
        return str(value).replace(".", decimal_mark)
    return guard_formula(value) if isinstance(value, str) else value


def write_xlsx(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    with tempfile.TemporaryFile() as file:
        with Workbook(file, {"constant_memory": True}) as workbook:
            _fill(workbook, (row for page in _pages(puzzles) for row in _rows(page)))
        file.seek(0)
        yield from iter(partial(file.read, limits.MEGABYTE), b"")


def _fill(workbook: Any, rows: Iterable[list[object]]) -> None:
    sheet = workbook.add_worksheet("Puzzles")
    # Formatted as text, a barcode that is typed in later keeps its digits too.
    patterns = {"acquired": "yyyy-mm-dd", "price": "0.00", "barcode": "@", "typedRatio": "@"}
    styles = {name: workbook.add_format({"num_format": code}) for name, code in patterns.items()}
    for column, name in enumerate(_COLUMNS):
        sheet.set_column(column, column, _WIDTHS.get(name, 14), styles.get(name))
    sheet.write_row(0, 0, _COLUMNS, workbook.add_format({"bold": True}))
    row = 0
    for row, cells in enumerate(rows, start=1):
        for column, (name, value) in enumerate(zip(_COLUMNS, cells, strict=True)):
            _write(sheet, row, column, value, styles.get(name))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, row, len(_COLUMNS) - 1)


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


def write_json(puzzles: PuzzleQuerySet, _owner_id: int) -> Iterator[bytes]:
    return _document(puzzles, None)


def write_zip(
    puzzles: PuzzleQuerySet,
    owner_id: int,
    extra: Mapping[str, bytes | Iterable[bytes]] | None = None,
) -> Iterator[bytes]:
    settings = json.dumps(settings_of(owner_id))
    photos: dict[str, str] = {}
    members: dict[str, bytes | Iterable[bytes]] = {
        DOCUMENT_NAME: _document(puzzles, photos),
        SETTINGS_NAME: settings.encode(),
        **(extra or {}),
    }
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for name, content in members.items():
            with archive.open(_member(name), "w") as member:
                for chunk in [content] if isinstance(content, bytes) else content:
                    member.write(chunk)
                    yield pipe.drain()
        for name, stored_name in photos.items():
            # A photo may have been deleted since it was listed. An import says that it is missing.
            with suppress(FileNotFoundError), default_storage.open(stored_name) as photo:
                archive.writestr(_member(name), photo.read(), compresslevel=0)
            yield pipe.drain()
    yield pipe.drain()


def _document(puzzles: PuzzleQuerySet, photos: dict[str, str] | None) -> Iterator[bytes]:
    """A puzzle to a line, so that a report can point at one. Fills `photos` with those to pack."""
    yield f'{{"version": {JSON_VERSION}, "puzzles": ['.encode()
    separator = "\n"
    for page in filter(None, _pages(puzzles)):
        for key in [key for key in PART_KINDS if key != "photos" or photos is not None]:
            for puzzle, parts in PART_KINDS[key].by_puzzle(page).items():
                page[puzzle][key] = parts
        yield (separator + ",\n".join(_as_json(r, photos) for r in page.values())).encode()
        separator = ",\n"
    yield b"\n]}\n"


def _as_json(record: dict[str, Any], to_pack: dict[str, str] | None) -> str:
    if to_pack is not None:
        for number, photo in enumerate(record["photos"], start=1):
            photo["file"] = f"photos/{record['id']}-{number}{PurePosixPath(photo['image']).suffix}"
            to_pack[photo["file"]] = photo.pop("image")
    sizes = {name: record[name] and float(record[name]) for name in ("width", "height")}
    return json.dumps({"id": record["id"]} | record | sizes, ensure_ascii=False, default=_as_text)


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else str(value)


def _member(name: str) -> ZipInfo:
    member = ZipInfo(name, timezone.localtime().timetuple()[:6])
    member.compress_type, member.external_attr = ZIP_DEFLATED, 0o644 << 16
    return member


class _Pipe(io.RawIOBase):
    """Takes what `zipfile` writes. Since it cannot seek, the archive is written in one pass."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        data, self._written = bytes(self._written), bytearray()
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
