"""Formats, codes and scoring. Colours and positions count from 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from math import comb
from numbers import Integral
from random import Random
from typing import NamedTuple

Code = tuple[int, ...]
Clue = tuple[Sequence[int], tuple[int, int]]

DIGITS = "0123456789"


class Score(NamedTuple):
    exact: int
    misplaced: int


def score(guess: Sequence[int], secret: Sequence[int]) -> Score:
    """The answer to a guess. Each peg of the secret counts at most once."""
    if len(guess) != len(secret):
        raise ValueError(f"The guess has {len(guess)} pegs, but the secret has {len(secret)}.")
    guess = tuple(guess)
    secret = tuple(secret)
    exact = sum(1 for guessed, hidden in zip(guess, secret, strict=True) if guessed == hidden)
    shared = sum(min(guess.count(colour), secret.count(colour)) for colour in set(guess))
    return Score(exact, shared - exact)


@dataclass(frozen=True, slots=True)
class Format:
    """The shape of a game. `max_repeats` binds the secret only: a guess may repeat any colour."""

    pegs: int
    colours: int
    max_repeats: int
    rows: int = 10

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if not _is_whole(value) or value < 1:
                raise ValueError(f"{field.name} must be a whole number from 1 up, not {value!r}.")
        if self.pegs > self.colours * self.max_repeats:
            raise ValueError(
                f"{self.colours} colours cannot fill {self.pegs} pegs "
                f"when max_repeats is {self.max_repeats}."
            )

    @property
    def size(self) -> int:
        """The number of codes that the secret can be."""
        return _fillings(self.pegs, self.colours, self.max_repeats)[self.colours][self.pegs]

    def draw(self, rng: Random) -> Code:
        """A secret, each of the format's codes being as likely as any other."""
        fillings = _fillings(self.pegs, self.colours, self.max_repeats)
        pegs: list[int] = []
        for colour in reversed(range(self.colours)):
            # Each number of copies is as likely as its share of the codes still open.
            holes = self.pegs - len(pegs)
            ticket = rng.randrange(fillings[colour + 1][holes])
            for copies in range(holes + 1):
                ticket -= comb(holes, copies) * fillings[colour][holes - copies]
                if ticket < 0:
                    break
            pegs += [colour] * copies
        rng.shuffle(pegs)
        return tuple(pegs)

    def check_guess(self, guess: Sequence[int]) -> Code:
        """The guess as a code, or a ValueError that says why it cannot be played."""
        try:
            pegs = tuple(guess)
        except TypeError:
            raise ValueError(f"A guess is a sequence of colours, not {guess!r}.") from None
        if len(pegs) != self.pegs:
            raise ValueError(f"A guess needs {self.pegs} pegs, not {len(pegs)}.")
        for peg in pegs:
            if not _is_whole(peg) or not 0 <= peg < self.colours:
                raise ValueError(f"A colour is a number from 0 to {self.colours - 1}, not {peg!r}.")
        return tuple(map(int, pegs))

    def check_clue(self, clue: Clue) -> tuple[Code, Score]:
        """The clue as a code and a score, or a ValueError. No code need fit it."""
        try:
            guess, (exact, misplaced) = clue
        except (TypeError, ValueError):
            raise ValueError(f"A clue is (guess, (exact, misplaced)), not {clue!r}.") from None
        if not all(_is_whole(marks) and marks >= 0 for marks in (exact, misplaced)):
            raise ValueError(
                f"Exact and misplaced are whole numbers from 0 up, not {exact!r} and {misplaced!r}."
            )
        return self.check_guess(guess), Score(int(exact), int(misplaced))

    def allows(self, code: Sequence[int]) -> bool:
        """Whether a playable row keeps to the cap, and so could be the secret."""
        pegs = self.check_guess(code)
        return max(pegs.count(colour) for colour in pegs) <= self.max_repeats


def to_digits(code: Iterable[int]) -> str:
    """A code as it is stored and sent: (0, 3, 1) is "031"."""
    return "".join(DIGITS[colour] for colour in code)


def from_digits(digits: str) -> Code:
    return tuple(map(DIGITS.index, digits))


def _is_whole(value: object) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


@lru_cache(maxsize=128)
def _fillings(pegs: int, colours: int, cap: int) -> list[list[int]]:
    """`[c][n]` is the number of ways to fill n holes from c colours, within the cap."""
    table = [[1] + [0] * pegs]
    for _ in range(colours):
        fewer = table[-1]
        line = []
        for holes in range(pegs + 1):
            # The new colour takes `copies` of the holes, and the earlier colours fill the others.
            amounts = range(min(cap, holes) + 1)
            line.append(sum(comb(holes, copies) * fewer[holes - copies] for copies in amounts))
        table.append(line)
    return table
