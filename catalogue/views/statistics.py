from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalogue.pages.statistics import Statistics
from catalogue.serializers import Audience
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
    context |= {
        "audience": audience,
        "collection": audience.collection,
        "mine": audience.is_owner,
        "figures": figures,
        "year": year,
        "months": figures.by_month(year),
    }
    return render(request, "catalogue/statistics.html", context)
