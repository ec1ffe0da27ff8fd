"""Keeps what is slow in one request from stalling the others of its worker.

A worker has many threads, but only a few requests are at work at once, and the rest wait in order
of arrival. One that waits for the network or does heavy work gives up its place meanwhile, and its
database connection with it.
"""

import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import connection
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse, UnreadablePostError
from django.utils.deprecation import MiddlewareMixin

from config.kit.http import Handler, Request

# A smaller body comes in the same few packets as its headers.
SLOW_BODY_BYTES = 16 * 1024
# A request needs the interpreter back after each query. Python's own 5 ms add up to a stall.
BRISK_SWITCH_SECONDS = 0.0002


class Gate:
    """Admits so many threads, in order of arrival. A semaphore would let newcomers push in."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._lock = threading.Lock()
        self._waiting: deque[threading.Event] = deque()
        self._inside: set[int] = set()

    @property
    def is_held(self) -> bool:
        return threading.get_ident() in self._inside

    def enter(self) -> None:
        turn = None
        with self._lock:
            if self._free:
                self._free -= 1
            else:
                self._waiting.append(turn := threading.Event())
        if turn:
            turn.wait()
        self._inside.add(threading.get_ident())

    def leave(self) -> None:
        self._inside.discard(threading.get_ident())
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set()
            else:
                self._free += 1

    @contextmanager
    def held(self) -> Iterator[None]:
        """A thread that is inside already goes straight on."""
        if self.is_held:
            yield
            return
        self.enter()
        try:
            yield
        finally:
            self.leave()


_requests = Gate(settings.REQUESTS_AT_ONCE)
# A download that is made as it goes keeps its connection, so it may take only some of them.
_downloads = Gate(settings.REQUESTS_AT_ONCE // 2)
_calculations = Gate(1)
_photos = Gate(1)
_imports = Gate(1)


@contextmanager
def heavy_work() -> Iterator[None]:
    """Around a calculation of more than about 20 ms. A worker does one at a time."""
    with waiting(), _calculations.held():
        usual = sys.getswitchinterval()
        sys.setswitchinterval(BRISK_SWITCH_SECONDS)
        try:
            yield
        finally:
            sys.setswitchinterval(usual)


@contextmanager
def photo_work() -> Iterator[None]:
    """Around all the time that a photo is in memory. A worker has room for one."""
    with waiting(), _photos.held():
        yield


@contextmanager
def import_work() -> Iterator[None]:
    """Around one step of an import. A worker does one at a time, apart from its calculations."""
    with waiting(), _imports.held():
        yield


@contextmanager
def waiting() -> Iterator[None]:
    """Lets another request work meanwhile. Not in a transaction, whose locks that one may need."""
    if not _requests.is_held or connection.in_atomic_block:
        yield
        return
    _return_connection()
    _requests.leave()
    try:
        yield
    finally:
        _return_connection()
        _requests.enter()


def limit_requests_at_work(get_response: Handler) -> Handler:
    def middleware(request: Request) -> HttpResponseBase:
        with _requests.held():
            response = get_response(request)
            _return_connection()
        if isinstance(response, StreamingHttpResponse) and not isinstance(response, FileResponse):
            response.streaming_content = _in_turn(iter(response))
        return response

    return middleware


class ReceiveBodyMiddleware(MiddlewareMixin):
    """Goes between the cap on a body's size and the CSRF check, which would read it otherwise."""

    def process_view(self, request: Request, *_view: object) -> None:
        if int(request.META.get("CONTENT_LENGTH") or 0) > SLOW_BODY_BYTES:
            # The CSRF check refuses a body that broke off.
            with waiting(), suppress(UnreadablePostError):
                request.POST  # noqa: B018 (reads the body)


def _in_turn(chunks: Iterator[bytes]) -> Iterator[bytes]:
    _downloads.enter()
    try:
        yield from chunks
    finally:
        _downloads.leave()


def _return_connection() -> None:
    if "pool" in connection.settings_dict["OPTIONS"] and not connection.in_atomic_block:
        connection.close()
