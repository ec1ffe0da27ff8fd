"""A player's games, one by one and added up."""

from collections import defaultdict
from itertools import product
from typing import Any

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.kit.charts import Chart, Point
from config.kit.formatting import clock
from config.kit.lists import ListedGame
from mastermind.models import Game, Level, Mode, Status
from mastermind.models.games import GameQuerySet
from mastermind.records import Result, Summary


def listed(game: Game) -> ListedGame:
    guesses = ngettext("%(count)s guess", "%(count)s guesses", game.guesses)
    details = [
        date_format(localtime(game.played_at)),
        guesses % {"count": game.guesses},
        clock(game.elapsed),
    ]
    if game.assisted:
        details.append(_("With help"))
    outcome = game.get_status_display() if game.is_over else ""
    return ListedGame(game.get_absolute_url(), str(game), details, outcome, game.is_won)


def statistics(games: GameQuerySet) -> dict[str, Any]:
    groups = [
        {"mode": mode, "level": level, "summary": summary, "chart": _distribution(mode, summary)}
        for (mode, level), summary in _summaries(games).items()
    ]
    return {"groups": groups, "streaks": games.streaks()}


def _summaries(games: GameQuerySet) -> dict[tuple[Mode, Level], Summary]:
    results: dict[tuple[str, str], list[Result]] = defaultdict(list)
    columns = ("mode", "level", "status", "turn", "elapsed", "assisted")
    for mode, level, status, turn, time, assisted in games.finished().values_list(*columns):
        guesses = 1 if mode == Mode.LAST_CHANCE else turn
        results[mode, level].append(Result(status == Status.WON, guesses, time, assisted))
    return {key: Summary.of(results[key]) for key in product(Mode, Level) if key in results}


def _distribution(mode: Mode, summary: Summary) -> Chart | None:
    if mode == Mode.LAST_CHANCE or not summary.won:
        return None
    points = [Point(str(guesses), wins) for guesses, wins in summary.wins_by_guesses.items()]
    return Chart(_("Wins by number of guesses"), _("Guesses"), _("Wins"), points)
