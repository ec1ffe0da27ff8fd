"""The notes that a careful player keeps, and what the rules alone add to them.

A note is "this colour is in that hole" or "the code has an nth peg of this colour", and is true,
false or open. Each is one bit, so a set of notes is an int. A row says how many notes of a set are
true, as a number does in Minesweeper. That is a *tally*.

A *clash* is a contradiction. Since the clues are true, only a supposition can lead to one.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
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
    # From one tally.
    MET = auto()  # Its total is reached, so its open notes are false.
    ALL_NEEDED = auto()  # Its total needs every open note.
    NO_ROOM = auto()  # That many pegs of one colour would exceed its total.
    SOME_NEEDED = auto()  # Its total cannot be reached without some pegs of one colour.
    # From two tallies.
    DIFFERENCE = auto()
    # From the rules of the game.
    PLAIN = auto()  # Too obvious to be said, such as that an absent colour is in no hole.
    LAST_COLOUR = auto()  # A hole has one colour left.
    LAST_HOLES = auto()  # A colour needs every hole that it has left.
    FEW_HOLES = auto()  # A colour cannot have more pegs than it has holes left.
    # A supposition, and the clashes that end it.
    SUPPOSED = auto()
    TOO_MANY = auto()  # A tally has more true notes than its total.
    TOO_FEW = auto()  # A tally can no longer reach its total.
    NO_COLOUR = auto()  # A hole has no colour left.
    NO_HOLE = auto()  # A peg of the code has no hole left.
    PLACED_TOO_OFTEN = auto()  # A colour fills more holes than it has pegs.
    # Conclusions.
    REFUTED = auto()  # A supposition led to a clash, so its opposite holds.
    SEARCHED = auto()  # Every code that fits was looked at.


class Inference(NamedTuple):
    """One use of a rule."""

    rule: Rule
    given: int  # The notes that it rests on.
    true: int = 0  # The notes that it finds to be true.
    false: int = 0  # The notes that it finds to be false.
    tallies: tuple["Tally", ...] = ()
    counted: int = 0  # The notes that make up the tally's total, or the holes in question.

    @property
    def found(self) -> int:
        return self.true | self.false

    @property
    def is_clash(self) -> bool:
        return not (self.true or self.false)


@dataclass(frozen=True, slots=True)
class Tally:
    """Exactly `total` of these notes are true."""

    count: Count
    notes: int
    total: int
    row: int | None = None

    def read(self, true: int, false: int, colours: int) -> Inference | None:
        """What this tally adds to the notes that are known, or its clash with them, or None."""
        true &= self.notes
        false &= self.notes
        possible = self.notes & ~false
        unknown = possible & ~true
        needed = self.total - true.bit_count()  # How many open notes must be true.
        spare = unknown.bit_count() - needed  # How many must be false.
        tallies = (self,)
        if needed < 0:
            return Inference(Rule.TOO_MANY, true, tallies=tallies, counted=true)
        if spare < 0:
            return Inference(Rule.TOO_FEW, false, tallies=tallies, counted=possible)
        if not unknown:
            return None
        if not needed:
            return Inference(Rule.MET, true, false=unknown, tallies=tallies, counted=true)
        if not spare:
            return Inference(
                Rule.ALL_NEEDED, false, true=unknown, tallies=tallies, counted=possible
            )
        if self.count is Count.EXACT:
            return None

        # A colour's first peg, second peg and so on are `colours` bits apart.
        # If a peg is absent, so are the later ones of its colour, which may be more than is spare.
        required = unknown & (unknown >> (spare * colours))
        if required:
            return Inference(
                Rule.SOME_NEEDED, false, true=required, tallies=tallies, counted=possible
            )
        # If a peg is present, so are the earlier ones, which may be more than is needed.
        excluded = unknown & (unknown << (needed * colours))
        if excluded:
            return Inference(Rule.NO_ROOM, true, false=excluded, tallies=tallies, counted=true)
        return None


class Grid:
    """Which bit is which note: a bit for each colour of each hole, then for each nth peg."""

    def __init__(self, fmt: Format) -> None:
        self.format = fmt
        pegs = fmt.pegs
        colours = range(fmt.colours)
        # For each hole, the notes of every colour in it.
        self.holes = [self.any_of(hole, colours) for hole in range(pegs)]
        # For each colour, the notes of its being in each hole, and of its having each nth peg.
        self.places = [sum(self.at(hole, colour) for hole in range(pegs)) for colour in colours]
        self.amounts = [self.first(colour, pegs) for colour in colours]
        self.all_pegs = Tally(Count.PEGS, sum(self.amounts), pegs)

    def at(self, hole: int, colour: int) -> int:
        """The note that the colour is in the hole."""
        return 1 << (hole * self.format.colours + colour)

    def any_of(self, hole: int, colours: Iterable[int]) -> int:
        """The notes that each of these colours is in the hole."""
        return sum(self.at(hole, colour) for colour in colours)

    def nth(self, colour: int, nth: int) -> int:
        """The note that the code has an nth peg of the colour, counted from 1."""
        return self.at(self.format.pegs + nth - 1, colour)

    def first(self, colour: int, pegs: int) -> int:
        """The notes of the colour's first peg, its second and so on, up to that many."""
        return sum(self.nth(colour, nth) for nth in range(1, pegs + 1))

    def of_pegs(self, guess: Code, count: Count) -> list[int]:
        """For each peg of a row, the note by which it is exact, or else earns a mark."""
        if count is Count.EXACT:
            return [self.at(hole, colour) for hole, colour in enumerate(guess)]
        notes = []
        for hole, colour in enumerate(guess):
            nth = guess[: hole + 1].count(colour)
            notes.append(self.nth(colour, nth))
        return notes

    def decode(self, notes: int, false: int = 0) -> tuple[Note, ...]:
        """Turns bits into `Note`s. Those that are also in `false` do not hold."""
        pegs = self.format.pegs
        decoded = []
        for bit in each(notes):
            line, colour = divmod(bit.bit_length() - 1, self.format.colours)
            holds = not bit & false
            if line < pegs:
                decoded.append(Note(colour, hole=line, nth=0, holds=holds))
            else:
                decoded.append(Note(colour, hole=None, nth=line - pegs + 1, holds=holds))
        return tuple(decoded)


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
            notes.false |= grid.amounts[colour] & ~grid.first(colour, most)
        for hole, colours in enumerate(places):
            notes.false |= grid.holes[hole] & ~grid.any_of(hole, colours)
        notes.settle()
        return notes

    @classmethod
    def blank(cls, grid: Grid) -> Self:
        fmt = grid.format
        fewest = max(fmt.pegs - (fmt.colours - 1) * fmt.max_repeats, 0)
        most = min(fmt.max_repeats, fmt.pegs)
        every_colour = frozenset(range(fmt.colours))
        return cls.of(grid, (every_colour,) * fmt.pegs, [(fewest, most)] * fmt.colours)

    @property
    def known(self) -> int:
        return self.true | self.false

    @property
    def places(self) -> Places:
        places = []
        for hole in self.grid.holes:
            possible = self.grid.decode(hole & ~self.false)
            places.append(frozenset(note.colour for note in possible))
        return tuple(places)

    @property
    def amounts(self) -> Amounts:
        amounts = []
        for amount in self.grid.amounts:
            fewest = (amount & self.true).bit_count()
            most = (amount & ~self.false).bit_count()
            amounts.append((fewest, most))
        return tuple(amounts)

    def branch(self) -> "Notes":
        """The same notes, with a trail of their own."""
        return Notes(self.grid, self.true, self.false)

    def before(self, inference: Inference) -> "Notes":
        """The notes as they were before an inference of the trail."""
        since = 0
        for later in self.trail[self.trail.index(inference) :]:
            since |= later.found
        return Notes(self.grid, self.true & ~since, self.false & ~since)

    def read(self, tally: Tally) -> Inference | None:
        return tally.read(self.true, self.false, self.grid.format.colours)

    def follow(self, inference: Inference) -> Inference | None:
        """Writes the inference and all that the rules add. Returns the clash, if one comes."""
        self._write(inference)
        return self.settle()

    def settle(self) -> Inference | None:
        """Applies the rules until they add nothing. Returns the clash, if one comes."""
        while True:
            clash = self._write_the_obvious()
            if clash:
                return clash
            inference = self.read(self.grid.all_pegs) or self._from_holes() or self._from_colours()
            if inference is None or inference.is_clash:
                return inference
            self._write(inference)

    def _write(self, inference: Inference) -> None:
        self.trail.append(inference)
        self.true |= inference.true
        self.false |= inference.false

        # A second red means a first, and no first red means no second.
        amounts = self.grid.all_pegs.notes
        step = self.grid.format.colours
        earlier_pegs = ((inference.true & amounts) >> step) & amounts & ~self.true
        later_pegs = ((inference.false & amounts) << step) & amounts & ~self.false
        for note in each(earlier_pegs):
            self._write(Inference(Rule.PLAIN, note << step, true=note))
        for note in each(later_pegs):
            self._write(Inference(Rule.PLAIN, note >> step, false=note))

    def _write_the_obvious(self) -> Inference | None:
        """Writes what follows from the pegs that are placed. Returns the clash, if one comes."""
        grid = self.grid
        # A hole that has its peg takes no other colour.
        for hole in grid.holes:
            peg = hole & self.true
            if peg:
                other_colours = (hole & ~self.false) ^ peg
                if other_colours:
                    self._write(Inference(Rule.PLAIN, peg, false=other_colours))

        for colour, amount in enumerate(grid.amounts):
            places = grid.places[colour]
            placed = places & self.true
            pegs = placed.bit_count()
            absent_pegs = amount & self.false
            most = (amount ^ absent_pegs).bit_count()
            if pegs > most:
                given = placed | lowest(absent_pegs)
                return Inference(Rule.PLACED_TOO_OFTEN, given, counted=placed)
            # The code has at least the pegs that are placed.
            if pegs > (amount & self.true).bit_count():
                self._write(Inference(Rule.PLAIN, placed, true=grid.nth(colour, pegs)))
            # A colour whose pegs are all placed is in no other hole.
            if pegs == most:
                other_holes = (places & ~self.false) ^ placed
                if other_holes:
                    given = placed | lowest(absent_pegs)
                    self._write(Inference(Rule.PLAIN, given, false=other_holes))
        return None

    def _from_holes(self) -> Inference | None:
        """The first inference from the colours that a hole has left."""
        for hole in self.grid.holes:
            left = hole & ~self.false
            if not left:
                return Inference(Rule.NO_COLOUR, hole, counted=lowest(hole))
            if left.bit_count() == 1 and not left & self.true:
                return Inference(Rule.LAST_COLOUR, hole & self.false, true=left)
        return None

    def _from_colours(self) -> Inference | None:
        """The first inference from the holes that a colour has left."""
        grid = self.grid
        for colour, amount in enumerate(grid.amounts):
            ruled_out = grid.places[colour] & self.false
            left = grid.places[colour] ^ ruled_out
            holes = left.bit_count()
            sure_pegs = amount & self.true
            fewest = sure_pegs.bit_count()
            if holes < fewest:
                unplaceable = grid.nth(colour, holes + 1)
                return Inference(Rule.NO_HOLE, ruled_out | unplaceable, counted=unplaceable)
            if holes == fewest and left & ~self.true:
                given = ruled_out | sure_pegs
                return Inference(Rule.LAST_HOLES, given, true=left & ~self.true, counted=left)
            most = (amount & ~self.false).bit_count()
            if holes < most:
                return Inference(Rule.FEW_HOLES, ruled_out, false=grid.nth(colour, holes + 1))
        return None


def lowest(notes: int) -> int:
    """The lowest bit that is set, or 0."""
    return notes & -notes


def each(notes: int) -> Iterator[int]:
    """The bits that are set, lowest first."""
    while notes:
        note = lowest(notes)
        yield note
        notes ^= note
