"""Asks before a form destroys something, with or without JavaScript."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.kit import submissions

FIELD = "confirmed"


def ask_first(
    request: HttpRequest,
    *,
    question: str,
    consequence: str,
    button: str,
    back: str,
    items: Sequence[str] = (),
) -> HttpResponse | None:
    """Returns a page that sends this POST again once the user agrees, or None if they have.

    `items` are listed under the consequence.
    """
    if FIELD in request.POST:
        return None
    tokens = ("csrfmiddlewaretoken", submissions.FIELD)
    context = {
        "question": question,
        "consequence": consequence,
        "items": items,
        "button": button,
        "back": back,
        "fields": [(name, values) for name, values in request.POST.lists() if name not in tokens],
    }
    return render(request, "pages/confirmation.html", context)
