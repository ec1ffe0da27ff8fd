"""Deductions, hints and reviews, as plain frozen data for the pages to put into words.

Rows, positions and colours count from 0. Every count is exact. Clues that no code fits raise a
ValueError, except in `fitting_codes`, `ruling_row`, `suspect_rows` and `possible_marks`.
"""

from mastermind.coach.comparison import Advantage, Cause, why_better
from mastermind.coach.deduction import (
    Deduction,
    DeductionKind,
    blank_notes,
    certain_notes,
    deduce,
    hardest,
    next_step,
)
from mastermind.coach.hints import Outlook, fitting_codes, outlook, ruling_row, suggestion
from mastermind.coach.mistakes import possible_marks, suspect_rows
from mastermind.coach.review import Grade, Luck, MoveReview, certain_after, game_skill, review_move
from mastermind.coach.training import TECHNIQUES, deal_training, missed_step

__all__ = [
    "TECHNIQUES",
    "Advantage",
    "Cause",
    "Deduction",
    "DeductionKind",
    "Grade",
    "Luck",
    "MoveReview",
    "Outlook",
    "blank_notes",
    "certain_after",
    "certain_notes",
    "deal_training",
    "deduce",
    "fitting_codes",
    "game_skill",
    "hardest",
    "missed_step",
    "next_step",
    "outlook",
    "possible_marks",
    "review_move",
    "ruling_row",
    "suggestion",
    "suspect_rows",
    "why_better",
]
