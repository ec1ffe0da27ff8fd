"""Light or dark: a cookie, mirrored on the player so that it follows them between devices."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config.kit.http import Request
from config.kit.models import Theme, User

COOKIE = "theme"
COOKIE_AGE = 365 * 24 * 3600


def current(request: HttpRequest) -> str:
    # An error page may be rendered before the player is known.
    player: User | None = getattr(request, "player", None)
    theme = request.COOKIES.get(COOKIE, "")
    if player and player.theme:
        theme = player.theme
    return theme if theme in Theme.values else Theme.DEVICE


def choose(request: Request, response: HttpResponseBase, theme: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, theme, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
    if request.player:
        request.player.theme = theme
        request.player.save(update_fields=["theme"])


def context(request: HttpRequest) -> dict[str, object]:
    return {"theme": current(request), "themes": Theme.choices}
