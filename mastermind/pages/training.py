"""The training page, a lesson, and what a training board adds to its result."""

from typing import Any

from django.utils.translation import gettext as _

from config.kit.charts import Chart, Point
from config.kit.models import User
from mastermind import coach, training
from mastermind.coach import DeductionKind
from mastermind.models import Game, Move, Technique
from mastermind.models.training import board_in_progress, missed_step, progress_of
from mastermind.pages.solution import shown_step
from mastermind.wording.lessons import LESSONS

RATINGS_IN_A_CHART = 30


def index(player: User | None) -> dict[str, Any]:
    return {"training": figures(progress_of(player)), "board": board_in_progress(player)}


def figures(progress: training.Progress) -> dict[str, Any]:
    """The rating, its recent course, and the success with each technique."""
    techniques = []
    for technique in coach.TECHNIQUES:
        solved, tried = progress.success(technique)
        line = {
            "technique": Technique(technique),
            "solved": solved,
            "tried": tried,
            "starts_at": training.STARTS_AT[technique],
        }
        techniques.append(line)

    ratings = progress.ratings
    chart = None
    if len(ratings) > 2:
        points = [Point(str(boards), rating) for boards, rating in enumerate(ratings)]
        title = _("Rating, board after board")
        chart = Chart(title, _("Boards"), _("Training rating"), points[-RATINGS_IN_A_CHART:])
    return {
        "rating": ratings[-1],
        "boards": len(progress.attempts),
        "techniques": techniques,
        "chart": chart,
    }


def lesson(technique: DeductionKind, step: int, answer: int | None) -> dict[str, Any]:
    """`step` is the number of a question, from 1, and `answer` the colour chosen for it."""
    shown = LESSONS[technique]
    step = min(step, len(shown.questions))
    question = shown.questions[step - 1]
    is_right = answer == question.answer
    return {
        "technique": Technique(technique),
        "lesson": shown,
        "rows": [(move, move.number - 1 in question.rows) for move in Move.unsaved(shown.clues)],
        "earlier": shown.questions[: step - 1],
        "step": step,
        "question": question,
        "is_right": is_right,
        "is_wrong": answer is not None and not is_right,
        "is_done": is_right and step == len(shown.questions),
    }


def result(game: Game) -> dict[str, Any]:
    context: dict[str, Any] = {"board": game.training}
    if ratings := progress_of(game.player).ratings_around(game.pk):
        before, after = ratings
        context["rating"] = after
        context["change"] = f"{after - before:+}".replace("-", "−")
    if not game.is_won:
        steps, index = missed_step(game)
        before_it = coach.blank_notes(game.format)
        if index:
            before_it = steps[index - 1].places, steps[index - 1].amounts
        moves = list(game.moves.all())
        context["missed_steps"] = shown_step(index + 1, steps[index], before_it, moves)
        context["missed_technique"] = Technique(steps[index].kind)
        context["step_count"] = len(steps)
    return context
