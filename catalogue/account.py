"""What the site needs of the catalogue: for the home page, a user's data, and when they leave."""

from dataclasses import dataclass

from catalogue.models import Collection, Loan
from catalogue.models.summaries import on_the_table
from catalogue.pages.cards import Card, own_cards
from config.kit.models import User

MOST_AT_HOME = 3
# A running stopwatch is shown even past MOST_AT_HOME.
MOST_RUNNING = 24
_EXPORTED = [
    "name", "public", "currency", "unit", "sharing", "shares_wishlist", "hidden", "hidden_reason"
]  # fmt: skip


@dataclass(frozen=True)
class Overview:
    """For templates/catalogue/overview.html. It is false when there is nothing to show."""

    on_the_table: list[Card]
    more_on_the_table: int
    overdue: list[Card]
    more_overdue: int

    def __bool__(self) -> bool:
        return bool(self.on_the_table or self.overdue)


def overview(user: User) -> Overview:
    """Return the puzzles in progress and the loans longest overdue, in three queries at most."""
    begun = list(on_the_table(user.pk))
    running = sum(sittings for _puzzle_id, sittings in begun)
    most_shown = min(max(running, MOST_AT_HOME), MOST_RUNNING)
    begun_ids = [puzzle_id for puzzle_id, _sittings in begun[:most_shown]]

    loans = Loan.objects.overdue().of(user.pk).order_by("due", "pk")
    late = list(loans.values_list("puzzle", flat=True))
    late_ids = late[:MOST_AT_HOME]

    cards = {card.pk: card for card in own_cards(begun_ids + late_ids)}
    return Overview(
        on_the_table=[cards[pk] for pk in begun_ids if pk in cards],
        more_on_the_table=len(begun) - len(begun_ids),
        overdue=[cards[pk] for pk in late_ids if pk in cards],
        more_overdue=len(late) - len(late_ids),
    )


def export(user: User) -> dict[str, object]:
    """The collection's settings, without its links, and the reports that the user has sent.

    The puzzles are in the archive around them.
    """
    collection = Collection.objects.of(user.pk)
    exported = {name: getattr(collection, name) for name in _EXPORTED}
    exported["sent_reports"] = [
        {"sent_at": report.created_at.isoformat(), "reason": report.reason}
        for report in user.sent_reports.order_by("pk")
    ]
    return exported


def erase(user: User) -> None:
    user.puzzles.all().discard()
