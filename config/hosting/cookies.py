"""The session's cookie. It has its own name, since sites on one host share their cookies."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from config.kit.outages import DATABASE_ERRORS

# Django's default name, which browsers may still hold a session of ours under. Another site may
# be using it, so it is read, but never written or deleted.
OLD_COOKIE_NAME = "sessionid"


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's, which also reads the old cookie, and lets pages be read when the disk is full.

    It stands where Django's own does: before everything that uses the session.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        old_key = request.COOKIES.get(OLD_COOKIE_NAME)
        if old_key and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            request.session = self.SessionStore(old_key)
            # Saving sets the new cookie. Another site's key gives an empty session, left unsaved.
            request.session.modified = bool(request.session.keys())

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except (DatabaseError, SessionInterrupted) as error:
            # A GET only extends the session's life, which can wait until the disk has room.
            if request.method in {"GET", "HEAD"}:
                return response
            # Django reports any failed update as a logout in another tab. Raise the real cause.
            cause: BaseException | None = error
            while cause and not isinstance(cause, DATABASE_ERRORS):
                cause = cause.__context__
            raise cause or error from None
