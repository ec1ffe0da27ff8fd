"""A player's games, one by one and added up."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import product
from statistics import mean
from typing import Any

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.kit.charts import Chart, Point
from config.kit.formatting import clock
from config.kit.lists import ListedGame
from mastermind import wording
from mastermind.levels import LEVELS
from mastermind.models import Game, Level, Mode, Status
from mastermind.models.games import GameQuerySet, site_today
from mastermind.records import Result, Summary
from mastermind.rules import Format

GAMES_TO_RESUME = 3
GAMES_IN_A_TREND = 30
ONE_GUESS_MODES = (Mode.LAST_CHANCE, Mode.PUZZLE)


def listed(game: Game) -> ListedGame:
    guesses = ngettext("%(count)s guess", "%(count)s guesses", game.guesses)
    details = [
        "" if game.level in LEVELS else wording.whole_format(game.format),
        date_format(localtime(game.played_at), "SHORT_DATE_FORMAT"),
        guesses % {"count": game.guesses},
        clock(game.elapsed),
        _("With help") if game.assisted else "",
        _("Second try") if game.is_second_try else "",
    ]
    title = " · ".join([_("Challenge"), str(game)]) if game.challenge_id else str(game)
    outcome = game.get_status_display() if game.is_over else ""
    return ListedGame(
        game.get_absolute_url(), title, [*filter(None, details)], outcome, game.is_won
    )


def to_resume(games: GameQuerySet) -> list[ListedGame]:
    """The latest few. Today's daily has a place of its own."""
    open_games = games.first_tries().in_progress().exclude(daily=site_today())
    return [listed(game) for game in open_games[:GAMES_TO_RESUME]]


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
    def skills(self) -> list[Point]:
        """Of the latest games played without help, where the figure is the player's alone."""
        points = [
            Point(date_format(localtime(result.played_at), "j M"), result.skill)
            for result in self.results
            if result.skill is not None and not result.assisted
        ]
        return points[-GAMES_IN_A_TREND:]

    @property
    def mean_skill(self) -> float | None:
        return mean(point.value for point in self.skills) if self.skills else None

    @property
    def trend(self) -> Chart | None:
        if len(self.skills) < 2:
            return None
        return Chart(_("Skill, game after game"), _("Date"), _("Skill"), self.skills)

    @property
    def distribution(self) -> Chart | None:
        if self.mode in ONE_GUESS_MODES or not self.summary.won:
            return None
        wins = self.summary.wins_by_guesses
        points = [Point(str(guesses), count) for guesses, count in wins.items()]
        return Chart(_("Wins by number of guesses"), _("Guesses"), _("Wins"), points)


def statistics(games: GameQuerySet) -> dict[str, Any]:
    results = _results(games)
    keys = [key for key in product(Mode, Level) if key in results]
    return {"groups": [_group(*key, results[key]) for key in keys], "streaks": games.streaks()}


def _results(games: GameQuerySet) -> dict[tuple[str, str], dict[Format, list[Result]]]:
    results: dict[tuple[str, str], dict[Format, list[Result]]] = defaultdict(dict)
    finished = games.first_tries().finished().order_by("played_at", "pk")
    columns = ["mode", "level", "status", "turn", "elapsed", "assisted", "skill", "played_at"]
    columns += [field.name for field in fields(Format)]
    for row in finished.values_list(*columns):
        mode, level, status, turn, time, assisted, skill, played_at, *fmt = row
        guesses = 1 if mode in ONE_GUESS_MODES else turn
        result = Result(status == Status.WON, guesses, time, assisted, skill, played_at)
        results[mode, level].setdefault(Format(*fmt), []).append(result)
    return results


def _group(mode: Mode, level: Level, by_format: dict[Format, list[Result]]) -> dict[str, Any]:
    """A level's totals, and its formats, the most played first. No two puzzles compare."""
    records = [FormatRecord(mode, fmt, results) for fmt, results in by_format.items()]
    records.sort(key=lambda record: -len(record.results))
    results = [result for record in records for result in record.results]
    return {
        "mode": mode,
        "level": level,
        "played": len(results),
        "won": sum(result.won for result in results),
        "formats": [] if mode == Mode.PUZZLE else records,
        "names_formats": level not in LEVELS,
    }
