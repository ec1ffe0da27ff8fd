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

CLASSIC, LAST_CHANCE, DAILY, PUZZLE = "classic", "last_chance", "daily", "puzzle"

LONGEST_UNTIMED_MOVE = timedelta(minutes=5)


class Reason(Enum):
    GAME_OVER = auto()
    GAME_MOVED_ON = auto()
    TOO_MANY_PEGS = auto()
    EMPTY_HOLE = auto()
    UNKNOWN_COLOUR = auto()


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
        fmt, turn = self.deal.format, self.turn + 1
        is_right = full_row(fmt, row) == self.deal.secret
        unless_won = State.LOST if turn == fmt.rows else State.PLAYING
        state = State.WON if is_right else unless_won
        return replace(self, turn=turn, state=state)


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


def time_spent(since_last_move: timedelta, thinking_ms: int | None) -> timedelta:
    """Only the browser knows when the board was in view, and it cannot claim more than has passed.

    Without its word, a long gap is taken for a break.
    """
    passed = max(since_last_move, timedelta())
    if thinking_ms is None:
        return min(passed, LONGEST_UNTIMED_MOVE)
    return timedelta(milliseconds=min(thinking_ms, passed // timedelta(milliseconds=1)))
