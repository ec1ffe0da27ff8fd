"""JSON, which adds solves and loans to the fields, and the ZIP, which adds the photos."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.core.files.storage import default_storage
from django.utils import timezone

from catalogue.models import Loan, Photo, PuzzleQuerySet, Solve
from catalogue.transfer.exporting.records import pages
from catalogue.transfer.fields import parts_by_puzzle
from catalogue.transfer.reading.archives import DOCUMENT_NAME
from catalogue.transfer.reading.documents import VERSION


def write_json(puzzles: PuzzleQuerySet) -> Iterator[bytes]:
    return _document(_with_history(page) for page in pages(puzzles))


def write_zip(puzzles: PuzzleQuerySet, extra: Mapping[str, bytes] | None = None) -> Iterator[bytes]:
    photos: dict[str, str] = {}
    document = _document(_with_photos(_with_history(page), photos) for page in pages(puzzles))
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        with archive.open(_member(DOCUMENT_NAME), "w") as member:
            for chunk in document:
                member.write(chunk)
                yield pipe.drain()
        for name, data in (extra or {}).items():
            archive.writestr(_member(name), data)
        for name, stored_name in photos.items():
            # A photo may have been deleted since it was listed. An import says that it is missing.
            with suppress(FileNotFoundError), default_storage.open(stored_name) as photo:
                archive.writestr(_member(name), photo.read(), compresslevel=0)
            yield pipe.drain()
    yield pipe.drain()


def _document(pages_of_records: Iterable[dict[int, dict[str, Any]]]) -> Iterator[bytes]:
    """A puzzle to a line, so that an import's report can point at one."""
    yield f'{{"version": {VERSION}, "puzzles": ['.encode()
    separator = "\n"
    for page in filter(None, pages_of_records):
        yield (separator + ",\n".join(map(_as_json, page.values()))).encode()
        separator = ",\n"
    yield b"\n]}\n"


def _as_json(record: dict[str, Any]) -> str:
    sizes = {name: record[name] and float(record[name]) for name in ("width", "height")}
    return json.dumps({"id": record["id"]} | record | sizes, ensure_ascii=False, default=str)


def _with_history(page: dict[int, dict[str, Any]]) -> dict[int, dict[str, Any]]:
    solves, loans = parts_by_puzzle(Solve, page), parts_by_puzzle(Loan, page)
    return {key: page[key] | {"solves": solves[key], "loans": loans[key]} for key in page}


def _with_photos(page: dict[int, dict[str, Any]], to_pack: dict[str, str]) -> dict[int, Any]:
    photos = parts_by_puzzle(Photo, page)
    for key, record in page.items():
        record["photos"] = []
        for number, photo in enumerate(photos[key], start=1):
            name = f"photos/{record['id']}-{number}{PurePosixPath(photo['image']).suffix}"
            to_pack[name] = photo["image"]
            record["photos"].append({"file": name, "digest": photo["digest"]})
    return page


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
