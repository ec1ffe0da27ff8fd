"""Decides at which cut of a lattice the puzzle ends, on each of its four sides.

Corners that are 2% off are a whole piece off. A true side is a straight edge with cuts inside it
and none outside, which tells it from a frame's moulding and from a printed margin.
Scores are natural logarithms of odds.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from catalogue.jigsaw.counting.corners import SLACK, Array, Outline, shrunk
from catalogue.jigsaw.counting.lattice import PIECE, STEPS, Lattice
from catalogue.jigsaw.counting.strokes import MARGIN

_CLEAR_LEAD = 3


@dataclass(frozen=True)
class Side:
    """The number of the cut that a side stands for, and of the next best.

    `place` is where the side is seen, and `hidden` how far inside its cut that is, since a frame
    may cover part of the edge pieces. With no edge there, the puzzle may go on.
    """

    cut: int
    runner_up: int
    lead: float
    place: float
    hidden: float
    has_edge: bool

    @property
    def is_clear(self) -> bool:
        return self.lead >= _CLEAR_LEAD

    def reversed(self) -> "Side":
        return replace(self, cut=-self.cut, runner_up=-self.runner_up, place=-self.place)


@dataclass(frozen=True)
class _Profile:
    """Lines of samples that run along one family of cuts, from one side to the other."""

    places: Array
    strokes: Array
    usual: Array
    edges: Array
    seen: Array

    def odds_of_cuts(self) -> Array:
        """For each line, the odds that it crosses pieces as clear as those further in."""
        found, usual = (
            sliding_window_view(np.pad(line, (0, 3 * STEPS)), 3 * STEPS)[1:].sum(axis=1)
            for line in (self.strokes * self.usual, self.usual**2)
        )
        hoped = 0.7 * self.usual * (found / (usual + 1e-6)).clip(0.25, 1)
        return np.asarray(hoped * (self.strokes - hoped / 2)).clip(-1.5, 1.5)

    def reversed(self) -> "_Profile":
        return _Profile(
            -self.places[::-1],
            *(line[::-1] for line in (self.strokes, self.usual, self.edges, self.seen)),
        )


def find_sides(photo: Image.Image, lattice: Lattice, given: Outline | None) -> list[Side]:
    """Left, right, top and bottom. `given` is the outline that somebody placed, if any."""
    outline = lattice.strokes.outline
    families = lattice.upright, lattice.level
    shapes = [max(outline.size) / side for side in outline.size]
    spans = [
        cuts.within(-(reach := MARGIN * shape + 1.5 / cuts.frequency), 1 + reach)
        for cuts, shape in zip(families, shapes, strict=True)
    ]
    x, y = lattice.samples(*spans)
    strokes = lattice.strokes.at(x, y)
    colours = _colours(photo, *outline.locate(x, y), 2 * max(x.shape) / max(outline.size))
    views = (strokes.swapaxes(1, 2)[::-1], colours.swapaxes(0, 1)), (strokes, colours)
    expected = _places(given, lattice) if given else None
    sides = []
    for axis, (maps, pixels) in enumerate(views):
        inner, along = (cuts.within(0, 1) for cuts in (families[axis], families[1 - axis]))
        start = (along.start - spans[1 - axis].start) * STEPS
        part = slice(start, start + len(along) * STEPS)
        places = spans[axis].start + np.arange(len(pixels)) / STEPS
        profile = _Profile(
            places, *_strokes(maps[:, :, part], spans[axis], inner), *_edges(pixels[:, part])
        )
        slack = SLACK * shapes[axis] * families[axis].frequency
        first, last = expected[axis] if expected else (None, None)
        far = _side(profile.reversed(), None if last is None else -last, slack)
        sides += [_side(profile, first, slack), far.reversed()]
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
    column, row = x * (small.width / photo.width), y * (small.height / photo.height)
    seen = (column >= 0) & (column < small.width) & (row >= 0) & (row < small.height)
    at = (row * seen).astype(np.int32) * small.width + (column * seen).astype(np.int32)
    colours = np.asarray(small).reshape(-1, 3).take(at, axis=0).astype(np.float32)
    colours[~seen] = np.nan
    return colours


def _strokes(maps: Array, span: range, inner: range) -> tuple[Array, Array]:
    """For each level line, in standard errors: how much it shows of pieces, and would inside."""
    # Less each line's mean, so that a frame's straight edges say nothing either way.
    template = PIECE - PIECE.mean(axis=2, keepdims=True)
    scores = np.einsum("mrycx,myx->ryc", maps.reshape(2, len(span), STEPS, -1, STEPS), template)
    inside = scores[inner.start - span.start : inner.stop - span.start]
    # Neighbouring lines share their noise, so each counts for half.
    error = np.sqrt(2 * inside.var(axis=(0, 2)) * scores.shape[2]) + 1e-6
    usual = np.maximum(inside.mean(axis=(0, 2)), 0) * (scores != 0).sum(axis=2)
    return (scores.sum(axis=2) / error).ravel(), (usual / error).ravel()


def _edges(colours: Array) -> tuple[Array, Array]:
    """For each level line: the odds that colour changes all along it, and whether it is seen."""
    means = colours.reshape(len(colours), -1, STEPS, 3).mean(axis=2)
    padded = np.pad(means, ((2, 2), (0, 0), (0, 0)), mode="edge")
    steps = np.sqrt(np.linalg.norm(padded[:-4] + padded[1:-3] - padded[3:-1] - padded[4:], axis=2))
    seen = np.isfinite(steps).mean(axis=1) > 0.4
    clarity = np.where(seen, _lower_third(steps) + 1, np.nan)
    around = sliding_window_view(np.pad(clarity, STEPS, mode="edge"), 2 * STEPS + 1)
    off_peak = 1 - clarity / np.fmax.reduce(around[:, STEPS - 2 : STEPS + 3], axis=1)
    odds = (10 * np.log(clarity / _lower_third(around) / 1.5)).clip(-7, 4) - 8 * off_peak
    return np.nan_to_num(odds), seen


def _lower_third(table: Array) -> Array:
    """Each row's value a third of the way up, NaN aside."""
    return np.asarray(np.sort(table)[np.arange(len(table)), np.isfinite(table).sum(axis=1) // 3])


def _side(profile: _Profile, given: float | None, slack: float) -> Side:
    """The side at the start of a profile. `slack` is how many pieces `given` may be off."""
    half = len(profile.places) // 2
    places, seen, edges = profile.places[:half], profile.seen[:half], profile.edges[:half]
    first_seen = int(seen.argmax())
    # Each table below has a row for each cut that may be the side, and a column for each place.
    cuts = np.arange(np.ceil(places[0]), places[-1])
    hidden = places - cuts[:, None]
    inside = _from_the_end(profile.odds_of_cuts()[:half])
    # A straight edge within a puzzle is a coincidence, so passing over one has a price.
    begins = np.diff((edges > 2).astype(int), prepend=0) > 0
    passed = np.append(_from_the_end(begins.astype(float))[3:], [0] * 3)
    at_edge = np.where(seen, inside + edges - 2 * passed, -np.inf) + _odds_of_hiding(hidden)
    # With no edge, the cuts go on: out of the photo, or past an outline of part of the puzzle.
    going_on = inside[0] - 2 * passed[first_seen]
    if given is None:
        no_edge = going_on - 1 - 4 * np.abs(places - places[first_seen]) - np.abs(hidden)
        allowed = np.full(half, True)
    else:
        off = np.abs(places - given) / slack
        at_edge -= 2 * np.minimum(off, 1) ** 2 + np.clip(20 * (off - 1), 0, 12)
        no_edge = going_on - 2 - 4 * off**2 - 50 * np.maximum(np.abs(hidden) - 0.1, 0) ** 2
        # A photo that ends on a cut was most likely trimmed to the puzzle.
        no_edge[:, max(first_seen - 4, 0) : first_seen] += 2.5
        # A side that is said to lie outside the photo may well do so, whatever is seen inside.
        is_outside = given < places[first_seen] - 0.25
        allowed = np.abs(places - given) <= (0.5 if is_outside else slack + 0.1)
    scores = np.maximum(at_edge, no_edge)
    best, second = np.argsort(-scores.max(axis=1))[:2]
    at = scores[best].argmax()
    # With too little seen beyond it, an edge may be that of a printed margin.
    is_edge = at_edge[best, at] > no_edge[best, at] + 1 and edges[at] > 0 and at > first_seen + 2
    return Side(
        cut=int(cuts[best]),
        runner_up=int(cuts[second]),
        lead=float(scores[best, at] - scores[second].max()) if allowed[at] else 0,
        place=float(places[at]),
        hidden=float(hidden[best, at]),
        has_edge=bool(is_edge),
    )


def _odds_of_hiding(hidden: Array) -> Array:
    """A side lies on a cut, or a frame hides up to about half of the edge pieces."""
    beyond = np.maximum(np.abs(hidden) - 0.15, 0)
    framed = np.minimum(6 * beyond, 1) + 100 * np.maximum(hidden - 0.57, 0) ** 2
    return -np.where(hidden < 0, 80 * beyond**2, framed)


def _from_the_end(values: Array) -> Array:
    return np.cumsum(values[::-1])[::-1]
