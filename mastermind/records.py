"""What a set of finished games adds up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import NamedTuple, Self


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
