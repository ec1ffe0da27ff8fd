"""Finds good guesses: by trying them all if that is quick, else by improving on a sample.

A guess is judged by its *effort*, a quick estimate of the guesses still needed after it.
"""

import numpy as np

from mastermind.rules import Format
from mastermind.solver.arrays import Codes, Numbers, batches, first_copies
from mastermind.solver.scoring import Scorer

WORDS = 160_000  # The work allowed, a word being one guess scored against 64 codes.
MAX_GUESSES = 8_000
GENERATIONS = 6
PARENTS = 24
MAX_CODES = 8_192
UNITS_PER_GUESS = 256  # Efforts are integers, so that ties break the same on every machine.


def _part_efforts() -> Numbers:
    """Guesses needed to find each of n codes in turn. The curve is a fit to searched positions."""
    sizes = np.arange(MAX_CODES + 1)
    guesses = sizes * (1.25 + 0.43 * np.log(sizes.clip(1)))
    guesses[1:3] = 1, 3
    return np.asarray((guesses * UNITS_PER_GUESS).round(), np.int32)


_PART_EFFORTS = _part_efforts()


def efforts(partitions: Numbers) -> Numbers:
    """For partitions as `[answer, guess]`, the effort left by each guess. The win leaves none."""
    return np.asarray(_PART_EFFORTS[partitions[:-1]].sum(axis=0, dtype=np.int32))


def efforts_after(scorer: Scorer, guesses: Codes) -> Numbers:
    slices = batches(len(guesses), scorer.win)
    return np.concatenate([efforts(scorer.partitions(guesses[batch])) for batch in slices])


def most_promising(estimates: Numbers, limit: int) -> Numbers:
    """Where the lowest estimates are. Equal ones nearly always mean guesses alike by symmetry."""
    return np.unique(estimates, return_index=True)[1][:limit]


def can_try_all(fmt: Format, codes: int) -> bool:
    return int(fmt.colours**fmt.pegs) * (_words(codes) + 1) <= WORDS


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
    brood = min(WORDS // _words(len(codes)), MAX_GUESSES) // GENERATIONS
    guesses = np.vstack([codes[:brood], _blend(codes, brood // 2, rng)])
    estimates = efforts_after(scorer, guesses)
    for _ in range(GENERATIONS - 1):
        parents = guesses[most_promising(estimates, PARENTS)]
        children = _mutate(rng.choice(parents, brood), scorer.colours, rng)
        guesses = np.vstack([guesses, children])
        estimates = np.concatenate([estimates, efforts_after(scorer, children)])
    return guesses, estimates


def _blend(codes: Codes, number: int, rng: np.random.Generator) -> Codes:
    """Guesses that take each peg from a different code."""
    return np.take_along_axis(codes, rng.integers(len(codes), size=(number, codes.shape[1])), 0)


def _mutate(guesses: Codes, colours: int, rng: np.random.Generator) -> Codes:
    """Swaps two pegs in the first two thirds of the guesses, and recolours one in the last two."""
    number, pegs = guesses.shape
    rows = np.arange(2 * number // 3)
    left, right, changed = rng.integers(pegs, size=(3, len(rows)))
    guesses[rows, left], guesses[rows, right] = guesses[rows, right], guesses[rows, left]
    guesses[~rows, changed] = rng.integers(colours, size=len(rows))
    return guesses


def _words(codes: int) -> int:
    return -(-codes // 64)
