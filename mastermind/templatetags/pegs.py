"""Draws pegs and clues. The page's classes give them their look, so the markup never varies."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.forms.boundfield import BoundWidget
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from mastermind import wording
from mastermind.forms import level_radios
from mastermind.levels import LEVELS
from mastermind.models import Move, Preferences
from mastermind.rules import Format, Score

register = template.Library()

register.filter("colour_names", wording.colours)
register.filter("row_sentence", wording.row)
register.filter("shape", wording.shape)
register.filter("whole_format", wording.whole_format)
register.filter("codes_fit", wording.codes_fit)


@register.filter
def palette(colours: int) -> list[tuple[int, str]]:
    return list(enumerate(map(str, wording.COLOURS[:colours])))


@register.filter
def sample_code(fmt: Format) -> list[int]:
    """For a level's card: it opens with as many pegs of one colour as the cap allows."""
    last = fmt.colours - 1
    return [last] * fmt.max_repeats + list(range(fmt.pegs - fmt.max_repeats))


@register.filter
def level_cards(chosen: str) -> list[tuple[BoundWidget, Format | None]]:
    return [(radio, LEVELS.get(radio.data["value"])) for radio in level_radios(chosen)]


@register.simple_tag(takes_context=True)
def looks(context: template.Context) -> str:
    """A view that has loaded the player's `preferences` passes them on, and spares a query."""
    preferences = context.get("preferences") or Preferences.of(context["request"].player)
    return preferences.css_classes


@register.inclusion_tag("mastermind/parts/lesson.html")
def lesson() -> dict[str, object]:
    return {"code": (0, 3, 1, 5), "move": Move(number=1, guess="0123", exact=1, misplaced=2)}


@register.inclusion_tag("mastermind/parts/rows.html")
def preview() -> dict[str, object]:
    """Shows each of the ten colours, and each kind of mark."""
    first = Move(number=1, guess="01234", exact=1, misplaced=1)
    return {"moves": [first, Move(number=2, guess="56789", exact=1, misplaced=2)]}


@register.simple_tag
def peg(colour: int) -> SafeString:
    return _peg(colour)


@register.simple_tag
def pegs(code: Iterable[int]) -> SafeString:
    return SafeString("".join(map(_peg, code)))


@register.simple_tag
def clue(answer: Score, holes: int) -> SafeString:
    return _clue(*answer, holes)


@register.simple_tag
def stars(level: str) -> str:
    """Nothing for a level with no fixed format."""
    earned = list(LEVELS).index(level) + 1 if level in LEVELS else 0
    return ("★" * earned).ljust(len(LEVELS), "☆") if earned else ""


@cache
def _peg(colour: int) -> SafeString:
    return format_html('<i class="peg" data-colour="{}"></i>', colour)


@cache
def _clue(exact: int, misplaced: int, holes: int) -> SafeString:
    """Both forms, of which the stylesheet shows one."""
    kinds = ["exact"] * exact + ["misplaced"] * misplaced + ["miss"] * (holes - exact - misplaced)
    return format_html(
        '<span class="clue" aria-hidden="true"><span class="clue-pegs">{}</span>'
        '<span class="clue-numbers"><b class="exact">{}</b><b class="misplaced">{}</b></span>'
        "</span>",
        format_html_join("", '<i class="{}"></i>', zip(kinds)),
        exact,
        misplaced,
    )
