"""What the clues make certain, found by counting, and the few rows that settle a board."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from mastermind.rules import Clue, Code, Format
from mastermind.solver.candidates import Candidates, count

CODES_LISTED = 12


class FactKind(StrEnum):
    """Most useful first."""

    AT = "at"  # Blue is third.
    ABSENT = "absent"  # There is no green.
    EXACTLY = "exactly"  # Red is there exactly `times` times; only where colours can repeat.
    PRESENT = "present"  # Red is there, at least `times` times.
    NOT_AT = "not_at"  # Blue is not third.


@dataclass(frozen=True, slots=True)
class Fact:
    """`Fact(**asdict(fact))` gives it back, also by way of JSON."""

    kind: FactKind
    colour: int
    position: int | None = None  # For AT and NOT_AT.
    times: int | None = None  # For EXACTLY and PRESENT.


def certain_facts(
    fmt: Format, clues: Iterable[Clue], known: Collection[Fact] = ()
) -> tuple[Fact, ...]:
    """What holds for every code that fits, most useful first; empty if nothing does.

    Left out are facts in `known`, and those that follow at a glance from the format or from the
    pegs placed. NOT_AT facts come only when there is no other.
    """
    knowledge = Knowledge(Candidates(fmt, clues))
    firm = tuple(fact for fact in knowledge.firm_facts() if fact not in known)
    return firm or tuple(fact for fact in knowledge.exclusions() if fact not in known)


class Knowledge:
    def __init__(self, candidates: Candidates) -> None:
        candidates.require_any()
        self._format = candidates.format
        self._possible, mixes = candidates.survey()
        self._fewest: list[int] = mixes.min(axis=1).tolist()
        self._most: list[int] = mixes.max(axis=1).tolist()
        self._placed = [int(row.argmax()) if row.sum() == 1 else None for row in self._possible]

    def firm_facts(self) -> list[Fact]:
        facts = [
            Fact(FactKind.AT, colour, position)
            for position, colour in enumerate(self._placed)
            if colour is not None
        ]
        if None in self._placed:
            facts += filter(None, map(self._amount, range(self._format.colours)))
        return sorted(facts, key=lambda fact: (list(FactKind).index(fact.kind), -(fact.times or 0)))

    def exclusions(self) -> Iterator[Fact]:
        """For the colours and holes still in play, the holes with the fewest options first."""
        for position in self._possible.sum(axis=1).argsort(kind="stable").tolist():
            for colour, possible in enumerate(self._possible[position]):
                spare = self._most[colour] > self._placed.count(colour)
                if spare and not possible and self._placed[position] is None:
                    yield Fact(FactKind.NOT_AT, colour, position)

    def _amount(self, colour: int) -> Fact | None:
        fmt, fewest, most = self._format, self._fewest[colour], self._most[colour]
        forced = fmt.pegs - (fmt.colours - 1) * fmt.max_repeats
        if most == 0:
            return Fact(FactKind.ABSENT, colour)
        if fewest == most and fmt.max_repeats > max(forced, 1):
            return Fact(FactKind.EXACTLY, colour, times=most)
        if fewest > max(forced, self._placed.count(colour)):
            return Fact(FactKind.PRESENT, colour, times=fewest)
        return None


@dataclass(frozen=True, slots=True)
class Step:
    row: int  # An index into the board's clues.
    codes_left: int  # With this row and those of the earlier steps.
    facts: tuple[Fact, ...]  # Newly certain, most useful first. A row may only narrow the field.


@dataclass(frozen=True, slots=True)
class WorkedSolution:
    steps: tuple[Step, ...]
    codes_left: int  # How many codes fit the whole board.
    codes: tuple[Code, ...]  # Those codes, or `CODES_LISTED` of them.


def worked_solution(fmt: Format, clues: Sequence[Clue]) -> WorkedSolution:
    """Rows that together say as much as the whole board, and of which none can be spared."""
    board = Candidates(fmt, clues)
    board.require_any()
    steps = _teach(fmt, clues, rows_that_matter(fmt, clues, board.size))
    return WorkedSolution(tuple(steps), board.size, fitting_codes(fmt, clues))


def fitting_codes(fmt: Format, clues: Iterable[Clue]) -> tuple[Code, ...]:
    """The codes that fit, or `CODES_LISTED` of them."""
    codes = Candidates(fmt, clues).sample(CODES_LISTED, np.random.default_rng(0)).tolist()
    return tuple(sorted(map(tuple, codes)))


def rows_that_matter(fmt: Format, clues: Sequence[Clue], goal: int) -> list[int]:
    def left(rows: list[int]) -> int:
        return count(fmt, [clues[row] for row in rows])

    chosen: list[int] = []
    while left(chosen) > goal:
        others = (row for row in range(len(clues)) if row not in chosen)
        chosen.append(min(others, key=lambda row: left([*chosen, row])))
    # Later choices can make an early one needless.
    for row in chosen.copy():
        if left([other for other in chosen if other != row]) == goal:
            chosen.remove(row)
    return chosen


def _teach(fmt: Format, clues: Sequence[Clue], rows: list[int]) -> Iterator[Step]:
    """Takes next whichever row settles the most, so that each step has something to build on."""
    read: list[Clue] = []
    known: set[Fact] = set()
    while rows:
        step = max((_step(fmt, [*read, clues[row]], row, known) for row in rows), key=_lesson)
        yield step
        rows = [row for row in rows if row != step.row]
        read.append(clues[step.row])
        known.update(step.facts)


def _step(fmt: Format, clues: list[Clue], row: int, known: set[Fact]) -> Step:
    return Step(row, count(fmt, clues), certain_facts(fmt, clues, known))


def _lesson(step: Step) -> tuple[int, int]:
    return sum(fact.kind != FactKind.NOT_AT for fact in step.facts), -step.codes_left
