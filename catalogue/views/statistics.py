"""A collection's statistics and its years, for the owner and for visitors."""

from datetime import MAXYEAR, MINYEAR

from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalogue.models import SolveQuerySet
from catalogue.pages.progress import Progress
from catalogue.pages.statistics import Statistics
from catalogue.pages.year import Year
from catalogue.serializers import Audience
from catalogue.views.access import as_owner, as_visitor, unlisted
from config.kit.http import MemberRequest, Request


@require_safe
@login_required
def own(request: MemberRequest) -> HttpResponse:
    return _show_statistics(request, as_owner(request))


@require_safe
def shared(request: Request, pk: int | None = None, key: str = "") -> HttpResponse:
    audience = _visitor_of_all(request, pk, key)
    return unlisted(audience, _show_statistics(request, audience))


@require_safe
@login_required
def own_year(request: MemberRequest, year: int) -> HttpResponse:
    return _show_year(request, as_owner(request), year)


@require_safe
def shared_year(request: Request, year: int, pk: int | None = None, key: str = "") -> HttpResponse:
    audience = _visitor_of_all(request, pk, key)
    return unlisted(audience, _show_year(request, audience, year))


def _visitor_of_all(request: Request, pk: int | None, key: str) -> Audience:
    """A wish list's link opens neither page."""
    audience = as_visitor(request, pk, key)
    if audience.sees_only_wishes:
        raise Http404
    return audience


def _show_year(request: Request, audience: Audience, number: int) -> HttpResponse:
    if not MINYEAR <= number <= MAXYEAR:
        raise Http404
    context = audience.context | {"year": Year(request, audience, number)}
    return render(request, "catalogue/year.html", context)


def _show_statistics(request: Request, audience: Audience) -> HttpResponse:
    figures = Statistics(audience.collection.owner_id)
    year = _one_of(figures.years, request.GET.get("year"))
    months = figures.by_month(year)
    context = audience.context | _times(request, audience, figures.solves)
    context |= {
        "figures": figures,
        "year": year,
        "year_links": [(one, audience.year_url(one)) for one in figures.years],
        "months": months,
        "busy_month": next((point for point in months.points if point.value), None),
    }
    if audience.is_owner:
        context |= figures.puzzles.owned().aggregate(spent=Sum("price"))
    return render(request, "catalogue/statistics.html", context)


def _times(request: Request, audience: Audience, solves: SolveQuerySet) -> dict[str, object]:
    """The solo or the group times, and the trend of one size, as the URL asks."""
    has_solo = has_group = False
    # Setting solo solves apart would tell visitors which ones were shared.
    if audience.is_owner:
        counts = solves.paced().count_by_company()
        has_solo = counts["solo"] > 0
        has_group = counts["group"] > 0
    solo = None
    if has_solo or has_group:
        asks_for_group = has_group and request.GET.get("company") == "group"
        solo = has_solo and not asks_for_group
        solves = solves.in_company(solo=solo)

    progress = Progress(solves.results())
    sizes = progress.trend_sizes
    size = _one_of(sizes, request.GET.get("pieces"))
    if size is None and sizes:
        size = sizes[0]
    return {
        "progress": progress,
        "solo": solo,
        "has_both": has_solo and has_group,
        "sizes": sorted(sizes),
        "size": size,
        "trend": progress.trend(size),
        "direction": progress.direction(size) if size else "",
    }


def _one_of(numbers: list[int], text: str | None) -> int | None:
    """The number that a URL's parameter names, if it is among these."""
    for number in numbers:
        if str(number) == text:
            return number
    return None
