"""Deductions, hints and reviews, as plain frozen data for the pages to put into words.

Rows, positions and colours count from 0. Every count is exact. Clues that no code fits raise a
ValueError, except in `ruling_row`.
"""

from mastermind.coach.deduction import (
    Deduction,
    DeductionKind,
    blank_notes,
    deduce,
    hardest,
    next_step,
)
from mastermind.coach.hints import Outlook, fitting_codes, outlook, ruling_row, suggestion
from mastermind.coach.review import Grade, Luck, MoveReview, certain_after, game_skill, review_move

__all__ = [
    "Deduction",
    "DeductionKind",
    "Grade",
    "Luck",
    "MoveReview",
    "Outlook",
    "blank_notes",
    "certain_after",
    "deduce",
    "fitting_codes",
    "game_skill",
    "hardest",
    "next_step",
    "outlook",
    "review_move",
    "ruling_row",
    "suggestion",
]
