"""What a puzzle's page shows its owner, beyond what visitors get."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from catalogue.forms.solves_and_loans import LoanForm, SolveForm, borrowers_of
from catalogue.models import Puzzle, Sitting, Solve, Status
from catalogue.pages import progress
from config.kit.prepared import prepared

MOST_TWINS = 5
_NOT_DONE = (Status.WAITING, Status.IN_PROGRESS, Status.WISHLIST)


@dataclass(frozen=True)
class OwnerPanel:
    request: HttpRequest
    puzzle: Puzzle

    statuses = Status.choices

    @property
    def twins(self) -> list[Puzzle]:
        """The owner's other puzzles with this barcode."""
        key = self.puzzle.barcode_key
        return _twins(self.puzzle.pk, self.puzzle.owner_id, key) if key else []

    @cached_property
    def just_finished(self) -> Solve | None:
        """The solve that the stopwatch has led here with."""
        wanted = self.request.GET.get("finished")
        return next((one for one in self.puzzle.solves.all() if str(one.pk) == wanted), None)

    @cached_property
    def comparison(self) -> str:
        """How the solve just finished, or else the latest, compares with earlier ones."""
        timed = [solve for solve in self.puzzle.solves.all() if solve.seconds]
        return progress.comparison(self.just_finished or timed[-1]) if timed else ""

    @cached_property
    def estimate(self) -> float | None:
        return progress.estimate(self.puzzle) if self.puzzle.status in _NOT_DONE else None

    @property
    def pick_another_url(self) -> str:
        """Blank unless "Pick one for me" led here. `picked` holds the filter that it drew from."""
        if "picked" not in self.request.GET:
            return ""
        query = QueryDict(self.request.GET["picked"], mutable=True)
        query["after"] = str(self.puzzle.pk)
        return reverse("catalogue:pick", query=query)

    @property
    def forgotten(self) -> list[Sitting]:
        return [sitting for sitting in self.puzzle.sittings.all() if sitting.looks_forgotten]

    @property
    def borrowers(self) -> list[str]:
        return borrowers_of(self.puzzle.owner_id)

    @property
    def solve_fields(self) -> SafeString:
        return _blank_fields("solve", get_language(), timezone.localdate())

    @property
    def loan_fields(self) -> SafeString:
        return _blank_fields("loan", get_language(), timezone.localdate())


@prepared
def _twins(pk: int, owner: int, barcode_key: str) -> QuerySet[Puzzle]:
    alike = Puzzle.objects.filter(owner=owner, barcode_key=barcode_key).exclude(pk=pk)
    return alike.only("title").order_by("pk")[:MOST_TWINS]


@lru_cache(maxsize=32)
def _blank_fields(part: str, _language: str, _today: date) -> SafeString:
    """They are the same for everyone, and would be a third of the page's cost."""
    form = SolveForm() if part == "solve" else LoanForm()
    return render_to_string(f"catalogue/{part}.html#fields", {"form": form})
