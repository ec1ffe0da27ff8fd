"""The daily challenge's numbers, streaks, calendar and shared result."""

from calendar import Calendar
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from mastermind.levels import LEVELS
from mastermind.rules import Score

LEVEL = "intermediate"
FORMAT = LEVELS[LEVEL]
FIRST_DAY = date(2025, 1, 1)
ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int
    longest: int


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def streaks(won_on: Mapping[date, bool], today: date) -> Streaks:
    """The runs of days won. Today does not end the current run until it is lost."""
    run_ending: dict[date, int] = {}
    for day, won in sorted(won_on.items()):
        run_before = run_ending.get(day - ONE_DAY, 0)
        run_ending[day] = run_before + 1 if won else 0
    current = run_ending.get(today, run_ending.get(today - ONE_DAY, 0))
    return Streaks(current, max(run_ending.values(), default=0))


def weeks_of(month: date, first_weekday: int) -> list[list[date | None]]:
    """A month's calendar, with None for the days of its neighbours. Monday is weekday 0."""
    weeks = []
    for week in Calendar(first_weekday).monthdatescalendar(month.year, month.month):
        weeks.append([day if day.month == month.month else None for day in week])
    return weeks


def clue_grid(answers: Iterable[Score]) -> list[str]:
    """The clues without their guesses, which says nothing of the code."""
    lines = []
    for exact, misplaced in answers:
        marks = "●" * exact + "○" * misplaced
        lines.append(marks.ljust(FORMAT.pegs, "·"))
    return lines
