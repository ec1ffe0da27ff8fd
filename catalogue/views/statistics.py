from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalogue.models import Solve
from catalogue.pages.progress import Progress, timed_solves
from catalogue.pages.statistics import Statistics
from catalogue.serializers import PUBLIC, Audience
from catalogue.views.access import as_owner, as_visitor, unlisted
from config.kit.http import MemberRequest, Request


@require_safe
@login_required
def own(request: MemberRequest) -> HttpResponse:
    spent = request.user.puzzles.owned().aggregate(spent=Sum("price"))
    return _show(request, as_owner(request), **spent)


@require_safe
def shared(request: Request, pk: int | None = None, key: str = "") -> HttpResponse:
    audience = as_visitor(request, pk, key)
    if audience.sees_only_wishes:
        raise Http404
    return unlisted(audience, _show(request, audience))


def _show(request: Request, audience: Audience, **context: object) -> HttpResponse:
    figures = Statistics(audience.collection.owner_id)
    year = next((year for year in figures.years if str(year) == request.GET.get("year")), None)
    months = figures.by_month(year)
    context |= {
        "audience": audience,
        "collection": audience.collection,
        "mine": audience.is_owner,
        "figures": figures,
        "year": year,
        "months": months,
        "busy_month": next((point for point in months.points if point.value), None),
        **_times(request, audience),
    }
    return render(request, "catalogue/statistics.html", context)


def _times(request: Request, audience: Audience) -> dict[str, object]:
    """The times in the company that the address asks for, and the trend of its count."""
    owner_id, solo = audience.collection.owner_id, None
    # Setting solo solves apart would tell visitors which ones were shared.
    tells_company = audience.is_owner or "companions" in PUBLIC[Solve]
    kinds = [
        kind
        for kind in (True, False)
        if tells_company and timed_solves(owner_id, solo=kind).exists()
    ]
    if kinds:
        solo = kinds[-1] if request.GET.get("company") == "group" else kinds[0]
    progress = Progress(timed_solves(owner_id, solo=solo))
    sizes = progress.trend_sizes
    asked = (size for size in sizes if str(size) == request.GET.get("pieces"))
    size = next(asked, sizes[0] if sizes else None)
    return {
        "progress": progress,
        "solo": solo,
        "has_both": len(kinds) > 1,
        "sizes": sorted(sizes),
        "size": size,
        "trend": progress.trend(size),
        "direction": progress.direction(size) if size else "",
    }
