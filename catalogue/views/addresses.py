from urllib.parse import urlencode

from django.http import HttpRequest

from config.kit.submissions import FIELD


def tidy_address(request: HttpRequest) -> str:
    """Return the request's URL without the token and the blank fields that a form sends along."""
    kept = {name: text for name, text in request.GET.items() if text and name != FIELD}
    if not kept:
        return request.path
    return f"{request.path}?{urlencode(kept)}"
