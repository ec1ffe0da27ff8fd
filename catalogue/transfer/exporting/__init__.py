"""Writes a collection out. Each format is a function from puzzles to a stream of bytes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from catalogue.models import PuzzleQuerySet
from catalogue.transfer.exporting.documents import write_json, write_zip
from catalogue.transfer.exporting.tables import write_csv, write_xlsx


class Format(NamedTuple):
    write: Callable[[PuzzleQuerySet], Iterator[bytes]]
    content_type: str


FORMATS = {
    "csv": Format(write_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": Format(write_json, "application/json"),
    "zip": Format(write_zip, "application/zip"),
}
