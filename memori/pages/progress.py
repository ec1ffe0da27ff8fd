"""A finished game, and a player's progress over all of them."""

from collections import Counter, defaultdict
from typing import Any

from django.conf import settings
from django.utils.translation import gettext, pgettext

from config.kit.charts import Chart, Point
from config.kit.formatting import day, number
from memori import wording
from memori.models import Game, Mode
from memori.models.game import GameQuerySet
from memori.pages import standings
from memori.rules import SpanTest
from memori.rules.comparison import slip_places

GAMES_A_CHART = 30
ANSWERS_READ_FOR_SLIPS = 100
FEWEST_ANSWERS_FOR_SLIPS = 3


def results(game: Game) -> dict[str, Any]:
    play = game.load_play()
    rows = standings.of_game(game, play)
    top = max(rows, key=lambda row: row.score)
    context: dict[str, Any] = {
        "game": game,
        "standings": rows,
        "outcome": standings.outcome(rows),
        "praise": standings.praise(game, game.score, top.ending),
        "is_record": game.is_personal_best(),
    }
    if isinstance(play, SpanTest):
        context["is_span_test"] = True
        context["lengths"] = [(n, sum(right), len(right)) for n, right in play.outcomes.items()]
    return context


def score_charts(games: GameQuerySet) -> list[Chart]:
    """One for each kind of solo game, those of the 1989 rules first."""
    games_by_kind = defaultdict(list)
    for game in games.latest_of_each_kind(GAMES_A_CHART):
        games_by_kind[tuple(game.kind.items())].append(game)
    charts = []
    for alike in sorted(games_by_kind.values(), key=_chart_order):
        title = gettext("%(kind)s, game by game") % {"kind": _title_of(alike[0])}
        points = [_point(game) for game in alike[-GAMES_A_CHART:]]
        charts.append(Chart(title, gettext("Date"), gettext("Score"), points))
    return charts


def _chart_order(alike: list[Game]) -> tuple[int, str]:
    return Mode.values.index(alike[0].mode), _title_of(alike[0])


def _title_of(game: Game) -> str:
    if game.word_list:
        return game.word_list.title
    if game.mode == Mode.PHRASES:
        return f"{gettext('Phrases')} · {dict(settings.LANGUAGES)[game.phrase_language]}"
    return wording.kind(game.options)


def _point(game: Game) -> Point:
    when = day(game.started_at, pgettext("date format", "j M"))
    return Point(when, game.span, number(game.span, 1)) if game.span else Point(when, game.score)


def slip_charts(games: GameQuerySet) -> list[Chart]:
    """How often each part of a string went wrong, in the latest wrong answers to random ones."""
    answers = games.wrong_answers(ANSWERS_READ_FOR_SLIPS)
    titles = {
        False: gettext("Where your slips fall"),
        True: gettext("Where your slips fall, answering backwards"),
    }
    parts = [
        pgettext("part of a string", "First letter"),
        pgettext("part of a string", "Early"),
        pgettext("part of a string", "Middle"),
        pgettext("part of a string", "Late"),
        pgettext("part of a string", "Last letter"),
    ]
    charts = []
    for backwards, title in titles.items():
        wrong = [r for r in answers if r.backwards == backwards]
        if len(wrong) < FEWEST_ANSWERS_FOR_SLIPS:
            continue
        shown = Counter(_part_of(place, r.length) for r in wrong for place in range(r.length))
        missed = Counter(_part_of(place, r.length) for r in wrong for place in slip_places(r))
        shares = {part: 100 * missed[part] / shown[part] for part in sorted(shown)}
        percent = gettext("%(share)s%%")
        points = [
            Point(
                parts[part],
                share,
                percent % {"share": number(share)},
                share == max(shares.values()),
            )
            for part, share in shares.items()
        ]
        charts.append(
            Chart(title, gettext("Place in the string"), gettext("Letters missed"), points)
        )
    return charts


def _part_of(place: int, length: int) -> int:
    """0 for the first letter, 4 for the last, and 1 to 3 for the thirds of those between."""
    if place in (0, length - 1):
        return 4 if place else 0
    return 1 + int(3 * (place - 0.5) / (length - 2))
