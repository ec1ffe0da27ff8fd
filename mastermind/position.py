"""The rows and marks of a game that is played away from the site."""

import re
from dataclasses import dataclass, replace
from typing import Self

from mastermind.rules import Code, Format, Score, from_digits, to_digits

MOST_ROWS = 30
# With more, a deduction could keep the coach from other players for seconds.
MOST_CODES = 10_000_000
# The site does not know how many rows the board has, so the coach never plays for a last one.
ROWS_OF_THE_FORMAT = MOST_ROWS + 2
BOXED_GAME = Format(pegs=4, colours=6, max_repeats=4, rows=ROWS_OF_THE_FORMAT)

Row = tuple[Code, Score]


@dataclass(frozen=True, slots=True)
class Position:
    format: Format
    rows: tuple[Row, ...] = ()

    @property
    def is_won(self) -> bool:
        return any(marks.exact == self.format.pegs for _guess, marks in self.rows)

    def with_row(self, index: int, row: Row) -> Self:
        """Replaces a row, or adds one if the index is past the last."""
        return replace(self, rows=(*self.rows[:index], row, *self.rows[index + 1 :]))

    def without_row(self, index: int) -> Self:
        return replace(self, rows=self.rows[:index] + self.rows[index + 1 :])


def row_to_text(row: Row) -> str:
    """The guess, its exact marks and its misplaced ones, as in "0315-1-2"."""
    guess, marks = row
    return f"{to_digits(guess)}-{marks.exact}-{marks.misplaced}"


def row_from_text(fmt: Format, text: str) -> Row:
    """Raises a ValueError unless the text is a row of that format."""
    match = re.fullmatch(r"([0-9]{1,12})-([0-9])-([0-9])", text)
    if match is None:
        raise ValueError("A row is written as in 0315-1-2.")
    marks = Score(int(match[2]), int(match[3]))
    if sum(marks) > fmt.pegs:
        raise ValueError("A row has no more marks than pegs.")
    return fmt.check_guess(from_digits(match[1])), marks
