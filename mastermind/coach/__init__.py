"""Hints, reviews and worked solutions, as plain frozen data for the pages to put into words.

Rows, positions and colours count from 0. Every count is exact. Clues that no code fits raise a
ValueError, except in `ruling_row`.
"""

import sys

from mastermind.coach import certainties
from mastermind.coach.certainties import (
    Fact,
    FactKind,
    Step,
    WorkedSolution,
    certain_facts,
    worked_solution,
)
from mastermind.coach.hints import Outlook, outlook, ruling_row, suggestion
from mastermind.coach.review import Grade, Luck, MoveReview, certain_after, review_move

__all__ = [
    "Fact",
    "FactKind",
    "Grade",
    "Luck",
    "MoveReview",
    "Outlook",
    "Step",
    "WorkedSolution",
    "certain_after",
    "certain_facts",
    "outlook",
    "review_move",
    "ruling_row",
    "suggestion",
    "worked_solution",
]

# Programs written for release 1 import this module under other names.
facts = sys.modules[f"{__name__}.facts"] = certainties
solution = sys.modules[f"{__name__}.solution"] = certainties
