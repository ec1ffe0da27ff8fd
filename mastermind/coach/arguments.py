"""The three ways to argue from rows: read one, compare two, or suppose a note and reach a clash."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from mastermind.coach.notes import Count, Grid, Inference, Notes, Rule, Tally, each
from mastermind.rules import Code, Score

MAX_ROWS = 4  # In one supposition.
MAX_LINES = 6  # Sentences between a supposition and its conclusion, the clash included.

# What a sentence costs a reader. Each note that it counts adds one.
SENTENCE_EFFORT = 2
ROW_EFFORT = 4
MISSED_PEGS_EFFORT = 6  # Pegs that are missing from a row are harder to picture than those in it.


class Argument(NamedTuple):
    """Inferences to read in order. All but the last hold only under a supposition."""

    lines: tuple[Inference, ...]

    @property
    def conclusion(self) -> Inference:
        return self.lines[-1]

    @property
    def tallies(self) -> list[Tally]:
        """The tallies of rows that it uses, each once, in order."""
        used: list[Tally] = []
        for line in self.lines:
            used += line.tallies
        return [tally for tally in dict.fromkeys(used) if tally.row is not None]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(tally.row for tally in self.tallies if tally.row is not None))

    @property
    def effort(self) -> int:
        """Roughly, how many things a reader has to look at."""
        return sum(_effort(line) for line in self.lines)


def tallies_of(grid: Grid, clues: Sequence[tuple[Code, Score]]) -> Iterator[Tally]:
    for row, (guess, answer) in enumerate(clues):
        earning_marks = sum(grid.of_pegs(guess, Count.MARKS))
        marks = sum(answer)
        yield Tally(Count.MARKS, earning_marks, marks, row)
        yield Tally(Count.EXACT, sum(grid.of_pegs(guess, Count.EXACT)), answer.exact, row)
        if marks < len(guess):
            not_in_the_row = grid.all_pegs.notes & ~earning_marks
            yield Tally(Count.MISSED, not_in_the_row, len(guess) - marks, row)


def from_one_row(notes: Notes, tallies: Iterable[Tally]) -> Iterator[Argument]:
    for inference in _read_all(notes, tallies):
        yield Argument((inference,))


class _OpenTally(NamedTuple):
    tally: Tally
    unknown: int  # Its notes that are still open.
    needed: int  # How many of those are true.


def from_two_rows(notes: Notes, tallies: Iterable[Tally]) -> Iterator[Argument]:
    """Subtracts one tally from another, so that the notes that they share cancel out.

    If the difference needs every open note that only the higher tally has, those are true. Those
    that only the lower one has are then false.
    """
    open_tallies = []
    for tally in tallies:
        unknown = tally.notes & ~notes.known
        if unknown:
            needed = tally.total - (tally.notes & notes.true).bit_count()
            open_tallies.append(_OpenTally(tally, unknown, needed))

    for high, low in permutations(open_tallies, 2):
        shared = high.unknown & low.unknown
        if not shared or high.unknown == low.unknown:
            continue
        if high.needed - low.needed != (high.unknown ^ shared).bit_count():
            continue
        if high.tally.count is Count.MISSED and low.tally.count is Count.MISSED:
            continue  # The two rows' marks say the same, more simply.
        only_high = high.tally.notes & ~low.tally.notes
        only_low = low.tally.notes & ~high.tally.notes
        inference = Inference(
            Rule.DIFFERENCE,
            given=(only_high & notes.false) | (only_low & notes.true),
            true=high.unknown & ~shared,
            false=low.unknown & ~shared,
            tallies=(high.tally, low.tally),
            counted=(only_high & ~notes.false) | (only_low & notes.true),
        )
        yield Argument((inference,))


def from_supposing(
    notes: Notes, tallies: Sequence[Tally], true: int, false: int
) -> Iterator[Argument]:
    """Tries to prove each open note of `true` and `false`, by supposing the opposite."""
    tallies = [tally for tally in tallies if tally.notes & ~notes.known]
    for note in each((true | false) & ~notes.known):
        supposition = Inference(Rule.SUPPOSED, given=0, true=note & false, false=note & true)
        conclusion = Inference(Rule.REFUTED, given=0, true=note & true, false=note & false)
        trial = notes.branch()
        short_arguments = []
        for clash in _clashes(trial, supposition, tallies):
            argument = Argument((*_leading_to(clash, trial.trail), conclusion))
            if _is_short(argument):
                short_arguments.append(argument)
        if short_arguments:
            yield min(short_arguments, key=lambda argument: argument.effort)


def _clashes(trial: Notes, supposition: Inference, tallies: Sequence[Tally]) -> list[Inference]:
    """Writes the supposition and what follows from it in `trial`, and returns the first clashes.

    The rows are read in rounds, so that these clashes are among the nearest.
    """
    clash = trial.follow(supposition)
    if clash:
        return [clash]
    for _ in range(MAX_ROWS):
        inferences = sorted(_read_all(trial, tallies), key=_effort)
        if not inferences:
            break
        clashes = [inference for inference in inferences if inference.is_clash]
        if clashes:
            return clashes
        for inference in inferences:
            if inference.true & trial.false or inference.false & trial.true:
                continue  # The next round meets it as a clash.
            new_part = inference._replace(
                true=inference.true & ~trial.true, false=inference.false & ~trial.false
            )
            if not new_part.found:
                continue
            clash = trial.follow(new_part)
            if clash:
                others = [other for other in _read_all(trial, tallies) if other.is_clash]
                return [clash, *others]
    return []


def _read_all(notes: Notes, tallies: Iterable[Tally]) -> Iterator[Inference]:
    for tally in tallies:
        inference = notes.read(tally)
        if inference:
            yield inference


def _leading_to(clash: Inference, trail: Sequence[Inference]) -> list[Inference]:
    """The inferences that the clash rests on, each cut down to the findings that it uses."""
    lines = [clash]
    wanted = clash.given
    for line in reversed(trail):
        if line.found & wanted:
            if line.rule is not Rule.PLAIN:
                lines.append(line._replace(true=line.true & wanted, false=line.false & wanted))
            wanted |= line.given
    lines.reverse()
    return lines


def _is_short(argument: Argument) -> bool:
    lines_between = len(argument.lines) - 2  # Without the supposition and the conclusion.
    return 0 < len(argument.rows) <= MAX_ROWS and lines_between <= MAX_LINES


def _effort(line: Inference) -> int:
    effort = SENTENCE_EFFORT + line.counted.bit_count()
    for tally in line.tallies:
        effort += MISSED_PEGS_EFFORT if tally.count is Count.MISSED else ROW_EFFORT
    return effort
