"""What the site asks of Mastermind about an account."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import ngettext

from config.kit.formatting import number
from config.kit.lists import ListedGame
from config.kit.models import User
from mastermind import serializers
from mastermind.models import Preferences, adoption
from mastermind.models.games import site_today
from mastermind.models.training import progress_of
from mastermind.pages import challenges, daily, records

ROWS_AT_ONCE = 50


@dataclass(frozen=True)
class Overview:
    games: list[ListedGame]  # A few to resume, apart from today's daily.
    more_games: int  # How many more there are to resume.
    daily: daily.Day | None  # For someone who has played.
    answered: list[ListedGame]  # The player's challenges that a friend has finished lately.


def overview(player: User) -> Overview:
    """For the home page."""
    answered = challenges.answered_lately(player)
    if not player.mastermind_games.exists():
        return Overview(games=[], more_games=0, daily=None, answered=answered)
    games, more_games = records.to_resume(player)
    return Overview(games, more_games, daily.Day.of(player, site_today()), answered)


def describe(guest: User) -> list[str]:
    """What a guest would bring into an account, for the login form."""
    lines = []
    if games := guest.mastermind_games.count():
        if guest.mastermind_games.filter(daily=site_today()).exists():
            line = ngettext(
                "%(count)s game of Mastermind: today’s daily challenge",
                "%(count)s games of Mastermind, including today’s daily challenge",
                games,
            )
        else:
            line = ngettext("%(count)s game of Mastermind", "%(count)s games of Mastermind", games)
        lines.append(line % {"count": number(games)})
    if made := guest.mastermind_challenges.count():
        line = ngettext(
            "%(count)s Mastermind challenge for friends",
            "%(count)s Mastermind challenges for friends",
            made,
        )
        lines.append(line % {"count": number(made)})
    return lines


def adopt(guest: User, user: User) -> None:
    adoption.adopt(guest, user)


def export(user: User) -> dict[str, Any]:
    """For “Download my data”. Each list is an iterator, which holds a few rows at a time."""
    games = user.mastermind_games.select_related("challenge", "training").prefetch_related("moves")
    entries = user.mastermind_entries.select_related("challenge")
    return {
        "settings": Preferences.of(user).as_dict(),
        "training_rating": progress_of(user).rating,
        "games": _each(games, serializers.exported_game),
        "challenges": _each(user.mastermind_challenges.all(), serializers.exported_challenge),
        "entries": _each(entries, serializers.exported_entry),
        "codes_seen": _each(user.mastermind_sightings.all(), serializers.exported_sighting),
        "lessons": _each(user.mastermind_introductions.all(), serializers.exported_introduction),
    }


def _each(rows: QuerySet[Any], serialize: Callable[[Any], dict[str, Any]]) -> Iterator[Any]:
    return map(serialize, rows.order_by("pk").iterator(ROWS_AT_ONCE))
