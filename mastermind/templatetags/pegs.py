"""Tags and filters for pegs, clues and formats. The page's CSS classes give pegs their look."""

from collections.abc import Iterable

from django import template

from config.kit.formatting import number
from mastermind import coach, wording
from mastermind.levels import LEVELS
from mastermind.models import Game, Move, Preferences
from mastermind.rules import Format, Score
from mastermind.wording.coach import GRADES, LUCK

register = template.Library()

register.filter("colour_names", wording.colours)
register.filter("row_sentence", wording.row)
register.filter("marks_in_words", wording.clue)
register.filter("shape", wording.shape)
register.filter("whole_format", wording.whole_format)
register.filter("codes_fit", wording.codes_fit)


@register.filter
def notes_key(game: Game) -> str:
    """Names the game in the browser's storage. An id alone may come back after a restore."""
    return f"mastermind-{game.pk}-{int(game.started_at.timestamp())}"


@register.filter
def grade_words(grade: coach.Grade) -> str:
    return str(GRADES[grade])


@register.filter
def luck_words(luck: coach.Luck) -> str:
    return str(LUCK[luck])


@register.filter
def average(codes: float) -> str:
    """With as many decimals as it takes to tell small averages apart."""
    if codes >= 100 or codes == int(codes):
        return number(codes)
    return number(codes, 1 if codes >= 10 else 2)


@register.filter
def palette(colours: int) -> list[tuple[int, str]]:
    return [(colour, str(wording.COLOURS[colour])) for colour in range(colours)]


@register.filter
def sample_code(fmt: Format) -> list[int]:
    """For a level's card. It starts with as many pegs of one colour as the level allows."""
    last = fmt.colours - 1
    return [last] * fmt.max_repeats + list(range(fmt.pegs - fmt.max_repeats))


@register.simple_tag(takes_context=True)
def looks(context: template.Context) -> str:
    """The player's display settings as CSS classes. Uses the context's `preferences`, if any."""
    preferences = context.get("preferences") or Preferences.of(context["request"].player)
    return preferences.css_classes


@register.simple_tag
def stars(level: str) -> str:
    """Nothing for a level with no fixed format."""
    if level not in LEVELS:
        return ""
    earned = list(LEVELS).index(level) + 1
    return ("★" * earned).ljust(len(LEVELS), "☆")


@register.inclusion_tag("mastermind/parts/lesson.html")
def lesson() -> dict[str, object]:
    return {"code": (0, 3, 1, 5), "move": Move(number=1, guess="0123", exact=1, misplaced=2)}


@register.inclusion_tag("mastermind/parts/rows.html")
def preview() -> dict[str, object]:
    """Shows each of the ten colours, and each kind of mark."""
    first = Move(number=1, guess="01234", exact=1, misplaced=1)
    second = Move(number=2, guess="56789", exact=1, misplaced=2)
    return {"moves": [first, second]}


@register.inclusion_tag("mastermind/parts/pegs.html")
def pegs(code: Iterable[int]) -> dict[str, object]:
    return {"code": code}


@register.inclusion_tag("mastermind/parts/clue.html")
def clue(answer: Score, holes: int) -> dict[str, object]:
    misses = holes - answer.exact - answer.misplaced
    marks = ["exact"] * answer.exact + ["misplaced"] * answer.misplaced + ["miss"] * misses
    return {"answer": answer, "marks": marks}
