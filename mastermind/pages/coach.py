"""What a hint, the review, the solution and the solved example are given."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from random import Random
from typing import Any

from mastermind import coach, solver
from mastermind.coach.hints import CODES_LISTED
from mastermind.models import Game, Move
from mastermind.models.coach import StepHint
from mastermind.pages.solution import board_grade, lights, solution
from mastermind.rules import Code, Format
from mastermind.wording import coach as wording
from mastermind.wording.deductions import explain

SHORTEST_BAR = 2
EXAMPLE_FORMAT = Format(pegs=4, colours=6, max_repeats=1, rows=6)
EXAMPLE_SEED = 32  # Five steps of one row each, which find the colours and then their places.


@dataclass(frozen=True)
class Contradiction:
    row: Move | None  # None when the guess only breaks the cap on repeats.
    why: str


@dataclass(frozen=True)
class ReviewedMove:
    move: Move
    review: coach.MoveReview
    codes_in_all: int
    made_certain: bool
    contradiction: Contradiction | None
    codes_left: tuple[Code, ...]  # Listed when the move has cut them down to a few.
    reasons: list[str]  # Why the best guess was better, if it is shown.

    @property
    def bar_before(self) -> float:
        return self._bar(self.review.before)

    @property
    def bar_after(self) -> float:
        return self._bar(self.review.after)

    def _bar(self, codes: int) -> float:
        """A percentage on a logarithmic scale, where equal steps are equal progress."""
        return round(SHORTEST_BAR + (100 - SHORTEST_BAR) * log(codes, self.codes_in_all), 1)


def step_hint(told: StepHint, *, with_reason: bool) -> dict[str, Any]:
    step = told.step
    if not with_reason:
        rows = json.dumps({row: [] for row in step.rows})
        return {"told": told, "sentences": [wording.where_to_look(step)], "lights": rows}
    notes = {"places": [sorted(hole) for hole in step.places], "amounts": step.amounts}
    return {
        "told": told,
        "sentences": [text for _, text in explain(step.reasons + step.consequences)],
        "lights": lights(step),
        "notes": json.dumps(notes),
    }


def verdict(game: Game) -> dict[str, Any]:
    """What the result of a dealt board says of the board."""
    steps = coach.deduce(game.format, game.clues()[: game.rows_dealt])
    return {"grade": board_grade(steps)}


def review(game: Game) -> dict[str, Any]:
    moves = list(game.moves.all())
    if game.is_one_guess:
        return {"game": game, "is_ready": True, **_solution(game, moves)}
    reviews = [coach.MoveReview.from_dict(move.review) for move in moves if move.review]
    if len(reviews) < len(moves):
        return {"game": game, "is_ready": False, "rows_done": len(reviews)}
    return {"game": game, "is_ready": True, **_move_by_move(game.format, moves, reviews)}


def example() -> dict[str, Any]:
    rng = Random(EXAMPLE_SEED)  # noqa: S311
    secret, clues = solver.deal_last_chance(EXAMPLE_FORMAT, rng)
    moves = Move.unsaved(clues)
    return {"format": EXAMPLE_FORMAT, "code": secret, **solution(EXAMPLE_FORMAT, moves)}


def _move_by_move(
    fmt: Format, moves: Sequence[Move], reviews: Sequence[coach.MoveReview]
) -> dict[str, Any]:
    clues = [move.clue for move in moves]
    certain = coach.certain_after(reviews)
    reviewed = []
    for index, (move, review) in enumerate(zip(moves, reviews, strict=True)):
        codes_left: tuple[Code, ...] = ()
        if 1 < review.after <= CODES_LISTED and review.after < review.before:
            codes_left = coach.fitting_codes(fmt, clues[: index + 1])
        advantages = coach.why_better(fmt, clues[:index], review) if review.can_be_bettered else []
        item = ReviewedMove(
            move=move,
            review=review,
            codes_in_all=fmt.size,
            made_certain=index == certain,
            contradiction=_contradiction(fmt, moves[:index], move.code),
            codes_left=codes_left,
            reasons=[wording.advantage(found, review) for found in advantages],
        )
        reviewed.append(item)
    return {
        "reviewed": reviewed,
        "certain": None if certain is None else moves[certain],
        "skill": coach.game_skill(reviews) if reviews else None,
        "has_estimates": any(review.estimated for review in reviews),
    }


def _contradiction(fmt: Format, earlier: Sequence[Move], guess: Code) -> Contradiction | None:
    index = coach.ruling_row([move.clue for move in earlier], guess)
    if index is not None:
        return Contradiction(earlier[index], wording.contradiction(guess, earlier[index]))
    if not fmt.allows(guess):
        return Contradiction(None, str(wording.OVER_THE_CAP))
    return None


def _solution(game: Game, moves: Sequence[Move]) -> dict[str, Any]:
    dealt = moves[: game.rows_dealt]
    clues = [move.clue for move in dealt]
    context = solution(game.format, dealt)
    context["code"] = game.code
    context["codes_left"] = solver.count(game.format, clues)
    if context["codes_left"] > 1:
        context["rivals"] = coach.fitting_codes(game.format, clues)
    if game.guesses and not game.is_won:
        context["missed"] = moves[-1]
        context["contradiction"] = _contradiction(game.format, dealt, moves[-1].code)
    return context
