"""Looks for lattices: their spacing in the strokes' spectrum, then the bends that fit best."""

from collections.abc import Iterator
from itertools import product
from math import ceil
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from catalogue.jigsaw.counting.lattice import FEWEST, KNOBS, LINES, Cuts, Lattice, ways_to_bend
from catalogue.jigsaw.counting.outline import Array
from catalogue.jigsaw.counting.strokes import BLOCKS, Strokes, blurred

# Pixels across the smallest piece that shows its knobs.
_SMALLEST_PIECE = 9
_CANDIDATES = 4
# A piece's pattern is a sum of waves, with up to three crests across it.
_HARMONICS = np.arange(-3, 4)
# The index of harmonic 0, which is a constant.
_ZERO = 3


def lattices(strokes: Strokes, box_pieces: int | None, shape: float | None) -> list[Lattice]:
    """The lattices worth a look. `shape` is the puzzle's true width over its height, if known."""
    across, down, scores = _spectrum(strokes.inside, shape)
    searches = [(scores, _CANDIDATES)]
    if box_pieces:
        near_box = np.abs(np.log(np.outer(down, across) / box_pieces)) < 0.2
        searches.append((scores * near_box, 2))
    found: list[Lattice] = []
    for allowed, count in searches:
        fits = []
        for row, column in _highest(allowed.copy(), count):
            fits.append(_fitted(strokes, float(across[column]), float(down[row])))
        if not fits:
            continue
        _score, best = max(fits, key=itemgetter(0))
        if all(best.upright != other.upright for other in found):
            found.append(best.smoothed())
    return found


def _spectrum(maps: Array, shape: float | None) -> tuple[Array, Array, Array]:
    """Numbers of pieces across, numbers down, and how strongly knobs repeat at each pair."""
    _, height, width = maps.shape
    # Padding gives finer frequencies, and the FFT is quick on multiples of 64.
    padded_height = ceil(1.3 * height / 64) * 64
    padded_width = ceil(1.3 * width / 64) * 64
    spectrum = np.fft.rfft2(maps - maps.mean(), (padded_height, padded_width))
    power = spectrum.real**2 + spectrum.imag**2
    # A lattice has the same peaks at positive and negative frequencies, so they are added.
    half = padded_height // 2
    power = power[:, 1:half] + power[:, :half:-1]
    # How far each frequency stands above those around it, for each of the two maps.
    peaks = []
    for part in power:
        near = blurred(part, 1) + part / 2
        around = blurred(part, 12) + 1
        peaks.append(np.log1p(near / around))

    across = np.arange(FEWEST, 2 * width / _SMALLEST_PIECE, 0.25)
    down = np.arange(FEWEST, 2 * height / _SMALLEST_PIECE, 0.25)
    weights = np.abs(_waves(KNOBS))
    scores = np.zeros((len(down), len(across)), np.float32)
    for vertical, horizontal in product((1, 2, 3), repeat=2):
        upright, level = weights[:, _ZERO + vertical, _ZERO + horizontal].tolist()
        mixed = upright * peaks[0] + level * peaks[1]
        rows = np.rint(down * vertical * padded_height / height).astype(int) - 1
        columns = np.rint(across * horizontal * padded_width / width).astype(int)
        scores += mixed.take(rows, 0, mode="clip").take(columns, 1, mode="clip")

    # Pieces are roughly square: as the photo shows them, or by the size on the box.
    grid_shapes = np.outer(1 / down, across)
    is_squarish = np.abs(np.log(grid_shapes * height / width)) < 0.6
    if shape:
        is_squarish |= np.abs(np.log(grid_shapes / shape)) < 0.6
    return across, down, scores * is_squarish


def _highest(scores: Array, count: int) -> Iterator[tuple[int, int]]:
    """The row and column of each of the highest peaks. It overwrites them in `scores`."""
    for _ in range(count):
        if not scores.any():
            return
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        yield row, column
        scores[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3] = 0


# A family of cuts is fitted by eight parameters: its phase, a change to its frequency, and the
# amount of each of the six `ways_to_bend`.
_PARAMETERS = 8
_PHASES_TRIED = 24
_NUDGE_SIZES = (0.15, 0.12, 0.1, 0.08, 0.06, 0.05, 0.04, 0.03, 0.02)


def _parameter_effects() -> Array:
    """What each parameter adds to the number of the cuts: by family, parameter and block."""
    centres = (np.arange(BLOCKS) + 0.5) / BLOCKS
    x = np.tile(centres, BLOCKS)
    y = np.repeat(centres, BLOCKS)
    upright = [np.ones_like(x), x - 0.5, *ways_to_bend(x, y)]
    level = [np.ones_like(y), y - 0.5, *ways_to_bend(y, x)]
    return np.array([upright, level], np.float32)


def _rounds_of_changes() -> list[Array]:
    """For each round of a fit, the changes to try on a family's parameters, one to a row.

    The first round has large changes to the frequency, the lean and the fan together. Each later
    round has smaller changes, to one parameter at a time.
    """
    frequencies = (0, -0.3, 0.3, -0.6, 0.6)
    leans = (0, -0.15, 0.15, -0.3, 0.3)
    fans = (0, -0.2, 0.2)
    jumps = []
    for frequency, lean, fan in product(frequencies, leans, fans):
        jumps.append((0, frequency, lean, fan, 0, 0, 0, 0))
    nudges = np.vstack([np.zeros(_PARAMETERS), np.eye(_PARAMETERS), -np.eye(_PARAMETERS)])
    return [np.array(jumps)] + [size * nudges for size in _NUDGE_SIZES]


_EFFECTS = _parameter_effects()
_ROUNDS = _rounds_of_changes()


def _fitted(strokes: Strokes, across: float, down: float) -> tuple[float, Lattice]:
    """The score of its knobs, and the lattice near these frequencies that meets most strokes."""
    blocks = _block_waves(strokes.inside, across, down)
    # A row of parameters for the upright cuts, and one for the level ones.
    fits = np.zeros((2, _PARAMETERS))
    fits[:, 0] = _best_phases(blocks)

    def shifts_of(family: int) -> NDArray[np.complexfloating]:
        """How one family's parameters shift each harmonic in each block."""
        return np.exp(-2j * np.pi * np.outer(_HARMONICS, fits[family] @ _EFFECTS[family]))

    # The two families are improved in turn, each with the other held still.
    for changes in _ROUNDS:
        for family, other in ((0, 1), (1, 0)):
            waves = (blocks.swapaxes(0, family) * shifts_of(other)[:, None]).sum(axis=0)
            first, second, third = waves[_ZERO + 1 :]
            trials = fits[family] + changes
            angles = (trials @ _EFFECTS[family] * (-2 * np.pi)).astype(np.float32)
            turn = np.cos(angles) + 1j * np.sin(angles)
            # Harmonic n is shifted by turn ** n. This is their sum, by Horner's rule.
            shifted = ((third * turn + second) * turn + first) * turn
            scores = shifted.real.sum(axis=1)
            # Of two fits that are equally good, the less bent is the likelier.
            straightness = 1 - 0.15 * np.square(trials[:, 2:]).sum(axis=1)
            fits[family] = trials[np.argmax(scores * straightness)]

    # A wave that is constant in one direction is a straight line. The others are the knobs.
    responses = np.einsum("khb,kb,hb->kh", blocks, shifts_of(1), shifts_of(0)).real
    is_knob = np.outer(_HARMONICS, _HARMONICS) != 0
    lattice = Lattice(strokes, _cuts(across, fits[0]), _cuts(down, fits[1]))
    return float(responses[is_knob].sum()), lattice


def _best_phases(blocks: NDArray[np.complexfloating]) -> tuple[float, float]:
    """The phases of the upright and the level cuts at which an unbent lattice fits best."""
    phases = np.arange(_PHASES_TRIED) / _PHASES_TRIED
    shifts = np.exp(-2j * np.pi * np.outer(phases, _HARMONICS))
    scores = (shifts @ blocks.sum(axis=2) @ shifts.T).real
    row, column = divmod(int(scores.argmax()), _PHASES_TRIED)
    return column / _PHASES_TRIED, row / _PHASES_TRIED


def _cuts(frequency: float, parameters: Array) -> Cuts:
    phase, change_of_frequency, *bends = parameters.tolist()
    return Cuts(frequency + change_of_frequency, phase, tuple(bends))


def _block_waves(maps: Array, across: float, down: float) -> NDArray[np.complexfloating]:
    """How much each block has of each wave of a piece: by harmonic down, across, then block."""

    def waves(length: int, frequency: float) -> NDArray[np.complex64]:
        places = (np.arange(length) + 0.5) / length - 0.5
        turns = np.exp(-2j * np.pi * frequency * np.outer(places, _HARMONICS))
        return np.asarray(turns.reshape(BLOCKS, -1, len(_HARMONICS)), np.complex64)

    # Many small products, since NumPy would wake a thread on every core for a large one.
    _, height, width = maps.shape
    blocks = maps.reshape(2, BLOCKS, height // BLOCKS, BLOCKS, -1).swapaxes(2, 3)
    # The blocks are real, so the complex waves are multiplied as pairs of floats.
    sums = (blocks @ waves(width, across).view(np.float32)).view(np.complex64)
    sums = waves(height, down).swapaxes(1, 2)[:, None] @ sums
    # Lines count for less than knobs, since the picture has its own.
    responses = np.einsum("myxkh,mkh->khyx", sums, _waves(KNOBS + 0.4 * LINES))
    return np.asarray(responses.reshape(len(_HARMONICS), len(_HARMONICS), -1))


def _waves(template: Array) -> Array:
    """A template as the heights of its waves: by map, harmonic down and harmonic across."""
    return np.fft.fft2(template).real.take(_HARMONICS, 1).take(_HARMONICS, 2)
