"""What the coach has said of a stored game.

Hints are kept, so that asking again changes nothing. A review is worked out a little at a time.
Each of `Game.hints` has its `turn`, and one of: the `rows` to look at, the `notes` after a step of
reasoning, a bare `fact`, or a `guess`.
"""

from dataclasses import asdict, dataclass
from time import monotonic
from typing import Any

from django.db.models import QuerySet

from config.kit.errors import RefusedError
from config.kit.workload import heavy_work
from mastermind import coach
from mastermind.board import Reason
from mastermind.models.games import Game, Move, Status
from mastermind.models.preferences import Mode
from mastermind.rules import Code

STEP_SECONDS = 0.5


@dataclass(frozen=True)
class StepHint:
    index: int  # How many steps the player was told before this one.
    step: coach.Deduction

    @property
    def finds_the_code(self) -> bool:
        return all(len(hole) == 1 for hole in self.step.places)


def step_hint(game: Game, index: int | None, *, with_reason: bool) -> StepHint | None:
    """A step of reasoning on top of those told before, or None if nothing more is certain.

    `index` picks among this turn's steps and the one after. By default, it is the latest.
    """
    told = [hint for hint in game.hints if "notes" in hint]
    earlier = sum(hint["turn"] < game.turn for hint in told)
    index = max(min(len(told) - 1 if index is None else index, len(told)), earlier)
    known, clues = told[index - 1]["notes"] if index else None, game.clues()
    with heavy_work():
        step = coach.next_step(game.format, clues, known)
    if step is None:
        return None
    if with_reason and index == len(told):
        _tell(game, "notes", [[sorted(hole) for hole in step.places], step.amounts])
    elif not with_reason and not _told_this_turn(game, "rows"):
        _tell(game, "rows", step.rows)
    return StepHint(index, step)


def fact_hint(game: Game) -> coach.Fact | None:
    """One certainty a turn, never one told before. None if the clues hold no other."""
    if told := _told_this_turn(game, "fact"):
        return coach.Fact(**told)
    known, clues = [coach.Fact(**h["fact"]) for h in game.hints if "fact" in h], game.clues()
    with heavy_work():
        facts = coach.certain_facts(game.format, clues, known)
    if not facts:
        return None
    _tell(game, "fact", asdict(facts[0]))
    return facts[0]


def guess_hint(game: Game) -> coach.Outlook:
    if told := _told_this_turn(game, "guess"):
        return coach.Outlook.from_dict(told)
    clues = game.clues()
    with heavy_work():
        outlook = coach.suggestion(game.format, clues)
    _tell(game, "guess", asdict(outlook))
    return outlook


def was_suggested(game: Game, guess: Code) -> bool:
    told = _told_this_turn(game, "guess")
    return told is not None and tuple(told["guess"]) == guess


def _told_this_turn(game: Game, kind: str) -> Any:
    told = (hint[kind] for hint in game.hints if hint["turn"] == game.turn and kind in hint)
    return next(told, None)


def _tell(game: Game, kind: str, content: object) -> None:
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
        _review(game, monotonic() + STEP_SECONDS)


def lacking_skill(games: QuerySet[Game]) -> QuerySet[Game]:
    """Only a finished Classic game with a guess gets one."""
    finished = games.exclude(status=Status.PLAYING).filter(skill=None, turn__gt=0)
    return finished.exclude(mode__in=[Mode.LAST_CHANCE, Mode.PUZZLE])


def measure_skills(games: QuerySet[Game], seconds: float = STEP_SECONDS) -> bool:
    """Works on those that lack a skill, newest first, for about that long. True once none does."""
    deadline, lacking = monotonic() + seconds, lacking_skill(games).order_by("-played_at")
    while game := lacking.first():
        _review(game, deadline)
        if monotonic() >= deadline:
            return not lacking.exists()
    return True


def _solve(game: Game) -> None:
    if game.solution is None:
        clues = game.clues()[: game.rows_dealt]
        with heavy_work():
            game.solution = asdict(coach.worked_solution(game.format, clues))
        Game.objects.filter(pk=game.pk).update(solution=game.solution)


def _review(game: Game, deadline: float) -> None:
    """Reviews one more move at least, and others until the deadline. The last gives the skill."""
    moves = list(Move.objects.filter(game=game))
    clues = [(move.code, move.answer) for move in moves]
    for move in (move for move in moves if move.review is None):
        with heavy_work():
            move.review = asdict(coach.review_move(game.format, clues, move.number - 1))
        Move.objects.filter(pk=move.pk).update(review=move.review)
        if monotonic() >= deadline:
            break
    reviews = [coach.MoveReview.from_dict(move.review) for move in moves if move.review]
    if game.skill is None and len(reviews) == len(moves) > 0:
        game.skill = coach.game_skill(reviews)
        Game.objects.filter(pk=game.pk).update(skill=game.skill)
