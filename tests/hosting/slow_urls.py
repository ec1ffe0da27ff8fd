from collections import Counter

from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path
from django.utils.translation import get_language

from config import urls
from config.kit.models import User

MEGABYTE = 2**20
tally = Counter()


def export(request, megabytes):
    """Reads the database between its chunks, with a cursor left open, as an export does."""

    def chunks():
        users = User.objects.iterator(1)
        next(users, None)
        try:
            for _ in range(megabytes):
                User.objects.exists()
                tally["megabytes"] += 1
                yield get_language().encode() * (MEGABYTE // 2)
            list(users)
            if "fails" in request.GET:
                raise OSError("The photo store went away")
        finally:
            tally["ended"] += 1

    return StreamingHttpResponse(chunks(), content_type="application/zip")


def take_tally(request):
    return JsonResponse({name: tally[name] for name in ("megabytes", "ended")})


urlpatterns = [
    path("export/<int:megabytes>/", export),
    path("tally/", take_tally),
    *urls.urlpatterns,
]
