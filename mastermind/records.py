"""What a set of finished games adds up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from statistics import fmean, median
from typing import NamedTuple, Self

from mastermind.board import ONE_GUESS_MODES
from mastermind.rules import Format

GAMES_IN_A_TREND = 30


class Result(NamedTuple):
    pk: int
    won: bool
    guesses: int
    time: timedelta
    assisted: bool
    skill: int | None


@dataclass(frozen=True, slots=True)
class Summary:
    played: int
    won: int
    won_with_help: int
    wins_by_guesses: dict[int, int]  # From the shortest win to the longest, with no gap.
    best_time: timedelta | None  # Both times are of games won without help.
    median_time: timedelta | None

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        wins = [result for result in results if result.won]
        lengths = Counter(win.guesses for win in wins)
        span = range(min(lengths), max(lengths) + 1) if wins else ()
        seconds = [win.time.total_seconds() for win in wins if not win.assisted]
        return cls(
            played=len(results),
            won=len(wins),
            won_with_help=len(wins) - len(seconds),
            wins_by_guesses={guesses: lengths[guesses] for guesses in span},
            best_time=timedelta(seconds=min(seconds)) if seconds else None,
            median_time=timedelta(seconds=median(seconds)) if seconds else None,
        )


@dataclass(frozen=True)
class FormatRecord:
    """The games of one mode and one format. Times and skill only compare among those."""

    mode: str
    level: str
    format: Format
    results: list[Result]  # The oldest first.

    @cached_property
    def summary(self) -> Summary:
        return Summary.of(self.results)

    @cached_property
    def trend_games(self) -> dict[int, Result]:
        """The latest games that had a guess and no help, by their number among all the games."""
        if self.mode in ONE_GUESS_MODES:
            return {}
        unaided = []
        for number, game in enumerate(self.results, start=1):
            if game.guesses and not game.assisted:
                unaided.append((number, game))
        return dict(unaided[-GAMES_IN_A_TREND:])

    @cached_property
    def skills(self) -> dict[int, int]:
        """The skill of each game of the trend that has one, by the game's number."""
        games = self.trend_games.items()
        return {number: game.skill for number, game in games if game.skill is not None}

    @property
    def games_lacking_skill(self) -> list[int]:
        return [game.pk for game in self.trend_games.values() if game.skill is None]

    @property
    def mean_skill(self) -> float | None:
        return fmean(self.skills.values()) if self.skills else None
