"""What a visitor gets where a request cannot go through."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def refuse(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """An error page, or for htmx a sentence that shows above the page and leaves it as it is."""
    if request.headers.get("HX-Request"):
        content_type = "text/plain; charset=utf-8"
        return HttpResponse(f"{title}. {advice}", status=status, content_type=content_type)
    context = {"status": status, "title": title, "advice": advice}
    return render(request, "pages/refusal.html", context, status=status)
