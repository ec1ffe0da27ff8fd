"""Solves a board as a person would, in steps that a person can check."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple

from mastermind.coach.arguments import (
    Argument,
    from_one_row,
    from_supposing,
    from_two_rows,
    tallies_of,
)
from mastermind.coach.counting import codes_allowed
from mastermind.coach.notes import Amounts, Count, Grid, Inference, Note, Notes, Places, Rule, Tally
from mastermind.rules import Clue, Code, Format, Score
from mastermind.solver.candidates import Candidates, count

Known = tuple[Places, Amounts]

AMOUNT_WORTH = 3  # A note on a colour's number of pegs counts as this many notes on holes.


class DeductionKind(StrEnum):
    """Easiest first."""

    ROW = "row"
    PAIR = "pair"
    SUPPOSE = "suppose"
    SEARCH = "search"  # No short argument was found: the codes that fit were gone through.


@dataclass(frozen=True, slots=True)
class Reading:
    """A tally that a reason uses."""

    count: Count
    row: int | None  # None for the code's own number of pegs.
    total: int
    counted: tuple[Note, ...]  # What makes up the total, leaving out what two rows share.
    pegs: tuple[bool | None, ...]  # For each peg of the row, whether it counts, if that matters.


@dataclass(frozen=True, slots=True)
class Reason:
    """The part of a step that one sentence says."""

    rule: Rule
    readings: tuple[Reading, ...]
    about: tuple[Note, ...]  # For a rule that counts nothing, the notes that it speaks of.
    found: tuple[Note, ...]


@dataclass(frozen=True, slots=True)
class Deduction:
    """A step. It follows from the notes before it, the rules and its rows alone."""

    kind: DeductionKind
    rows: tuple[int, ...]
    places: Places
    amounts: Amounts
    reasons: tuple[Reason, ...]
    consequences: tuple[Reason, ...]  # What the rules then add, unless it goes without saying.
    midway: Known  # The notes between the reasons and their consequences.

    def allows(self, code: Code) -> bool:
        """Whether the notes after this step still allow the code."""
        if len(code) != len(self.places):
            raise ValueError(f"A guess needs {len(self.places)} pegs, not {len(code)}.")
        if any(colour not in hole for colour, hole in zip(code, self.places, strict=True)):
            return False
        amounts = enumerate(self.amounts)
        return all(fewest <= code.count(colour) <= most for colour, (fewest, most) in amounts)


class _Move(NamedTuple):
    kind: DeductionKind
    argument: Argument
    after: Notes


class _Board:
    """Some clues, the notes to start from, and the notes that hold for every code that fits."""

    def __init__(self, fmt: Format, clues: Iterable[Clue], known: Known | None) -> None:
        self.clues = tuple(fmt.check_clue(clue) for clue in clues)
        self.candidates = Candidates(fmt, self.clues)
        self.candidates.require_any()
        grid = Grid(fmt)
        self.start = Notes.of(grid, *known) if known else Notes.blank(grid)
        self.certain = _certain_notes(grid, self.candidates)
        self.tallies = list(tallies_of(grid, self.clues))

    def easiest_moves(self, notes: Notes) -> list[_Move]:
        """Every step of the easiest kind that can be made from these notes."""
        for kind in (DeductionKind.ROW, DeductionKind.PAIR, DeductionKind.SUPPOSE):
            moves = list(_moves(kind, notes, self.tallies, self.certain.true, self.certain.false))
            if moves:
                return moves
        return []

    def moves(self) -> Iterator[_Move]:
        """Takes the easiest kind of step, and of those the one that adds most for its length."""
        notes = self.start
        while notes.known != self.certain.known:
            easiest = self.easiest_moves(notes)
            if not easiest:
                return
            move = max(easiest, key=partial(_worth, notes))
            notes = move.after
            yield move

    def solution(self) -> tuple[Deduction, ...]:
        moves = _shortened(self.start, list(self.moves()))
        moves = _shortened(self.start, _colours_first(self.start, moves))
        steps = tuple(_step(move, self.clues) for move in moves)
        reached = moves[-1].after if moves else self.start
        if reached.known == self.certain.known:
            return steps
        return (*steps, self._search(reached))

    def _search(self, reached: Notes) -> Deduction:
        """The last step, where no argument reaches all that is certain."""
        certain = self.certain
        grid = reached.grid
        rows = sorted(_rows_that_matter(grid.format, self.clues, self.candidates.size))
        found = grid.decode(certain.known & ~reached.known, certain.false)
        return Deduction(
            kind=DeductionKind.SEARCH,
            rows=tuple(rows),
            places=certain.places,
            amounts=certain.amounts,
            reasons=(Reason(Rule.SEARCHED, readings=(), about=(), found=found),),
            consequences=(),
            midway=(certain.places, certain.amounts),
        )


def deduce(format: Format, clues: Iterable[Clue]) -> tuple[Deduction, ...]:  # noqa: A002
    """Steps that lead from blank notes to all that is certain."""
    return _solution(format, tuple(format.check_clue(clue) for clue in clues))


# A board's result and its solution are opened one after the other.
@lru_cache(maxsize=32)
def _solution(fmt: Format, clues: tuple[tuple[Code, Score], ...]) -> tuple[Deduction, ...]:
    return _Board(fmt, clues, None).solution()


def next_step(fmt: Format, clues: Iterable[Clue], known: Known | None = None) -> Deduction | None:
    """A step on from true notes, or from blank ones. None if nothing more is certain.

    It is the most telling step of the easiest kind: the one whose notes allow the fewest codes.
    Once a single code fits, the steps after the first follow the shortest solution found.
    """
    board = _Board(fmt, clues, known)
    if known is None or board.candidates.size > 1:
        moves = board.easiest_moves(board.start)
        if moves:
            return _step(min(moves, key=_codes_left_then_effort), board.clues)
    return next(iter(board.solution()), None)


def certain_notes(fmt: Format, clues: Iterable[Clue]) -> Known:
    """The places and amounts that hold for every code that fits."""
    certain = _Board(fmt, clues, None).certain
    return certain.places, certain.amounts


def blank_notes(fmt: Format) -> Known:
    """The places and amounts before any row is read."""
    notes = Notes.blank(Grid(fmt))
    return notes.places, notes.amounts


def hardest(steps: Iterable[Deduction]) -> DeductionKind | None:
    return max((step.kind for step in steps), key=list(DeductionKind).index, default=None)


def _certain_notes(grid: Grid, candidates: Candidates) -> Notes:
    possible, mixes = candidates.survey()
    places = tuple(frozenset(hole.nonzero()[0].tolist()) for hole in possible)
    amounts = zip(mixes.min(axis=1).tolist(), mixes.max(axis=1).tolist(), strict=True)
    return Notes.of(grid, places, list(amounts))


def _rows_that_matter(fmt: Format, clues: Sequence[Clue], goal: int) -> list[int]:
    """Rows that together leave `goal` codes, and of which none can be spared."""

    def codes_left(rows: list[int]) -> int:
        return count(fmt, [clues[row] for row in rows])

    chosen: list[int] = []
    while codes_left(chosen) > goal:
        others = [row for row in range(len(clues)) if row not in chosen]
        chosen.append(min(others, key=lambda row: codes_left([*chosen, row])))
    # Later choices can make an early one needless.
    for row in chosen.copy():
        if codes_left([other for other in chosen if other != row]) == goal:
            chosen.remove(row)
    return chosen


def _moves(
    kind: DeductionKind, notes: Notes, tallies: Sequence[Tally], true: int, false: int
) -> Iterator[_Move]:
    if kind is DeductionKind.ROW:
        arguments = from_one_row(notes, tallies)
    elif kind is DeductionKind.PAIR:
        arguments = from_two_rows(notes, tallies)
    else:
        arguments = from_supposing(notes, tallies, true, false)
    for argument in arguments:
        after = notes.branch()
        after.follow(argument.conclusion)
        yield _Move(kind, argument, after)


def _codes_left_then_effort(move: _Move) -> tuple[int, int]:
    return codes_allowed(move.after.places, move.after.amounts), move.argument.effort


def _worth(before: Notes, move: _Move) -> float:
    """The notes that the step adds, for each unit of a reader's effort."""
    learnt = move.after.known & ~before.known
    on_amounts = (learnt & before.grid.all_pegs.notes).bit_count()
    on_holes = learnt.bit_count() - on_amounts
    return (on_holes + AMOUNT_WORTH * on_amounts) / move.argument.effort


def _shortened(start: Notes, moves: list[_Move]) -> list[_Move]:
    """Drops each step that the others can do without, trying the longest first."""
    if not moves:
        return moves
    goal = moves[-1].after.known
    plan = moves
    for spare in sorted(moves, key=lambda move: -move.argument.effort):
        rest = [move for move in plan if move is not spare]
        replayed = _replay(start, rest)
        if replayed and replayed[-1].after.known == goal:
            plan = rest
            moves = replayed
    return moves


def _colours_first(start: Notes, moves: list[_Move]) -> list[_Move]:
    """Puts the steps about colours before those about holes, which then have less to cross out."""

    def is_about_places(move: _Move) -> bool:
        return any(tally.count is Count.EXACT for tally in move.argument.tallies)

    replayed = _replay(start, sorted(moves, key=is_about_places))
    if replayed and replayed[-1].after.known == moves[-1].after.known:
        return replayed
    return moves


def _replay(notes: Notes, plan: Sequence[_Move]) -> list[_Move]:
    """Argues from the same rows again. A step that cannot be made yet waits for the next ones."""
    moves: list[_Move] = []
    waiting = list(plan)
    while waiting:
        for planned in waiting:
            move = _again(notes, planned)
            if move:
                break
        else:
            return moves
        waiting.remove(planned)
        moves.append(move)
        notes = move.after
    return moves


def _again(notes: Notes, move: _Move) -> _Move | None:
    """A step of the same kind from the same rows, if these notes allow one."""
    conclusion = move.argument.conclusion
    moves = _moves(move.kind, notes, move.argument.tallies, conclusion.true, conclusion.false)
    return next(moves, None)


def _step(move: _Move, clues: Sequence[tuple[Code, Score]]) -> Deduction:
    after = move.after
    said = _worth_saying(after)
    midway = after.before(said[0]) if said else after
    reasons = (_reason(line, after.grid, clues) for line in move.argument.lines)
    consequences = (_reason(line, after.grid, clues) for line in said)
    return Deduction(
        kind=move.kind,
        rows=move.argument.rows,
        places=after.places,
        amounts=after.amounts,
        reasons=tuple(reasons),
        consequences=tuple(consequences),
        midway=(midway.places, midway.amounts),
    )


def _worth_saying(notes: Notes) -> list[Inference]:
    """What the rules added to a step. Leaves out upper limits, and all that follows a full code."""
    grid = notes.grid
    first_pegs = sum(grid.nth(colour, 1) for colour in range(grid.format.colours))
    said = []
    for line in notes.trail[1:]:  # The first is the step's own conclusion.
        if line.rule is Rule.PLAIN:
            continue
        rules_out_a_colour = line.false & first_pegs
        if line.true or rules_out_a_colour or line.rule is Rule.MET:
            said.append(line)
    if all(hole & notes.true for hole in grid.holes):
        while said and not said[-1].true:
            said.pop()
    return said


def _reason(line: Inference, grid: Grid, clues: Sequence[tuple[Code, Score]]) -> Reason:
    readings = tuple(_reading(line, tally, grid, clues) for tally in line.tallies)
    about = () if readings else grid.decode(line.counted)
    return Reason(line.rule, readings, about, grid.decode(line.found, line.false))


def _reading(
    line: Inference, tally: Tally, grid: Grid, clues: Sequence[tuple[Code, Score]]
) -> Reading:
    shared = sum(other.notes for other in line.tallies if other is not tally)
    unshared = tally.notes ^ shared
    pegs: list[bool | None] = []
    if tally.row is not None:
        guess, _answer = clues[tally.row]
        for note in grid.of_pegs(guess, tally.count):
            pegs.append(bool(note & line.counted) if note & unshared else None)
    counted = grid.decode(line.counted & tally.notes)
    return Reading(tally.count, tally.row, tally.total, counted, tuple(pegs))
