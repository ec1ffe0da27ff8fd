"""Scores one column for each field that it might hold, by its header and by its cells.

A score is the header's `Strength`, plus up to 20 points if the cells can be read as the field
(minus 20 if none can), plus up to 25 if they look like nothing else.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from catalogue import parsing
from catalogue.parsing import Cell, Problem, Style
from catalogue.parsing.cells import plain
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.read import vocabulary
from catalogue.transfer.read.headers import Meaning, Strength
from config.kit.errors import RefusedError

T = TypeVar("T")

# A column is read as a field from this score, which a clear header reaches whatever its cells.
READ_FROM = 40
# A column that goes to the notes is asked about from this score.
ASK_FROM = 30

_FIT_POINTS = 20
_TELLING = 25
_SUGGESTIVE = 12
_CELLS_TRIED = 40
_LONGEST_TITLE = 100
_FEWEST_USUAL_PIECES = 12
_BRANDS = "|".join(brand.strip() for brand in vocabulary.WELL_KNOWN_BRANDS.split(","))
# Any number of five digits could be a spreadsheet's date, so only a written one counts.
_WRITTEN_DATE = r"(?:[0-9]+[^0-9]+){2}.*|.*[a-z].*"
# What the cells of a field look like, and the points that each shape earns. The first counts.
_SHAPES = {
    Target.PIECES: {
        r"[0-9 .,]*[05]0(?: ?[a-z].*)?|.*\b(?:pieces?|pcs)\b.*": _TELLING,
        r"(?!19[5-9]|20[0-3])[0-9]{3,4}": _SUGGESTIVE,  # Not a year.
    },
    Target.BRAND: {rf"(?:{_BRANDS})\b.*": _TELLING},
    Target.BARCODE: {r"[0-9]{12,13}": _TELLING},
    Target.STATUS: {r".*": _TELLING},
    Target.FORMAT: {r".*": _TELLING},
    Target.DONE: {r"[^0-9]*": _SUGGESTIVE},
    Target.SIZE: {r".*(?:cm|in|po|\").*": _TELLING, r".*": _SUGGESTIVE},
    Target.PRICE: {r".*[€£$].*": _TELLING, r"[0-9]+[.,][0-9]+": _SUGGESTIVE},
    Target.SECONDS: {r".*[:a-z].*": _TELLING},
    Target.RATING: {r".*[/*★⭐].*": _TELLING, r"[0-9]|10": _SUGGESTIVE},
    Target.ACQUIRED: {_WRITTEN_DATE: _SUGGESTIVE},
    Target.FINISHED: {_WRITTEN_DATE: _SUGGESTIVE},
}
_WORDS_ONLY = (Target.BRAND, Target.ARTIST, Target.COMPANIONS, Target.NOTES)
# "Status" may head ticks, and "Completed" may head dates beside another column of ticks.
_SECOND_SENSES = {Target.STATUS: Target.DONE, Target.DONE: Target.FINISHED}
_OTHER_READERS = (
    parsing.read_status,
    parsing.read_tick,
    parsing.read_date,
    parsing.read_size,
    parsing.read_duration,
)
_LETTER = re.compile(r"[^\W\d]")
# A figure, a link or a sentence.
_NO_TITLE = re.compile(r"\W*[0-9][0-9 .,:/x]*[a-z€]{0,4}[0-9 .]*[a-z]{0,3}|https?:.*|.*[.,;]")


class Score(NamedTuple):
    points: float
    header: Strength


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many items, from all along the sequence."""
    return items[:: len(items) // most + 1]


def score_column(header: Meaning, cells: Sequence[Cell], *, may_guess: bool) -> dict[Target, Score]:
    """`cells` are the filled ones. With `may_guess`, they may suggest fields by themselves."""
    senses = dict(header.senses)
    for first, second in _SECOND_SENSES.items():
        if senses.get(first, Strength.NONE) >= Strength.CLEAR:
            senses.setdefault(second, Strength.VAGUE)
    if not cells:
        return {header.target: Score(READ_FROM, Strength.CLEAR)} if header.target else {}
    scores = {target: _score(target, strength, cells) for target, strength in senses.items()}
    is_settled = any(s.points > READ_FROM and s.header >= Strength.VAGUE for s in scores.values())
    if may_guess and not is_settled and not header.is_other_subject:
        for target in (Target.TITLE, *_SHAPES):
            scores.setdefault(target, _score(target, Strength.NONE, cells))
    return scores


def title_likeness(cells: Sequence[Cell]) -> float:
    """From 0 to 1: how far these are distinct texts, such as titles are."""
    if not cells:
        return 0
    tried = spread(cells, _CELLS_TRIED)
    return _variety(cells) * sum(map(_could_be_a_title, tried)) / len(tried)


def _score(target: Target, strength: Strength, cells: Sequence[Cell]) -> Score:
    tried = spread(cells, _CELLS_TRIED)
    fitting = [cell for cell in tried if _fits(target, cell)]
    share = len(fitting) / len(tried)
    points = strength + _FIT_POINTS * (2 * share - 1)
    if target is Target.TITLE:
        # Titles differ from row to row. A player's name or a brand repeats.
        points += share * (40 * _variety(cells) - 15)
    else:
        points += sum(_shape_points(target, cell) for cell in fitting) / len(tried)
    return Score(points, strength)


def _variety(cells: Sequence[Cell]) -> float:
    """1 if the cells all differ, and 0 if they are all the same."""
    if len(cells) == 1:
        return 1
    return (len(set(cells)) - 1) / (len(cells) - 1)


def _fits(target: Target, cell: Cell) -> bool:
    if target is Target.TITLE:
        return _could_be_a_title(cell)
    if target in _WORDS_ONLY:
        return bool(_LETTER.search(plain(cell)))
    # Any scale, unit and order will do here. How to read the column is settled later.
    style = Style("100" if target is Target.RATING else "min", day_first=True, decimal_mark=".")
    try:
        value = FIELDS[target].read(cell, style)
    except RefusedError as error:
        return error.reason in (Problem.ROUNDED_BARCODE, Problem.PARTIAL_DATE)
    if target is Target.PIECES:
        return bool(value >= _FEWEST_USUAL_PIECES)
    if target is Target.FINISHED:
        return bool(value.finished or value.is_vague)
    return True


def _could_be_a_title(cell: Cell) -> bool:
    text = plain(cell)
    if len(text) > _LONGEST_TITLE or not _LETTER.search(text) or _NO_TITLE.fullmatch(text):
        return False
    if re.fullmatch(rf"(?:{_BRANDS})(?: games| puzzles?)?", text):
        return False
    for read in _OTHER_READERS:
        try:
            read(cell)
        except RefusedError:
            continue
        return False
    return True


def _shape_points(target: Target, cell: Cell) -> int:
    text = plain(cell)[: parsing.MAX_LENGTH]
    for shape, points in _SHAPES.get(target, {}).items():
        if re.fullmatch(shape, text):
            return points
    return 0
