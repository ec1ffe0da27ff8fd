"""What the coach has said of a stored game.

Hints are kept, so that asking again changes nothing. A review is worked out a little at a time.
"""

from dataclasses import asdict
from time import monotonic
from typing import Any

from config.kit.errors import RefusedError
from mastermind import coach
from mastermind.board import Reason
from mastermind.models.games import Game, Move

STEP_SECONDS = 0.5


def fact_hint(game: Game) -> coach.Fact | None:
    """One certainty a turn, never one told before. None if the clues hold no other."""
    if told := _told_this_turn(game, "fact"):
        return coach.Fact(**told)
    known = [coach.Fact(**hint["fact"]) for hint in game.hints if "fact" in hint]
    facts = coach.certain_facts(game.format, game.clues(), known)
    if not facts:
        return None
    _tell(game, "fact", asdict(facts[0]))
    return facts[0]


def guess_hint(game: Game) -> coach.Outlook:
    if told := _told_this_turn(game, "guess"):
        return coach.Outlook.from_dict(told)
    outlook = coach.suggestion(game.format, game.clues())
    _tell(game, "guess", asdict(outlook))
    return outlook


def _told_this_turn(game: Game, kind: str) -> dict[str, Any] | None:
    told = (hint[kind] for hint in game.hints if hint["turn"] == game.turn and kind in hint)
    return next(told, None)


def _tell(game: Game, kind: str, content: dict[str, Any]) -> None:
    if not game.note_hint({"turn": game.turn, kind: content}):
        raise RefusedError(Reason.GAME_MOVED_ON)


def is_reviewed(game: Game) -> bool:
    if game.is_last_chance:
        return game.solution is not None
    return not game.moves.filter(review__isnull=True).exists()


def advance_review(game: Game) -> None:
    """One step. Two at once only repeat each other's work, since the coach never varies."""
    if game.is_last_chance:
        _solve(game)
    else:
        _review_some_moves(game)


def _solve(game: Game) -> None:
    if game.solution is None:
        game.solution = asdict(coach.worked_solution(game.format, game.clues()[: game.rows_dealt]))
        Game.objects.filter(pk=game.pk).update(solution=game.solution)


def _review_some_moves(game: Game) -> None:
    clues, deadline = game.clues(), monotonic() + STEP_SECONDS
    for move in game.moves.filter(review__isnull=True):
        review = coach.review_move(game.format, clues, move.number - 1)
        Move.objects.filter(pk=move.pk).update(review=asdict(review))
        if monotonic() >= deadline:
            break
