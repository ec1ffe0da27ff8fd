"""Looks for lattices: their spacing in the strokes' spectrum, then the bends that fit best."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from catalogue.jigsaw.counting.corners import Array
from catalogue.jigsaw.counting.lattice import FEWEST, KNOBS, LINES, Cuts, Lattice, ways_to_bend
from catalogue.jigsaw.counting.strokes import BLOCKS, Strokes, blurred

# Pixels across the smallest piece that shows its knobs.
_SMALLEST_PIECE = 9
_CANDIDATES = 4
_HARMONICS = np.arange(-3, 4)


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
    peaks = [np.log1p((blurred(part, 1) + part / 2) / (blurred(part, 12) + 1)) for part in power]
    across, down = (np.arange(FEWEST, 2 * side / _SMALLEST_PIECE, 0.25) for side in (width, height))
    weights = np.abs(_waves(KNOBS)[:, 4:, 4:])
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


_CENTRES = [axis.ravel() for axis in np.meshgrid(*[(np.arange(BLOCKS) + 0.5) / BLOCKS] * 2)]
# What each of a family's parameters adds to its number in each block: upright, then level.
_TERMS = np.array(
    [[np.ones_like(x), x - 0.5, *ways_to_bend(x, y)] for x, y in (_CENTRES, _CENTRES[::-1])],
    np.float32,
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
        return np.asarray(turns.reshape(BLOCKS, -1, len(_HARMONICS)), np.complex64)

    # Many small products, since NumPy would wake a thread on every core for a large one.
    _, height, width = maps.shape
    blocks = maps.reshape(2, BLOCKS, height // BLOCKS, BLOCKS, -1).swapaxes(2, 3)
    sums = (blocks @ waves(width, across).view(np.float32)).view(np.complex64)
    sums = waves(height, down).swapaxes(1, 2)[:, None] @ sums
    # Lines count for less than knobs, since the picture has its own.
    answers = np.einsum("myxkh,mkh->khyx", sums, _waves(KNOBS + 0.4 * LINES))
    return np.asarray(answers.reshape(len(_HARMONICS), len(_HARMONICS), -1))


def _waves(template: Array) -> Array:
    """A template as the heights of its waves: by map, harmonic down and harmonic across."""
    return np.fft.fft2(template).real.take(_HARMONICS, 1).take(_HARMONICS, 2)
