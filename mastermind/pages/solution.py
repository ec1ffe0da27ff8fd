"""A deduction as a page shows it: each sentence under its rows, beside the grid of notes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from config.kit.workload import heavy_work
from mastermind import coach
from mastermind.coach.deduction import Known, Reason
from mastermind.models import Game, Move
from mastermind.rules import Code, Format, Score
from mastermind.wording import COLOURS
from mastermind.wording.coach import BOARD_GRADES, NOTE_STATES, STEP_KINDS, WHAT_FOLLOWS
from mastermind.wording.deductions import explain

PEG_LIGHTS = {True: "counts", False: "barred", None: ""}
MOST_REASONS = 3  # Beside one grid. Past that, a step's consequences get a grid of their own.


@dataclass(frozen=True)
class Cell:
    state: str  # "open", "out" or "sure".
    is_new: bool

    @property
    def words(self) -> str:
        return str(NOTE_STATES[self.state])


@dataclass(frozen=True)
class GridLine:
    colour: int
    name: str
    cells: list[Cell]
    fewest: int
    most: int
    amount_is_new: bool


@dataclass(frozen=True)
class LitRow:
    move: Move
    pegs: list[tuple[int, str]]  # Each colour, with one of `PEG_LIGHTS`.


@dataclass(frozen=True)
class Paragraph:
    rows: list[LitRow]
    text: str


@dataclass(frozen=True)
class ShownStep:
    """A step, or one half of a long one."""

    number: int
    anchor: str
    kind: str
    lights: str
    paragraphs: list[Paragraph]
    grid: list[GridLine]


def solution(game: Game, moves: Sequence[Move]) -> dict[str, Any]:
    """The steps that solve a board of these rows."""
    steps = _deduce(game.format, _clues(moves))
    shown: list[ShownStep] = []
    notes = coach.blank_notes(game.format)
    for number, step in enumerate(steps, start=1):
        shown += _shown(number, step, notes, moves)
        notes = step.places, step.amounts
    grade = board_grade(game, moves)
    return {"steps": shown, "step_count": len(steps), "moves": moves, "grade": grade}


def _shown(
    number: int, step: coach.Deduction, before: Known, moves: Sequence[Move]
) -> Iterator[ShownStep]:
    head = number, f"step-{number}", str(STEP_KINDS[step.kind]), lights(step)
    argument = [Paragraph(_lit_rows(why, moves), text) for why, text in explain(step.reasons)]
    sequel = [Paragraph([], text) for _, text in explain(step.consequences)]
    after = step.places, step.amounts
    if sequel and len(step.reasons) + len(step.consequences) > MOST_REASONS:
        yield ShownStep(*head, argument, grid_of(step.midway, before))
        head = number, f"after-step-{number}", str(WHAT_FOLLOWS), "{}"
        yield ShownStep(*head, sequel, grid_of(after, step.midway))
    else:
        yield ShownStep(*head, argument + sequel, grid_of(after, before))


def board_grade(game: Game, moves: Sequence[Move]) -> dict[str, object] | None:
    """None for a board whose rows make nothing certain."""
    if kind := coach.hardest(_deduce(game.format, _clues(moves))):
        name, reason = BOARD_GRADES[kind]
        return {"name": name, "reason": reason}
    return None


def lights(step: coach.Deduction) -> str:
    """As JSON, how the pegs of each of its rows are lit. A supposition lights whole rows only."""
    lit: dict[int, list[str]] = {row: [] for row in step.rows}
    for reading in step.reasons[-1].readings:
        lit[reading.row or 0] = [PEG_LIGHTS[counts] for counts in reading.pegs]
    return json.dumps(lit)


def grid_of(notes: Known, before: Known) -> list[GridLine]:
    (places, amounts), (old_places, old_amounts) = notes, before
    return [
        GridLine(
            colour,
            str(COLOURS[colour]),
            [_cell(colour, *hole) for hole in zip(places, old_places, strict=True)],
            *amount,
            amount_is_new=amount != old_amounts[colour],
        )
        for colour, amount in enumerate(amounts)
    ]


def _cell(colour: int, possible: frozenset[int], before: frozenset[int]) -> Cell:
    state, old = (
        "out" if colour not in hole else "sure" if len(hole) == 1 else "open"
        for hole in (possible, before)
    )
    return Cell(state, state != old)


def _lit_rows(reason: Reason, moves: Sequence[Move]) -> list[LitRow]:
    rows = ((moves[each.row], each.pegs) for each in reason.readings if each.row is not None)
    return [
        LitRow(move, [(peg, PEG_LIGHTS[pegs[hole]]) for hole, peg in enumerate(move.code)])
        for move, pegs in rows
    ]


def _clues(moves: Sequence[Move]) -> tuple[tuple[Code, Score], ...]:
    return tuple((move.code, move.answer) for move in moves)


# A board's result and its solution are opened one after the other.
@cached(LRUCache(32), lock=Lock())
def _deduce(fmt: Format, clues: tuple[tuple[Code, Score], ...]) -> tuple[coach.Deduction, ...]:
    with heavy_work():
        return coach.deduce(fmt, clues)
