"""Works out the skill of the games on a page whose review was never finished."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from config.kit.workload import heavy_work
from mastermind.models import Challenge
from mastermind.models.coach import measure_skills
from mastermind.models.games import GameQuerySet
from mastermind.models.records import games_missing_from_trends
from mastermind.views.access import linked_challenge

# Hints wait this long at most. A page that asks again at once stays within its rate limit.
STEP_SECONDS = 0.75


@repeatable
@require_POST
@rate_limited("reviews")
def of_statistics(request: Request) -> HttpResponse:
    return _step(request, games_missing_from_trends(request.player), "mastermind:statistics")


@repeatable
@require_POST
@rate_limited("reviews")
def of_standings(request: Request, slug: str) -> HttpResponse:
    challenge = linked_challenge(slug)
    if not challenge.is_known_to(request.player):
        return redirect(challenge)
    return _step(request, challenge.standings(), challenge)


def _step(request: Request, games: GameQuerySet, page: Challenge | str) -> HttpResponse:
    with heavy_work():
        is_done = measure_skills(games, STEP_SECONDS)
    if not request.htmx:
        return redirect(page)
    context = {"action": request.path, "is_done": is_done}
    return render(request, "mastermind/parts/measuring.html", context)
