"""A lattice of cuts laid over a photo's strokes, and how well they support it.

Pictures are full of straight lines, and tiles and JPEG blocks repeat. Only a jigsaw has a knob
between every two crossings, on one side or the other, so a lattice is judged by its knobs.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil, floor, sqrt

import numpy as np

from catalogue.jigsaw.counting.outline import Array
from catalogue.jigsaw.counting.strokes import Strokes, blurred

# Samples along each side of a piece.
STEPS = 12
# Pieces along the shortest side that can be told from chance.
FEWEST = 2.6


def _bell(distance: Array, width: float) -> Array:
    """A Gaussian bell, 1 high."""
    return np.asarray(np.exp(-0.5 * (distance / width) ** 2))


def _parts_of_a_piece() -> Array:
    """Where a jigsaw's strokes fall, by part and map, with a crossing at the first sample.

    The parts are a cut, the gap in it where its knob opens, the knob's tip, and the necks of the
    knobs on the cuts that cross it.
    """
    offsets = (np.arange(STEPS) / STEPS + 0.5) % 1 - 0.5
    x, y = np.abs(np.meshgrid(offsets, offsets))
    cut = _bell(x, 0.07)
    gap = -0.8 * cut * _bell(y - 0.5, 0.11)
    tip = 0.35 * _bell(x - 0.3, 0.07) * _bell(y - 0.5, 0.12)
    necks = 0.5 * _bell(x - 0.42, 0.09) * _bell(y, 0.17)
    parts = []
    for part in (cut, gap, tip, necks):
        upright = part - part.mean()
        parts.append((upright, upright.T))
    return np.array(parts)


def _one_knob() -> Array:
    """The tip and the neck of a knob on a piece's left cut that points into it, by map."""
    places = np.arange(STEPS) / STEPS
    x, y = np.meshgrid(places, places)
    tip = _bell(x - 0.27, 0.08) * _bell(y - 0.5, 0.12)
    neck = 0.5 * _bell(x - 0.14, 0.1) * _bell(np.abs(y - 0.5) - 0.11, 0.08)
    knob = np.array([tip, neck]) * ((x > 0) & (x < 0.5))
    return np.asarray(knob - knob.mean(axis=1, keepdims=True))


def _lines_of(piece: Array) -> Array:
    """As much of a piece's strokes as straight lines can explain."""
    lines = piece.mean(axis=1, keepdims=True) + piece.mean(axis=2, keepdims=True)
    return np.asarray(lines - piece.mean(axis=(1, 2), keepdims=True))


_PARTS = _parts_of_a_piece()
# Templates of an average piece, by map: all its strokes, its straight lines, and the rest.
PIECE = _PARTS.sum(axis=0)
LINES = _lines_of(PIECE)
KNOBS = PIECE - LINES
_KNOB_FROM_LEFT = _one_knob()
_KNOB_FROM_RIGHT = np.roll(_KNOB_FROM_LEFT[..., ::-1], 1, axis=-1)


@dataclass(frozen=True)
class Cuts:
    """The upright cuts, or the level ones. They lie where `number` is whole."""

    # How many pieces there are across the outline.
    frequency: float
    # The number at the outline's middle.
    phase: float
    # How much there is of each of `ways_to_bend`.
    bends: tuple[float, ...]

    def number(self, across: Array, along: Array) -> Array:
        """The place of points of the outline among the cuts: 3.5 is between cuts 3 and 4."""
        ways = ways_to_bend(across, along)
        bending = sum(amount * way for amount, way in zip(self.bends, ways, strict=True))
        return self.frequency * (across - 0.5) + self.phase + bending

    def within(self, start: float, end: float) -> range:
        """The numbers of the pieces that lie wholly between two places."""
        first = self.frequency * (start - 0.5) + self.phase
        last = self.frequency * (end - 0.5) + self.phase
        return range(ceil(first), floor(last))


def ways_to_bend(across: Array, along: Array) -> tuple[Array, ...]:
    """The ways in which a photo's cuts may leave an even spacing, at these points."""
    x = 2 * across - 1
    y = 2 * along - 1
    lean = y
    fan = x * y
    perspective = x * x - 1 / 3
    bow = y * y - 1 / 3
    # The last two are the distortion of a lens.
    return lean, fan, perspective, bow, x * bow, y * perspective


@dataclass(frozen=True)
class Lattice:
    strokes: Strokes
    upright: Cuts
    level: Cuts

    def smoothed(self) -> "Lattice":
        """With the strokes blurred, or thin cuts between large pieces would miss the samples."""
        radius = int(self.strokes.inside.shape[2] / self.upright.frequency / (1.5 * STEPS))
        if not radius:
            return self
        maps = np.stack([blurred(part, radius) * (part != 0) for part in self.strokes.maps])
        return replace(self, strokes=replace(self.strokes, maps=maps))

    def position(self, column: Array, row: Array) -> tuple[Array, Array]:
        """Where in the outline these cuts cross. Numbers need not be whole."""
        x = 0.5 + (column - self.upright.phase) / self.upright.frequency
        y = 0.5 + (row - self.level.phase) / self.level.frequency
        return (
            x + (column - self.upright.number(x, y)) / self.upright.frequency,
            y + (row - self.level.number(y, x)) / self.level.frequency,
        )

    def samples(self, columns: range, rows: range) -> tuple[Array, Array]:
        """The positions of `STEPS` samples a piece, each way."""
        column = np.arange(columns.start * STEPS, columns.stop * STEPS, dtype=np.float32) / STEPS
        row = np.arange(rows.start * STEPS, rows.stop * STEPS, dtype=np.float32) / STEPS
        return self.position(column[None], row[:, None])

    @cached_property
    def pieces(self) -> Array:
        """The strokes of each whole piece inside: row, column, map, then the piece's samples."""
        columns = self.upright.within(-0.02, 1.02)
        rows = self.level.within(-0.02, 1.02)
        found = self.strokes.at(*self.samples(columns, rows))
        return found.reshape(2, len(rows), STEPS, len(columns), STEPS).transpose(1, 3, 0, 2, 4)

    @cached_property
    def knobs(self) -> Array:
        """How much each piece shows of its knobs."""
        return np.asarray(np.einsum("rcmyx,myx->rc", self.pieces, KNOBS))

    @cached_property
    def evidence(self) -> float:
        """How many standard errors the knobs stand above none."""
        return significance(self.knobs)

    @cached_property
    def is_jigsaw(self) -> bool:
        """Whether these are a jigsaw's pieces. Any repeating pattern has some evidence."""
        if min(self.upright.frequency, self.level.frequency) < FEWEST:
            return False
        mean = self.pieces.mean(axis=(0, 1))
        mean -= mean.mean(axis=(1, 2), keepdims=True)
        lines = _lines_of(mean)
        knobs_likeness = _cosine(mean - lines, KNOBS)
        lines_likeness = _cosine(lines, LINES)
        # How much the average piece has of each part.
        cut, gap, _tip, necks = np.linalg.lstsq(_PARTS.reshape(4, -1).T, mean.ravel())[0]
        has_cuts_with_gaps = cut > 0 and gap > 0.12 * cut
        if min(knobs_likeness, lines_likeness) < 0.4 or not has_cuts_with_gaps:
            return False
        # The clearer each piece, the plainer it must be that a knob goes one way or the other.
        symmetry = self._symmetry()
        error = 1 / sqrt(2 * self.knobs.size)
        clarity = self.evidence / sqrt(self.knobs.size)
        if symmetry > max(0.47 - 0.3 * clarity, -0.1) + error:
            return False
        if symmetry < -4 * error:
            return True
        # Too faint for that to settle it, so the average piece must be of the usual shape.
        # The more evidence, the less noise there is to excuse a poor likeness.
        enough = np.interp(self.evidence, (5, 11, 32), (0.9, 1.14, 1.35))
        return bool(necks > 0.3 * cut and knobs_likeness + lines_likeness > enough)

    def _symmetry(self) -> float:
        """The correlation between a cut's two sides: negative if a knob lies on only one."""
        turned = self.pieces.transpose(1, 0, 2, 4, 3)[:, :, ::-1]
        before = []
        after = []
        for pieces in (self.pieces, turned):
            before.append(np.einsum("rcmyx,myx->rc", pieces[:, :-1], _KNOB_FROM_RIGHT).ravel())
            after.append(np.einsum("rcmyx,myx->rc", pieces[:, 1:], _KNOB_FROM_LEFT).ravel())
        first = np.concatenate(before)
        second = np.concatenate(after)
        return _cosine(first - first.mean(), second - second.mean())

    @property
    def holds_throughout(self) -> bool:
        """Whether knobs show in each quarter, and in every second and third line of pieces.

        A lattice with one cut too many, or with twice too many, is right in some parts only.
        """
        for lines in (self.knobs, self.knobs.T):
            parts = np.array_split(lines, 4)
            parts += [lines[0::2], lines[1::2], lines[0::3], lines[1::3], lines[2::3]]
            weakest = min(significance(part) for part in parts)
            if weakest <= self.evidence / 10 - 1.5:
                return False
            contrary_lines = sum(significance(line) < -2 for line in lines)
            if contrary_lines > 1 + len(lines) / 20:
                return False
        return True


def significance(scores: Array) -> float:
    """How many standard errors the mean of these scores is above zero."""
    if scores.size < 3:
        return 0
    return float(scores.mean() / (scores.std() + 1e-6) * sqrt(scores.size - 1))


def _cosine(first: Array, second: Array) -> float:
    """The cosine similarity of two arrays."""
    lengths = sqrt((first**2).sum() * (second**2).sum())
    return float((first * second).sum() / (lengths + 1e-9))
