"""Help with the next guess."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from mastermind.rules import Clue, Code, Format, Score, score
from mastermind.solver import partition, suggest
from mastermind.solver.candidates import Candidates

CODES_LISTED = 12


@dataclass(frozen=True, slots=True)
class Outlook:
    """What a guess promises before it is answered. A win counts as one code left."""

    guess: Code
    can_win: bool  # Whether the guess can itself be the code.
    codes: int  # How many fit before it.
    answers: int  # How many different answers it can get.
    average_left: float
    worst_left: int

    @classmethod
    def of(cls, guess: Code, parts: Mapping[Score, int]) -> Self:
        if not parts:
            raise ValueError("No code fits these clues.")
        codes = sum(parts.values())
        return cls(
            guess=guess,
            can_win=Score(len(guess), 0) in parts,
            codes=codes,
            answers=len(parts),
            average_left=sum(size * size for size in parts.values()) / codes,
            worst_left=max(parts.values()),
        )

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Undoes `dataclasses.asdict`, also by way of JSON."""
        return cls(**{**data, "guess": tuple(data["guess"])})


def outlook(fmt: Format, clues: Iterable[Clue], guess: Sequence[int]) -> Outlook:
    return Outlook.of(fmt.check_guess(guess), partition(fmt, clues, guess))


def suggestion(fmt: Format, clues: Iterable[Clue]) -> Outlook:
    """The coach's guess, with the figures that are its reason."""
    rows = list(clues)
    return outlook(fmt, rows, suggest(fmt, rows))


def ruling_row(clues: Iterable[Clue], guess: Sequence[int]) -> int | None:
    """The index of the first clue by which the guess cannot be the code, or None.

    This ignores the limit on repeats, which `Format.allows` checks.
    """
    for row, (played, answer) in enumerate(clues):
        if score(guess, played) != tuple(answer):
            return row
    return None


def fitting_codes(fmt: Format, clues: Iterable[Clue]) -> tuple[Code, ...]:
    """The codes that fit, or `CODES_LISTED` of them."""
    codes = Candidates(fmt, clues).sample(CODES_LISTED, np.random.default_rng(0)).tolist()
    return tuple(sorted(tuple(code) for code in codes))
