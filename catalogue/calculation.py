"""The solver's answer in words, for forms and pages: the facts, a verdict, and grids to pick."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalogue import wording
from catalogue.jigsaw.box import (
    MAX_LIKELY,
    Size,
    adopt,
    is_far_from_box,
    likely_grids,
    near_grids,
    overruled_by,
    way_that_fits,
)
from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import (
    Answer,
    Contradictory,
    Insufficient,
    Repair,
    Solved,
    TooLarge,
    grid_behind_box_count,
    repairs,
    solve,
)
from catalogue.models import GridSource, PuzzleFields, is_gridless
from catalogue.models.known_cuts import KnownGrid, known_grids
from catalogue.parsing import read_fact
from config.kit.formatting import number

# As the fields are laid out, two to a row.
DISPLAY_ORDER = [
    Fact.PIECES, Fact.ASPECT_RATIO, Fact.COLUMNS, Fact.ROWS, Fact.BORDER, Fact.INSIDE, Fact.FORMAT
]  # fmt: skip


@dataclass(frozen=True)
class Line:
    """One fact. `text` is empty where it is unknown."""

    fact: Fact
    text: str
    derived: bool

    @property
    def label(self) -> str:
        return str(wording.LABELS[self.fact])


@dataclass(frozen=True)
class Calculation:
    """What follows from a puzzle's typed facts and from its box."""

    facts: Facts
    box_pieces: int | None = None
    size: Size | None = None
    irregular: bool = False
    known_grids: tuple[KnownGrid, ...] = ()

    @classmethod
    def of(cls, puzzle: PuzzleFields) -> Self:
        return cls(puzzle.facts, puzzle.box_pieces, puzzle.size, puzzle.irregular)

    def knowing(self, user_id: int | None, *, barcode: str, brand: str) -> Self:
        """A copy that also offers the grids counted on similar puzzles that this user can see."""
        if not isinstance(self.answer, Insufficient):
            return self
        count = self.box_pieces or self.facts.pieces
        found = known_grids(user_id, barcode=barcode, brand=brand, count=count, size=self.size)
        return replace(self, known_grids=found)

    @property
    def is_blank(self) -> bool:
        return not (self.facts.given or self.box_pieces or self.size)

    @cached_property
    def answer(self) -> Answer | None:
        """None for a puzzle with no grid to work out."""
        if is_gridless(self.facts, self.irregular):
            return None
        return solve(self.facts)

    @property
    def grid(self) -> Grid | None:
        if isinstance(self.answer, Solved):
            return self.answer.grid
        return None

    @property
    def at_fault(self) -> tuple[Fact, ...]:
        if isinstance(self.answer, Contradictory):
            return self.answer.conflict
        if isinstance(self.answer, TooLarge):
            return self.facts.given
        return ()

    @cached_property
    def lines(self) -> list[Line]:
        return [self._line(fact) for fact in DISPLAY_ORDER]

    def _line(self, fact: Fact) -> Line:
        typed = fact.of(self.facts)
        if typed is not None:
            return Line(fact, wording.shown(fact, typed), derived=False)
        if isinstance(self.answer, Solved | Insufficient):
            derived = fact.of(self.answer.known)
            if derived is not None:
                return Line(fact, wording.shown(fact, derived), derived=True)
        return Line(fact, "", derived=False)

    @cached_property
    def likely(self) -> list[Grid]:
        if self.answer is None:
            return []
        return likely_grids(self.facts, self.box_pieces, self.size)

    @cached_property
    def counted(self) -> list[KnownGrid]:
        """The known grids that fit, each once, turned if need be to match the facts."""
        fitting: dict[Grid, KnownGrid] = {}
        for known in self.known_grids:
            grid = way_that_fits(known.grid, self.facts, self.box_pieces)
            if grid and not is_far_from_box(grid, self.box_pieces):
                fitting.setdefault(grid, replace(known, grid=grid))
        return list(fitting.values())[:MAX_LIKELY]

    @property
    def estimates(self) -> list[Grid]:
        counted = {known.grid for known in self.counted}
        return [grid for grid in self.likely if grid not in counted]

    @cached_property
    def near(self) -> list[Grid]:
        if self.answer is None:
            return []
        return near_grids(self.facts, self.box_pieces, self.size)

    @property
    def candidates(self) -> list[Grid]:
        """The listed grids that could be picked."""
        if not isinstance(self.answer, Insufficient):
            return []
        return [grid for grid in self.answer.candidates if grid.pieces <= MAX_COUNT]

    @property
    def plausible(self) -> list[Grid]:
        return [grid for grid in self.candidates if not grid.is_strip] or self.candidates

    @property
    def strips(self) -> list[Grid]:
        """The long, thin candidates. The solver lists them after the plausible ones."""
        return self.candidates[len(self.plausible) :]

    def with_grid(self, grid: Grid) -> Self:
        facts, box_pieces = adopt(grid, overruled_by(grid, self.facts), self.box_pieces)
        return replace(self, facts=facts, box_pieces=box_pieces)

    def offer(self, written: str) -> tuple[Grid, GridSource] | None:
        """The grid on a button, and its source. None if it is not offered, as on a stale page."""
        for known in self.counted:
            if str(known.grid) == written:
                return known.grid, GridSource.COPIED
        for grid in self.likely + self.near + self.candidates:
            if str(grid) == written:
                return grid, GridSource.ESTIMATE
        return None

    @property
    def verdict(self) -> str:
        match self.answer:
            case Solved(grid):
                return _("One grid fits: %(grid)s") % {"grid": wording.grid_in_full(grid)}
            case Insufficient(count=int(count)):
                sentence = ngettext("%(count)s grid fits", "%(count)s grids fit", count)
                return sentence % {"count": number(count)}
            case Insufficient() if self.facts.given:
                return _("Endlessly many grids fit")
            case Insufficient():
                return _("No grid yet")
            case Contradictory(conflict):
                return wording.contradiction(self.facts, conflict)
            case TooLarge(grid):
                return wording.too_large(grid)
        return _("No regular grid")

    @property
    def advice(self) -> str:
        match self.answer:
            case Insufficient(settled_by=()):
                return _("The columns and the rows together always settle it.")
            case Insufficient(settled_by=facts):
                names = [str(wording.LABELS[fact]).lower() for fact in facts]
                sentence = _("One more fact would settle it: %(facts)s.")
                return sentence % {"facts": get_text_list(names, _("or"))}
            case Contradictory() | TooLarge():
                return _("Change or clear one of the marked facts.")
        return ""

    @property
    def box_question(self) -> str:
        return box_question(self.grid, self.box_pieces)

    @property
    def with_count_on_box(self) -> Self | None:
        """The same puzzle with `pieces` taken as the box's count, if that resolves a conflict."""
        pieces = self.facts.pieces
        if self.box_pieces in (None, pieces) and grid_behind_box_count(self.facts):
            return replace(self, facts=self.facts.without(Fact.PIECES), box_pieces=pieces)
        return None

    @property
    def repairs(self) -> list[tuple[str, Self]]:
        """Each single change that ends a contradiction: its wording and its outcome."""
        if not isinstance(self.answer, Contradictory):
            return []
        return [self._repaired(repair) for repair in repairs(self.facts, self.answer.conflict)]

    def _repaired(self, repair: Repair) -> tuple[str, Self]:
        fact = repair.fact
        label = wording.LABELS[fact]
        if repair.value is None:
            facts = self.facts.without(fact)
            return _("Clear “%(fact)s”") % {"fact": label}, replace(self, facts=facts)
        text = wording.shown(fact, repair.value)
        facts = replace(self.facts, **{fact.attribute: read_fact(fact, text)})  # type: ignore[arg-type]
        sentence = _("Change “%(fact)s” to %(value)s") % {"fact": label, "value": text}
        return sentence, replace(self, facts=facts)


def box_question(grid: Grid | None, box_pieces: int | None) -> str:
    """Asks about a grid that is far from the count on the box. Blank if there is no doubt."""
    if not (grid and box_pieces and is_far_from_box(grid, box_pieces)):
        return ""
    sentence = _("%(grid)s makes %(pieces)s, but the box says %(count)s. Is one of them wrong?")
    return sentence % {
        "grid": grid,
        "pieces": wording.phrase(Fact.PIECES, grid.pieces),
        "count": number(box_pieces),
    }
