"""A collection's figures and charts. They use public fields only, so visitors may see them."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

from django.db.models import Count, Min, Q, QuerySet, Sum
from django.db.models.functions import TruncMonth
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from catalogue.jigsaw.facts import MAX_COUNT
from catalogue.models import Puzzle, PuzzleQuerySet, Solve
from catalogue.wording import FORMATS
from config.kit.charts import Chart, Point
from config.kit.formatting import number

# A puzzle counts under the nearest of these, so 513 and 1,008 stay with the count on their box.
SIZES = (100, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000)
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

    def breakdowns(self) -> list[Chart]:
        charts = (self.by_size(), self.by_brand(), self.by_format())
        return [chart for chart in charts if chart.compares]

    def by_size(self) -> Chart:
        labels = [number(size) for size in SIZES]
        labels[0] = _("%(count)s or fewer") % {"count": labels[0]}
        labels[-1] = _("%(count)s or more") % {"count": labels[-1]}
        limits = [0, *((size + larger) // 2 for size, larger in pairwise(SIZES)), MAX_COUNT]
        bands = {
            label: Q(shown_pieces__gt=above, shown_pieces__lte=most)
            for label, (above, most) in zip(labels, pairwise(limits), strict=True)
        }
        unknown = {_("Unknown"): Q(shown_pieces=None)}
        return self._counted(_("By piece count"), _("Pieces"), bands | unknown)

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
