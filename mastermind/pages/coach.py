"""What a hint, the review, the solution and the solved example are given."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from math import log
from random import Random
from typing import Any

from mastermind import coach, solver
from mastermind.coach.certainties import CODES_LISTED
from mastermind.models import Game, Move
from mastermind.models.coach import StepHint, is_reviewed
from mastermind.pages.solution import board_grade, lights, solution
from mastermind.rules import Code, Format, Score, to_digits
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


def summary(game: Game) -> dict[str, Any]:
    if not game.is_last_chance:
        return {"game": game}
    return {"game": game, "grade": board_grade(game, list(game.moves.all()[: game.rows_dealt]))}


def review(game: Game) -> dict[str, Any]:
    context = {"game": game, "is_ready": is_reviewed(game)}
    if not context["is_ready"]:
        return context | {"rows_done": game.moves.filter(review__isnull=False).count()}
    return context | (_solution(game) if game.is_last_chance else _move_by_move(game))


def example() -> dict[str, Any]:
    secret, clues = _example_board()
    game = Game(secret=to_digits(secret), **asdict(EXAMPLE_FORMAT))
    moves = [game.row_for(guess, number) for number, (guess, _) in enumerate(clues, start=1)]
    return {"game": game, **solution(game, moves)}


@cache
def _example_board() -> tuple[Code, list[tuple[Code, Score]]]:
    return solver.deal_last_chance(EXAMPLE_FORMAT, Random(EXAMPLE_SEED))  # noqa: S311


def _move_by_move(game: Game) -> dict[str, Any]:
    fmt, moves = game.format, list(game.moves.all())
    clues = [(move.code, move.answer) for move in moves]
    reviews = [_stored_review(fmt, moves, move) for move in moves]
    certain = coach.certain_after(reviews)
    reviewed = [
        ReviewedMove(
            move,
            review,
            fmt.size,
            made_certain=index == certain,
            contradiction=_contradiction(fmt, moves[:index], move.code),
            codes_left=coach.fitting_codes(fmt, clues[: index + 1])
            if 1 < review.after <= min(CODES_LISTED, review.before - 1)
            else (),
        )
        for index, (move, review) in enumerate(zip(moves, reviews, strict=True))
    ]
    return {
        "reviewed": reviewed,
        "certain": None if certain is None else moves[certain],
        "skill": coach.game_skill(reviews) if reviews else None,
        "has_estimates": any(review.estimated for review in reviews),
    }


def _stored_review(fmt: Format, moves: Sequence[Move], move: Move) -> coach.MoveReview:
    review = coach.MoveReview.from_dict(move.review or {})
    if review.last_row and not review.best.can_win:  # Release 1 stored such reviews.
        clues = [(earlier.code, earlier.answer) for earlier in moves[:-1]]
        return replace(review, best=coach.outlook(fmt, clues, coach.fitting_codes(fmt, clues)[0]))
    return review


def _contradiction(fmt: Format, earlier: Sequence[Move], guess: Code) -> Contradiction | None:
    index = coach.ruling_row(((move.code, move.answer) for move in earlier), guess)
    if index is not None:
        return Contradiction(earlier[index], wording.contradiction(guess, earlier[index]))
    return None if fmt.allows(guess) else Contradiction(None, str(wording.OVER_THE_CAP))


def _solution(game: Game) -> dict[str, Any]:
    moves = list(game.moves.all())
    dealt = moves[: game.rows_dealt]
    context = solution(game, dealt)
    if game.guesses and not game.is_won:
        context["missed"] = moves[-1]
        context["contradiction"] = _contradiction(game.format, dealt, moves[-1].code)
    return context
