"""What a collector finished in one year."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.core.paginator import Page
from django.http import HttpRequest

from catalogue.models import Solve, SolveQuerySet
from catalogue.pages.cards import Card, cards_for
from catalogue.pages.statistics import Statistics
from catalogue.serializers import Audience
from config.kit.charts import Chart
from config.kit.lists import page_of

PAGE_SIZE = 120
MOST_COMPANIONS = 12


@dataclass(frozen=True)
class Finish:
    """One solve, with the card of its puzzle."""

    card: Card
    solve: Solve

    @property
    def month(self) -> date | None:
        return self.solve.finished and self.solve.finished.replace(day=1)


@dataclass(frozen=True)
class Year:
    request: HttpRequest
    audience: Audience
    number: int

    @cached_property
    def statistics(self) -> Statistics:
        return Statistics(self.audience.collection.owner_id)

    @property
    def solves(self) -> SolveQuerySet:
        solves = self.statistics.solves.filter(finished__year=self.number)
        return solves.select_related("puzzle").order_by("finished", "pk")

    @cached_property
    def totals(self) -> dict[str, int]:
        return self.solves.totals()

    @cached_property
    def time_spent(self) -> dict[str, int]:
        return self.solves.time_spent()

    @cached_property
    def page(self) -> Page[Solve]:
        return page_of(self.request, self.solves, PAGE_SIZE, self.totals["solves"])

    @cached_property
    def finishes(self) -> list[Finish]:
        return self._with_cards(self.page)

    @cached_property
    def biggest(self) -> Finish | None:
        return next(iter(self._with_cards(self.solves.biggest_first()[:1])), None)

    @cached_property
    def fastest(self) -> Finish | None:
        """By pieces per hour, or else the smallest puzzle would always be the fastest."""
        return next(iter(self._with_cards(self.solves.fastest_first()[:1])), None)

    @cached_property
    def companions(self) -> list[tuple[str, int]]:
        """Each name with its number of solves. Visitors get none."""
        if not self.audience.is_owner:
            return []
        return self.solves.count_by_companion()[:MOST_COMPANIONS]

    @cached_property
    def months(self) -> Chart:
        return self.statistics.by_month(self.number)

    @property
    def links(self) -> list[tuple[int, str]]:
        """This year and each one that has a solve, with its URL."""
        years = sorted({self.number, *self.statistics.years}, reverse=True)
        return [(year, self.audience.year_url(year)) for year in years]

    def _with_cards(self, solves: Iterable[Solve]) -> list[Finish]:
        solves = list(solves)
        cards = cards_for(self.audience, [solve.puzzle_id for solve in solves])
        by_id = {card.pk: card for card in cards}
        return [
            Finish(by_id[solve.puzzle_id], self.audience.show(solve))
            for solve in solves
            if solve.puzzle_id in by_id
        ]
