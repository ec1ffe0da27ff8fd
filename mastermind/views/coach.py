"""Hints during a game, its review or solution afterwards, and the solved example."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.errors import RefusedError
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from mastermind.models import Game
from mastermind.models.coach import advance_review, fact_hint, guess_hint, step_hint
from mastermind.pages import coach as page
from mastermind.views.access import own_game


@repeatable
@require_POST
@rate_limited("hints")
def hint(request: Request, pk: int) -> HttpResponse:
    """With `climb`, the next rung. Without, a bare fact, and a guess too if `suggest` is sent."""
    game = own_game(request, pk)
    if game.is_over or request.POST.get("turn") != str(game.turn) or not request.htmx:
        return redirect(game)
    give = _rung if "climb" in request.POST else _bare
    try:
        context = give(game, request.POST)
    except RefusedError:
        return redirect(game)
    return render(request, "mastermind/coach/hint.html", {"game": game, **context})


def _rung(game: Game, sent: QueryDict) -> dict[str, Any]:
    """The rows to look at, unless `rung` asks for the `reason` or for a `guess`."""
    rung, step = sent.get("rung"), sent.get("step", "")
    if rung == "guess":
        return {"outlook": guess_hint(game)}
    index = int(step) if step.isdecimal() and len(step) < 4 else None
    told = step_hint(game, index, with_reason=rung == "reason")
    return page.step_hint(told, with_reason=rung == "reason") if told else {}


def _bare(game: Game, sent: QueryDict) -> dict[str, Any]:
    return {"fact": fact_hint(game), "outlook": guess_hint(game) if "suggest" in sent else None}


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("reviews")
def review(request: Request, pk: int) -> HttpResponse:
    """A GET shows what is stored, and each POST adds to it."""
    game = own_game(request, pk)
    if not game.is_over:
        return redirect(game)
    if request.method == "POST":
        advance_review(game)
    if request.htmx and request.htmx.target == "summary":
        return render(request, "mastermind/coach/summary.html", page.summary(game))
    return render_page(request, "mastermind/coach/review.html", page.review(game), partial="review")


@require_safe
def example(request: Request) -> HttpResponse:
    return render(request, "mastermind/coach/example.html", page.example())
