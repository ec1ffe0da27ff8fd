"""Small boards that need a chosen kind of reasoning, and the step that a wrong guess missed."""

from collections.abc import Sequence
from random import Random

from mastermind.coach.arguments import from_one_row, from_two_rows, tallies_of
from mastermind.coach.deduction import Deduction, DeductionKind, deduce, hardest
from mastermind.coach.notes import Grid, Notes
from mastermind.rules import Code, Format, Score, score
from mastermind.solver import count

TECHNIQUES = (DeductionKind.ROW, DeductionKind.PAIR, DeductionKind.SUPPOSE)

MOST_ATTEMPTS = 300
MOST_RANDOM_ROWS = 40  # For one attempt, before the spare ones are dropped.

Clues = list[tuple[Code, Score]]


def deal_training(
    format: Format,  # noqa: A002
    kind: str,
    rng: Random,
) -> tuple[Code, Clues]:
    """A secret, and clues that only it fits, whose hardest step is of that kind.

    The clues leave at least one of the format's rows for the guess. Raises a ValueError for an
    unknown kind, and for a format in which no such board turns up, such as one with too few rows.
    """
    if kind not in TECHNIQUES:
        raise ValueError(f"The kind of a training board is row, pair or suppose, not {kind!r}.")
    technique = DeductionKind(kind)
    for _ in range(MOST_ATTEMPTS):
        secret = format.draw(rng)
        clues = _few_clues(format, secret, technique, rng)
        if 0 < len(clues) < format.rows and _needs(format, clues, technique):
            return secret, clues
    raise ValueError(f"No board whose hardest step is {kind} was found for {format}.")


def missed_step(steps: Sequence[Deduction], guess: Code | None) -> int:
    """The index of the first step that rules a wrong guess out.

    With no guess, it is that of the first of the hardest steps.
    """
    if not steps:
        raise ValueError("There is no step to miss.")
    if guess is not None:
        for index, step in enumerate(steps):
            if not step.allows(guess):
                return index
    kinds = [step.kind for step in steps]
    return kinds.index(hardest(steps) or DeductionKind.ROW)


def _few_clues(fmt: Format, secret: Code, technique: DeductionKind, rng: Random) -> Clues:
    """Adds random rows until the technique solves the board, then drops each spare one.

    Returns no clue if `MOST_RANDOM_ROWS` were not enough.
    """
    clues: Clues = []
    for _ in range(MOST_RANDOM_ROWS):
        row = fmt.draw(rng)
        clue = row, score(row, secret)
        if row == secret or clue in clues:
            continue
        clues.append(clue)
        if _is_enough(fmt, clues, technique):
            break
    else:
        return []

    for clue in clues.copy():
        others = [other for other in clues if other != clue]
        if _is_enough(fmt, others, technique):
            clues = others
    rng.shuffle(clues)
    return clues


def _is_enough(fmt: Format, clues: Clues, technique: DeductionKind) -> bool:
    """Whether the technique solves the board.

    Suppositions are slow to try, so they are assumed to solve any board that one code fits.
    `_needs` checks that afterwards.
    """
    if count(fmt, clues) != 1:
        return False
    return technique is DeductionKind.SUPPOSE or _is_solved_directly(fmt, clues, technique)


def _needs(fmt: Format, clues: Clues, technique: DeductionKind) -> bool:
    """Whether the board's hardest step is of that technique."""
    easier = TECHNIQUES[: TECHNIQUES.index(technique)]
    # The quick test spares most boards the whole deduction.
    if easier and _is_solved_directly(fmt, clues, easier[-1]):
        return False
    return hardest(deduce(fmt, clues)) is technique


def _is_solved_directly(fmt: Format, clues: Clues, technique: DeductionKind) -> bool:
    """Whether single rows place every peg, with the help of pairs if that is the technique."""
    grid = Grid(fmt)
    notes = Notes.blank(grid)
    tallies = list(tallies_of(grid, clues))
    while not all(hole & notes.true for hole in grid.holes):
        argument = next(from_one_row(notes, tallies), None)
        if argument is None and technique is DeductionKind.PAIR:
            argument = next(from_two_rows(notes, tallies), None)
        if argument is None:
            return False
        notes.follow(argument.conclusion)
    return True
