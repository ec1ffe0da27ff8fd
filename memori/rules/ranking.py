"""Tiers of praise, ranks and the podium."""

from bisect import bisect_right
from collections.abc import Sequence

from memori.rules.options import LAST_LENGTH, Options

# The score at which each tier above the lowest starts. Phrases are far easier to hold.
STRING_TIERS = (1, 5, 7, 10, 16, LAST_LENGTH)
PHRASE_TIERS = (1, 10, 16, 24, 32, LAST_LENGTH)

PODIUM_RANKS = 3
MOST_NAMES_A_STEP = 4


def tier_of(score: int, options: Options) -> int:
    return bisect_right(PHRASE_TIERS if options.phrase_language else STRING_TIERS, score)


def rank_of(score: int, scores: Sequence[int]) -> int:
    """Equal scores share a rank, so several players may come first."""
    return 1 + sum(other > score for other in scores)


def podium_scores(scores: Sequence[int]) -> list[int]:
    """The scores of the first three ranks, highest first.

    A lower step needs two players below it. Otherwise the class could tell who came last.
    """
    steps = []
    for score in sorted(set(scores), reverse=True):
        is_first = score == max(scores)
        below = sum(other < score for other in scores)
        if score and rank_of(score, scores) <= PODIUM_RANKS and (is_first or below >= 2):
            steps.append(score)
    return steps


def may_name_step(score: int, scores: Sequence[int]) -> bool:
    """False if too many share the step, or if naming them would leave one player out."""
    sharing = scores.count(score)
    below = sum(other < score for other in scores)
    singles_out = sharing > 1 and below == 1
    return sharing <= MOST_NAMES_A_STEP and not singles_out
