"""What the review, the solution and the solved example are given."""

from dataclasses import asdict, dataclass
from functools import cache
from math import log
from random import Random
from typing import Any

from mastermind import coach, solver
from mastermind.models import Game, Move
from mastermind.models.coach import is_reviewed
from mastermind.rules import Format, to_digits

SHORTEST_BAR = 2
EXAMPLE_FORMAT = Format(pegs=4, colours=6, max_repeats=1, rows=6)
EXAMPLE_SEED = 1


@dataclass(frozen=True)
class ReviewedMove:
    move: Move
    review: coach.MoveReview
    codes_in_all: int
    made_certain: bool

    @property
    def bar_before(self) -> float:
        return self._bar(self.review.before)

    @property
    def bar_after(self) -> float:
        return self._bar(self.review.after)

    def _bar(self, codes: int) -> float:
        """A percentage on a logarithmic scale, where equal steps are equal progress."""
        return round(SHORTEST_BAR + (100 - SHORTEST_BAR) * log(codes, self.codes_in_all), 1)


def review(game: Game) -> dict[str, Any]:
    context = {"game": game, "is_ready": is_reviewed(game)}
    return context | (_solution(game) if game.is_last_chance else _move_by_move(game))


def reviewed_moves(game: Game) -> list[ReviewedMove]:
    moves = list(game.moves.all())
    reviews = [coach.MoveReview.from_dict(move.review) for move in moves if move.review]
    certain = coach.certain_after(reviews)
    return [
        ReviewedMove(move, review, game.format.size, made_certain=index == certain)
        for index, (move, review) in enumerate(zip(moves, reviews, strict=False))
    ]


def solution_steps(solution: dict[str, Any], moves: list[Move]) -> list[dict[str, Any]]:
    """The steps of `asdict(WorkedSolution)`, each with its row of the board."""
    return [
        {**step, "move": moves[step["row"]], "facts": [coach.Fact(**f) for f in step["facts"]]}
        for step in solution["steps"]
    ]


def _move_by_move(game: Game) -> dict[str, Any]:
    reviewed = reviewed_moves(game)
    return {
        "reviewed": reviewed,
        "certain": next((item.move for item in reviewed if item.made_certain), None),
        "has_estimates": any(item.review.estimated for item in reviewed),
    }


def _solution(game: Game) -> dict[str, Any]:
    if game.solution is None:
        return {}
    moves = list(game.moves.all())
    context: dict[str, Any] = {"steps": solution_steps(game.solution, moves)}
    if game.guesses and not game.is_won:
        index = coach.ruling_row(game.clues()[: game.rows_dealt], moves[-1].code)
        context["missed"] = moves[-1]
        context["ruling"] = None if index is None else moves[index]
        context["keeps_to_cap"] = game.format.allows(moves[-1].code)
    return context


@cache
def example() -> dict[str, Any]:
    secret, clues = solver.deal_last_chance(EXAMPLE_FORMAT, Random(EXAMPLE_SEED))  # noqa: S311
    solution = asdict(coach.worked_solution(EXAMPLE_FORMAT, clues))
    game = Game(secret=to_digits(secret), solution=solution, **asdict(EXAMPLE_FORMAT))
    moves = [game.row_for(guess, number) for number, (guess, _) in enumerate(clues, start=1)]
    return {"game": game, "moves": moves, "steps": solution_steps(solution, moves)}
