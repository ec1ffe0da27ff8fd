"""The queries that read a puzzle together with its photos, solves, sittings and loans."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import (
    Count,
    F,
    FilteredRelation,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
)

from catalogue.models.details import Status
from catalogue.models.photo import Photo
from catalogue.models.puzzle import Puzzle
from catalogue.models.solve import Sitting, Solve


def _aggregate(rows: QuerySet[Any], aggregate: Any) -> Subquery:
    by_puzzle = rows.filter(puzzle=OuterRef("pk")).order_by().values("puzzle")
    return Subquery(by_puzzle.annotate(figure=aggregate).values("figure"))


# Annotations for a queryset of puzzles, by name. `summaries` makes the joins that some need.
FIGURES = {
    "cover_id": Subquery(Photo.objects.filter(puzzle=OuterRef("pk")).values("pk")[:1]),
    "best_seconds": _aggregate(Solve.objects.timed(), Min("seconds")),
    "last_solved": _aggregate(Solve.objects.all(), Max("finished")),
    "borrower": F("open_loan__borrower"),
    "due": F("open_loan__due"),
    "running_since": F("running__started"),
    "paused_time": _aggregate(Sitting.objects.all(), Sum(F("ended") - F("started"))),
}


def summaries(puzzle_ids: Iterable[int], names: Sequence[str]) -> list[dict[str, Any]]:
    """Return a dictionary for each puzzle, in one query. A name is a field or one of FIGURES."""
    fields = [name for name in names if name not in FIGURES]
    figures = {name: FIGURES[name] for name in names if name in FIGURES}
    # Constraints allow a puzzle only one of each, so these joins repeat no row.
    puzzles = Puzzle.objects.filter(pk__in=puzzle_ids).alias(
        open_loan=FilteredRelation("loans", condition=Q(loans__returned=None)),
        running=FilteredRelation("sittings", condition=Q(sittings__ended=None)),
    )
    return list(puzzles.values(*fields, **figures))


def on_the_table(owner_id: int) -> QuerySet[Puzzle, Any]:
    """The id of each puzzle in progress, with its number of running sittings.

    Those whose stopwatch is running come first, and then those that were worked on last.
    """
    in_progress = Puzzle.objects.filter(owner=owner_id, status=Status.IN_PROGRESS).values("pk")
    # Stored data may have a stopwatch running under another status.
    timed = Sitting.objects.filter(ended=None, puzzle__owner=owner_id).order_by().values("puzzle")
    puzzles = Puzzle.objects.filter(pk__in=in_progress.union(timed)).values_list("pk")
    running = Count("sittings__pk", filter=Q(sittings__ended=None))
    puzzles = puzzles.annotate(running=running).alias(last=Max("sittings__started"))
    return puzzles.order_by("-running", F("last").desc(nulls_last=True), "-updated_at")
