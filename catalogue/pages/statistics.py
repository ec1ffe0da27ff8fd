"""A collection's figures and charts. They use public fields only, so visitors may see them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from catalogue.models import Puzzle, PuzzleQuerySet, Solve, SolveQuerySet
from catalogue.models.queries import Kind
from catalogue.wording import FORMATS
from config.kit.charts import Chart, Point
from config.kit.formatting import number

# A puzzle counts under the nearest of these, so 513 and 1,008 stay with the count on their box.
SIZES = (100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000)
MOST_BRANDS = 10


@dataclass(frozen=True)
class Totals:
    puzzles: int
    pieces: int
    solves: int
    undated_solves: int
    pieces_solved: int


@dataclass(frozen=True)
class Statistics:
    owner_id: int

    @property
    def puzzles(self) -> PuzzleQuerySet:
        return Puzzle.objects.filter(owner=self.owner_id)

    @property
    def solves(self) -> SolveQuerySet:
        return Solve.objects.of(self.owner_id)

    @cached_property
    def totals(self) -> Totals:
        """A completed puzzle that has no solve was solved once, on an unknown day."""
        owned = self._owned_by_kind
        recorded = self.solves.totals()
        unrecorded = self.puzzles.completed_without_solve().totals()
        return Totals(
            puzzles=sum(kind.puzzles for kind in owned),
            pieces=sum(kind.puzzles * (kind.pieces or 0) for kind in owned),
            solves=recorded["solves"] + unrecorded["all_puzzles"],
            undated_solves=recorded["undated"] + unrecorded["all_puzzles"],
            pieces_solved=recorded["pieces"] + unrecorded["all_pieces"],
        )

    @cached_property
    def _owned_by_kind(self) -> list[Kind]:
        return self.puzzles.owned().count_by_kind()

    @cached_property
    def years(self) -> list[int]:
        return self.solves.years()

    def breakdowns(self) -> list[Chart]:
        charts = (self.by_size(), self.by_brand(), self.by_format())
        return [chart for chart in charts if chart.compares]

    def by_size(self) -> Chart:
        by_size: Counter[int] = Counter()
        unknown = 0
        for kind in self._owned_by_kind:
            if kind.pieces is None:
                unknown += kind.puzzles
            else:
                by_size[_nearest_size(kind.pieces)] += kind.puzzles
        points = [Point(_size_label(size), by_size[size]) for size in SIZES]
        points.append(Point(_("Unknown"), unknown))
        return _breakdown(_("By piece count"), _("Pieces"), points)

    def by_format(self) -> Chart:
        counts: Counter[str] = Counter()
        for kind in self._owned_by_kind:
            counts[kind.format] += kind.puzzles
        points = [Point(str(label), counts[value]) for value, label in FORMATS.items()]
        points.append(Point(_("Unknown"), counts[""]))
        return _breakdown(_("By format"), _("Format"), points)

    def by_brand(self) -> Chart:
        counts = dict(self.puzzles.owned().count_by_brand())
        unknown = counts.pop("", 0)
        brands = [Point(name, count) for name, count in counts.items()]
        others = sum(point.value for point in brands[MOST_BRANDS:])
        rest = [Point(_("Other brands"), others), Point(_("Unknown"), unknown)]
        return _breakdown(_("By brand"), _("Brand"), brands[:MOST_BRANDS] + rest)

    def by_month(self, year: int | None) -> Chart:
        """The pieces solved in each month of `year`, or of the last twelve."""
        today = timezone.localdate()
        if year:
            months = [date(year, month, 1) for month in range(1, 13)]
        else:
            months = [date(today.year - 1, month, 1) for month in range(today.month + 1, 13)]
            months += [date(today.year, month, 1) for month in range(1, today.month + 1)]
        last_day = months[-1].replace(day=31) if year else today
        pieces = self.solves.filter(finished__range=(months[0], last_day)).pieces_by_month()
        points = [Point(date_format(month, "M Y"), pieces.get(month, 0)) for month in months]
        return Chart(_("Pieces solved per month"), _("Month"), _("Pieces"), points)


def _nearest_size(pieces: int) -> int:
    return min(SIZES, key=lambda size: abs(size - pieces))


def _size_label(size: int) -> str:
    if size == SIZES[0]:
        return _("%(count)s or fewer") % {"count": number(size)}
    if size == SIZES[-1]:
        return _("%(count)s or more") % {"count": number(size)}
    return number(size)


def _breakdown(title: str, heading: str, points: list[Point]) -> Chart:
    return Chart(title, heading, _("Puzzles"), [point for point in points if point.value])
