"""What a visitor gets where a request cannot go through."""

from posixpath import dirname

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import is_valid_path

from config.kit.http import Handler, Request


def refuse(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """An error page, or for htmx a sentence that shows above the page and leaves it as it is."""
    if request.headers.get("HX-Request"):
        content_type = "text/plain; charset=utf-8"
        return HttpResponse(f"{title}. {advice}", status=status, content_type=content_type)
    context = {"status": status, "title": title, "advice": advice}
    return render(request, "pages/refusal.html", context, status=status)


def redirect_to_nearest_page(get_response: Handler) -> Handler:
    """A shared link, a login or the language switch may GET an address that only takes a POST."""

    def middleware(request: Request) -> HttpResponseBase:
        response = get_response(request)
        if response.status_code != 405 or request.method not in ("GET", "HEAD"):
            return response
        parent = dirname(request.path.rstrip("/"))
        while parent != "/" and not is_valid_path(f"{parent}/"):
            parent = dirname(parent)
        return redirect(f"{parent.rstrip('/')}/")

    return middleware
