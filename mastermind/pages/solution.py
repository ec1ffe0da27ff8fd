"""A deduction as a page shows it: each sentence under its rows, beside the grid of notes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from mastermind import coach
from mastermind.coach.deduction import Known, Reason
from mastermind.models import Move
from mastermind.rules import Format
from mastermind.wording import COLOURS
from mastermind.wording.coach import BOARD_GRADES, NOTE_STATES, STEP_KINDS, WHAT_FOLLOWS
from mastermind.wording.deductions import explain

PEG_LIGHTS = {True: "counts", False: "barred", None: ""}
# A step with more reasons than this shows its consequences beside a grid of their own.
MOST_REASONS = 3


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


def solution(fmt: Format, moves: Sequence[Move]) -> dict[str, Any]:
    """The steps that solve a board of these rows."""
    steps = coach.deduce(fmt, [move.clue for move in moves])
    shown: list[ShownStep] = []
    notes = coach.blank_notes(fmt)
    for number, step in enumerate(steps, start=1):
        shown += shown_step(number, step, notes, moves)
        notes = step.places, step.amounts
    return {"steps": shown, "step_count": len(steps), "moves": moves, "grade": board_grade(steps)}


def shown_step(
    number: int, step: coach.Deduction, before: Known, moves: Sequence[Move]
) -> list[ShownStep]:
    """The step as one section of the page, or as two if it is long."""
    argument = [Paragraph(_lit_rows(why, moves), text) for why, text in explain(step.reasons)]
    sequel = [Paragraph([], text) for _why, text in explain(step.consequences)]
    after = step.places, step.amounts
    whole = ShownStep(
        number=number,
        anchor=f"step-{number}",
        kind=str(STEP_KINDS[step.kind]),
        lights=lights(step),
        paragraphs=argument + sequel,
        grid=grid_of(after, before),
    )
    if not sequel or len(step.reasons) + len(step.consequences) <= MOST_REASONS:
        return [whole]
    first_half = replace(whole, paragraphs=argument, grid=grid_of(step.midway, before))
    second_half = ShownStep(
        number=number,
        anchor=f"after-step-{number}",
        kind=str(WHAT_FOLLOWS),
        lights="{}",
        paragraphs=sequel,
        grid=grid_of(after, step.midway),
    )
    return [first_half, second_half]


def board_grade(steps: Sequence[coach.Deduction]) -> dict[str, object] | None:
    """None for a board whose rows make nothing certain."""
    kind = coach.hardest(steps)
    if kind is None:
        return None
    name, reason = BOARD_GRADES[kind]
    return {"name": name, "reason": reason}


def lights(step: coach.Deduction) -> str:
    """As JSON, how the pegs of each of its rows are lit. A supposition lights whole rows only."""
    lit: dict[int, list[str]] = {row: [] for row in step.rows}
    for reading in step.reasons[-1].readings:
        lit[reading.row or 0] = [PEG_LIGHTS[counts] for counts in reading.pegs]
    return json.dumps(lit)


def blank_grid(fmt: Format) -> dict[str, Any]:
    """The grid of notes that a player fills in, and the ranges offered for a colour's pegs."""
    blank = coach.blank_notes(fmt)
    grid = grid_of(blank, blank)
    fewest, most = grid[0].fewest, grid[0].most
    ranges = []
    for low in range(fewest, most + 1):
        ranges += [(low, high) for high in range(most, low - 1, -1)]
    return {"grid": grid, "ranges": ranges}


def grid_of(notes: Known, before: Known) -> list[GridLine]:
    """A line for each colour. What differs from `before` is marked as new."""
    places, amounts = notes
    old_places, old_amounts = before
    lines = []
    for colour, (fewest, most) in enumerate(amounts):
        cells = []
        for possible, possible_before in zip(places, old_places, strict=True):
            state = _state(colour, possible)
            cells.append(Cell(state, is_new=state != _state(colour, possible_before)))
        is_new = amounts[colour] != old_amounts[colour]
        lines.append(GridLine(colour, str(COLOURS[colour]), cells, fewest, most, is_new))
    return lines


def _state(colour: int, possible: frozenset[int]) -> str:
    if colour not in possible:
        return "out"
    return "sure" if len(possible) == 1 else "open"


def _lit_rows(reason: Reason, moves: Sequence[Move]) -> list[LitRow]:
    rows = []
    for reading in reason.readings:
        if reading.row is not None:
            move = moves[reading.row]
            peg_lights = [PEG_LIGHTS[counts] for counts in reading.pegs]
            rows.append(LitRow(move, list(zip(move.code, peg_lights, strict=True))))
    return rows
