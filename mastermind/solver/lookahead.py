"""Plays the rest of the game out, to find the guess that needs the fewest guesses in all.

The *cost* of some codes is the number of guesses that finding each of them takes, added up.
The search is a branch and bound over the most promising guesses of each position.

Two lower bounds prune it. Of n codes, at best the next guess finds one and the guess after finds
each of the others, which costs 2n - 1. For a given next guess, the guess after can find only one
code for each answer, and the others take three. That costs 3n, less the guess's *savings*.
"""

from collections import defaultdict
from dataclasses import dataclass
from sys import maxsize

import numpy as np

from mastermind.solver.arrays import Bits, Codes, Numbers, batches, column_counts, large_zeros
from mastermind.solver.guesses import efforts, efforts_after, most_promising
from mastermind.solver.scoring import Scorer

WIDTH = 48  # Guesses tried in a position.
WIDE_CODES = 320  # With more codes, positions after the first try only one guess.
FEW_CODES = 24  # Up to this many, guesses with equal estimates are each tried.
TABLE_BYTES = 5_000_000
WORK = 8_000_000  # In scores looked up. Past it, the search only finishes the line that it is on.
VISIT_WORK = 8_000  # The work counted for visiting a position, on top of its scores.

Part = tuple[int, ...]  # Indices of codes.


@dataclass(slots=True)
class Position:
    floor: int  # A lower bound on the cost, as far as this search goes.
    guess: int | None  # The guess whose cost is that bound, once one is known.
    savings: Numbers  # For each guess: one for each answer that it can get, two for a win.


def can_look_ahead(scorer: Scorer, guesses: Codes) -> bool:
    """Whether a bit for each answer fits in one word, and the table of such words is small."""
    word = np.min_scalar_type(_win_bits(scorer))
    table_bytes = scorer.size * len(guesses) * word.itemsize
    return word.kind == "u" and table_bytes <= TABLE_BYTES


class Lookahead:
    def __init__(self, scorer: Scorer, guesses: Codes) -> None:
        """The guesses must include the scorer's codes."""
        self._estimates = efforts_after(scorer, guesses)
        self._answers, self._answer_bits = _tabulate(scorer, guesses)
        self._win = scorer.win
        self._width = WIDTH if scorer.size <= WIDE_CODES else 1
        self._positions: dict[Part, Position] = {}
        self._work = 0

    def best_guess(self) -> int:
        """The index of the guess with the lowest cost found."""
        codes = tuple(range(len(self._answers)))
        best = 0
        lowest_cost = maxsize
        for guess in _shortlist(codes, self._estimates, WIDTH).tolist():
            cost = self._cost_of_guess(codes, guess, lowest_cost)
            if cost < lowest_cost:
                best = guess
                lowest_cost = cost
            if self._work > WORK:
                break
        return best

    def _cost_of_guess(self, codes: Part, guess: int, limit: int) -> int:
        """Exact if it is under the limit. The search stops once it is sure to reach the limit.

        Each part starts at its roughest lower bound, which is then replaced by its floor, and
        then by its cost.
        """
        parts = self._split(codes, guess)
        cost = len(codes) + sum(2 * len(part) - 1 for part in parts)
        # For one code or two, that bound is the cost.
        open_parts = [part for part in parts if len(part) > 2]
        for part in open_parts:
            cost += self._position(part).floor - (2 * len(part) - 1)
            if cost >= limit:
                return cost
        for part in open_parts:
            cost_of_others = cost - self._positions[part].floor
            cost = cost_of_others + self._cost(part, limit - cost_of_others)
            if cost >= limit:
                break
        return cost

    def _cost(self, codes: Part, limit: int) -> int:
        """The cost of these codes with their best guess, or a lower bound from the limit up."""
        position = self._positions[codes]
        if position.guess is not None or position.floor >= limit:
            return position.floor
        for guess in self._promising(codes, position, limit).tolist():
            if 3 * len(codes) - int(position.savings[guess]) >= limit:
                continue
            cost = self._cost_of_guess(codes, guess, limit)
            if cost < limit:
                position.guess = guess
                limit = cost
            if self._work > WORK:
                break
        position.floor = limit
        return limit

    def _position(self, codes: Part) -> Position:
        """The position of these codes. A new one gets its floor from the best savings."""
        if codes not in self._positions:
            answer_bits = self._answer_bits.take(codes, axis=0)
            savings = np.bitwise_count(np.bitwise_or.reduce(answer_bits))
            guess = int(savings.argmax())
            position = Position(3 * len(codes) - int(savings[guess]), None, savings)
            # The floor is the true cost if the guess leaves no part of more than two codes.
            if savings[guess] >= len(codes) or len(self._split(codes, guess)[0]) <= 2:
                position.guess = guess
            self._positions[codes] = position
            self._work += VISIT_WORK + answer_bits.nbytes // 32
        return self._positions[codes]

    def _promising(self, codes: Part, position: Position, limit: int) -> Numbers:
        """The guesses to try. Each could beat the limit, and has over half the best savings."""
        too_few = max(3 * len(codes) - limit, int(position.savings.max()) // 2, 1)
        guesses = np.flatnonzero(position.savings > too_few)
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


def _win_bits(scorer: Scorer) -> int:
    """A win has two bits where any other answer has one, since it saves two guesses."""
    return 0b11 << scorer.win


def _tabulate(scorer: Scorer, guesses: Codes) -> tuple[Numbers, Bits]:
    """Two tables of the answers, as `[code, guess]`. One has their numbers, and one their bits."""
    bits = [1 << answer for answer in range(scorer.win)] + [_win_bits(scorer)]
    bits_of_answer = np.array(bits, np.min_scalar_type(bits[-1]))
    answers = large_zeros((scorer.size, len(guesses)), np.uint8)
    answer_bits = large_zeros(answers.shape, bits_of_answer.dtype)
    for batch in batches(len(guesses), scorer.size):
        answers[:, batch] = scorer.answers(guesses[batch]).T
        answer_bits[:, batch] = bits_of_answer[answers[:, batch]]
    return answers, answer_bits


def _shortlist(codes: Part, estimates: Numbers, width: int) -> Numbers:
    if len(codes) <= FEW_CODES:
        return estimates.argsort(kind="stable")[:width]
    return most_promising(estimates, width)
