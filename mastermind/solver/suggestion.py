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

FIRST_ROUND_CODES = 2_048  # Where not all guesses can be tried, they are first ranked on this many.
FINALISTS = 128  # The guesses that are then compared on the whole sample.
LOOKAHEAD_GUESSES = 1_300  # The guesses that the look-ahead may play, beside the codes themselves.

# Searches gain little from running side by side, and would add up their memory.
_one_search = Lock()


def suggest(format: Format, clues: Iterable[Clue]) -> Code:  # noqa: A002
    """The guess expected to end the game soonest. The same clues always give the same one.

    It need not fit the clues, except on the last row, where only a guess that fits can win.
    """
    checked = sorted(format.check_clue(clue) for clue in clues)
    return choose(format, tuple(checked))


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
    best_code = efforts(partitions).argmin()
    # Nothing beats a guess that may win, and otherwise leaves at most two codes in doubt.
    is_unbeatable = np.count_nonzero(partitions[:, best_code]) >= len(codes) - 1
    if last_row or is_unbeatable:
        return tuple(codes[best_code].tolist())

    if is_exhaustive(fmt, len(codes)):
        ranked = ranked_guesses(fmt, codes, rng)
    else:
        ranked = ranked_guesses(fmt, codes[:FIRST_ROUND_CODES], rng)
    guesses = np.vstack([ranked[:LOOKAHEAD_GUESSES], codes])
    guesses = guesses[first_copies(guesses, fmt.colours)]
    if can_look_ahead(scorer, guesses):
        best = Lookahead(scorer, guesses).best_guess()
    else:
        best = int(efforts_after(scorer, guesses[:FINALISTS]).argmin())
    return tuple(guesses[best].tolist())
