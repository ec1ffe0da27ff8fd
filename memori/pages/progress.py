"""A finished game, and a player's progress over all of them."""

from collections import Counter, defaultdict
from typing import Any

from django.utils.translation import gettext, pgettext

from config.kit.charts import Chart, Point
from config.kit.formatting import day, number
from memori import wording
from memori.models import Game, Mode
from memori.models.game import GameQuerySet
from memori.pages import standings
from memori.rules import Round, SpanTest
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
    parts = [wording.kind(game.options)]
    if game.word_list:
        parts.insert(0, game.word_list.title)
    elif game.mode == Mode.PHRASES:
        parts.append(game.get_phrase_language_display())
    return " · ".join(parts)


def _point(game: Game) -> Point:
    when = day(game.started_at, pgettext("date format", "j M"))
    if game.span:
        return Point(when, game.span, number(game.span, 1))
    return Point(when, game.score, number(game.score))


def slip_charts(games: GameQuerySet) -> list[Chart]:
    """Where the latest wrong answers went wrong. Digits and backwards answers are charted apart."""
    answers_by_kind = defaultdict(list)
    for answer, is_digits in games.wrong_answers(ANSWERS_READ_FOR_SLIPS):
        answers_by_kind[is_digits, answer.backwards].append(answer)
    return [
        _slip_chart(answers, is_digits, backwards)
        for (is_digits, backwards), answers in sorted(answers_by_kind.items())
        if len(answers) >= FEWEST_ANSWERS_FOR_SLIPS
    ]


def _slip_chart(answers: list[Round], is_digits: bool, backwards: bool) -> Chart:
    shown: Counter[int] = Counter()
    missed: Counter[int] = Counter()
    for answer in answers:
        length = answer.length
        shown.update(_part_of(place, length) for place in range(length))
        missed.update(_part_of(place, length) for place in slip_places(answer))
    shares = {part: 100 * missed[part] / shown[part] for part in sorted(shown)}
    labels = _part_labels(is_digits)
    points = []
    for part, share in shares.items():
        text = gettext("%(share)s%%") % {"share": number(share)}
        points.append(Point(labels[part], share, text, highlighted=share == max(shares.values())))
    title = gettext("Where your slips fall")
    if backwards:
        title = gettext("Where your slips fall, answering backwards")
    heading = gettext("Letters missed")
    if is_digits:
        title = f"{title} · {gettext('digits')}"
        heading = gettext("Digits missed")
    return Chart(title, gettext("Place in the string"), heading, points)


def _part_labels(is_digits: bool) -> list[str]:
    first = pgettext("part of a string", "First letter")
    last = pgettext("part of a string", "Last letter")
    if is_digits:
        first = pgettext("part of a string", "First digit")
        last = pgettext("part of a string", "Last digit")
    early = pgettext("part of a string", "Early")
    middle = pgettext("part of a string", "Middle")
    late = pgettext("part of a string", "Late")
    return [first, early, middle, late, last]


def _part_of(place: int, length: int) -> int:
    """0 for the first letter, 4 for the last, and 1 to 3 for the thirds of those between."""
    if place == 0:
        return 0
    if place == length - 1:
        return 4
    return 1 + int(3 * (place - 0.5) / (length - 2))
