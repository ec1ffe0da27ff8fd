"""What the site needs of the catalogue: for the home page, a user's data, and when they leave."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import F, Max, QuerySet
from django.utils import timezone

from catalogue.models import Collection, Loan, Puzzle, Sitting, Status
from catalogue.pages.cards import Card, own_cards
from config.kit.models import User
from config.kit.prepared import prepared_values

MOST_AT_HOME = 3


@dataclass(frozen=True)
class Overview:
    """For templates/catalogue/overview.html. It is false when there is nothing to show."""

    on_the_table: list[Card]
    overdue: list[Card]

    def __bool__(self) -> bool:
        return bool(self.on_the_table or self.overdue)


def overview(user: User) -> Overview:
    """The puzzles last worked on and the loans longest overdue, in three queries at most."""
    on_the_table = [key for (key,) in _last_worked_on(user.pk)]
    overdue = [key for (key,) in _longest_overdue(user.pk, timezone.localdate())]
    cards = {card.pk: card for card in own_cards([*on_the_table, *overdue])}
    return Overview(
        on_the_table=[cards[key] for key in on_the_table if key in cards],
        overdue=[cards[key] for key in overdue if key in cards],
    )


@prepared_values
def _last_worked_on(owner: int) -> QuerySet[Puzzle, Any]:
    running = Sitting.objects.filter(ended=None, puzzle__owner=owner).values("puzzle")
    in_progress = Puzzle.objects.filter(owner=owner, status=Status.IN_PROGRESS).values("pk")
    started = Puzzle.objects.filter(pk__in=in_progress.union(running.order_by()))
    latest = started.alias(last=Max("sittings__started")).order_by(
        F("last").desc(nulls_last=True), "-updated_at"
    )
    return latest.values_list("pk")[:MOST_AT_HOME]


@prepared_values
def _longest_overdue(owner: int, today: date) -> QuerySet[Loan, Any]:
    late = Loan.objects.overdue(today).of(owner).order_by("due", "pk")
    return late.values_list("puzzle")[:MOST_AT_HOME]


def export(user: User) -> dict[str, object]:
    """The collection's settings, without its links. The puzzles are in the archive around them."""
    collection = Collection.objects.of(user.pk)
    names = ["name", "public", "currency", "unit", "sharing", "shares_wishlist"]
    return {name: getattr(collection, name) for name in [*names, "hidden", "hidden_reason"]}


def erase(user: User) -> None:
    user.puzzles.all().discard()
