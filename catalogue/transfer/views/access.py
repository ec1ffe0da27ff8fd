from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from catalogue.transfer.models import Import, OvertakenError
from config.kit.http import MemberRequest


def own_import(
    view: Callable[[MemberRequest, Import], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Hands the view one of the user's imports. A request that lost a race shows the outcome."""

    @wraps(view)
    def load(request: MemberRequest, pk: int) -> HttpResponse:
        job = get_object_or_404(request.user.imports, pk=pk)
        try:
            return view(request, job)
        except OvertakenError:
            return as_it_stands(job)

    return login_required(load)


def as_it_stands(job: Import) -> HttpResponse:
    return redirect(job if Import.objects.filter(pk=job.pk).exists() else "transfer:import")
