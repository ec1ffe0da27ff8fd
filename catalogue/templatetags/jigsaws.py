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
# From either of these, a drawing's pieces are too small to make out.
_CLOSE_UP_FROM_PIECES = 4000
_CLOSE_UP_FROM_SIDE = 100


@register.simple_tag
def drawing(grid: Grid, key: str, style: str = "") -> SafeString:
    """Decorative: the text beside it gives the grid. `key` must be unique on the page."""
    return _svg(grid, key, style, window=grid)


@register.simple_tag
def close_up(grid: Grid, key: str) -> str:
    """A corner of a jigsaw whose pieces are too small to make out."""
    longest_side = max(grid.columns, grid.rows)
    if grid.pieces < _CLOSE_UP_FROM_PIECES and longest_side < _CLOSE_UP_FROM_SIDE:
        return ""
    # Two more columns and rows than are shown, so that this part's far border is out of view.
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
    """The CSS class that gives this puzzle's drawing its colour."""
    return f"hue-{puzzle.pk % HUES}"


@register.filter
def for_owner_of(calculation: Calculation, puzzle: Puzzle) -> Calculation:
    """The calculation, with the grids counted on similar puzzles that the owner can see."""
    return calculation.knowing(puzzle.owner_id, barcode=puzzle.barcode, brand=puzzle.brand)


@register.simple_tag
def calculator_url(form: FactsForm, calculation: Calculation, picked: Grid | None = None) -> str:
    """The calculator with these facts and any picked grid, and the size as typed into `form`."""
    source = form.source_of(calculation.grid)
    if picked:
        calculation = calculation.with_grid(picked)
        source = GridSource.ESTIMATE
    query = {fact.value: fact.of(calculation.facts) for fact in calculation.facts.given}
    optional = {
        "boxPieces": calculation.box_pieces,
        "width": form.data.get("width"),
        "height": form.data.get("height"),
        "unit": form.data.get("unit"),
        "gridSource": source,
    }
    for name, value in optional.items():
        if value:
            query[name] = value
    return reverse("catalogue:solve", query=query)


def _svg(grid: Grid, key: str, style: str, window: Grid) -> SafeString:
    shapes = mark_safe(draw(grid, key))  # noqa: S308 (made of numbers and a template's own key)
    markup = '<svg class="jigsaw {}" viewBox="{}" aria-hidden="true">{}</svg>'
    return format_html(markup, style, view_box(window), shapes)
