"""A game in play: what was dealt, what a guess makes of it, and the time that the guess took."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, StrEnum, auto
from random import Random
from typing import Self

from config.kit.errors import RefusedError
from mastermind import solver
from mastermind.rules import Code, Format, Score, score

CLASSIC = "classic"
LAST_CHANCE = "last_chance"
DAILY = "daily"
PUZZLE = "puzzle"
TRAINING = "training"
# In these, every row but the last is dealt.
ONE_GUESS_MODES = (LAST_CHANCE, PUZZLE, TRAINING)

LONGEST_UNTIMED_MOVE = timedelta(minutes=5)
# A browser that reports less than this is taken to have no working stopwatch.
QUICKEST_MOVE_MS = 250
# Allows for loading the page and sending the row, which the browser's stopwatch leaves out.
LATENCY = timedelta(seconds=1)


class Reason(Enum):
    GAME_OVER = auto()
    GAME_MOVED_ON = auto()
    TOO_MANY_PEGS = auto()
    EMPTY_HOLE = auto()
    UNKNOWN_COLOUR = auto()
    TOO_MANY_REPEATS = auto()
    NOT_FINISHED = auto()
    NOT_DISCARDABLE = auto()
    NOT_A_PUZZLE = auto()
    TODAYS_CODE = auto()
    OWN_CHALLENGE = auto()
    CHALLENGE_CLOSED = auto()


class State(StrEnum):
    PLAYING = auto()
    WON = auto()
    LOST = auto()
    GIVEN_UP = auto()


@dataclass(frozen=True, slots=True)
class Deal:
    """All that is settled before the first guess. Two games of one deal pose the same problem."""

    format: Format
    mode: str
    secret: Code
    dealt: tuple[Code, ...] = ()

    @classmethod
    def draw(cls, fmt: Format, mode: str, rng: Random) -> Self:
        if mode != LAST_CHANCE:
            return cls(fmt, mode, fmt.draw(rng))
        secret, clues = solver.deal_last_chance(fmt, rng)
        return cls(fmt, mode, secret, tuple(guess for guess, _ in clues))

    @classmethod
    def set_by_hand(cls, fmt: Format, row: Sequence[int | None]) -> Self:
        secret = full_row(fmt, row)
        if not fmt.allows(secret):
            raise RefusedError(Reason.TOO_MANY_REPEATS, times=fmt.max_repeats)
        return cls(fmt, CLASSIC, secret)

    def puzzle(self, rows: Sequence[Code], rng: Random) -> "Deal":
        """One guess after these rows, which must leave one code and not show it.

        Colours and holes are shuffled. The reasoning stays the same, but knowing either code says
        nothing of the other: the player has seen the first, and it may be today's.
        """
        fmt = replace(self.format, rows=len(rows) + 1)
        clues = [(row, score(row, self.secret)) for row in rows]
        if self.secret in rows or solver.count(fmt, clues) != 1:
            raise RefusedError(Reason.NOT_A_PUZZLE)
        colours = rng.sample(range(fmt.colours), fmt.colours)
        holes = rng.sample(range(fmt.pegs), fmt.pegs)

        def shuffled(code: Code) -> Code:
            return tuple(colours[code[hole]] for hole in holes)

        return Deal(fmt, PUZZLE, shuffled(self.secret), tuple(shuffled(row) for row in rows))

    def clues(self) -> list[tuple[Code, Score]]:
        return [(row, score(row, self.secret)) for row in self.dealt]


@dataclass(frozen=True, slots=True)
class Board:
    """No rule looks back at earlier guesses, so a move need not load them."""

    deal: Deal
    turn: int  # The number of rows filled, the dealt ones included.
    state: State = State.PLAYING

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(deal, turn=len(deal.dealt))

    def play(self, row: Sequence[int | None]) -> Self:
        if self.state != State.PLAYING:
            raise RefusedError(Reason.GAME_OVER)
        fmt = self.deal.format
        turn = self.turn + 1
        if full_row(fmt, row) == self.deal.secret:
            return replace(self, turn=turn, state=State.WON)
        if turn == fmt.rows:
            return replace(self, turn=turn, state=State.LOST)
        return replace(self, turn=turn)


def full_row(fmt: Format, row: Sequence[int | None]) -> Code:
    """The row as a code, or a refusal. None is an empty hole."""
    if len(row) > fmt.pegs:
        raise RefusedError(Reason.TOO_MANY_PEGS, pegs=fmt.pegs)
    pegs = tuple(peg for peg in row if peg is not None)
    if len(pegs) < fmt.pegs:
        raise RefusedError(Reason.EMPTY_HOLE, pegs=fmt.pegs)
    if not all(0 <= peg < fmt.colours for peg in pegs):
        raise RefusedError(Reason.UNKNOWN_COLOUR, colours=fmt.colours)
    return pegs


def time_spent(since_last_move: timedelta, thinking_ms: int | None, elsewhere_ms: int) -> timedelta:
    """The playing time of one move: what the browsers report, up to the time that has passed.

    `elsewhere_ms` is what the player's other browsers have reported of this move. Without a
    believable report, the time that has passed counts, up to `LONGEST_UNTIMED_MOVE`.
    """
    passed = max(since_last_move, timedelta())
    claimed_ms = (thinking_ms or 0) + elsewhere_ms
    claimed = timedelta(milliseconds=min(claimed_ms, passed // timedelta(milliseconds=1)))
    if thinking_ms is None or claimed_ms < QUICKEST_MOVE_MS:
        return max(claimed, min(passed, LONGEST_UNTIMED_MOVE))
    return claimed


def time_away(since_last_move: timedelta, spent: timedelta) -> timedelta:
    """The time since the last move that no browser reported. The standings count it too."""
    unclaimed = min(since_last_move, LONGEST_UNTIMED_MOVE) - spent
    return unclaimed if unclaimed > LATENCY else timedelta()
