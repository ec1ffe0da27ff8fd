"""Draws pegs and clues. The page's classes give them their look, so the markup never varies."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from config.kit.models import User
from mastermind import wording
from mastermind.levels import LEVELS
from mastermind.models import Preferences
from mastermind.rules import Format, Score

register = template.Library()

register.filter("colour_names", wording.colours)
register.filter("row_sentence", wording.row)
register.filter("shape", wording.shape)
register.filter("whole_format", wording.whole_format)
register.filter("codes_fit", wording.codes_fit)


@register.filter
def sample_code(fmt: Format) -> list[int]:
    """For a level's card: it opens with as many pegs of one colour as the cap allows."""
    last = fmt.colours - 1
    return [last] * fmt.max_repeats + list(range(fmt.pegs - fmt.max_repeats))


@register.simple_tag
def looks(player: User | None) -> str:
    return Preferences.of(player).css_classes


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
