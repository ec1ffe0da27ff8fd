"""Plays the rest of the game out, to find the guess that needs the fewest guesses in all.

The *cost* of some codes is the number of guesses that finding each of them takes, added up.
The search is a branch and bound over the most promising guesses of each position.
"""

from collections import defaultdict
from dataclasses import dataclass
from sys import maxsize

import numpy as np

from mastermind.solver.arrays import Bits, Codes, Numbers, batches, column_counts, large_zeros
from mastermind.solver.guesses import efforts, efforts_after, most_promising
from mastermind.solver.scoring import Scorer

WIDTH = 48  # Guesses tried in a position.
WIDE_CODES = 320  # With more, only the first guess has alternatives.
FEW_CODES = 24  # Up to this many, guesses with equal estimates are each tried.
TABLE_BYTES = 5_000_000
WORK = 8_000_000  # In scores looked up. Past it, the search only finishes the line that it is on.
VISIT_WORK = 8_000  # What a position costs before any score.

Part = tuple[int, ...]  # Indices of codes.


@dataclass(slots=True)
class Position:
    floor: int  # A lower bound on the cost, as far as this search goes.
    guess: int | None  # Once known, the guess that costs just that.
    savings: Numbers  # For each guess: one for each answer that it can get, two for a win.


def can_look_ahead(scorer: Scorer, guesses: Codes) -> bool:
    word = np.min_scalar_type(3 << scorer.win)
    return word.kind == "u" and scorer.size * len(guesses) * word.itemsize <= TABLE_BYTES


class Lookahead:
    def __init__(self, scorer: Scorer, guesses: Codes) -> None:
        """The guesses must include the scorer's codes."""
        self._estimates = efforts_after(scorer, guesses)
        self._answers, self._marks = _tabulate(scorer, guesses)
        self._win = scorer.win
        self._width = WIDTH if scorer.size <= WIDE_CODES else 1
        self._positions: dict[Part, Position] = {}
        self._work = 0

    def best_guess(self) -> int:
        codes = tuple(range(len(self._answers)))
        best, lowest = 0, maxsize
        for guess in _shortlist(codes, self._estimates, WIDTH).tolist():
            if (cost := self._cost_of_guess(codes, guess, lowest)) < lowest:
                best, lowest = guess, cost
            if self._work > WORK:
                break
        return best

    def _cost_of_guess(self, codes: Part, guess: int, limit: int) -> int:
        """Exact if under the limit; the search gives up once it is sure to reach that."""
        parts = self._split(codes, guess)
        cost = len(codes) + sum(2 * len(part) - 1 for part in parts)
        open_parts = [part for part in parts if len(part) > 2]
        for part in open_parts:
            cost += self._position(part).floor - (2 * len(part) - 1)
            if cost >= limit:
                return cost
        for part in open_parts:
            others = cost - self._positions[part].floor
            cost = others + self._cost(part, limit - others)
            if cost >= limit:
                break
        return cost

    def _cost(self, codes: Part, limit: int) -> int:
        position = self._positions[codes]
        if position.guess is None and position.floor < limit:
            for guess in self._promising(codes, position, limit).tolist():
                if 3 * len(codes) - int(position.savings[guess]) >= limit:
                    continue
                if (cost := self._cost_of_guess(codes, guess, limit)) < limit:
                    position.guess, limit = guess, cost
                if self._work > WORK:
                    break
            position.floor = limit
        return position.floor

    def _position(self, codes: Part) -> Position:
        """At best, the next guess finds one code, and the one after finds one for each answer."""
        if codes not in self._positions:
            marks = self._marks.take(codes, axis=0)
            savings = np.bitwise_count(np.bitwise_or.reduce(marks))
            guess = int(savings.argmax())
            reached = savings[guess] >= len(codes) or len(self._split(codes, guess)[0]) <= 2
            floor = 3 * len(codes) - int(savings[guess])
            self._positions[codes] = Position(floor, guess if reached else None, savings)
            self._work += VISIT_WORK + marks.nbytes // 32
        return self._positions[codes]

    def _promising(self, codes: Part, position: Position, limit: int) -> Numbers:
        """Leaves out guesses that cannot beat the limit, or get half the answers of the best."""
        useless = max(3 * len(codes) - limit, int(position.savings.max()) // 2, 1)
        guesses = np.flatnonzero(position.savings > useless)
        answers = self._answers.take(codes, axis=0).take(guesses, axis=1)
        estimates = efforts(column_counts(answers, self._win + 1))
        self._work += 4 * VISIT_WORK + answers.size + self._win * len(guesses)
        return guesses[_shortlist(codes, estimates, self._width)]

    def _split(self, codes: Part, guess: int) -> list[Part]:
        """The codes that the guess does not find, by answer, the largest part first."""
        answers = self._answers[:, guess].tobytes()
        parts = defaultdict(list)
        for code in codes:
            parts[answers[code]].append(code)
        parts.pop(self._win, None)
        return sorted(map(tuple, parts.values()), key=len, reverse=True)


def _tabulate(scorer: Scorer, guesses: Codes) -> tuple[Numbers, Bits]:
    """Each answer, as `[code, guess]`: by its number, and as a bit. A win has two bits."""
    bits = [1 << answer for answer in range(scorer.win)] + [3 << scorer.win]
    words = np.array(bits, np.min_scalar_type(bits[-1]))
    answers = large_zeros((scorer.size, len(guesses)), np.uint8)
    marks = large_zeros(answers.shape, words.dtype)
    for batch in batches(len(guesses), scorer.size):
        answers[:, batch] = scorer.answers(guesses[batch]).T
        marks[:, batch] = words[answers[:, batch]]
    return answers, marks


def _shortlist(codes: Part, estimates: Numbers, width: int) -> Numbers:
    if len(codes) <= FEW_CODES:
        return estimates.argsort(kind="stable")[:width]
    return most_promising(estimates, width)
