"""Finished games: one in full, and a player's progress over all of them."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from config.kit.charts import Chart, Point
from config.kit.http import Request
from config.kit.lists import page_of
from memori import wording
from memori.models import Game
from memori.models.game import GameQuerySet
from memori.pages import standings
from memori.rules import LEVELS
from memori.views.access import own_games

GAMES_A_PAGE = 20
GAMES_A_CHART = 30


def results(request: Request, game: Game) -> HttpResponse:
    if game.room:
        return redirect(game.room)
    earlier = own_games(request).filter(pk__lt=game.pk)
    record = earlier.best_by_level().get(game.level, 0)
    rows = standings.of_game(game)
    context = {
        "game": game,
        "standings": rows,
        "outcome": standings.outcome(rows),
        "praise": wording.praise(game.score, game.options),
        "is_record": game.sets_records and game.score > record,
    }
    return render(request, "memori/results.html", context)


@require_safe
def progress(request: Request) -> HttpResponse:
    games = own_games(request).begun().order_by("-started_at", "-pk")
    bests = games.best_by_level()
    context = {
        "bests": {level: bests.get(level) for level in LEVELS},
        "charts": [chart for level in LEVELS if (chart := _chart(games, level)).points],
        "page": page_of(request, games, GAMES_A_PAGE),
    }
    return render(request, "memori/progress.html", context)


def _chart(newest_first: GameQuerySet, level: int) -> Chart:
    finished = newest_first.for_records().filter(level=level).exclude(finished_at=None)
    day_format = pgettext("date format", "j M")
    points = [
        Point(date_format(localtime(game.started_at), day_format), game.score)
        for game in finished[:GAMES_A_CHART]
    ]
    title = _("Level %(level)s, game by game") % {"level": level}
    return Chart(title, _("Date"), _("Score"), points[::-1])
