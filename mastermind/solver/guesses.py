"""Finds good guesses: by trying them all if that is quick, else by improving on a sample.

A guess is judged by its *effort*, a quick estimate of the guesses still needed after it.
"""

from math import ceil

import numpy as np

from mastermind.rules import Format
from mastermind.solver.arrays import Codes, Numbers, batches, first_copies
from mastermind.solver.scoring import Scorer

MAX_WORDS = 160_000  # The work allowed. A word is one guess scored against 64 codes.
MAX_GUESSES = 8_000
GENERATIONS = 6
PARENTS = 24
MAX_CODES = 8_192
UNITS_PER_GUESS = 256  # Efforts are integers, so that ties break the same on every machine.


def _part_efforts() -> Numbers:
    """Item n estimates the guesses that finding each of n codes takes, added up.

    The curve was fitted to positions that were searched. One code and two codes are exact.
    """
    sizes = np.arange(MAX_CODES + 1)
    guesses = sizes * (1.25 + 0.43 * np.log(sizes.clip(1)))
    guesses[1] = 1
    guesses[2] = 3
    return np.asarray((guesses * UNITS_PER_GUESS).round(), np.int32)


_PART_EFFORTS = _part_efforts()


def efforts(partitions: Numbers) -> Numbers:
    """For partitions as `[answer, guess]`, the effort left by each guess. The win leaves none."""
    return np.asarray(_PART_EFFORTS[partitions[:-1]].sum(axis=0, dtype=np.int32))


def efforts_after(scorer: Scorer, guesses: Codes) -> Numbers:
    slices = batches(len(guesses), scorer.win)
    return np.concatenate([efforts(scorer.partitions(guesses[batch])) for batch in slices])


def most_promising(estimates: Numbers, limit: int) -> Numbers:
    """The indexes of the lowest estimates.

    Of equal estimates only the first is kept, since their guesses are nearly always symmetrical.
    """
    _distinct, indexes = np.unique(estimates, return_index=True)
    return indexes[:limit]


def can_try_all(fmt: Format, codes: int) -> bool:
    return int(fmt.colours**fmt.pegs) * (_words(codes) + 1) <= MAX_WORDS


def ranked_guesses(fmt: Format, codes: Codes, rng: np.random.Generator) -> Codes:
    """Distinct guesses, the most promising against these shuffled codes first."""
    scorer = Scorer(codes, fmt.colours)
    if can_try_all(fmt, len(codes)):
        guesses = np.indices([fmt.colours] * fmt.pegs, np.uint8).reshape(fmt.pegs, -1).T
        return guesses[efforts_after(scorer, guesses).argsort(kind="stable")]
    guesses, estimates = _evolve(scorer, codes, rng)
    distinct = first_copies(guesses, fmt.colours)
    return guesses[distinct[estimates[distinct].argsort(kind="stable")]]


def _evolve(scorer: Scorer, codes: Codes, rng: np.random.Generator) -> tuple[Codes, Numbers]:
    """A genetic search. Returns every guess that it tried, and the effort of each."""
    affordable = min(MAX_WORDS // _words(len(codes)), MAX_GUESSES)
    generation_size = affordable // GENERATIONS
    guesses = np.vstack([codes[:generation_size], _blend(codes, generation_size // 2, rng)])
    estimates = efforts_after(scorer, guesses)
    for _ in range(GENERATIONS - 1):
        parents = guesses[most_promising(estimates, PARENTS)]
        children = _mutate(rng.choice(parents, generation_size), scorer.colours, rng)
        guesses = np.vstack([guesses, children])
        estimates = np.concatenate([estimates, efforts_after(scorer, children)])
    return guesses, estimates


def _blend(codes: Codes, number: int, rng: np.random.Generator) -> Codes:
    """Guesses that take each peg from a different code."""
    sources = rng.integers(len(codes), size=(number, codes.shape[1]))
    return np.take_along_axis(codes, sources, axis=0)


def _mutate(guesses: Codes, colours: int, rng: np.random.Generator) -> Codes:
    """Changes the guesses in place.

    Each of the first two thirds has two pegs swapped. Each of the last two thirds has one peg
    recoloured.
    """
    number, pegs = guesses.shape
    first_rows = np.arange(2 * number // 3)
    last_rows = number - 1 - first_rows
    left, right, recoloured = rng.integers(pegs, size=(3, len(first_rows)))
    left_pegs = guesses[first_rows, left]
    guesses[first_rows, left] = guesses[first_rows, right]
    guesses[first_rows, right] = left_pegs
    guesses[last_rows, recoloured] = rng.integers(colours, size=len(last_rows))
    return guesses


def _words(codes: int) -> int:
    """How many 64-bit words hold a bit for each code."""
    return ceil(codes / 64)
