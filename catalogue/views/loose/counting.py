"""The count of loose pieces that a request is about. Every view of this package starts here."""

from functools import cached_property
from typing import Any, Self

from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse

from catalogue.calculation import Calculation
from catalogue.forms.calculator import FactsForm
from catalogue.jigsaw.facts import Fact, Facts
from catalogue.jigsaw.loose.totals import added_up
from catalogue.models import CountedPhoto, PieceCount, Puzzle
from catalogue.pages.loose_result import Result
from config.kit.http import Request

SESSION_KEY = "piece-count"
# What the calculator knows of the box. Every link and form of a count carries these along.
BOX_PARAMETERS = [*Fact, "boxPieces", "width", "height", "unit", "gridSource"]


class Counting:
    """A count's photos, what is known of its box, and its URLs."""

    def __init__(self, request: Request, puzzle: Puzzle | None) -> None:
        self.puzzle = puzzle
        self.count = PieceCount(puzzle, request.session.get(SESSION_KEY))
        self.query = QueryDict(mutable=True)
        if puzzle is None:
            for name in BOX_PARAMETERS:
                if request.GET.get(name):
                    self.query[name] = request.GET[name]

    @classmethod
    def of(cls, request: Request, pk: int | None) -> Self:
        """The count of the user's own puzzle `pk`, or else the calculator's."""
        if pk is None:
            return cls(request, None)
        return cls(request, get_object_or_404(Puzzle, owner=request.user.pk, pk=pk))

    @cached_property
    def photos(self) -> list[CountedPhoto]:
        return list(self.count.photos.defer("marks"))

    @cached_property
    def result(self) -> Result:
        totals = added_up(photo.totals for photo in self.photos)
        if self.puzzle:
            return Result(totals, Calculation.of(self.puzzle), self.puzzle.grid_source)
        form = FactsForm(self.query.dict())
        form.is_valid()
        box = form.calculation or Calculation(Facts())
        return Result(totals, box, form.source_of(box.grid))

    def context(self) -> dict[str, Any]:
        return {
            "counting": self,
            "puzzle": self.puzzle,
            "photos": self.photos,
            "result": self.result,
        }

    def url(self, **query: Any) -> str:
        return self._reverse("count_pieces", "count_puzzle_pieces", query)

    def last_photo_url(self) -> str:
        if not self.photos:
            return self.url()
        return self.url(photo=self.photos[-1].pk)

    def page_path(self) -> str:
        return self.url().partition("?")[0]

    def result_url(self) -> str:
        return self._reverse("pieces_result", "puzzle_pieces_result", {})

    def restart_url(self) -> str:
        return self._reverse("restart_pieces", "restart_puzzle_pieces", {})

    def query_string(self) -> str:
        return f"?{self.query.urlencode()}" if self.query else ""

    def _reverse(self, on_calculator: str, for_puzzle: str, query: dict[str, Any]) -> str:
        if self.puzzle:
            return reverse(f"catalogue:{for_puzzle}", args=[self.puzzle.pk], query=query)
        return reverse(f"catalogue:{on_calculator}", query=self.query.dict() | query)
