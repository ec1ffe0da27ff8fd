"""The daily challenge."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from config.kit.http import Request
from config.kit.players import ensure_player
from mastermind.daily import FIRST_DAY
from mastermind.models import DailyCode
from mastermind.models.games import SYSTEM_RANDOM, site_today
from mastermind.pages import daily as page


@require_http_methods(["GET", "HEAD", "POST"])
def show_day(request: Request, day: date | None = None) -> HttpResponse:
    """Today's, or a past day's. A POST starts or resumes the player's one try."""
    day = day or site_today()
    if not FIRST_DAY <= day <= site_today():
        raise Http404
    if request.method == "POST":
        player = ensure_player(request)
        return redirect(DailyCode.for_day(day, SYSTEM_RANDOM).try_of(player))
    context = page.day_page(request.player, day, request.GET.get("month", ""))
    return render(request, "mastermind/daily.html", context)
