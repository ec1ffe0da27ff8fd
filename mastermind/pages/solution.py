"""A deduction as a page shows it: each sentence under its rows, beside the grid of notes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from config.kit.workload import heavy_work
from mastermind import coach
from mastermind.coach.deduction import Known, Reason
from mastermind.models import Game, Move
from mastermind.rules import Code, Format, Score
from mastermind.wording import COLOURS
from mastermind.wording.coach import BOARD_GRADES, NOTE_STATES, STEP_KINDS
from mastermind.wording.deductions import explain

PEG_LIGHTS = {True: "counts", False: "barred", None: ""}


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
    kind: str
    lights: str
    paragraphs: list[Paragraph]
    grid: list[GridLine]


def solution(game: Game, moves: Sequence[Move]) -> dict[str, Any]:
    """The steps that solve a board of these rows."""
    steps, shown = _deduce(game.format, _clues(moves)), []
    notes = coach.blank_notes(game.format)
    for step in steps:
        before, notes = notes, (step.places, step.amounts)
        paragraphs = [Paragraph(_lit_rows(why, moves), text) for why, text in explain(step.reasons)]
        if sequel := consequences(step):
            paragraphs.append(Paragraph([], sequel))
        kind = str(STEP_KINDS[step.kind])
        shown.append(ShownStep(kind, lights(step), paragraphs, grid_of(notes, before)))
    return {"steps": shown, "moves": moves, "grade": board_grade(game, moves)}


def board_grade(game: Game, moves: Sequence[Move]) -> dict[str, object] | None:
    """None for a board whose rows make nothing certain."""
    if kind := coach.hardest(_deduce(game.format, _clues(moves))):
        name, reason = BOARD_GRADES[kind]
        return {"name": name, "reason": reason}
    return None


def consequences(step: coach.Deduction) -> str:
    return " ".join(text for _, text in explain(step.consequences))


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


@lru_cache(maxsize=32)  # A board's result and its solution are opened one after the other.
def _deduce(fmt: Format, clues: tuple[tuple[Code, Score], ...]) -> tuple[coach.Deduction, ...]:
    with heavy_work():
        return coach.deduce(fmt, clues)
