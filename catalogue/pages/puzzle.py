"""What a puzzle's page shows its owner, beyond what visitors get."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from catalogue.models import Loan, Puzzle, Sitting, Solve, Status
from catalogue.models.details import TO_DO
from catalogue.pages import progress

MOST_TWINS = 5
MOST_DOUBTFUL = 3
MOST_LOANS = 10


@dataclass(frozen=True)
class OwnerPanel:
    request: HttpRequest
    puzzle: Puzzle
    # The solves on this page of the puzzle's table, the newest first.
    solves: Sequence[Solve] = ()

    statuses = Status.choices

    @property
    def twins(self) -> list[Puzzle]:
        """The owner's other puzzles with this barcode."""
        if not self.puzzle.barcode_key:
            return []
        alike = Puzzle.objects.filter(owner=self.puzzle.owner_id).with_barcode(self.puzzle.barcode)
        return list(alike.exclude(pk=self.puzzle.pk).only("title").order_by("pk")[:MOST_TWINS])

    @property
    def pick_another_url(self) -> str:
        """Blank unless "Pick one for me" led here. `picked` holds the filter that it used."""
        if "picked" not in self.request.GET:
            return ""
        query = QueryDict(self.request.GET["picked"], mutable=True)
        query["after"] = str(self.puzzle.pk)
        return reverse("catalogue:pick", query=query)

    # The stopwatch

    @property
    def has_stopwatch(self) -> bool:
        return self.puzzle.is_owned or self.puzzle.running_sitting is not None

    @property
    def forgotten(self) -> list[Sitting]:
        return [sitting for sitting in self.puzzle.sittings.all() if sitting.looks_forgotten]

    @cached_property
    def estimate(self) -> int | None:
        pieces = self.puzzle.marked_pieces
        if not pieces or self.puzzle.status not in (*TO_DO, Status.WISHLIST):
            return None
        return Solve.objects.of(self.puzzle.owner_id).expected_seconds(pieces)

    # Solves

    @cached_property
    def just_finished(self) -> Solve | None:
        """The solve that Finish or Completed has just recorded."""
        return self._solve_named_by("finished")

    @cached_property
    def kept(self) -> Solve | None:
        """Today's solve, when its puzzle has just been set back from Completed."""
        return self._solve_named_by("kept")

    def _solve_named_by(self, parameter: str) -> Solve | None:
        wanted = self.request.GET.get(parameter)
        return next((solve for solve in self.solves if str(solve.pk) == wanted), None)

    @property
    def doubtful(self) -> list[Solve]:
        return [solve for solve in self.solves if solve.is_doubtful][:MOST_DOUBTFUL]

    @cached_property
    def comparison(self) -> str:
        """How the solve just finished, or else the latest timed one, compares with earlier ones."""
        timed = (solve for solve in self.solves if solve.seconds and not solve.is_doubtful)
        solve = self.just_finished or next(timed, None)
        if solve is None:
            return ""
        return progress.comparison(solve)

    # Loans

    @cached_property
    def _all_loans(self) -> list[Loan]:
        return list(self.puzzle.loans.order_by("-lent", "-pk"))

    @property
    def open_loan(self) -> Loan | None:
        return next((loan for loan in self._all_loans if loan.returned is None), None)

    @property
    def loans(self) -> list[Loan]:
        """The open one and the latest few, unless the URL asks for all."""
        if self.request.GET.get("loans") == "all":
            return self._all_loans
        older = self._all_loans[MOST_LOANS:]
        return self._all_loans[:MOST_LOANS] + [loan for loan in older if loan.returned is None]

    @property
    def more_loans(self) -> int:
        return len(self._all_loans) - len(self.loans)
