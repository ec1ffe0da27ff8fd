from urllib.parse import urlencode

from django.http import HttpRequest

from config.kit.submissions import FIELD


def tidy_address(request: HttpRequest) -> str:
    """The request's address without the token and the blank fields that a form sends along."""
    query = urlencode({name: text for name, text in request.GET.items() if text and name != FIELD})
    return f"{request.path}?{query}" if query else request.path
