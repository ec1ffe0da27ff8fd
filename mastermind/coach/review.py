"""Grades a move by what the player could know, and says how lucky its answer was."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import log
from statistics import fmean
from typing import Any, Self

from mastermind.coach.hints import Outlook, suggestion
from mastermind.rules import Clue, Format, Score
from mastermind.solver import partition
from mastermind.solver.suggestion import is_exhaustive


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    FAIR = "fair"
    WEAK = "weak"
    WASTED = "wasted"  # It could not win, and taught nothing that a later row could use.


class Luck(StrEnum):
    LUCKY = "lucky"
    EVEN = "even"
    UNLUCKY = "unlucky"


LEAST_SKILL = {Grade.BEST: 0.99, Grade.GOOD: 0.9, Grade.FAIR: 0.7}
LUCK_MARGIN = 0.25
LEAST_GAIN = 0.1  # In codes left on average, for a good guess to be shown a better one.


@dataclass(frozen=True, slots=True)
class MoveReview:
    """Store `dataclasses.asdict(review)` as JSON, and read it back with `from_dict`."""

    played: Outlook
    best: Outlook  # The coach's guess, or the player's where that leaves no more on average.
    after: int  # Codes that fit once the move is answered; 1 after a win.
    fortune: float  # From 0 to 1: the share of secrets that would have left more, ties halved.
    estimated: bool  # Whether `best` was chosen from a sample, which makes the grade an estimate.
    last_row: bool = False  # There, all that counts is whether the guess could be the code.

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        outlooks = {name: Outlook.from_dict(data[name]) for name in ("played", "best")}
        return cls(**{**data, **outlooks})

    @property
    def before(self) -> int:
        return self.played.codes

    @property
    def skill(self) -> float:
        """From 0 to 1: the progress that the guess promised, as a share of the best one's."""
        if self.last_row:
            return float(self.played.can_win)
        promised = _progress(self.played)
        best = _progress(self.best)
        return promised / best if promised < best else 1.0

    @property
    def grade(self) -> Grade:
        for grade, least in LEAST_SKILL.items():
            if self.skill >= least:
                return grade
        return Grade.WEAK if self.skill else Grade.WASTED

    @property
    def can_be_bettered(self) -> bool:
        """Whether `best` is far enough ahead to be worth showing."""
        if self.grade is Grade.GOOD:
            return self.best.average_left <= self.played.average_left * (1 - LEAST_GAIN)
        return self.grade is not Grade.BEST

    @property
    def luck(self) -> Luck:
        if abs(self.fortune - 0.5) < LUCK_MARGIN:
            return Luck.EVEN
        return Luck.LUCKY if self.fortune > 0.5 else Luck.UNLUCKY


def review_move(fmt: Format, clues: Sequence[Clue], index: int) -> MoveReview:
    """Reviews the move `clues[index]`, in about the time of one hint. Later rows play no part."""
    if not 0 <= index < len(clues):
        raise ValueError(f"There is no move {index} among {len(clues)}, counted from 0.")
    guess, answer = fmt.check_clue(clues[index])
    parts = partition(fmt, clues[:index], guess)
    if answer not in parts:
        raise ValueError("No code fits these clues.")
    played = Outlook.of(guess, parts)
    coached = suggestion(fmt, clues[:index])
    last_row = index == fmt.rows - 1
    options = [option for option in (played, coached) if option.can_win or not last_row]
    best = min(options, key=lambda option: (option.average_left, not option.can_win))
    unbeatable = best.can_win and best.worst_left == 1
    return MoveReview(
        played=played,
        best=best,
        after=parts[answer],
        fortune=_fortune(parts, answer, win=Score(fmt.pegs, 0)),
        estimated=not (unbeatable or last_row or is_exhaustive(fmt, played.codes)),
        last_row=last_row,
    )


def certain_after(reviews: Iterable[MoveReview]) -> int | None:
    """The index of the first move that left one code, or None. It may be the winning move."""
    for index, review in enumerate(reviews):
        if review.after == 1:
            return index
    return None


def game_skill(reviews: Sequence[MoveReview]) -> int:
    """From 0 to 100: the mean skill of one or more moves, in which their answers play no part."""
    if not reviews:
        raise ValueError("A game's skill needs the review of at least one move.")
    return round(100 * fmean(review.skill for review in reviews))


def _progress(option: Outlook) -> float:
    # A win counts as half a code left: it beats knowing the code and having yet to play it.
    chance_of_a_win = 1 / option.codes if option.can_win else 0
    return log(option.codes / (option.average_left - chance_of_a_win / 2))


def _fortune(parts: Mapping[Score, int], answer: Score, win: Score) -> float:
    """See `MoveReview.fortune`. A win leaves no code."""
    left = {**parts, win: 0}
    worse = sum(size for other, size in parts.items() if left[other] > left[answer])
    alike = sum(size for other, size in parts.items() if left[other] == left[answer])
    return (worse + alike / 2) / sum(parts.values())
