"""A player's games, one by one and added up."""

from collections import defaultdict
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from itertools import chain, product
from statistics import fmean
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.kit.charts import Chart, Point
from config.kit.formatting import clock, day
from config.kit.lists import ListedGame
from config.kit.models import User
from config.kit.prepared import prepared, prepared_values
from mastermind import wording
from mastermind.levels import LEVELS
from mastermind.models import Game, Level, Mode, Status
from mastermind.models.games import GameQuerySet, site_today
from mastermind.pages.daily import streaks_of
from mastermind.records import Result, Summary
from mastermind.rules import Format

GAMES_TO_RESUME = 3
GAMES_IN_A_TREND = 30
ONE_GUESS_MODES = (Mode.LAST_CHANCE, Mode.PUZZLE)
SETUP = ("mode", "level", *(field.name for field in fields(Format)))


def listed(game: Game) -> ListedGame:
    guesses = ngettext("%(count)s guess", "%(count)s guesses", game.guesses)
    details = [
        "" if game.level in LEVELS else wording.whole_format(game.format),
        day(game.played_at),
        guesses % {"count": game.guesses},
        clock(game.elapsed),
        _("With help") if game.assisted else "",
        _("Second try") if game.is_second_try else "",
    ]
    title = " · ".join([_("Challenge"), str(game)]) if game.challenge_id else str(game)
    outcome = str(Status(game.status).label) if game.is_over else ""
    return ListedGame(
        game.get_absolute_url(), title, [*filter(None, details)], outcome, game.is_won
    )


def to_resume(player: User) -> list[ListedGame]:
    """The latest few. Today's daily has a place of its own."""
    return [listed(game) for game in _open_games(player.pk, site_today())]


@prepared
def _open_games(player: int, today: date) -> GameQuerySet:
    games = Game.objects.filter(player=player).first_tries().in_progress()
    return games.exclude(daily=today)[:GAMES_TO_RESUME]


@dataclass(frozen=True)
class FormatRecord:
    """Times and skill mean something only among games of one mode and one format."""

    mode: Mode
    format: Format
    results: list[Result]  # The oldest first.

    @cached_property
    def summary(self) -> Summary:
        return Summary.of(self.results)

    @cached_property
    def latest(self) -> dict[int, Result]:
        """The games of the trend, by number. With help, the skill is not the player's alone."""
        numbered = enumerate([] if self.mode in ONE_GUESS_MODES else self.results, start=1)
        own = [(number, game) for number, game in numbered if game.guesses and not game.assisted]
        return dict(own[-GAMES_IN_A_TREND:])

    @cached_property
    def skills(self) -> list[Point]:
        measured = ((str(number), game.skill) for number, game in self.latest.items())
        return [Point(number, skill, str(skill)) for number, skill in measured if skill is not None]

    @property
    def mean_skill(self) -> float | None:
        return fmean(point.value for point in self.skills) if self.skills else None

    @cached_property
    def trend(self) -> Chart | None:
        if len(self.skills) < 2:
            return None
        return Chart(_("Skill, game after game"), _("Game"), _("Skill"), self.skills)

    @cached_property
    def distribution(self) -> Chart | None:
        if self.mode in ONE_GUESS_MODES or not self.summary.won:
            return None
        wins = self.summary.wins_by_guesses
        points = [Point(str(guesses), count) for guesses, count in wins.items()]
        return Chart(_("Wins by number of guesses"), _("Guesses"), _("Wins"), points)


Records = dict[tuple[str, str], list[FormatRecord]]  # By mode and level.


def statistics(player: User | None) -> dict[str, Any]:
    records = _records(player)
    plays_daily = any(mode == Mode.DAILY for mode, _level in records)
    keys = [key for key in product(Mode, Level) if key in records]
    return {
        "groups": [_group(*key, records[key]) for key in keys],
        "streaks": streaks_of(player) if plays_daily else None,
        "lacks_skill": bool(_lacking_skill(records)),
    }


def unmeasured(player: User | None) -> GameQuerySet:
    """The games that a trend would show, if their skill had been worked out."""
    return Game.objects.filter(pk__in=_lacking_skill(_records(player)))


def _lacking_skill(records: Records) -> list[int]:
    every = chain.from_iterable(records.values())
    return [game.pk for record in every for game in record.latest.values() if game.skill is None]


@prepared_values
def _finished(player: int) -> QuerySet[Game, Any]:
    games = Game.objects.filter(player=player).first_tries().finished().order_by("played_at", "pk")
    return games.values_list(*SETUP, "pk", "status", "turn", "elapsed", "assisted", "skill")


def _records(player: User | None) -> Records:
    results: dict[tuple[Any, ...], list[Result]] = defaultdict(list)
    for row in _finished(player.pk) if player else []:
        pk, status, turn, *rest = row[len(SETUP) :]
        guesses = 1 if row[0] in ONE_GUESS_MODES else turn
        results[row[: len(SETUP)]].append(Result(pk, status == Status.WON, guesses, *rest))
    records: Records = defaultdict(list)
    for (mode, level, *fmt), alike in results.items():
        records[mode, level].append(FormatRecord(Mode(mode), Format(*fmt), alike))
    return records


def _group(mode: Mode, level: Level, records: list[FormatRecord]) -> dict[str, Any]:
    """A level's totals, and its formats, the most played first. No two puzzles compare."""
    records.sort(key=lambda record: -len(record.results))
    return {
        "mode": mode,
        "level": level,
        "played": sum(record.summary.played for record in records),
        "won": sum(record.summary.won for record in records),
        "formats": [] if mode == Mode.PUZZLE else records,
        "names_formats": level not in LEVELS,
    }
