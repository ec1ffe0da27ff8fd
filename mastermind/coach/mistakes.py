"""Finds the row that was marked wrongly, on a board that no code fits."""

from collections.abc import Iterable

from mastermind.rules import Clue, Format, Score
from mastermind.solver import count, partition


def suspect_rows(format: Format, clues: Iterable[Clue]) -> list[int]:  # noqa: A002
    """The indexes of the rows whose removal lets a code fit.

    The list is empty if a code fits already, and also if no single row is to blame.
    """
    rows = list(clues)
    if count(format, rows):
        return []
    return [index for index in range(len(rows)) if count(format, _without(rows, index))]


def possible_marks(fmt: Format, clues: Iterable[Clue], index: int) -> list[Score]:
    """The marks that a row could have, given the other rows. The nearest to its own come first."""
    rows = list(clues)
    if not 0 <= index < len(rows):
        raise ValueError(f"There is no row {index} among {len(rows)}, counted from 0.")
    guess, marked = fmt.check_clue(rows[index])

    def distance(marks: Score) -> int:
        """How many marks would have to be added, taken away or swapped for the other kind."""
        exact = marks.exact - marked.exact
        misplaced = marks.misplaced - marked.misplaced
        return max(abs(exact), abs(misplaced), abs(exact + misplaced))

    return sorted(partition(fmt, _without(rows, index), guess), key=distance)


def _without(rows: list[Clue], index: int) -> list[Clue]:
    return rows[:index] + rows[index + 1 :]
