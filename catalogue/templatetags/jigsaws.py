"""Drawings of grids, and links to the calculator."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from catalogue.calculation import Calculation
from catalogue.forms.calculator import FactsForm
from catalogue.jigsaw.box import sketch
from catalogue.jigsaw.drawing import draw, view_box
from catalogue.jigsaw.grid import Format, Grid
from catalogue.models import GridSource, Puzzle
from catalogue.models.known_cuts import siblings

register = template.Library()

register.filter(siblings)

HUES = 8
_CLOSE_UP = Grid(9, 6)
_CLOSE_UP_FROM = 4000


@register.simple_tag
def drawing(grid: Grid, key: str, style: str = "") -> SafeString:
    """Decorative: the text beside it gives the grid. `key` must be unique on the page."""
    return _svg(grid, key, style, window=grid)


@register.simple_tag
def close_up(grid: Grid, key: str) -> str:
    """A corner of a jigsaw whose pieces are too small to make out."""
    if grid.pieces < _CLOSE_UP_FROM and max(grid.columns, grid.rows) < 100:
        return ""
    # Two pieces beyond the window, so that it shows no far border that is not there.
    part = Grid(min(grid.columns, _CLOSE_UP.columns + 2), min(grid.rows, _CLOSE_UP.rows + 2))
    return _svg(part, key, "close-up", window=_CLOSE_UP)


@register.simple_tag
def puzzle_drawing(puzzle: Puzzle, key: str = "puzzle") -> SafeString:
    """The puzzle's grid, or failing that a sketch of its shape."""
    key = f"{key}-{puzzle.pk}"
    if puzzle.grid:
        return drawing(puzzle.grid, key)
    if puzzle.irregular:
        return drawing(sketch(puzzle.shown_pieces, 1), key, "round")
    return drawing(sketch(puzzle.shown_pieces, _shape(puzzle)), key, "sketch")


def _shape(puzzle: Puzzle) -> float:
    """Width divided by height, as far as it is known."""
    if puzzle.aspect_ratio:
        return float(puzzle.aspect_ratio)
    if puzzle.size:
        return puzzle.size.width / puzzle.size.height
    if puzzle.format == Format.PORTRAIT:
        return 5 / 7
    return 7 / 5


@register.simple_tag
def blank_drawing() -> SafeString:
    return drawing(Grid(6, 4), "blank", "sketch")


@register.simple_tag
def example_drawing() -> SafeString:
    return drawing(Grid(7, 5), "example")


@register.filter
def hue(puzzle: Puzzle) -> str:
    return f"hue-{puzzle.pk % HUES}"


@register.filter
def for_owner_of(calculation: Calculation, puzzle: Puzzle) -> Calculation:
    return calculation.knowing(puzzle.owner_id, barcode=puzzle.barcode, brand=puzzle.brand)


@register.simple_tag
def calculator_url(form: FactsForm, calculation: Calculation, picked: Grid | None = None) -> str:
    """The calculator with these facts and any picked grid, and the size as typed into `form`."""
    if picked:
        calculation = calculation.with_grid(picked)
    query = {fact.value: fact.of(calculation.facts) for fact in calculation.facts.given}
    box: dict[str, object] = {"boxPieces": calculation.box_pieces}
    box |= {name: form.data.get(name) for name in ("width", "height", "unit")}
    box["gridSource"] = GridSource.ESTIMATE if picked else form.source_of(calculation.grid)
    query |= {name: value for name, value in box.items() if value}
    return reverse("catalogue:solve", query=query)


def _svg(grid: Grid, key: str, style: str, window: Grid) -> SafeString:
    shapes = mark_safe(draw(grid, key))  # noqa: S308 (made of numbers and a template's own key)
    markup = '<svg class="jigsaw {}" viewBox="{}" aria-hidden="true">{}</svg>'
    return format_html(markup, style, view_box(window), shapes)
