"""Says how a better guess differs from the one that was played, in terms that a player can use."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from mastermind.coach.deduction import certain_notes
from mastermind.coach.review import MoveReview
from mastermind.rules import Clue, Code, Format

MOST_FLAWS = 2
# Among more codes than this, the chance of a win is too slight to be given as a reason.
FEW_CODES = 20


class Cause(StrEnum):
    # Each of these is given alone.
    ONLY_CODE = auto()  # The better guess was the one code left.
    LAST_ROW = auto()  # Only a possible code is of any use there.
    # What was wrong with the guess played.
    ANSWER_KNOWN = auto()  # Every code left gave it the same marks.
    ABSENT_COLOURS = auto()  # It spent pegs on colours that were ruled out.
    RULED_OUT_PLACES = auto()  # It put colours in holes where they could not be.
    UNTRIED_COLOURS = auto()  # It left out colours that no row had tried.
    FEWER_COLOURS = auto()
    # What the better guess gains.
    CAN_WIN = auto()
    SETTLES = auto()  # Whatever its marks, one code would have been left.
    MORE_ANSWERS = auto()
    EVENER = auto()


@dataclass(frozen=True, slots=True)
class Advantage:
    cause: Cause
    colours: tuple[int, ...] = ()
    holes: tuple[int, ...] = ()  # For RULED_OUT_PLACES, the hole of each of `colours`.


def why_better(fmt: Format, earlier: Sequence[Clue], review: MoveReview) -> list[Advantage]:
    """Why `review.best` beats the guess that was played after the `earlier` clues."""
    played = review.played
    best = review.best
    if review.before == 1:
        return [Advantage(Cause.ONLY_CODE)]
    if review.last_row:
        return [Advantage(Cause.LAST_ROW)]

    if played.answers == 1:
        advantages = [Advantage(Cause.ANSWER_KNOWN)]
    else:
        advantages = _flaws(fmt, earlier, played.guess, best.guess)[:MOST_FLAWS]

    if best.worst_left == 1 and played.worst_left > 1:
        advantages.append(Advantage(Cause.SETTLES))
    elif best.answers > played.answers:
        advantages.append(Advantage(Cause.MORE_ANSWERS))
    elif best.average_left < played.average_left:
        advantages.append(Advantage(Cause.EVENER))
    is_a_real_chance = review.before <= FEW_CODES or not advantages
    if best.can_win and not played.can_win and is_a_real_chance:
        advantages.append(Advantage(Cause.CAN_WIN))
    return advantages


def _flaws(fmt: Format, earlier: Sequence[Clue], played: Code, better: Code) -> list[Advantage]:
    """The faults that the guess played has, and the better one has less of."""
    places, amounts = certain_notes(fmt, earlier)
    absent = {colour for colour, (_fewest, most) in enumerate(amounts) if most == 0}
    tried = {colour for guess, _answer in earlier for colour in guess}
    untried = set(range(fmt.colours)) - tried - absent

    def absent_pegs(guess: Code) -> list[int]:
        return [colour for colour in guess if colour in absent]

    def ruled_out_holes(guess: Code) -> list[int]:
        return [hole for hole, colour in enumerate(guess) if colour not in places[hole] | absent]

    flaws = []
    if len(absent_pegs(played)) > len(absent_pegs(better)):
        flaws.append(Advantage(Cause.ABSENT_COLOURS, tuple(sorted(absent & set(played)))))

    holes = ruled_out_holes(played)
    if len(holes) > len(ruled_out_holes(better)):
        colours = tuple(played[hole] for hole in holes)
        flaws.append(Advantage(Cause.RULED_OUT_PLACES, colours, tuple(holes)))

    if earlier and len(untried & set(better)) > len(untried & set(played)):
        left_out = (untried & set(better)) - set(played)
        flaws.append(Advantage(Cause.UNTRIED_COLOURS, tuple(sorted(left_out))))
    elif len(set(better)) > len(set(played)) and absent.isdisjoint(better) and not flaws:
        flaws.append(Advantage(Cause.FEWER_COLOURS))
    return flaws
