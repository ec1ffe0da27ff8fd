"""Chooses the coach's guess. Its limits count work, not time, so load does not change it."""

from collections.abc import Iterable
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from mastermind.rules import Clue, Code, Format, Score
from mastermind.solver.arrays import Codes, first_copies
from mastermind.solver.candidates import Candidates
from mastermind.solver.guesses import MAX_CODES, can_try_all, efforts, efforts_after, ranked_guesses
from mastermind.solver.lookahead import Lookahead, can_look_ahead
from mastermind.solver.scoring import Scorer

SCOUTS = 2_048  # Codes on which guesses are first compared, where not all guesses can be tried.
FINALISTS = 128  # Guesses then compared on the whole sample.
POOL = 1_300  # Guesses that the look-ahead may play, beside the codes themselves.

# Searches gain little from running side by side, and would add up their memory.
_one_search = Lock()


def suggest(format: Format, clues: Iterable[Clue]) -> Code:  # noqa: A002
    """The guess expected to end the game soonest. The same clues always give the same one.

    It need not fit the clues, except on the last row, where only a guess that fits can win.
    """
    return choose(format, tuple(sorted(map(format.check_clue, clues))))


def is_exhaustive(fmt: Format, codes: int) -> bool:
    """Whether `suggest` weighs every guess against every code, when that many codes fit."""
    return codes <= MAX_CODES and can_try_all(fmt, codes)


# Every game of a format has the same opening, and a review repeats the searches of hints.
@cached(LRUCache(256), lock=Lock())
def choose(fmt: Format, clues: tuple[tuple[Code, Score], ...]) -> Code:
    candidates = Candidates(fmt, clues)
    candidates.require_any()
    rng = np.random.default_rng(0)
    with _one_search:
        codes = rng.permutation(candidates.sample(MAX_CODES, rng))
        return _search(fmt, codes, rng, last_row=len(clues) == fmt.rows - 1)


def _search(fmt: Format, codes: Codes, rng: np.random.Generator, *, last_row: bool) -> Code:
    scorer = Scorer(codes, fmt.colours)
    partitions = scorer.partitions(codes[:FINALISTS])
    fitting = efforts(partitions).argmin()
    # Nothing beats a guess that may win, and else leaves at most two codes in doubt.
    if last_row or np.count_nonzero(partitions[:, fitting]) >= len(codes) - 1:
        return tuple(codes[fitting].tolist())
    ranked = ranked_guesses(fmt, codes if is_exhaustive(fmt, len(codes)) else codes[:SCOUTS], rng)
    pool = np.vstack([ranked[:POOL], codes])
    pool = pool[first_copies(pool, fmt.colours)]
    if can_look_ahead(scorer, pool):
        return tuple(pool[Lookahead(scorer, pool).best_guess()].tolist())
    return tuple(pool[efforts_after(scorer, pool[:FINALISTS]).argmin()].tolist())
