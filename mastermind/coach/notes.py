"""The notes that a careful player keeps, and what the rules alone add to them.

A note is "this colour is in that hole" or "the code has an nth peg of this colour", and is true,
false or open. Each is one bit, so a set of notes is an int. Rows say how many notes of a set are
true, as the numbers of Minesweeper do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import reduce
from operator import or_
from typing import NamedTuple, Self

from mastermind.rules import Code, Format

Places = tuple[frozenset[int], ...]  # For each hole, the colours still possible.
Amounts = tuple[tuple[int, int], ...]  # For each colour, its fewest and most pegs.


class Note(NamedTuple):
    colour: int
    hole: int | None  # For "the colour is in this hole". Otherwise None.
    nth: int  # For "the code has at least this many pegs of the colour". Otherwise 0.
    holds: bool


class Count(StrEnum):
    EXACT = auto()  # A row's pegs that are in the right place.
    MARKS = auto()  # A row's pegs that earn a mark of either kind.
    MISSED = auto()  # The code's pegs that a row does not match.
    PEGS = auto()  # All the code's pegs.


class Rule(StrEnum):
    # From one count.
    MET = auto()  # It is reached, so its open notes are false.
    ALL_NEEDED = auto()  # It takes every open note.
    NO_ROOM = auto()  # It cannot take that many of one colour.
    SOME_NEEDED = auto()  # It cannot do without some of one colour.
    # From two.
    DIFFERENCE = auto()
    # From the rules.
    PLAIN = auto()  # Goes without saying: a colour that is absent is in no hole, and the like.
    LAST_COLOUR = auto()
    LAST_HOLES = auto()
    FEW_HOLES = auto()
    # A supposition, and the clashes that end it.
    SUPPOSED = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()
    NO_COLOUR = auto()
    NO_HOLE = auto()
    PLACED_TOO_OFTEN = auto()
    # What comes of a clash, and of trying every code.
    REFUTED = auto()
    SEARCHED = auto()


class Inference(NamedTuple):
    """One use of a rule. It is a clash if it finds nothing."""

    rule: Rule
    given: int  # The notes that it rests on.
    true: int = 0
    false: int = 0
    tallies: tuple["Tally", ...] = ()
    counted: int = 0  # The notes that make up the count, or the holes in question.

    @property
    def found(self) -> int:
        return self.true | self.false


@dataclass(frozen=True, slots=True)
class Tally:
    """Exactly `total` of these notes are true."""

    count: Count
    notes: int
    total: int
    row: int | None = None

    def read(self, true: int, false: int, colours: int) -> Inference | None:
        true, false = true & self.notes, false & self.notes
        unknown = self.notes ^ true ^ false
        needed = self.total - true.bit_count()
        spare = unknown.bit_count() - needed
        if needed < 0:
            return Inference(Rule.TOO_MANY, true, 0, 0, (self,), true)
        if spare < 0:
            return Inference(Rule.TOO_FEW, false, 0, 0, (self,), true | unknown)
        if not unknown:
            return None
        if not needed:
            return Inference(Rule.MET, true, 0, unknown, (self,), true)
        if not spare:
            return Inference(Rule.ALL_NEEDED, false, unknown, 0, (self,), true | unknown)
        if self.count is Count.EXACT:
            return None
        # An nth peg of a colour implies the earlier ones, whose bits are `colours` apart.
        if found := unknown & unknown >> spare * colours:
            return Inference(Rule.SOME_NEEDED, false, found, 0, (self,), true | unknown)
        if found := unknown & unknown << needed * colours:
            return Inference(Rule.NO_ROOM, true, 0, found, (self,), true)
        return None


class Grid:
    """Which bit is which note: a bit for each colour of each hole, then for each nth peg."""

    def __init__(self, fmt: Format) -> None:
        self.format = fmt
        pegs = fmt.pegs
        colours = range(fmt.colours)
        self.holes = [sum(self.at(hole, colour) for colour in colours) for hole in range(pegs)]
        self.places = [sum(self.at(hole, colour) for hole in range(pegs)) for colour in colours]
        self.amounts = [self.first(colour, pegs) for colour in colours]
        self.all_pegs = Tally(Count.PEGS, sum(self.amounts), pegs)

    def at(self, hole: int, colour: int) -> int:
        return 1 << hole * self.format.colours + colour

    def nth(self, colour: int, nth: int) -> int:
        return self.at(self.format.pegs + nth - 1, colour)

    def first(self, colour: int, pegs: int) -> int:
        return sum(self.nth(colour, nth + 1) for nth in range(pegs))

    def of_pegs(self, guess: Code, count: Count) -> list[int]:
        """For each peg of a row, the note by which it is exact, or else earns a mark."""
        if count is Count.EXACT:
            return [self.at(hole, colour) for hole, colour in enumerate(guess)]
        return [self.nth(peg, guess[: hole + 1].count(peg)) for hole, peg in enumerate(guess)]

    def spell(self, notes: int, false: int = 0) -> tuple[Note, ...]:
        """Turns bits into `Note`s. Those that are also in `false` do not hold."""
        spelt = []
        for bit in each(notes):
            line, colour = divmod(bit.bit_length() - 1, self.format.colours)
            nth = max(line - self.format.pegs + 1, 0)
            spelt.append(Note(colour, None if nth else line, nth, not bit & false))
        return tuple(spelt)


class Notes:
    """What is known, with the inferences that led there."""

    def __init__(self, grid: Grid, true: int = 0, false: int = 0) -> None:
        self.grid = grid
        self.true = true
        self.false = false
        self.trail: list[Inference] = []

    @classmethod
    def of(cls, grid: Grid, places: Places, amounts: Sequence[tuple[int, int]]) -> Self:
        notes = cls(grid)
        for colour, (fewest, most) in enumerate(amounts):
            notes.true |= grid.first(colour, fewest)
            notes.false |= grid.amounts[colour] ^ grid.first(colour, most)
        for hole, colours in enumerate(places):
            notes.false |= grid.holes[hole] ^ sum(grid.at(hole, colour) for colour in colours)
        notes.settle()
        return notes

    @classmethod
    def blank(cls, grid: Grid) -> Self:
        fmt = grid.format
        fewest = max(fmt.pegs - (fmt.colours - 1) * fmt.max_repeats, 0)
        amounts = [(fewest, min(fmt.max_repeats, fmt.pegs))] * fmt.colours
        return cls.of(grid, (frozenset(range(fmt.colours)),) * fmt.pegs, amounts)

    @property
    def known(self) -> int:
        return self.true | self.false

    @property
    def places(self) -> Places:
        return tuple(
            frozenset(note.colour for note in self.grid.spell(hole & ~self.false))
            for hole in self.grid.holes
        )

    @property
    def amounts(self) -> Amounts:
        return tuple(
            ((amount & self.true).bit_count(), (amount & ~self.false).bit_count())
            for amount in self.grid.amounts
        )

    def branch(self) -> "Notes":
        """The same notes, with a trail of their own."""
        return Notes(self.grid, self.true, self.false)

    def before(self, inference: Inference) -> "Notes":
        """The notes as they were before an inference of the trail."""
        since = reduce(or_, (line.found for line in self.trail[self.trail.index(inference) :]))
        return Notes(self.grid, self.true & ~since, self.false & ~since)

    def read(self, tally: Tally) -> Inference | None:
        return tally.read(self.true, self.false, self.grid.format.colours)

    def follow(self, inference: Inference) -> Inference | None:
        """Notes the inference and all that the rules make of it. Gives the clash, if one comes."""
        self._write(inference)
        return self.settle()

    def settle(self) -> Inference | None:
        """Applies the rules until they add nothing. Returns the clash, if one comes."""
        while True:
            if clash := self._write_the_obvious():
                return clash
            inference = self.read(self.grid.all_pegs) or self._from_holes() or self._from_colours()
            if inference is None or not inference.found:
                return inference
            self._write(inference)

    def _write(self, inference: Inference) -> None:
        self.trail.append(inference)
        self.true |= inference.true
        self.false |= inference.false
        # A second red means a first, and no first means no second.
        amounts, step = self.grid.all_pegs.notes, self.grid.format.colours
        fewer = (inference.true & amounts) >> step & amounts & ~self.true
        more = (inference.false & amounts) << step & amounts & ~self.false
        for note in each(fewer):
            self._write(Inference(Rule.PLAIN, note << step, true=note))
        for note in each(more):
            self._write(Inference(Rule.PLAIN, note >> step, false=note))

    def _write_the_obvious(self) -> Inference | None:
        grid = self.grid
        for hole in grid.holes:
            if (peg := hole & self.true) and (others := hole & ~self.false ^ peg):
                self._write(Inference(Rule.PLAIN, peg, false=others))
        for colour, (places, amount) in enumerate(zip(grid.places, grid.amounts, strict=True)):
            placed, too_many = places & self.true, amount & self.false
            pegs, most = placed.bit_count(), (amount ^ too_many).bit_count()
            if pegs > most:
                return Inference(Rule.PLACED_TOO_OFTEN, placed | lowest(too_many), counted=placed)
            if pegs > (amount & self.true).bit_count():
                self._write(Inference(Rule.PLAIN, placed, true=grid.nth(colour, pegs)))
            if pegs == most and (others := places & ~self.false ^ placed):
                self._write(Inference(Rule.PLAIN, placed | lowest(too_many), false=others))
        return None

    def _from_holes(self) -> Inference | None:
        for hole in self.grid.holes:
            left = hole & ~self.false
            if not left:
                return Inference(Rule.NO_COLOUR, hole, counted=lowest(hole))
            if left.bit_count() == 1 and not left & self.true:
                return Inference(Rule.LAST_COLOUR, hole ^ left, true=left)
        return None

    def _from_colours(self) -> Inference | None:
        grid = self.grid
        for colour, (places, amount) in enumerate(zip(grid.places, grid.amounts, strict=True)):
            left, sure = places & ~self.false, amount & self.true
            holes, fewest = left.bit_count(), sure.bit_count()
            if holes < fewest:
                wanted = grid.nth(colour, holes + 1)
                return Inference(Rule.NO_HOLE, places ^ left | wanted, counted=wanted)
            if holes == fewest and (found := left & ~self.true):
                return Inference(Rule.LAST_HOLES, places ^ left | sure, true=found, counted=left)
            if holes < (amount & ~self.false).bit_count():
                extra = grid.nth(colour, holes + 1)
                return Inference(Rule.FEW_HOLES, places ^ left, false=extra)
        return None


def lowest(notes: int) -> int:
    return notes & -notes


def each(notes: int) -> Iterator[int]:
    """The bits that are set, lowest first."""
    while notes:
        note = lowest(notes)
        yield note
        notes ^= note
