"""Whether a collection has a box, and how certain that is."""

import re
from dataclasses import dataclass, field

from catalogue.matching import barcode_key, has_wrong_check_digit, is_retail_barcode
from catalogue.matching.near import Candidate, near_barcodes, near_titles
from catalogue.models.details import NOT_OWNED, Status
from catalogue.models.known_cuts import KnownBox, known_box
from catalogue.models.puzzle import Puzzle

MOST_MATCHES = 24
# The key of an EAN or a UPC. A maker's article number in the barcode field rules nothing out.
_COMPARABLE_CODE = re.compile(r"[0-9]{7,14}")


@dataclass
class Lookup:
    code: str
    title: str
    # The puzzles with this very barcode, and those that only resemble the box.
    same: list[Candidate] = field(default_factory=list)
    near: list[Candidate] = field(default_factory=list)
    # The puzzles with this barcode, when their title is not the one typed.
    of_another_title: list[Candidate] = field(default_factory=list)
    # What public collections know of a barcode that this one lacks.
    box: KnownBox | None = None
    # How many owned puzzles could be ruled out by neither the barcode nor the title.
    unchecked: int = 0

    @property
    def matches(self) -> list[Candidate]:
        return [*self.same, *self.near, *self.of_another_title][:MOST_MATCHES]

    @property
    def is_mistyped(self) -> bool:
        return not self.same and has_wrong_check_digit(self.code)

    @property
    def is_certainly_new(self) -> bool:
        return not (self.matches or self.unchecked or self.is_mistyped)

    @property
    def trusted_code(self) -> str:
        """The barcode to store if the box is added or bought."""
        if self.is_mistyped or self.of_another_title:
            return ""
        return self.code

    @property
    def wish_id(self) -> int | None:
        """The wished-for puzzle that this box would be, if there is only one."""
        wishes = [one.pk for one in self.same or self.near if one.status == Status.WISHLIST]
        if len(wishes) == 1:
            return wishes[0]
        return None


def look_up(owner_id: int, code: str, title: str) -> Lookup:
    """Compares a barcode, a title or both with each of the owner's puzzles."""
    columns = Puzzle.objects.filter(owner=owner_id).values_list(*Candidate._fields)
    puzzles = [Candidate(*row) for row in columns.order_by("pk")]
    key = barcode_key(code)
    with_code = _owned_first([one for one in puzzles if key and one.barcode_key == key])
    others = [one for one in puzzles if not key or one.barcode_key != key]
    lookup = Lookup(code, title)

    if with_code and _disagree(title, with_code):
        lookup.of_another_title = with_code
        near = near_titles(title, others)
    elif with_code:
        lookup.same = with_code
        # A copy may have been entered without its barcode.
        titles = {one.title_key for one in with_code} - {""}
        near = [one for one in others if one.title_key in titles and not _has_code(one)]
    else:
        lookup.box = known_box(owner_id, code)
        if lookup.box and not title:
            near = near_titles(lookup.box.title, others)
        else:
            near = near_titles(title, others)
        near = list(dict.fromkeys(near_barcodes(code, others) + near))
        lookup.unchecked = _count_unchecked(puzzles, code, title)

    lookup.near = _owned_first(near[:MOST_MATCHES])
    return lookup


def _disagree(title: str, with_code: list[Candidate]) -> bool:
    """Whether a title was typed, and the puzzles with the barcode all have another."""
    if not title or not all(one.title_key for one in with_code):
        return False
    return not near_titles(title, with_code)


def _count_unchecked(puzzles: list[Candidate], code: str, title: str) -> int:
    is_whole_code = is_retail_barcode(code)
    unchecked = 0
    for puzzle in puzzles:
        by_code = is_whole_code and _has_code(puzzle)
        by_title = title and puzzle.title_key
        if puzzle.status not in NOT_OWNED and not (by_code or by_title):
            unchecked += 1
    return unchecked


def _has_code(puzzle: Candidate) -> bool:
    return bool(_COMPARABLE_CODE.fullmatch(puzzle.barcode_key))


def _owned_first(puzzles: list[Candidate]) -> list[Candidate]:
    """Then the wished-for, then the gone."""
    return sorted(puzzles, key=lambda one: (one.status in NOT_OWNED, one.status == Status.GONE))
