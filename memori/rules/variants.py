"""The games that choose their strings, end or score differently from the 1989 game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Self

from memori.rules.options import FIRST_LENGTH, LEAST_LENGTH, Mode, Options
from memori.rules.phrases import letters_of
from memori.rules.play import Phase, Play, Round
from memori.rules.refusals import Reason, RefusedError
from memori.rules.strings import draw_string, random_digits

SPAN_STRINGS = 14


class SpanTest(Play):
    """One longer after a right answer, one shorter after two wrong in a row at a length."""

    @property
    def answered(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.answer]

    @property
    def next_length(self) -> int:
        length = FIRST_LENGTH
        missed_once = False
        for round_ in self.answered:
            if round_.is_right:
                length += 1
                missed_once = False
            elif missed_once:
                length = max(LEAST_LENGTH, length - 1)
                missed_once = False
            else:
                missed_once = True
        return length

    @property
    def outcomes(self) -> dict[int, list[bool]]:
        """Whether each answer was right, by length, shortest first."""
        outcomes = defaultdict(list)
        for round_ in self.answered:
            outcomes[round_.length].append(round_.is_right)
        return dict(sorted(outcomes.items()))

    @property
    def span(self) -> float | None:
        """The shortest length, less a half, plus the share of right answers at each length."""
        if not self.endings:
            return None
        return min(self.outcomes) - 0.5 + sum(map(fmean, self.outcomes.values()))

    def _ends_attempt(self, round_: Round) -> bool:
        return bool(round_.answer) and round_.is_longest

    def _next_text(self, phrases: Sequence[str], rng: Random) -> tuple[str, bool]:
        return self._unseen_string(rng), len(self.answered) == SPAN_STRINGS - 1


class ListPlay(Play):
    """Every line of a list, shortest first, until a slip. Each right one earns its length.

    Only stored games and rooms, and their rematches, are played this way.
    """

    @property
    def would_repeat(self) -> bool:
        """The last line that is left has no other to replace it."""
        return self.phase is Phase.ASKING and self.rounds[-1].is_longest

    def score_of(self, attempt: int) -> int:
        return sum(round_.points for round_ in self.rounds_of(attempt))

    @property
    def best(self) -> int:
        return max(map(self.score_of, range(1, self.attempt + 1)))

    def _next_text(self, phrases: Sequence[str], rng: Random) -> tuple[str, bool]:
        if not phrases:
            raise RefusedError(Reason.NO_LIST)
        done = {round_.text for round_ in self.rounds_of(self.attempt) if round_.is_right}
        # Its owner may have taken the remaining lines out in the middle of a game.
        left = [line for line in phrases if line not in done] or list(phrases[-1:])
        cut = self.rounds[-1].text if self.phase is Phase.ASKING else None
        rng.shuffle(left)
        others = [line for line in left if line != cut] or left
        shortest = min(others, key=lambda line: len(letters_of(line)))
        return shortest, len(left) == 1


@dataclass(frozen=True)
class ClassPlay(Play):
    """One pupil's part in a class game. Each round that the host starts is an attempt."""

    # The strings of the rounds that the host has started.
    strings: tuple[str, ...] = ()
    is_open: bool = False

    @property
    def attempt(self) -> int:
        return len(self.strings)

    @property
    def latest(self) -> Round | None:
        """The pupil's last showing of the current round."""
        rounds = self.rounds_of(self.attempt)
        return rounds[-1] if rounds else None

    @property
    def phase(self) -> Phase:
        if self.stopped:
            return Phase.OVER
        if not self.is_open or (self.latest and self.latest.answer):
            return Phase.WAITING
        return Phase.ASKING if self.latest else Phase.READY

    @property
    def best(self) -> int:
        return sum(round_.points for round_ in self.rounds)

    @property
    def would_repeat(self) -> bool:
        return True

    @property
    def known_score(self) -> int:
        """Without the open round, so that nobody learns early what is right."""
        if self.is_open:
            return self.best - self.score_of(self.attempt)
        return self.best

    @property
    def next_length(self) -> int:
        return len(letters_of(self.strings[-1])) if self.strings else 0

    def answer(self, turn: int, typed: str, now: datetime) -> Self:
        was_awaited = turn == self.turn and self.rounds and not self.rounds[-1].answer
        if was_awaited and self.phase in (Phase.WAITING, Phase.READY):
            raise RefusedError(Reason.ROUND_CLOSED)
        return super().answer(turn, typed, now)

    def _ends_attempt(self, round_: Round) -> bool:
        return False

    @property
    def _replaced(self) -> list[Round]:
        """Counted over the whole game, since a pupil gets one second look a game."""
        return [cut for cut, again in pairwise(self.rounds) if cut.attempt == again.attempt]

    def _next_text(self, phrases: Sequence[str], rng: Random) -> tuple[str, bool]:
        return self.strings[-1], False


def choose_class_strings(
    options: Options, lengths: range, phrases: Sequence[str], rng: Random
) -> list[str]:
    """A string for each length. From a list, every line that has one of those lengths."""
    if options.digits:
        return [random_digits(length, rng) for length in lengths]
    if not options.phrase_language:
        return [draw_string(options.level, length, rng) for length in lengths]
    by_length = defaultdict(list)
    for phrase in phrases:
        by_length[len(letters_of(phrase))].append(phrase)
    groups = [by_length[length] for length in lengths if length in by_length]
    if not groups:
        raise RefusedError(Reason.NONE_OF_THAT_LENGTH)
    if options.mode == Mode.LIST:
        return [line for group in groups for line in group]
    return [rng.choice(group) for group in groups]
