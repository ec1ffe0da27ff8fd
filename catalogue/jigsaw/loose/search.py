"""Marks a photo: first the sure pieces, then whatever is left over."""

from math import dist
from statistics import median

import numpy as np
from PIL import Image

from catalogue.jigsaw.loose.blobs import Blob
from catalogue.jigsaw.loose.leftovers import Leftovers
from catalogue.jigsaw.loose.marks import LONGEST_SIDE, MOST_MARKS, Mark, PhotoDoubt, Tableful
from catalogue.jigsaw.loose.pieces import sure_pieces
from catalogue.jigsaw.loose.surface import Surface, to_lab

_SHORTEST_SIDE = 32
# Sure pieces set the scale for all the rest, so they must be most of what is there.
_LEAST_SURE_SHARE = 0.6
# If the median `oddest_knob` is above this, the sure pieces may really be joined pairs.
_MOST_USUAL_ODDNESS = 1.6
# The grain of wood or of a woven cloth is above this, and that of paper below it.
_GRAINY = 2.0


def find_pieces(photo: Image.Image) -> Tableful:
    """A photo with doubts is searched again, on the theory that its surface has grain or glare."""
    photo = photo.convert("RGB")
    photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if min(photo.size) < _SHORTEST_SIDE:
        return Tableful(photo.width, photo.height, (), PhotoDoubt.NO_PIECES)
    lab = to_lab(np.asarray(photo))
    surface = Surface(lab)
    pieces = sure_pieces(surface, [])
    found = _marked(surface, pieces)
    if not found.open_doubts:
        return found

    rough_surface = Surface(lab, is_rough=True)
    more_pieces = sure_pieces(rough_surface, pieces)
    again = _marked(rough_surface, more_pieces)
    # On a smooth surface, a doubt that simply vanishes may be a faint piece that was overlooked.
    if surface.grain < _GRAINY and not again.open_doubts and _has_lost_a_doubt(found, again):
        return found
    if len(more_pieces) > len(pieces):
        return again
    if surface.grain >= _GRAINY and again.open_doubts < found.open_doubts:
        return again
    return found


def _has_lost_a_doubt(first: Tableful, second: Tableful) -> bool:
    """Whether the second search has no mark at all where the first had a doubt."""
    for doubted in first.marks:
        if doubted.doubt is None:
            continue
        reach = max(doubted.radius, first.usual_radius)
        if all(dist((doubted.x, doubted.y), (mark.x, mark.y)) > reach for mark in second.marks):
            return True
    return False


def _marked(surface: Surface, pieces: list[Blob]) -> Tableful:
    height, width = surface.extent.shape
    if not pieces:
        return Tableful(width, height, (), PhotoDoubt.NO_PIECES)
    marks = [piece.mark(piece.shape.kind) for piece in pieces]
    marks += Leftovers(surface, pieces).marks()
    doubt = None
    if len(pieces) < _LEAST_SURE_SHARE * sum(mark.is_piece for mark in marks):
        doubt = PhotoDoubt.UNCLEAR
    if median(piece.shape.oddest_knob for piece in pieces) > _MOST_USUAL_ODDNESS:
        doubt = PhotoDoubt.UNCLEAR
    if len(marks) > MOST_MARKS:
        marks = marks[:MOST_MARKS]
        doubt = PhotoDoubt.UNCLEAR
    return Tableful(width, height, _in_reading_order(marks), doubt)


def _in_reading_order(marks: list[Mark]) -> tuple[Mark, ...]:
    """Row by row, so that the keyboard goes through them as the eye does."""
    rows: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda mark: mark.y):
        if not rows or mark.y - rows[-1][0].y > 1.5 * mark.radius:
            rows.append([])
        rows[-1].append(mark)
    ordered = []
    for row in rows:
        ordered += sorted(row, key=lambda mark: mark.x)
    return tuple(ordered)
