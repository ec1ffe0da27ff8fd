"""Hints during a game, its review or solution afterwards, and the solved example."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.errors import RefusedError
from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from mastermind.models.coach import advance_review, fact_hint, guess_hint
from mastermind.pages import coach as page
from mastermind.views.access import own_game


@repeatable
@require_POST
@rate_limited("hints")
def hint(request: Request, pk: int) -> HttpResponse:
    """Something certain, and on top of it a guess if `suggest` is sent."""
    game = own_game(request, pk)
    if game.is_over or request.POST.get("turn") != str(game.turn) or not request.htmx:
        return redirect(game)
    try:
        fact = fact_hint(game)
        outlook = guess_hint(game) if "suggest" in request.POST else None
    except RefusedError:
        return redirect(game)
    context = {"game": game, "fact": fact, "outlook": outlook}
    return render(request, "mastermind/coach/hint.html", context)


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
    return render_page(request, "mastermind/coach/review.html", page.review(game), partial="review")


@require_safe
def example(request: Request) -> HttpResponse:
    return render(request, "mastermind/coach/example.html", page.example())
