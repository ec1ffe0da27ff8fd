"""How views answer htmx. static/js/connection.js is the browser's half."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from config.kit.http import Request


def render_page(
    request: Request, template: str, context: Mapping[str, Any], *, partial: str, status: int = 200
) -> HttpResponse:
    """The whole page for a browser, and only its named partial for htmx."""
    if request.htmx:
        template = f"{template}#{partial}"
    return render(request, template, context, status=status)


def announce(response: HttpResponse, sentence: str) -> HttpResponse:
    """Has screen readers say `sentence`, through a live region that no swap replaces."""
    return trigger_client_event(response, "announce", {"sentence": sentence}, after="settle")
