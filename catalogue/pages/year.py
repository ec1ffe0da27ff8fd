"""What a collector finished in one year."""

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
_SHOWN = ["finished", "seconds", "checked_seconds", "puzzle__shown_pieces"]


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

    @cached_property
    def solves(self) -> SolveQuerySet:
        solves = self.statistics.solves.filter(finished__year=self.number)
        solves = solves.select_related("puzzle").only(*_SHOWN)
        return solves.order_by("finished", "pk")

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
        finishes = (self._finish(solve) for solve in self.page)
        return [finish for finish in finishes if finish]

    @cached_property
    def biggest(self) -> Finish | None:
        return self._finish(self._biggest)

    @cached_property
    def fastest(self) -> Finish | None:
        """The solve with the most pieces per hour."""
        return self._finish(self._fastest)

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

    @cached_property
    def _biggest(self) -> Solve | None:
        return self.solves.biggest_first().first()

    @cached_property
    def _fastest(self) -> Solve | None:
        return self.solves.fastest_first().first()

    @cached_property
    def _cards(self) -> dict[int, Card]:
        solves = [*self.page, self._biggest, self._fastest]
        cards = cards_for(self.audience, [solve.puzzle_id for solve in solves if solve])
        return {card.pk: card for card in cards}

    def _finish(self, solve: Solve | None) -> Finish | None:
        # A puzzle that was deleted between two queries has no card.
        if solve is None or solve.puzzle_id not in self._cards:
            return None
        return Finish(self._cards[solve.puzzle_id], self.audience.show(solve))
