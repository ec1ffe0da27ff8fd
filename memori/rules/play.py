"""The state of a game. A move gives a new state, or is refused."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Self

from memori.rules.options import LAST_LENGTH, Options
from memori.rules.phrases import choose_fair_phrase, choose_fresh_phrase, choose_phrase, letters_of
from memori.rules.refusals import Reason, RefusedError
from memori.rules.strings import draw_string, random_digits

# How many times a browser may report that a string never began to show, and get it replaced.
MOST_LOST = 3


class Phase(StrEnum):
    READY = auto()
    ASKING = auto()
    # In a class game, until the host starts or closes a round.
    WAITING = auto()
    OVER = auto()


@dataclass(frozen=True)
class Round:
    """One showing. It stays without an answer if a fresh string replaces it."""

    attempt: int
    text: str
    shown_at: datetime
    # No string can follow it in its attempt.
    is_longest: bool = False
    answer: str = ""
    # It was replaced before any letter of it had shown.
    was_lost: bool = False
    backwards: bool = False
    accents_count: bool = False
    marks_count: bool = False

    @cached_property
    def letters(self) -> str:
        return letters_of(self.text, accents=self.accents_count)

    @property
    def length(self) -> int:
        return len(self.letters)

    @cached_property
    def expected(self) -> str:
        """The right answer."""
        spelling = letters_of(self.text, accents=self.accents_count, marks=self.marks_count)
        return spelling[::-1] if self.backwards else spelling

    @property
    def is_right(self) -> bool:
        return self.answer == self.expected

    @property
    def points(self) -> int:
        return self.length if self.is_right else 0

    @property
    def ends_attempt(self) -> bool:
        return bool(self.answer) and (self.is_longest or not self.is_right)


@dataclass(frozen=True)
class Play:
    """By the 1989 rules: ever longer strings, until a slip. `variants` has the other ways."""

    options: Options
    attempts: int
    rounds: tuple[Round, ...] = ()
    stopped: bool = False
    # A lone player's phrases may vary in length. Rivals must all get the same lengths.
    is_solo: bool = False

    @property
    def turn(self) -> int:
        """How many moves were made. A showing is one, and its answer another."""
        return sum(2 if round_.answer else 1 for round_ in self.rounds)

    def answered_at(self, turn: int) -> Round | None:
        """The round whose answer was the move of that turn."""
        moves = 0
        for round_ in self.rounds:
            if round_.answer and moves + 1 == turn:
                return round_
            moves += 2 if round_.answer else 1
        return None

    @cached_property
    def endings(self) -> list[Round]:
        """The last round of each attempt that is over."""
        return [round_ for round_ in self.rounds if self._ends_attempt(round_)]

    @property
    def attempt(self) -> int:
        """The attempt under way or about to start, counted from 1."""
        return len(self.endings) + 1

    @property
    def phase(self) -> Phase:
        if self.stopped or self.attempt > self.attempts:
            return Phase.OVER
        if self.rounds and not self.rounds[-1].answer:
            return Phase.ASKING
        return Phase.READY

    def rounds_of(self, attempt: int) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.attempt == attempt]

    def score_of(self, attempt: int) -> int:
        return max((round_.points for round_ in self.rounds_of(attempt)), default=0)

    @property
    def best(self) -> int:
        return max((round_.points for round_ in self.rounds), default=0)

    @property
    def next_length(self) -> int:
        """The length of the next string. A phrase may be longer."""
        if self.phase is Phase.ASKING:
            return self.rounds[-1].length
        return max(self.options.first_length, self.score_of(self.attempt) + 1)

    @property
    def may_take_fresh(self) -> bool:
        """Once an attempt, another string may replace the one that awaits its answer."""
        return self.phase is Phase.ASKING and all(round_.was_lost for round_ in self._replaced)

    @property
    def would_repeat(self) -> bool:
        """Whether a new showing would be a second look at the same string."""
        return False

    @property
    def may_replace_lost(self) -> bool:
        """A string that never began to show is replaced, and does not count as the fresh one."""
        lost = sum(round_.was_lost for round_ in self._replaced)
        return self.phase is Phase.ASKING and lost < MOST_LOST

    @property
    def showing_ends(self) -> datetime:
        return self.rounds[-1].shown_at + self.options.showing_time(self.rounds[-1].length)

    def show(
        self,
        turn: int,
        rng: Random,
        now: datetime,
        phrases: Sequence[str] = (),
        *,
        was_lost: bool = False,
        was_cut: bool = False,
    ) -> Self:
        """Starts the next round, or replaces one whose showing was cut or lost."""
        if turn != self.turn or self.phase not in (Phase.READY, Phase.ASKING):
            raise RefusedError(Reason.OUT_OF_TURN)
        rounds = self.rounds
        if was_lost and self.may_replace_lost:
            rounds = (*rounds[:-1], replace(rounds[-1], was_lost=True))
        elif self.phase is Phase.ASKING and not self.may_take_fresh:
            raise RefusedError(Reason.NO_FRESH_STRING)
        elif self.phase is Phase.ASKING and self.would_repeat and not was_cut:
            raise RefusedError(Reason.NO_SECOND_LOOK)
        text, is_last = self._next_text(phrases, rng)
        shown = Round(
            self.attempt,
            text,
            shown_at=now,
            is_longest=is_last,
            backwards=self.options.backwards,
            accents_count=self.options.accents_count,
            marks_count=self.options.marks_count,
        )
        return replace(self, rounds=(*rounds, shown))

    def answer(self, turn: int, typed: str, now: datetime) -> Self:
        if turn != self.turn or self.phase is not Phase.ASKING:
            raise RefusedError(Reason.OUT_OF_TURN)
        answer = self.read(typed)
        if not answer:
            raise RefusedError(Reason.EMPTY_ANSWER)
        if now < self.showing_ends:
            seconds_left = math.ceil((self.showing_ends - now).total_seconds())
            raise RefusedError(Reason.TOO_EARLY, seconds_left)
        answered = replace(self.rounds[-1], answer=answer)
        return replace(self, rounds=(*self.rounds[:-1], answered))

    def read(self, typed: str) -> str:
        """What counts in an answer."""
        if self.options.phrase_language:
            options = self.options
            return letters_of(typed, accents=options.accents_count, marks=options.marks_count)
        return "".join(typed.split()).upper()

    def _ends_attempt(self, round_: Round) -> bool:
        return round_.ends_attempt

    @property
    def _replaced(self) -> list[Round]:
        """The showings of this attempt that another has replaced."""
        return [cut for cut, _fresh in pairwise(self.rounds_of(self.attempt)) if not cut.answer]

    @property
    def _seen(self) -> set[str]:
        return {round_.text for round_ in self.rounds}

    def _next_text(self, phrases: Sequence[str], rng: Random) -> tuple[str, bool]:
        """The next text, and whether it is the last that its attempt can have."""
        if not self.options.phrase_language:
            return self._unseen_string(rng), self.next_length == LAST_LENGTH
        if not phrases:
            raise RefusedError(Reason.NO_PHRASES)
        if self.phase is Phase.ASKING:
            text = choose_fresh_phrase(phrases, self.rounds[-1].text, self._seen, rng)
        elif self.is_solo:
            text = choose_phrase(phrases, self.next_length, self._seen, rng)
        else:
            text = choose_fair_phrase(phrases, self.next_length, self._seen, rng)
        longest = max(len(letters_of(phrase)) for phrase in phrases)
        return text, len(letters_of(text)) == longest

    def _unseen_string(self, rng: Random) -> str:
        while True:
            if self.options.digits:
                string = random_digits(self.next_length, rng)
            else:
                string = draw_string(self.options.level, self.next_length, rng)
            if string not in self._seen:
                return string
