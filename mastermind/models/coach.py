"""What the coach has said of a stored game. Views call these inside `heavy_work()`.

Hints are stored, so that asking again gives the same one. Each item of `Game.hints` has its
`turn`, and one of: the `rows` to look at, the `notes` after a step of reasoning, or a `guess`.

A review is worked out a few moves at a time, and stored in `Move.review`.
"""

from dataclasses import asdict, dataclass
from time import monotonic
from typing import Any

from config.kit.errors import RefusedError
from mastermind import coach
from mastermind.board import Reason
from mastermind.models.games import Game, GameQuerySet
from mastermind.models.moves import Move
from mastermind.rules import Code


@dataclass(frozen=True)
class StepHint:
    index: int  # How many steps the player was told before this one.
    step: coach.Deduction

    @property
    def finds_the_code(self) -> bool:
        return all(len(hole) == 1 for hole in self.step.places)


def step_hint(game: Game, index: int | None, *, with_reason: bool) -> StepHint | None:
    """A step of reasoning on top of those told before, or None if nothing more is certain.

    `index` picks one of this turn's steps, or the one after them. By default, it is the latest.
    """
    told = [hint for hint in game.hints if "notes" in hint]
    told_in_earlier_turns = sum(hint["turn"] < game.turn for hint in told)
    if index is None:
        index = len(told) - 1
    index = max(min(index, len(told)), told_in_earlier_turns)

    known = told[index - 1]["notes"] if index else None
    step = coach.next_step(game.format, game.clues(), known)
    if step is None:
        return None

    if with_reason and index == len(told):
        places = [sorted(hole) for hole in step.places]
        _store_hint(game, "notes", [places, step.amounts])
    elif not with_reason and not _hint_of_this_turn(game, "rows"):
        _store_hint(game, "rows", step.rows)
    return StepHint(index, step)


def guess_hint(game: Game) -> coach.Outlook:
    told = _hint_of_this_turn(game, "guess")
    if told:
        return coach.Outlook.from_dict(told)
    outlook = coach.suggestion(game.format, game.clues())
    _store_hint(game, "guess", asdict(outlook))
    return outlook


def was_suggested(game: Game, guess: Code) -> bool:
    told = _hint_of_this_turn(game, "guess")
    return told is not None and tuple(told["guess"]) == guess


def _hint_of_this_turn(game: Game, kind: str) -> Any:
    for hint in game.hints:
        if hint["turn"] == game.turn and kind in hint:
            return hint[kind]
    return None


def _store_hint(game: Game, kind: str, content: object) -> None:
    if not game.note_hint({"turn": game.turn, kind: content}):
        raise RefusedError(Reason.GAME_MOVED_ON)


def review_moves(game: Game, seconds: float) -> None:
    """Reviews one more move, and then others for about that long. The last one gives the skill.

    Two calls at once only repeat each other's work, since the coach always gives the same answer.
    """
    deadline = monotonic() + seconds
    moves = list(Move.objects.filter(game=game))
    clues = [move.clue for move in moves]
    for move in moves:
        if move.review is not None:
            continue
        move.review = asdict(coach.review_move(game.format, clues, move.number - 1))
        Move.objects.filter(pk=move.pk).update(review=move.review)
        if monotonic() >= deadline:
            break

    reviews = [coach.MoveReview.from_dict(move.review) for move in moves if move.review]
    if game.skill is None and moves and len(reviews) == len(moves):
        game.skill = coach.game_skill(reviews)
        Game.objects.filter(pk=game.pk).update(skill=game.skill)


def measure_skills(games: GameQuerySet, seconds: float) -> bool:
    """Works on those that lack a skill, newest first, for about that long. True once none does."""
    deadline = monotonic() + seconds
    lacking = games.lacking_skill().order_by("-played_at")
    while game := lacking.first():
        review_moves(game, deadline - monotonic())
        if monotonic() >= deadline:
            return not lacking.exists()
    return True
