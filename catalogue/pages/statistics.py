"""A collection's figures and charts. They use public fields only, so visitors may see them."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from catalogue.models import Puzzle, PuzzleQuerySet, Solve
from catalogue.wording import FORMATS
from config.kit.charts import Chart, Point
from config.kit.formatting import number

# The least count of each size. They fall between round counts, so 513 and 1,008 stay with theirs.
SIZES = (1, 250, 450, 700, 950, 1250, 1750, 2500, 4000)
MOST_BRANDS = 10


@dataclass(frozen=True)
class Statistics:
    owner_id: int

    @property
    def owned(self) -> PuzzleQuerySet:
        return Puzzle.objects.filter(owner=self.owner_id).owned()

    @property
    def solves(self) -> QuerySet[Solve]:
        return Solve.objects.filter(puzzle__owner=self.owner_id)

    @cached_property
    def totals(self) -> dict[str, int]:
        solved = Sum("puzzle__shown_pieces", default=0)
        return self.owned.totals() | self.solves.aggregate(solves=Count("*"), solved=solved)

    @cached_property
    def years(self) -> list[int]:
        return [day.year for day in self.solves.dates("finished", "year", order="DESC")]

    def by_size(self) -> Chart:
        bands = {}
        for least, beyond in zip(SIZES, (*SIZES[1:], None), strict=True):
            label = f"{number(least)}–{number(beyond - 1)}" if beyond else f"{number(least)}+"
            below = Q(shown_pieces__lt=beyond) if beyond else Q()
            bands[label] = Q(shown_pieces__gte=least) & below
        return self._counted(
            _("By size"), _("Pieces"), bands | {_("Unknown"): Q(shown_pieces=None)}
        )

    def by_format(self) -> Chart:
        formats = {str(label): Q(known_format=value) for value, label in FORMATS.items()}
        unknown = {_("Unknown"): Q(known_format="")}
        return self._counted(_("By format"), _("Format"), formats | unknown)

    def by_brand(self) -> Chart:
        brands = self.owned.values("brand_key").annotate(name=Min("brand"), count=Count("*"))
        ranked = list(brands.order_by("-count", "brand_key"))
        named = [Point(row["name"], row["count"]) for row in ranked if row["brand_key"]]
        rest = [
            Point(_("Other brands"), sum(point.value for point in named[MOST_BRANDS:])),
            Point(_("Unknown"), sum(row["count"] for row in ranked if not row["brand_key"])),
        ]
        points = [point for point in named[:MOST_BRANDS] + rest if point.value]
        return Chart(_("By brand"), _("Brand"), _("Puzzles"), points)

    def by_month(self, year: int | None) -> Chart:
        """The months of `year`, or the last twelve."""
        today = timezone.localdate()
        first = year * 12 if year else today.year * 12 + today.month - 12
        months = [date(index // 12, index % 12 + 1, 1) for index in range(first, first + 12)]
        recent = self.solves.filter(finished__gte=months[0]).values_list(TruncMonth("finished"))
        pieces = dict(recent.annotate(pieces=Sum("puzzle__shown_pieces", default=0)).order_by())
        points = [Point(date_format(month, "M Y"), pieces.get(month, 0)) for month in months]
        return Chart(_("Pieces solved per month"), _("Month"), _("Pieces"), points)

    def _counted(self, title: str, heading: str, groups: dict[str, Q]) -> Chart:
        counts = {
            f"n{index}": Count("pk", filter=test) for index, test in enumerate(groups.values())
        }
        found = self.owned.aggregate(**counts)
        points = [Point(label, found[f"n{index}"]) for index, label in enumerate(groups)]
        return Chart(title, heading, _("Puzzles"), [point for point in points if point.value])
