"""Deductions, hints and reviews, as plain frozen data for the pages to put into words.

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
    fitting_codes,
    worked_solution,
)
from mastermind.coach.deduction import (
    Deduction,
    DeductionKind,
    blank_notes,
    deduce,
    hardest,
    next_step,
)
from mastermind.coach.hints import Outlook, outlook, ruling_row, suggestion
from mastermind.coach.review import Grade, Luck, MoveReview, certain_after, game_skill, review_move

__all__ = [
    "Deduction",
    "DeductionKind",
    "Fact",
    "FactKind",
    "Grade",
    "Luck",
    "MoveReview",
    "Outlook",
    "Step",
    "WorkedSolution",
    "blank_notes",
    "certain_after",
    "certain_facts",
    "deduce",
    "fitting_codes",
    "game_skill",
    "hardest",
    "next_step",
    "outlook",
    "review_move",
    "ruling_row",
    "suggestion",
    "worked_solution",
]

# Programs written for release 1 import this module under other names.
facts = sys.modules[f"{__name__}.facts"] = certainties
solution = sys.modules[f"{__name__}.solution"] = certainties
