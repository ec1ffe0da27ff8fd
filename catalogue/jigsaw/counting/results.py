"""What a count gives back, and how two counts of one photo are put together."""

from dataclasses import dataclass, replace
from enum import StrEnum

from catalogue.jigsaw.counting.outline import SLACK, Outline
from catalogue.jigsaw.grid import Grid


class Doubt(StrEnum):
    NO_CUTS = "no_cuts"
    FAINT = "faint"
    # A side could be at either of two cuts, or is not straight.
    SIDES = "sides"
    # The puzzle reaches the photo's edge, and nothing shows that it ends there.
    CROPPED = "cropped"
    # The cuts run on beyond the corners that were given, or end well inside them.
    CORNERS = "corners"
    SHORT_OF_BOX = "short_of_box"


@dataclass(frozen=True)
class Guess:
    """A grid, and its corners in the photo, which a frame may hide."""

    grid: Grid
    outline: Outline

    def turned(self) -> "Guess":
        return Guess(self.grid.turned(), self.outline.turned())


@dataclass(frozen=True)
class Count:
    """`outline` is the puzzle as it is seen. With no `doubt`, the first guess is the count.

    `evidence` is how many standard errors the knobs stand above what chance would give.
    """

    outline: Outline
    guesses: tuple[Guess, ...] = ()
    doubt: Doubt | None = Doubt.NO_CUTS
    evidence: float = 0

    @property
    def grid(self) -> Grid | None:
        return self.guesses[0].grid if self.guesses else None


def reconciled(first: Count, second: Count) -> Count:
    """The better of two counts, in doubt if the other disagrees and is nearly as well founded."""
    best = first
    other = second
    if second.evidence > first.evidence:
        best = second
        other = first
    if other.grid == best.grid:
        # One sure count is enough, unless the better one saw the photo crop the puzzle.
        if other.doubt is None and best.doubt not in (None, Doubt.CROPPED):
            return other
        return best
    if best.doubt and _is_small_part(best, other):
        return other
    if other.evidence < 0.75 * best.evidence:
        return best
    if other.doubt in (Doubt.SIDES, Doubt.CORNERS) and best.doubt is None:
        return best  # A count that is unsure of its own sides contradicts nothing.
    # They disagree, so the guesses of both are offered, with those of a sure count first.
    if other.doubt is None and best.doubt:
        best, other = other, best
    listed = {guess.grid for guess in best.guesses}
    more = [guess for guess in other.guesses if guess.grid not in listed]
    return replace(best, guesses=(*best.guesses, *more), doubt=best.doubt or Doubt.SIDES)


def _is_small_part(part: Count, whole: Count) -> bool:
    """Whether `part` is a patch inside a sure count, such as the finished middle of a puzzle."""
    if whole.doubt:
        return False
    left, top, right, bottom = whole.outline.sides_of(part.outline)
    is_inside = min(left, top) > -SLACK and max(right, bottom) < 1 + SLACK
    return is_inside and (right - left) * (bottom - top) < 0.75
