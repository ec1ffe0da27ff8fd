"""Decides at which cut of a lattice the puzzle ends, on each of its four sides.

Corners that are 2% off are a whole piece off. A true side is a straight edge with cuts inside it
and none outside, which tells it from a frame's moulding and from a printed margin.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from catalogue.jigsaw.counting.lattice import PIECE, STEPS, Lattice
from catalogue.jigsaw.counting.outline import SLACK, Array, Outline, shrunk
from catalogue.jigsaw.counting.strokes import MARGIN

CLEAR_ODDS = 3
# The odds at which cuts have clearly begun.
_CUTS_BEGUN = 6
# The samples along a piece's side: where its knob is, and on both sides of it.
_MIDDLE = slice(5, 8)
_ENDS = [1, 2, 10, 11]


class Ending(Enum):
    """What is seen at a side."""

    EDGE = auto()
    END_OF_PHOTO = auto()
    NO_EDGE = auto()


@dataclass(frozen=True)
class Side:
    """One side of the puzzle. Its places are numbers of cuts, and its lengths are in pieces."""

    # The cut where the puzzle ends.
    cut: int
    # The next likeliest cut, and the odds of `cut` over it.
    runner_up: int
    lead: float
    # Where the side is seen.
    place: float
    # How far inside its cut that is, as when a frame hides part of the edge pieces.
    hidden: float
    ending: Ending

    @property
    def is_clear(self) -> bool:
        return self.lead >= CLEAR_ODDS

    def reversed(self) -> "Side":
        return replace(self, cut=-self.cut, runner_up=-self.runner_up, place=-self.place)


@dataclass(frozen=True)
class _Profile:
    """Lines of samples that run along one family of cuts, from one side to the other.

    Each array has one value for each line, and there are `STEPS` lines to a piece.
    """

    # In cuts: 3.5 is halfway between cuts 3 and 4.
    places: Array
    # The evidence that the line crosses pieces.
    strokes: Array
    # The evidence that such a line has inside the puzzle.
    usual: Array
    # The odds that colour changes all along the line.
    edges: Array
    # Whether the line is in the photo.
    seen: Array

    def reversed(self) -> "_Profile":
        """The same lines from the other side, with the cuts numbered backwards."""
        return _Profile(
            places=-self.places[::-1],
            strokes=self.strokes[::-1],
            usual=self.usual[::-1],
            edges=self.edges[::-1],
            seen=self.seen[::-1],
        )

    def odds_of_cuts(self) -> Array:
        """For each line, the odds that it crosses pieces as clear as the next three inwards."""

        def further_in(values: Array) -> Array:
            padded = np.pad(values, (0, 3 * STEPS))
            return np.asarray(sliding_window_view(padded, 3 * STEPS)[1:].sum(axis=1))

        clarity = further_in(self.strokes * self.usual) / (further_in(self.usual**2) + 1e-6)
        expected = 0.7 * self.usual * clarity.clip(0.25, 1)
        return np.asarray(expected * (self.strokes - expected / 2)).clip(-1.5, 1.5)


def find_sides(photo: Image.Image, lattice: Lattice, given: Outline | None) -> list[Side]:
    """Left, right, top and bottom. `given` is the outline that somebody placed, if any."""
    outline = lattice.strokes.outline
    families = [lattice.upright, lattice.level]
    # Margins are shares of the longer side, so they are a larger share of the shorter one.
    stretches = [max(outline.size) / side for side in outline.size]
    spans = []
    for cuts, stretch in zip(families, stretches, strict=True):
        reach = MARGIN * stretch + 1.5 / cuts.frequency
        spans.append(cuts.within(-reach, 1 + reach))
    x, y = lattice.samples(*spans)
    strokes = lattice.strokes.at(x, y)
    photo_x, photo_y = outline.locate(x, y)
    colours = _colours(photo, photo_x, photo_y, factor=2 * max(x.shape) / max(outline.size))
    # For left and right, the picture is turned so that their lines of samples are level too.
    turned_strokes = strokes.swapaxes(1, 2)[::-1]
    turned_colours = colours.swapaxes(0, 1)
    views = [(turned_strokes, turned_colours), (strokes, colours)]

    sides = []
    for axis, (maps, pixels) in enumerate(views):
        other_axis = 1 - axis
        # Each line is read only where it is inside the outline.
        along = families[other_axis].within(0, 1)
        start = (along.start - spans[other_axis].start) * STEPS
        part = slice(start, start + len(along) * STEPS)
        inner = families[axis].within(0, 1)
        profile = _profile(maps[:, :, part], pixels[:, part], spans[axis], inner)
        slack = SLACK * stretches[axis] * families[axis].frequency
        given_near = None
        given_far = None
        if given:
            first, last = _places(given, lattice)[axis]
            given_near = first
            given_far = -last  # As the reversed profile numbers it.
        sides.append(_side(profile, given_near, slack))
        sides.append(_side(profile.reversed(), given_far, slack).reversed())
    return sides


def _places(given: Outline, lattice: Lattice) -> list[list[float]]:
    """The middles of an outline's sides as numbers of cuts: left and right, then top and bottom."""
    left, top, right, bottom = lattice.strokes.outline.sides_of(given)
    middle = np.array([0.5, 0.5])
    return [
        lattice.upright.number(np.array([left, right]), middle).tolist(),
        lattice.level.number(np.array([top, bottom]), middle).tolist(),
    ]


def _colours(photo: Image.Image, x: Array, y: Array, factor: float) -> Array:
    """The photo's colours at these pixels, and NaN outside it."""
    small = shrunk(photo, factor)
    column = (x * (small.width / photo.width) - 0.5).astype(np.float32)
    row = (y * (small.height / photo.height) - 0.5).astype(np.float32)
    pixels = np.asarray(small, np.float32)
    return np.asarray(cv2.remap(pixels, column, row, cv2.INTER_NEAREST, borderValue=[np.nan] * 3))


def _profile(maps: Array, colours: Array, span: range, inner: range) -> _Profile:
    """`span` numbers the pieces that the samples cross, and `inner` those inside the outline."""
    places = span.start + np.arange(len(colours)) / STEPS
    strokes, usual = _strokes(maps, span, inner)
    edges, seen = _edges(colours)
    return _Profile(places, strokes, usual, edges, seen)


def _strokes(maps: Array, span: range, inner: range) -> tuple[Array, Array]:
    """For each level line: its evidence of pieces, and that of such a line inside the puzzle."""
    # Each line's mean is removed, so that a frame's straight edges say nothing either way.
    template = PIECE - PIECE.mean(axis=2, keepdims=True)
    scores = np.einsum("mrycx,myx->ryc", maps.reshape(2, len(span), STEPS, -1, STEPS), template)
    inside = scores[inner.start - span.start : inner.stop - span.start]
    # Neighbouring lines share their noise, so each counts for half.
    error = np.sqrt(2 * inside.var(axis=(0, 2)) * scores.shape[2]) + 1e-6
    usual = np.maximum(inside.mean(axis=(0, 2)), 0) * (scores != 0).sum(axis=2)
    return (scores.sum(axis=2) / error).ravel(), (usual / error).ravel()


def _edges(colours: Array) -> tuple[Array, Array]:
    """For each level line: the odds that colour changes all along it, and whether it is seen."""
    pieces = colours.reshape(len(colours), -1, STEPS, 3)
    steps = np.sqrt(_steps(pieces.mean(axis=2)))
    seen = np.isfinite(steps).mean(axis=1) > 0.4
    clarity = np.where(seen, _lower_third(steps) + 1, np.nan)
    around = sliding_window_view(np.pad(clarity, STEPS, mode="edge"), 2 * STEPS + 1)
    off_peak = 1 - clarity / np.fmax.reduce(around[:, STEPS - 2 : STEPS + 3], axis=1)
    # An edge is clearer than the lines within a piece of it, and the clearest of its neighbours.
    standing_out = 10 * np.log(clarity / _lower_third(around) / 1.5)
    odds = standing_out.clip(-7, 4) - 8 * off_peak
    # Where pieces are missing, colour changes along a cut but not across its knobs, and then
    # across the tips of the knobs only. A straight edge changes as much at both.
    at_ends = _steps(pieces[:, :, _ENDS].mean(axis=2))
    at_knobs = _steps(pieces[:, :, _MIDDLE].mean(axis=2))
    larger = np.maximum(np.nansum(at_ends, axis=1), np.nansum(at_knobs, axis=1))
    straightness = np.nansum(np.minimum(at_ends, at_knobs), axis=1) / (larger + 1e-6)
    odds = np.minimum(odds, np.interp(straightness, (0.45, 0.7), (-7, 4)))
    return np.where(seen, np.nan_to_num(odds), 0), seen


def _steps(colours: Array) -> Array:
    """How much the colour changes from the two lines before each line to the two after it."""
    padded = np.pad(colours, ((2, 2), (0, 0), (0, 0)), mode="edge")
    change = padded[:-4] + padded[1:-3] - padded[3:-1] - padded[4:]
    return np.asarray(np.linalg.norm(change, axis=2))


def _lower_third(table: Array) -> Array:
    """Each row's value a third of the way up, NaN aside."""
    rows = np.arange(len(table))
    columns = np.isfinite(table).sum(axis=1) // 3
    return np.asarray(np.sort(table)[rows, columns])


def _side(profile: _Profile, given: float | None, slack: float) -> Side:
    """The side at the start of a profile. `slack` is how many pieces `given` may be off."""
    half = len(profile.places) // 2
    places = profile.places[:half]
    seen = profile.seen[:half]
    edges = profile.edges[:half]
    first_seen = int(seen.argmax())
    # Each table below has a row for each cut that may be the side, and a column for each place.
    cuts = np.arange(np.ceil(places[0]), places[-1])
    hidden = places - cuts[:, None]

    # The first possibility is that the puzzle ends at an edge.
    inside = _odds_of_beginning(profile.odds_of_cuts()[:half])
    # A straight edge within a puzzle is a coincidence, so each one further in lowers the odds.
    begins = np.diff((edges > 2).astype(int), prepend=0) > 0
    edges_from_here = _from_the_end(begins.astype(float))
    # An edge within three lines is this line's own.
    passed = np.append(edges_from_here[3:], [0] * 3)
    at_edge = np.where(seen, inside + edges - 2 * passed, -np.inf) + _odds_of_hiding(hidden)

    # The second is that its cuts go on for as far as can be seen.
    limit = places[max(first_seen - 2, 0)]
    if given is not None:
        off = np.abs(places - given) / slack
        at_edge -= 2 * np.minimum(off, 1) ** 2 + np.clip(20 * (off - 1), 0, 12)
        if first_seen:
            limit = min(limit, given)
    going_on = inside[0] - 2 * passed[first_seen] - 1 - 4 * np.abs(places - limit) - np.abs(hidden)

    scores = np.maximum(at_edge, going_on)
    best, second = np.argsort(-scores.max(axis=1))[:2]
    at = scores[best].argmax()
    # With too little seen beyond it, an edge may be a cut or a printed margin.
    if at_edge[best, at] > going_on[best, at] + 1 and edges[at] > 0 and at > first_seen + 2:
        ending = Ending.EDGE
    elif first_seen and at <= first_seen + STEPS // 2:
        ending = Ending.END_OF_PHOTO
    else:
        ending = Ending.NO_EDGE
    return Side(
        cut=int(cuts[best]),
        runner_up=int(cuts[second]),
        lead=float(scores[best, at] - scores[second].max()),
        place=float(places[at]),
        hidden=float(hidden[best, at]),
        ending=ending,
    )


def _odds_of_beginning(odds_of_cuts: Array) -> Array:
    """For each line, the odds that the cuts begin there. Zero is the best.

    A line loses for cuts just before it, and for a lack of cuts just after it. Once cuts have
    begun, a lack of them costs nothing, because a puzzle's middle may be unfinished.
    """
    totals = np.cumsum(odds_of_cuts) - odds_of_cuts
    cuts_before = totals - np.minimum.accumulate(totals)
    # From the line in each row to the later line in each column.
    gains = np.triu(totals - totals[:, None])
    have_begun = np.maximum.accumulate(gains, axis=1) >= _CUTS_BEGUN
    lack_after = -np.where(have_begun, 0, gains).min(axis=1)
    return np.asarray(-cuts_before - lack_after)


def _odds_of_hiding(hidden: Array) -> Array:
    """A side lies on a cut, or a frame hides up to about half of the edge pieces."""
    beyond = np.maximum(np.abs(hidden) - 0.15, 0)
    framed = np.minimum(6 * beyond, 1) + 100 * np.maximum(hidden - 0.57, 0) ** 2
    outside_its_cut = 80 * beyond**2
    return -np.where(hidden < 0, outside_its_cut, framed)


def _from_the_end(values: Array) -> Array:
    """Each value added to all those after it."""
    return np.cumsum(values[::-1])[::-1]
