"""What was found in one photo: a mark on each piece, and the doubts that are still open."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import dist
from statistics import median

from catalogue.jigsaw.loose.totals import Totals

# Photos are searched at this size, and marks are placed in its pixels.
LONGEST_SIDE = 1600
# At that size, more pieces than this are too small to read.
MOST_MARKS = 1000
# Two photos of one tableful may differ by this many pieces.
MOST_REPEAT_DIFFERENCE = 2

Point = tuple[int, int]


class Kind(StrEnum):
    INSIDE = "inside"
    EDGE = "edge"
    CORNER = "corner"
    # A piece, whose sides could not be read.
    UNREAD = "unread"
    # Not a piece, and so not counted.
    NOTHING = "nothing"


class Doubt(StrEnum):
    TOUCHING = "touching"
    CUT_OFF = "cut_off"
    SPECK = "speck"
    ODD_SHAPE = "odd_shape"
    FAINT = "faint"
    OFF_SURFACE = "off_surface"


class PhotoDoubt(StrEnum):
    NO_PIECES = "no_pieces"
    UNCLEAR = "unclear"
    LOOKS_REPEATED = "looks_repeated"
    # Both of the above, so that the photo stays unclear when the earlier one is dropped.
    UNCLEAR_AND_REPEATED = "unclear_repeated"


REPEAT_DOUBTS = (PhotoDoubt.LOOKS_REPEATED, PhotoDoubt.UNCLEAR_AND_REPEATED)


@dataclass(frozen=True, slots=True)
class Mark:
    x: int
    y: int
    radius: int
    kind: Kind
    doubt: Doubt | None = None
    outline: tuple[Point, ...] = ()

    @property
    def is_piece(self) -> bool:
        return self.kind is not Kind.NOTHING


@dataclass(frozen=True, slots=True)
class Tableful:
    """The marks of one photo. A mark keeps its index, so that a form can name it."""

    width: int
    height: int
    marks: tuple[Mark, ...]
    doubt: PhotoDoubt | None = None

    @property
    def pieces(self) -> int:
        return sum(mark.is_piece for mark in self.marks)

    @property
    def open_doubts(self) -> int:
        doubts = sum(mark.doubt is not None for mark in self.marks)
        if self.doubt:
            doubts += 1
        return doubts

    @property
    def totals(self) -> Totals:
        corners = self.count(Kind.CORNER)
        border = corners + self.count(Kind.EDGE)
        return Totals(self.pieces, border, corners, self.count(Kind.UNREAD), self.open_doubts)

    def count(self, kind: Kind) -> int:
        return sum(mark.kind is kind for mark in self.marks)

    def with_kind(self, index: int, kind: Kind) -> "Tableful":
        """The user says what one mark is, which settles its doubt."""
        marks = list(self.marks)
        marks[index] = replace(marks[index], kind=kind, doubt=None)
        return replace(self, marks=tuple(marks))

    def with_piece_at(self, x: int, y: int, kind: Kind) -> "Tableful":
        """The user adds a piece that was missed. The same spot twice is the same piece."""
        for index, mark in enumerate(self.marks):
            if (mark.x, mark.y) == (x, y):
                return self.with_kind(index, kind)
        return replace(self, marks=(*self.marks, Mark(x, y, self.usual_radius, kind)))

    def as_repeat(self) -> "Tableful":
        """With the doubt that an earlier photo shows the same pieces."""
        if self.doubt is PhotoDoubt.UNCLEAR:
            return replace(self, doubt=PhotoDoubt.UNCLEAR_AND_REPEATED)
        return replace(self, doubt=PhotoDoubt.LOOKS_REPEATED)

    def as_no_repeat(self) -> "Tableful":
        """Without that doubt."""
        if self.doubt is PhotoDoubt.UNCLEAR_AND_REPEATED:
            return replace(self, doubt=PhotoDoubt.UNCLEAR)
        if self.doubt is PhotoDoubt.LOOKS_REPEATED:
            return replace(self, doubt=None)
        return self

    def confirmed(self) -> "Tableful":
        """The user says that the marks are right as they stand."""
        marks = tuple(replace(mark, doubt=None) for mark in self.marks)
        return replace(self, marks=marks, doubt=None)

    def free_spot(self) -> Point:
        """Somewhere to mark a missed piece, for a user who cannot point at it."""
        radius = max(self.usual_radius, 10)
        for y in range(radius, self.height, radius):
            for x in range(radius, self.width, radius):
                if all(dist((x, y), (mark.x, mark.y)) > 1.5 * radius for mark in self.marks):
                    return x, y
        # The photo is full, so use its top edge, at a different place for each new mark.
        return len(self.marks) % self.width, 0

    @property
    def usual_radius(self) -> int:
        radii = [mark.radius for mark in self.marks if mark.is_piece]
        if not radii:
            return LONGEST_SIDE // 40
        return round(median(radii))
