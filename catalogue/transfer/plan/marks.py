"""Short checksums of cells, which tell an edited cell from one that is as it was. No Django.

An exported row carries its marks in its baseline. An imported row leaves them with its puzzle, as
a `LastImport`, so that the next import of the same file is compared with this one.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Self

from catalogue.jigsaw.facts import Ratio
from catalogue.transfer.fields import Target

# The order of a baseline's marks. Files hold it, so a new field goes at the end.
MARKED = (
    *("title", "brand", "artist", "pieces", "border", "inside", "rows", "columns", "aspectRatio"),
    *("format", "irregular", "boxPieces", "width", "height", "barcode", "status", "acquired"),
    *("price", "missingPieces", "rating", "place", "tags", "notes", "given", "typedRatio"),
    *("gridSource", "checkedOn", "checkMethod"),
)
# Starts with a letter, so that no spreadsheet takes a baseline for a number or a formula.
_PREFIX = "b"
_MARK_LENGTH = 4


@dataclass(frozen=True)
class LastImport:
    """How a file last had a puzzle."""

    # Tells that file from others. Blank for an export of Puzzle Tracker.
    source: str = ""
    # By field, the mark of the last value on which the file and the site agreed.
    marks: dict[str, str] = field(default_factory=dict)
    # By field, the file's mark in a conflict. It counts as agreed if the site has that value.
    offered: dict[str, str] = field(default_factory=dict)
    # The day and time of each solve that the file listed.
    solves: list[str] = field(default_factory=list)

    def to_text(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value})

    @classmethod
    def from_text(cls, text: str) -> Self:
        if text.startswith("{"):
            return cls(**json.loads(text))
        return cls(marks=marks_in(text))  # Blank, or stored as a bare baseline.

    def agreed_marks(self, site: Mapping[str, object]) -> dict[str, str]:
        """`marks`, and those of the conflicts in which the site now has the file's value."""
        agreed = dict(self.marks)
        for name, offered_mark in self.offered.items():
            if offered_mark == mark(name, site[name]):
                agreed[name] = offered_mark
        return agreed


def baseline_of(values: Mapping[str, object]) -> str:
    return _PREFIX + "".join(mark(name, values.get(name)) for name in MARKED)


def marks_in(baseline: str) -> dict[str, str]:
    """By field. An older export's baseline stops before the newer fields."""
    starts = range(len(_PREFIX), len(baseline) - _MARK_LENGTH + 1, _MARK_LENGTH)
    marks = [baseline[start : start + _MARK_LENGTH] for start in starts]
    return dict(zip(MARKED, marks, strict=False))


def mark(name: str, value: object) -> str:
    checksum = zlib.crc32(comparable(name, value).encode())
    return urlsafe_b64encode(checksum.to_bytes(4)[:3]).decode()


def comparable(name: str, value: object) -> str:
    """A value as text that is the same after a spreadsheet has opened and saved it."""
    if value is None or value is False:
        return ""
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n").strip()
        if name == Target.BARCODE:
            return text.lstrip("0") or text
        return text
    if isinstance(value, Ratio) and name == Target.ASPECT_RATIO:
        value = float(value.value)
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, list):
        return ",".join(sorted(value))
    return str(value)
