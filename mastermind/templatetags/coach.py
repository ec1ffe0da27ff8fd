from typing import Any

from django import template

from config.kit.formatting import number
from mastermind import coach
from mastermind.models import Game
from mastermind.pages import coach as page
from mastermind.pages.solution import grid_of
from mastermind.rules import Format
from mastermind.wording import coach as wording

register = template.Library()

register.filter("fact_sentence", wording.fact)
register.filter("grade_words", lambda grade: wording.GRADES[grade])
register.filter("luck_words", lambda luck: wording.LUCK[luck])


@register.filter
def average(codes: float) -> str:
    """With as many decimals as it takes to tell small averages apart."""
    if codes >= 100 or codes == int(codes):
        return number(codes)
    return number(codes, 1 if codes >= 10 else 2)


@register.inclusion_tag("mastermind/coach/summary.html")
def coach_summary(game: Game) -> dict[str, Any]:
    """For a result: the grade of a Last chance board, or the skill of a Classic game."""
    return page.summary(game)


@register.inclusion_tag("mastermind/coach/notes.html")
def own_notes(fmt: Format) -> dict[str, Any]:
    """The grid that a player fills in by hand."""
    blank = coach.blank_notes(fmt)
    fewest, most = blank[1][0]
    ranges = [(low, high) for low in range(fewest, most + 1) for high in range(most, low - 1, -1)]
    return {"grid": grid_of(blank, blank), "ranges": ranges}
