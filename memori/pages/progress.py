"""A finished game, and a player's progress over all of them."""

from collections import Counter, defaultdict
from typing import Any

from django.conf import settings
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext, pgettext

from config.kit.charts import Chart, Point
from config.kit.formatting import day, number
from memori import wording
from memori.models import Game, Mode, Round
from memori.models.game import ROUND_COLUMNS, GameQuerySet
from memori.models.options import OPTION_NAMES
from memori.pages import standings
from memori.rules import SpanTest
from memori.rules.comparison import slip_places

GAMES_A_CHART = 30
ANSWERS_READ_FOR_SLIPS = 100
FEWEST_ANSWERS_FOR_SLIPS = 3
KIND_COLUMNS = ("mode", "level", "digits", "backwards", "phrase_language", "word_list")


def results(game: Game, own_games: GameQuerySet) -> dict[str, Any]:
    play = game.load_play()
    rows = standings.of_game(game, play)
    top = max(rows, key=lambda row: row.score)
    # Not only older ones: this game may have been left, and resumed after better ones.
    others = own_games.exclude(pk=game.pk).filter(started_at__lte=game.finished_at)
    context: dict[str, Any] = {
        "game": game,
        "standings": rows,
        "outcome": standings.outcome(rows),
        "praise": standings.praise(game, game.score, top.ending),
        "is_record": game.sets_records and game.score > others.best_like(game),
    }
    if isinstance(play, SpanTest):
        context["is_span_test"] = True
        context["lengths"] = [(n, sum(right), len(right)) for n, right in play.outcomes.items()]
    return context


def score_charts(games: GameQuerySet) -> list[Chart]:
    """One for each kind of solo game, those of the 1989 rules first."""
    finished = games.solo().begun().exclude(finished_at=None).exclude(mode=Mode.SPAN, span=None)
    kinds = [F(column) for column in KIND_COLUMNS]
    age = Window(RowNumber(), partition_by=kinds, order_by=["-started_at", "-pk"])
    recent = finished.annotate(age=age).filter(age__lte=GAMES_A_CHART)
    titles: dict[tuple[object, ...], tuple[int, str]] = {}
    series: dict[tuple[object, ...], list[Game]] = defaultdict(list)
    read = [*OPTION_NAMES, "word_list__title", "started_at", "score", "span"]
    for game in recent.select_related("word_list").only(*read).order_by("started_at"):
        kind = tuple(game.kind.items())
        if kind not in titles:
            titles[kind] = Mode.values.index(game.mode), _title_of(game)
        series[kind].append(game)
    return [
        Chart(
            gettext("%(kind)s, game by game") % {"kind": titles[kind][1]},
            gettext("Date"),
            gettext("Score"),
            [_point(game) for game in series[kind][-GAMES_A_CHART:]],
        )
        for kind in sorted(titles, key=titles.__getitem__)
    ]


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
    rounds = Round.objects.filter(game__in=games.solo().filter(phrase_language=""))
    maybe_wrong = rounds.exclude(answer="").exclude(answer=F("text")).order_by("-pk")
    rows = maybe_wrong.values_list("game__backwards", *ROUND_COLUMNS)[:ANSWERS_READ_FOR_SLIPS]
    judges = {False: Game(backwards=False), True: Game(backwards=True)}
    answers = [judges[backwards].round_from(*columns) for backwards, *columns in rows]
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
        wrong = [r for r in answers if r.backwards == backwards and not r.is_right]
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
