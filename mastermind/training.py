"""A player's rating, the difficulty of a board, and the choice of their next one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from mastermind import coach
from mastermind.board import TRAINING, Deal
from mastermind.coach import TECHNIQUES, DeductionKind
from mastermind.rules import Format

FIRST_RATING = 500
# The most that one board moves a rating. It is larger at first, to find a player's level sooner.
EARLY_BOARDS = 10
EARLY_STAKE = 100
STAKE = 50

# What goes into a board's difficulty, which is on the scale of ratings.
BASE_DIFFICULTY = 300
FOR_EACH_STEP = 50
FOR_THE_TECHNIQUE = {DeductionKind.ROW: 0, DeductionKind.PAIR: 250, DeductionKind.SUPPOSE: 500}
FOR_EACH_FURTHER_USE = 100

STARTS_AT = {DeductionKind.ROW: 0, DeductionKind.PAIR: 650, DeductionKind.SUPPOSE: 900}
# A technique that a player has met stays until their rating is this far below its start.
KEPT_WITHIN = 200
# The formats to deal from, by how far the rating is above the technique's share of a difficulty.
FORMATS_FROM = {
    0: (Format(3, 4, 1), Format(3, 5, 1)),
    520: (Format(3, 5, 1), Format(4, 6, 1)),
    640: (Format(4, 6, 1), Format(4, 6, 2)),
    800: (Format(5, 8, 1), Format(5, 8, 2)),
}
BOARDS_A_FORMAT = 3


class Attempt(NamedTuple):
    """A finished training board."""

    game: int
    technique: DeductionKind
    difficulty: int
    is_won: bool
    had_help: bool


@dataclass(frozen=True)
class Progress:
    attempts: Sequence[Attempt]  # The oldest first.

    @property
    def rated(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if not attempt.had_help]

    @property
    def ratings(self) -> list[int]:
        """The first rating, and then the rating after each rated attempt."""
        ratings = [FIRST_RATING]
        for index, attempt in enumerate(self.rated):
            stake = EARLY_STAKE if index < EARLY_BOARDS else STAKE
            ratings.append(_rating_after(ratings[-1], attempt, stake))
        return ratings

    @property
    def rating(self) -> int:
        return self.ratings[-1]

    def ratings_around(self, game: int) -> tuple[int, int] | None:
        """The rating before and after that game, or None if it was not rated."""
        games = [attempt.game for attempt in self.rated]
        if game not in games:
            return None
        index = games.index(game)
        before, after = self.ratings[index : index + 2]
        return before, after

    def success(self, technique: DeductionKind) -> tuple[int, int]:
        """How many rated boards of that technique were solved, and how many were tried."""
        tried = [attempt for attempt in self.rated if attempt.technique is technique]
        return sum(attempt.is_won for attempt in tried), len(tried)

    def next_technique(self, missed: DeductionKind | None, rng: Random) -> DeductionKind:
        """`missed` is the kind of the step that was missed on the last board, if there was one."""
        if missed:
            return missed
        rating = self.rating
        latest = {attempt.technique: attempt for attempt in self.attempts}
        within_reach = []
        for technique in TECHNIQUES:
            allowance = KEPT_WITHIN if technique in latest else 0
            if rating + allowance >= STARTS_AT[technique]:
                within_reach.append(technique)

        # One that is new, or whose last board was not solved alone, comes before the others.
        for technique in within_reach:
            attempt = latest.get(technique)
            if attempt is None or attempt.had_help or not attempt.is_won:
                return technique
        weights = [3**rank for rank in range(len(within_reach))]
        return rng.choices(within_reach, weights)[0]


def _rating_after(rating: int, attempt: Attempt, stake: int) -> int:
    """Elo's formula, with the board as the opponent. The rating moves by at least a point."""
    chance = 1 / (1 + 10 ** ((attempt.difficulty - rating) / 400))
    if attempt.is_won:
        gain = max(round(stake * (1 - chance)), 1)
        return rating + gain
    loss = max(round(stake * chance), 1)
    return max(rating - loss, 0)


def difficulty(steps: Sequence[coach.Deduction]) -> int:
    technique = coach.hardest(steps) or DeductionKind.ROW
    total = BASE_DIFFICULTY + FOR_EACH_STEP * len(steps) + FOR_THE_TECHNIQUE[technique]
    if technique is not DeductionKind.ROW:
        uses = sum(step.kind is technique for step in steps)
        total += FOR_EACH_FURTHER_USE * (uses - 1)
    return total


def deal_for(rating: int, technique: DeductionKind, rng: Random) -> tuple[Deal, int]:
    """Deals a few boards, and returns the one nearest the rating, with its difficulty."""
    headroom = max(rating - FOR_THE_TECHNIQUE[technique], 0)
    formats = FORMATS_FROM[max(start for start in FORMATS_FROM if start <= headroom)]
    boards = []
    for fmt in formats * BOARDS_A_FORMAT:
        secret, clues = coach.deal_training(fmt, technique, rng)
        rows = tuple(guess for guess, _answer in clues)
        deal = Deal(replace(fmt, rows=len(rows) + 1), TRAINING, secret, rows)
        boards.append((deal, difficulty(coach.deduce(fmt, clues))))
    return min(boards, key=lambda board: abs(board[1] - rating))
