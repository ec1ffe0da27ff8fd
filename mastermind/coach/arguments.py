"""The three ways to argue from rows: read one, compare two, or suppose a note and reach a clash."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from mastermind.coach.notes import Count, Grid, Inference, Notes, Rule, Tally, each
from mastermind.rules import Code, Score

MAX_ROWS = 4  # In one supposition.
MAX_LINES = 6  # Sentences between a supposition and its refusal, the clash included.


class Argument(NamedTuple):
    """Inferences to read in order. Only the last one is about the real notes."""

    lines: tuple[Inference, ...]

    @property
    def conclusion(self) -> Inference:
        return self.lines[-1]

    @property
    def tallies(self) -> list[Tally]:
        used = (tally for line in self.lines for tally in line.tallies)
        return [tally for tally in dict.fromkeys(used) if tally.row is not None]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(tally.row for tally in self.tallies if tally.row is not None))

    @property
    def effort(self) -> int:
        """Roughly, how many things a reader has to look at."""
        return sum(map(_effort, self.lines))


def tallies_of(grid: Grid, clues: Sequence[tuple[Code, Score]]) -> Iterator[Tally]:
    for row, (guess, answer) in enumerate(clues):
        marked, marks = sum(grid.of_pegs(guess, Count.MARKS)), sum(answer)
        yield Tally(Count.MARKS, marked, marks, row)
        yield Tally(Count.EXACT, sum(grid.of_pegs(guess, Count.EXACT)), answer.exact, row)
        if marks < len(guess):
            yield Tally(Count.MISSED, grid.all_pegs.notes ^ marked, len(guess) - marks, row)


def from_one_row(notes: Notes, tallies: Iterable[Tally]) -> Iterator[Argument]:
    return (Argument((found,)) for found in map(notes.read, tallies) if found)


def from_two_rows(notes: Notes, tallies: Iterable[Tally]) -> Iterator[Argument]:
    """Subtracts one count from another. The difference may need every note that is left."""
    unknown = ~notes.known
    open_tallies = [
        (tally, tally.notes & unknown, tally.total - (tally.notes & notes.true).bit_count())
        for tally in tallies
        if tally.notes & unknown
    ]
    for (high, gains, needed), (low, losses, lacking) in permutations(open_tallies, 2):
        shared = gains & losses
        if not shared or gains == losses or needed - lacking != (gains ^ shared).bit_count():
            continue
        if high.count is low.count is Count.MISSED:
            continue  # The two rows' marks say the same, more simply.
        own, others = high.notes & ~low.notes, low.notes & ~high.notes
        given = own & notes.false | others & notes.true
        counted = own & ~notes.false | others & notes.true
        found = (gains ^ shared, losses ^ shared)
        yield Argument((Inference(Rule.DIFFERENCE, given, *found, (high, low), counted),))


def from_supposing(
    notes: Notes, tallies: Sequence[Tally], true: int, false: int
) -> Iterator[Argument]:
    """Proves what it can of these notes, each by supposing the opposite."""
    tallies = [tally for tally in tallies if tally.notes & ~notes.known]
    for note in each((true | false) & ~notes.known):
        supposed = Inference(Rule.SUPPOSED, 0, true=note & false, false=note & true)
        refuted = Inference(Rule.REFUTED, 0, true=note & true, false=note & false)
        trial = notes.branch()
        arguments = (
            Argument((*_leading_to(clash, trial.trail), refuted))
            for clash in _clashes(trial, supposed, tallies)
        )
        if short := [argument for argument in arguments if _is_short(argument)]:
            yield min(short, key=lambda argument: argument.effort)


def _clashes(trial: Notes, supposed: Inference, tallies: Sequence[Tally]) -> list[Inference]:
    """Reads the rows in rounds, so that the first clashes met are among the nearest."""
    if clash := trial.follow(supposed):
        return [clash]
    for _ in range(MAX_ROWS):
        ready = sorted(filter(None, map(trial.read, tallies)), key=_effort)
        if clashes := [inference for inference in ready if not inference.found]:
            return clashes
        for inference in ready:
            if inference.true & trial.false or inference.false & trial.true:
                continue  # The next round meets it as a clash.
            news = inference._replace(
                true=inference.true & ~trial.true, false=inference.false & ~trial.false
            )
            if news.found and (clash := trial.follow(news)):
                return [clash, *filter(_is_clash, filter(None, map(trial.read, tallies)))]
        if not ready:
            break
    return []


def _is_clash(inference: Inference) -> bool:
    return not inference.found


def _leading_to(clash: Inference, trail: Sequence[Inference]) -> list[Inference]:
    """The inferences that the clash rests on, each cut down to the findings that it uses."""
    lines, wanted = [clash], clash.given
    for line in reversed(trail):
        if line.found & wanted:
            if line.rule is not Rule.PLAIN:
                lines.append(line._replace(true=line.true & wanted, false=line.false & wanted))
            wanted |= line.given
    return lines[::-1]


def _is_short(argument: Argument) -> bool:
    return 0 < len(argument.rows) <= MAX_ROWS and len(argument.lines) - 2 <= MAX_LINES


def _effort(line: Inference) -> int:
    # Pegs that are missing from a row are harder to picture than those that are in it.
    rows = sum(6 if tally.count is Count.MISSED else 4 for tally in line.tallies)
    return 2 + rows + line.counted.bit_count()
