"""Sites on one host share their cookies, whatever their ports, so ours have names of their own."""

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from config.kit.outages import DATABASE_ERRORS

# Release 1 used it, as most Django sites do. It is read, and never written or deleted.
COMMON_NAME = "sessionid"


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if settings.SESSION_COOKIE_NAME not in request.COOKIES and COMMON_NAME in request.COOKIES:
            # Another site's key opens nothing here.
            request.session = self.SessionStore(request.COOKIES[COMMON_NAME])
            request.session.modified = bool(request.session.keys())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except (DatabaseError, SessionInterrupted) as error:
            # Reading only prolongs a session, which can wait until the disk has room.
            if request.method in {"GET", "HEAD"}:
                return response
            # Django takes any failed update for a logout in another tab.
            cause: BaseException | None = error
            while cause and not isinstance(cause, DATABASE_ERRORS):
                cause = cause.__context__
            raise cause or error from None


class _MessageCookie(cookie.CookieStorage):
    cookie_name = "casse_tete_messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
