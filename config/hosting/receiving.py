"""Takes in a request's body before Django runs, and stores no more of it than its cap allows."""

import io
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib import auth
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, close_old_connections
from django.http import HttpResponse
from django.urls import is_valid_path

from config.hosting.cookies import SessionMiddleware
from config.kit import bodies

# A larger body goes to a temporary file, since thousands may be arriving at once.
IN_MEMORY_BYTES = 64 * 1024


def new_body_file() -> IO[bytes]:
    return SpooledTemporaryFile(IN_MEMORY_BYTES)


def cap_for(environ: WSGIEnvironment) -> int:
    """The most bytes that this request may send, which depends on its URL and its user."""
    request = WSGIRequest(environ | {"wsgi.input": io.BytesIO()})
    match = is_valid_path(request.path_info)
    if not match:
        return settings.MAX_BODY_BYTES
    SessionMiddleware(HttpResponse).process_request(request)
    try:
        return bodies.allowed_bytes(auth.get_user(request), match.func)
    except Error:
        # The request will meet the same failure in Django, which has a page for it.
        return settings.MAX_BODY_BYTES
    finally:
        close_old_connections()


def with_body(environ: WSGIEnvironment, body: IO[bytes]) -> WSGIEnvironment:
    """The request with the body that was written to this file, and its length."""
    length = body.tell()
    body.seek(0)
    return _with_input(environ, body, length)


def without_body(environ: WSGIEnvironment, length: int) -> WSGIEnvironment:
    """The request whose body was over its cap. Django then says so, in the visitor's language."""
    return _with_input(environ, io.BytesIO(), length) | {bodies.BODY_DROPPED: True}


def _with_input(environ: WSGIEnvironment, body: IO[bytes], length: int) -> dict[str, Any]:
    changed = environ | {"wsgi.input": body, "CONTENT_LENGTH": str(length)}
    changed.pop("HTTP_TRANSFER_ENCODING", None)
    return changed


def accept_chunked_bodies(application: WSGIApplication) -> WSGIApplication:
    """For WSGI servers such as gunicorn. Django reads only a body whose length it is told."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_chunked = "HTTP_TRANSFER_ENCODING" in environ
        if not is_chunked or not environ.get("wsgi.input_terminated"):
            return application(environ, start_response)
        cap = cap_for(environ)
        with new_body_file() as body:
            while chunk := environ["wsgi.input"].read(IN_MEMORY_BYTES):
                length = body.tell() + len(chunk)
                if length > cap:
                    return application(without_body(environ, length), start_response)
                body.write(chunk)
            return application(with_body(environ, body), start_response)

    return wrapped
