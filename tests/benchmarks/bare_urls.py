import uuid

from django.http import HttpResponse
from django.urls import include, path
from django.utils import timezone

from config.kit.models import RateCounter


def bare(request):
    """Loads the user and writes one row."""
    key = f"{request.player.pk}:{uuid.uuid4()}"
    RateCounter.objects.create(key=key, count=1, expires=timezone.now())
    return HttpResponse("ok")


def bare_user(request):
    """Only loads the user."""
    return HttpResponse(request.user.username)


urlpatterns = [path("bare/", bare), path("bare/user/", bare_user), path("", include("config.urls"))]
