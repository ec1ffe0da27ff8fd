"""Counts the pieces along a puzzle's border, which is enough while its middle is unfinished.

A lattice fitted to such a puzzle gives the size of a piece, and little more.
"""

from math import sqrt

from PIL import Image

from catalogue.jigsaw.counting.edges import visible_sides
from catalogue.jigsaw.counting.outline import SLACK, Outline
from catalogue.jigsaw.counting.results import Count, Doubt, Guess
from catalogue.jigsaw.counting.strips import MAYBE_FLAT, Division, evenly, strips_of
from catalogue.jigsaw.grid import Grid

# Odds for each cut along the faintest side: to be sure, and to guess at all.
_SURE_CLARITY = 0.8
_LEAST_CLARITY = 0.4
# Odds of the number of pieces along two opposite sides, over the next best number.
_SURE_LEAD = 7
_LEAST_LEAD = 3
# Odds that all four sides are flat. Tiles have no knobs anywhere, and score nothing.
_SURE_FLATNESS = 9


def count_by_border(photo: Image.Image, outline: Outline, about: Grid) -> Count | None:
    """The count, near `about`, if this outline is the puzzle's border."""
    visible = visible_sides(photo, outline)
    fills_photo = Outline.around(photo).distance_to(outline) < SLACK / 3
    if sum(visible) < 3 and not fills_photo:
        return None
    strips = strips_of(photo, about, evenly(outline, about))
    left, right, top, bottom = (strip.divisions() for strip in strips)
    columns, columns_lead = _pieces_along(top, bottom)
    rows, rows_lead = _pieces_along(left, right)
    divisions = [left[rows], right[rows], top[columns], bottom[columns]]
    sides = list(zip(strips, divisions, strict=True))

    lead = min(columns_lead, rows_lead)
    clarity = min(division.odds / len(division.places) for division in divisions)
    if lead < _LEAST_LEAD or clarity < _LEAST_CLARITY:
        return None
    if any(strip.cuts_run_on(division) for strip, division in sides):
        return None

    flatness = [strip.flatness(division) for strip, division in sides]
    doubt = None
    if not all(strip.has_margin for strip in strips):
        doubt = Doubt.CROPPED
    elif lead < _SURE_LEAD or clarity < _SURE_CLARITY:
        doubt = Doubt.FAINT
    elif not all(visible) or min(flatness) < MAYBE_FLAT or sum(flatness) < _SURE_FLATNESS:
        doubt = Doubt.SIDES
    # Log odds of x are as strong as √(2x) standard errors.
    evidence = sqrt(2 * sum(division.odds for division in divisions))
    return Count(outline, (Guess(Grid(columns, rows), outline),), doubt, evidence)


def _pieces_along(side: dict[int, Division], opposite: dict[int, Division]) -> tuple[int, float]:
    """The likeliest number of pieces along two opposite sides, and its log odds over the next."""
    odds = {pieces: side[pieces].odds + opposite[pieces].odds for pieces in side}
    ranked = sorted(odds, key=lambda pieces: -odds[pieces])
    best = ranked[0]
    second = ranked[1]
    return best, odds[best] - odds[second]
