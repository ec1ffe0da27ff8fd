"""Hints during a game, its review or solution afterwards, and the solved example."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.errors import RefusedError
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from config.kit.workload import heavy_work
from mastermind.forms.board import HintForm
from mastermind.models import Game
from mastermind.models.coach import guess_hint, review_moves, step_hint
from mastermind.pages import coach as page
from mastermind.views.access import own_game

REVIEW_STEP_SECONDS = 0.5


@repeatable
@require_POST
@rate_limited("hints")
def hint(request: Request, pk: int) -> HttpResponse:
    """The rows to look at, unless `rung` asks for the `reason` or for a `guess`."""
    game = own_game(request, pk)
    if game.is_over or request.POST.get("turn") != str(game.turn) or not request.htmx:
        return redirect(game)
    form = HintForm(request.POST)
    form.full_clean()
    try:
        with heavy_work():
            context = _hint(game, form.cleaned_data.get("rung"), form.cleaned_data.get("step"))
    except RefusedError:
        return redirect(game)
    return render(request, "mastermind/coach/hint.html", {"game": game, **context})


def _hint(game: Game, rung: str | None, step: int | None) -> dict[str, Any]:
    if rung == "guess":
        return {"outlook": guess_hint(game)}
    with_reason = rung == "reason"
    told = step_hint(game, step, with_reason=with_reason)
    if told is None:
        return {}
    return page.step_hint(told, with_reason=with_reason)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("reviews")
def review(request: Request, pk: int) -> HttpResponse:
    """A dealt board's solution, or the review of a game's moves, which each POST adds to."""
    game = own_game(request, pk)
    if not game.is_over:
        return redirect(game)
    with heavy_work():
        if request.method == "POST" and not game.is_one_guess:
            review_moves(game, REVIEW_STEP_SECONDS)
        if request.htmx and request.htmx.target == "summary":
            return render(request, "mastermind/coach/summary.html", {"game": game})
        context = page.review(game)
    return render_page(request, "mastermind/coach/review.html", context, partial="review")


@require_safe
def example(request: Request) -> HttpResponse:
    return render(request, "mastermind/coach/example.html", page.example())
