"""Finds the lattice of cuts in a straightened photo.

Pictures are full of straight lines, and tiles and JPEG blocks repeat. Only a jigsaw has a knob
between every two crossings, so a lattice is found and judged by its knobs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from math import ceil, floor, sqrt
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from catalogue.jigsaw.counting.corners import Array, Outline, shrunk

# Samples along each side of a piece.
STEPS = 12
# Pixels across the smallest piece that shows its knobs.
SMALLEST_PIECE = 9

MARGIN = 0.1
_NEIGHBOURHOOD = 5
_FEWEST = 2.6
_BLOCKS = 10
_CANDIDATES = 4
_HARMONICS = np.arange(-3, 4)


def _parts_of_a_piece() -> Array:
    """Where a jigsaw's strokes fall, by part and map, with a crossing at the first sample.

    The parts are a cut, the gap in it where its knob opens, the knob's tip, and the necks of the
    knobs on the cuts that cross it.
    """
    offsets = (np.arange(STEPS) / STEPS + 0.5) % 1 - 0.5
    x, y = np.abs(np.meshgrid(offsets, offsets))

    def blob(distance: Array, width: float) -> Array:
        return np.exp(-0.5 * (distance / width) ** 2)

    cut = blob(x, 0.07)
    gap = -0.8 * cut * blob(y - 0.5, 0.11)
    tip = 0.35 * blob(x - 0.3, 0.07) * blob(y - 0.5, 0.12)
    necks = 0.5 * blob(x - 0.42, 0.09) * blob(y, 0.17)
    return np.array([(part - part.mean(), part.T - part.mean()) for part in (cut, gap, tip, necks)])


def _lines_of(piece: Array) -> Array:
    """As much of a piece's strokes as straight lines can explain."""
    lines = piece.mean(axis=1, keepdims=True) + piece.mean(axis=2, keepdims=True)
    return np.asarray(lines - piece.mean(axis=(1, 2), keepdims=True))


_PARTS = _parts_of_a_piece()
PIECE = _PARTS.sum(axis=0)
_LINES = _lines_of(PIECE)
_KNOBS = PIECE - _LINES


def _waves(template: Array) -> Array:
    """A template as the heights of its waves: by map, harmonic down and harmonic across."""
    return np.fft.fft2(template).real.take(_HARMONICS, 1).take(_HARMONICS, 2)


@dataclass(frozen=True)
class Strokes:
    """How much each spot in and around an outline looks like a thin line: upright, then level."""

    outline: Outline
    maps: Array
    margin: int

    @classmethod
    def of(cls, photo: Image.Image, outline: Outline, longer_side: float) -> "Strokes":
        factor = min(longer_side / max(outline.size), 1)
        width, height = (_BLOCKS * ceil(side * factor / 2 / _BLOCKS) for side in outline.size)
        margin = round(MARGIN * max(width, height))
        x, y = margin / width, margin / height
        around = outline.scaled(factor).part(-x, -y, 1 + x, 1 + y)
        size = 2 * (width + 2 * margin), 2 * (height + 2 * margin)
        # Pure black is kept for what lies outside the photo.
        grey = shrunk(photo.convert("L"), factor).point(lambda level: max(level, 1))
        pixels = np.asarray(around.straighten(grey, size), np.float32)
        seen = _blurred((pixels[::2, ::2] == 0).astype(np.float32), 1) < 0.01
        ridges = np.stack([_ridges(pixels), _ridges(pixels.T).T]) * seen
        # Measured against their surroundings, so that calm and busy parts weigh alike.
        usual = _blurred(ridges.mean(axis=0), _NEIGHBOURHOOD)
        return cls(outline, np.minimum((ridges - usual) / (usual + 0.5), 1) * seen, margin)

    @property
    def inside(self) -> Array:
        return self.maps[:, self.margin : -self.margin, self.margin : -self.margin]

    def at(self, x: Array, y: Array) -> Array:
        """Both maps at points of the outline, and zero beyond the margin."""
        _, height, width = self.inside.shape
        column = np.floor(x * width + self.margin).astype(np.int32)
        row = np.floor(y * height + self.margin).astype(np.int32)
        _, rows, columns = self.maps.shape
        known = (column >= 0) & (column < columns) & (row >= 0) & (row < rows)
        found = self.maps.reshape(2, -1).take((row * columns + column) * known, axis=1)
        return np.asarray(found * known)


def _ridges(pixels: Array) -> Array:
    """The second difference across, after smoothing along, at half the size."""
    padded = np.pad(pixels, 1, mode="edge")
    smooth = padded[:-2] + padded[1:-1] + padded[2:]
    bends = np.abs(2 * smooth[:, 1:-1] - smooth[:, :-2] - smooth[:, 2:])
    pairs = bends[::2] + bends[1::2]
    return np.asarray(pairs[:, ::2] + pairs[:, 1::2]) / 12


def _blurred(values: Array, radius: int) -> Array:
    for _ in range(2):
        sums = np.cumsum(np.pad(values, ((0, 0), (radius + 1, radius)), mode="edge"), axis=1)
        values = (sums[:, 2 * radius + 1 :] - sums[:, : -2 * radius - 1]).T / (2 * radius + 1)
    return values


@dataclass(frozen=True)
class Cuts:
    """The upright cuts, or the level ones. They lie where `number` is whole."""

    frequency: float
    phase: float
    bends: tuple[float, ...]

    def number(self, across: Array, along: Array) -> Array:
        bends = zip(self.bends, _bends(across, along), strict=True)
        return self.frequency * (across - 0.5) + self.phase + sum(a * b for a, b in bends)

    def within(self, start: float, end: float) -> range:
        """The numbers of the pieces that lie wholly between two places."""
        first, last = (self.frequency * (place - 0.5) + self.phase for place in (start, end))
        return range(ceil(first), floor(last))


def _bends(across: Array, along: Array) -> tuple[Array, ...]:
    """The ways for cuts to leave an even spacing: lean, fan, perspective, bow, and a lens's two."""
    x, y = 2 * across - 1, 2 * along - 1
    xx, yy = x * x - 1 / 3, y * y - 1 / 3
    return y, x * y, xx, yy, x * yy, y * xx


@dataclass(frozen=True)
class Lattice:
    strokes: Strokes
    upright: Cuts
    level: Cuts

    def smoothed(self) -> "Lattice":
        """Thin cuts between large pieces would fall between the samples."""
        radius = int(self.strokes.inside.shape[2] / self.upright.frequency / (1.5 * STEPS))
        if not radius:
            return self
        maps = np.stack([_blurred(part, radius) * (part != 0) for part in self.strokes.maps])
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
        column, row = (
            np.arange(span.start * STEPS, span.stop * STEPS, dtype=np.float32) / STEPS
            for span in (columns, rows)
        )
        return self.position(column[None], row[:, None])

    @cached_property
    def pieces(self) -> Array:
        """The strokes of each whole piece inside: row, column, map, then the piece's samples."""
        columns, rows = (cuts.within(-0.02, 1.02) for cuts in (self.upright, self.level))
        found = self.strokes.at(*self.samples(columns, rows))
        return found.reshape(2, len(rows), STEPS, len(columns), STEPS).transpose(1, 3, 0, 2, 4)

    @cached_property
    def knobs(self) -> Array:
        """How much each piece shows of its knobs."""
        return np.asarray(np.einsum("rcmyx,myx->rc", self.pieces, _KNOBS))

    @cached_property
    def evidence(self) -> float:
        """How many standard errors the knobs stand above none."""
        return significance(self.knobs)

    @cached_property
    def is_jigsaw(self) -> bool:
        """Whether the average piece is a jigsaw's. Any repeating pattern has some evidence."""
        if min(self.upright.frequency, self.level.frequency) < _FEWEST:
            return False
        mean = self.pieces.mean(axis=(0, 1))
        mean -= mean.mean(axis=(1, 2), keepdims=True)
        lines = _lines_of(mean)
        cut, gap, _tip, necks = np.linalg.lstsq(_PARTS.reshape(4, -1).T, mean.ravel(), rcond=None)[
            0
        ]
        likenesses = _cosine(mean - lines, _KNOBS), _cosine(lines, _LINES)
        # The clearer the evidence, the less noise there is to excuse a poor likeness.
        is_alike = min(likenesses) > 0.4 and sum(likenesses) > min(0.82 + self.evidence / 60, 1.35)
        return bool(is_alike and cut > 0 and gap > 0.12 * cut and necks > 0.3 * cut)

    @property
    def holds_throughout(self) -> bool:
        """A lattice with a cut too many, or twice too many, is right in some parts only."""
        for lines in (self.knobs, self.knobs.T):
            every_other = (lines[start::step] for step in (2, 3) for start in range(step))
            parts = (*np.array_split(lines, 4), *every_other)
            if min(map(significance, parts)) <= self.evidence / 10 - 1.5:
                return False
            if sum(significance(line) < -2 for line in lines) > 1 + len(lines) / 20:
                return False
        return True


def significance(scores: Array) -> float:
    if scores.size < 3:
        return 0
    return float(scores.mean() / (scores.std() + 1e-6) * sqrt(scores.size - 1))


def _cosine(first: Array, second: Array) -> float:
    return float((first * second).sum() / (sqrt((first**2).sum() * (second**2).sum()) + 1e-9))


def lattices(strokes: Strokes, box_pieces: int | None, shape: float | None) -> list[Lattice]:
    """The lattices worth a look. `shape` is the puzzle's true width over its height, if known."""
    free, boxed = _frequencies(strokes.inside, box_pieces, shape)
    groups = ([_fitted(strokes, *pair) for pair in pairs] for pairs in (free, boxed))
    return [max(group, key=itemgetter(0))[1].smoothed() for group in groups if group]


def _frequencies(
    maps: Array, box_pieces: int | None, shape: float | None
) -> list[list[tuple[float, float]]]:
    """Pieces across and down at which the spectrum peaks: of all, then of those near the box's."""
    _, height, width = maps.shape
    padded = [ceil(1.3 * side / 64) * 64 for side in (height, width)]
    spectrum = np.fft.rfft2(maps - maps.mean(), padded)
    power = spectrum.real**2 + spectrum.imag**2
    half = padded[0] // 2
    power = power[:, 1:half] + power[:, :half:-1]
    peaks = [np.log1p((_blurred(part, 1) + part / 2) / (_blurred(part, 12) + 1)) for part in power]
    across, down = (np.arange(_FEWEST, 2 * side / SMALLEST_PIECE, 0.25) for side in (width, height))
    weights = np.abs(_waves(_KNOBS)[:, 4:, 4:])
    scores = np.zeros((len(down), len(across)), np.float32)
    for k, h in product(range(3), repeat=2):
        mixed = sum(
            weight * peak for weight, peak in zip(weights[:, k, h].tolist(), peaks, strict=True)
        )
        rows = np.rint(down * (k + 1) * padded[0] / height).astype(int) - 1
        columns = np.rint(across * (h + 1) * padded[1] / width).astype(int)
        scores += mixed.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    grid_shapes = np.outer(1 / down, across)
    squarish = (np.abs(np.log(grid_shapes / s)) < 0.6 for s in (width / height, shape) if s)
    scores *= np.any(list(squarish), axis=0)
    near_box = np.abs(np.log(np.outer(down, across) / box_pieces)) < 0.2 if box_pieces else 0
    return [
        [(float(across[column]), float(down[row])) for row, column in _highest(allowed, count)]
        for allowed, count in ((scores.copy(), _CANDIDATES), (scores * near_box, 2))
    ]


def _highest(scores: Array, count: int) -> Iterator[tuple[int, int]]:
    """The tops of the highest peaks, which it flattens on its way."""
    for _ in range(count):
        if not scores.any():
            return
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        yield row, column
        scores[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3] = 0


_CENTRES = [axis.ravel() for axis in np.meshgrid(*[(np.arange(_BLOCKS) + 0.5) / _BLOCKS] * 2)]
# What each of a family's parameters adds to its number in each block: upright, then level.
_TERMS = np.array(
    [[np.ones_like(x), x - 0.5, *_bends(x, y)] for x, y in (_CENTRES, _CENTRES[::-1])], np.float32
)
_JUMPS = np.array(
    [
        (0, *jump, 0, 0, 0, 0)
        for jump in product((0, -0.3, 0.3, -0.6, 0.6), (0, -0.15, 0.15, -0.3, 0.3), (0, -0.2, 0.2))
    ]
)
_NUDGES = np.vstack([np.zeros(8), np.eye(8), -np.eye(8)])


def _fitted(strokes: Strokes, across: float, down: float) -> tuple[float, Lattice]:
    """The lattice near these frequencies that meets most strokes, after its knobs' score."""
    blocks = _block_waves(strokes.inside, across, down)
    shifts = np.exp(-2j * np.pi * np.outer(np.arange(24) / 24, _HARMONICS))
    row, column = divmod(int((shifts @ blocks.sum(axis=2) @ shifts.T).real.argmax()), 24)
    fits = np.zeros((2, 8))
    fits[:, 0] = column / 24, row / 24
    for moves in (
        _JUMPS,
        *(size * _NUDGES for size in (0.15, 0.12, 0.1, 0.08, 0.06, 0.05, 0.04, 0.03, 0.02)),
    ):
        for axis in (0, 1):
            other = np.exp(-2j * np.pi * np.outer(_HARMONICS, fits[1 - axis] @ _TERMS[1 - axis]))
            waves = (blocks.swapaxes(0, axis) * other[:, None]).sum(axis=0)[4:]
            trials = fits[axis] + moves
            angles = (trials @ _TERMS[axis] * (-2 * np.pi)).astype(np.float32)
            turn = np.cos(angles) + 1j * np.sin(angles)
            met = (((waves[2] * turn + waves[1]) * turn + waves[0]) * turn).real.sum(axis=1)
            fits[axis] = trials[np.argmax(met * (1 - 0.15 * np.square(trials[:, 2:]).sum(axis=1)))]
    upright, level = (
        Cuts(frequency + extra, phase, tuple(bends))
        for frequency, (phase, extra, *bends) in zip((across, down), fits.tolist(), strict=True)
    )
    x, y = (
        np.exp(-2j * np.pi * np.outer(_HARMONICS, fits[axis] @ _TERMS[axis])) for axis in (0, 1)
    )
    knobs = np.einsum("khb,kb,hb->kh", blocks, y, x).real * np.outer(_HARMONICS, _HARMONICS).astype(
        bool
    )
    return float(knobs.sum()), Lattice(strokes, upright, level)


def _block_waves(maps: Array, across: float, down: float) -> NDArray[np.complexfloating]:
    """How each block answers each wave of a piece: by harmonic down, harmonic across and block."""

    def waves(length: int, frequency: float) -> NDArray[np.complex64]:
        places = (np.arange(length) + 0.5) / length - 0.5
        turns = np.exp(-2j * np.pi * frequency * np.outer(places, _HARMONICS))
        return np.asarray(turns.reshape(_BLOCKS, -1, len(_HARMONICS)), np.complex64)

    # Many small products, since NumPy would wake a thread on every core for a large one.
    _, height, width = maps.shape
    blocks = maps.reshape(2, _BLOCKS, height // _BLOCKS, _BLOCKS, -1).swapaxes(2, 3)
    sums = (blocks @ waves(width, across).view(np.float32)).view(np.complex64)
    sums = waves(height, down).swapaxes(1, 2)[:, None] @ sums
    # Lines count for less than knobs, since the picture has its own.
    answers = np.einsum("myxkh,mkh->khyx", sums, _waves(_KNOBS + 0.4 * _LINES))
    return np.asarray(answers.reshape(len(_HARMONICS), len(_HARMONICS), -1))
