"""A finished game, and a player's progress over all of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext, pgettext

from config.kit.charts import Chart, Point
from config.kit.formatting import day, number
from memori import wording
from memori.models import Game, Mode
from memori.models.game import GameQuerySet, WrongAnswer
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
        lengths = []
        for length, outcomes in play.outcomes.items():
            lengths.append((length, outcomes.count(True), len(outcomes)))
        context["lengths"] = lengths
    return context


@dataclass(frozen=True)
class ScoreChart:
    """The chart of one kind of solo game, and the links to the others."""

    chart: Chart
    # The title of each other kind, with the id of its latest game.
    others: list[tuple[str, int]]


def score_chart(games: GameQuerySet, game_id: str) -> ScoreChart | None:
    """Charts the kind whose latest game has that id, or else the kind that was played last."""
    charted = games.charted()
    kinds = charted.latest_of_each_kind()
    if not kinds:
        return None
    chosen = kinds[0]
    for game in kinds:
        if str(game.pk) == game_id:
            chosen = game

    alike = charted.filter(**chosen.kind).order_by("-started_at", "-pk")
    latest = alike.values_list("started_at", "score", "span")[:GAMES_A_CHART]
    day_format = pgettext("date format", "j M")
    points = []
    for started_at, score, span in reversed(list(latest)):
        label = day(started_at, day_format)
        if span:
            points.append(Point(label, span, number(span, 1)))
        else:
            points.append(Point(label, score, str(score)))
    title = gettext("%(kind)s, game by game") % {"kind": _title_of(chosen)}
    chart = Chart(title, gettext("Date"), gettext("Score"), points)

    others = []
    for game in sorted(kinds, key=_kind_order):
        if game != chosen:
            others.append((_title_of(game), game.pk))
    return ScoreChart(chart, others)


def _kind_order(game: Game) -> tuple[int, int]:
    """The 1989 rules first."""
    return Mode.values.index(game.mode), game.level


def _title_of(game: Game) -> str:
    parts = [wording.kind(game.options)]
    if game.word_list:
        parts.insert(0, game.word_list.title)
    elif game.mode == Mode.PHRASES:
        parts.append(game.get_phrase_language_display())
    return " · ".join(parts)


def slip_charts(games: GameQuerySet) -> list[Chart]:
    """Where the latest wrong answers went wrong. Digits and backwards answers are charted apart."""
    answers_by_kind = defaultdict(list)
    for answer in games.wrong_answers(ANSWERS_READ_FOR_SLIPS):
        answers_by_kind[answer.is_digits, answer.backwards].append(answer)
    charts = []
    for (is_digits, backwards), answers in sorted(answers_by_kind.items()):
        if len(answers) >= FEWEST_ANSWERS_FOR_SLIPS:
            charts.append(_slip_chart(answers, is_digits, backwards))
    return charts


def _slip_chart(answers: list[WrongAnswer], is_digits: bool, backwards: bool) -> Chart:
    shown: Counter[int] = Counter()
    missed: Counter[int] = Counter()
    for answer in answers:
        length = len(answer.string)
        slips = slip_places(answer.string, answer.typed, backwards=backwards)
        for place in range(length):
            part = _part_of(place, length)
            shown[part] += 1
            if place in slips:
                missed[part] += 1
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
