"""Runs the site's WSGI application under an ASGI server, so that a slow client holds up nobody.

The event loop does all the waiting for the network. A request gets a thread only once its body has
arrived, and gives it back before the response is sent.

Django's own ASGI handler is not used because it stores a body of any size before a view can refuse
it, holds a streamed download whole in memory, and opens a database connection for every request.
"""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from contextvars import Context
from dataclasses import dataclass, field
from typing import IO, Any, TypeVar, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import connection, connections
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import translation

from config.hosting import receiving
from config.kit.workload import release_connection

logger = logging.getLogger(__name__)

T = TypeVar("T")
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Far more than can work at once, since some only wait for their turn: see config.kit.workload.
THREADS = 64
# On SQLite, the next request starts when this one ends, or after this long. Most end sooner.
HEAD_START_SECONDS = 0.03
# Exports that may be computing at one moment. Each needs one of the database connections.
EXPORTS_AT_ONCE = 2
# The server queues a fixed number of pieces for a client, so small ones bound its memory.
PIECE_BYTES = 64 * 1024
# A file up to this size, such as a thumbnail or a style sheet, is read in one go.
SMALL_FILE_BYTES = 256 * 1024


class ClientLeftError(Exception):
    """The client closed its connection, or made no progress for STALL_SECONDS."""


@dataclass
class Answer:
    """What the WSGI application returned. `content` is None if it is still to be streamed."""

    status: int = 0
    headers: list[tuple[str, str]] = field(default_factory=list)
    response: HttpResponse | StreamingHttpResponse = field(init=False)
    content: bytes | None = None
    # The request's, for a streamed download, which is written later and in another thread.
    language: str = field(init=False)

    def start_response(self, status: str, headers: list[tuple[str, str]], *_error: Any) -> Any:
        self.status = int(status.split()[0])
        self.headers = headers


class Gateway:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.threads = ThreadPoolExecutor(THREADS)
        # Apart from the others, so that a burst of uploads does not queue ahead of every page.
        self.cap_thread = ThreadPoolExecutor(1)
        self.exports = asyncio.Semaphore(EXPORTS_AT_ONCE)
        self.starting = asyncio.Lock()
        self.uses_sqlite = connection.vendor == "sqlite"

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        with receiving.new_body_file() as body:
            try:
                environ = await self.receive_body(_environ(scope), receive, body)
            except ClientLeftError:
                return await _refuse(send, 408, "The request stopped arriving. Send it again.")
            except OSError as error:
                logger.error("A request's body could not be stored: %s", error)
                return await _refuse(send, 503, "The site's disk is full. Try again later.")
            answer = await self.run_in_order(environ)

        if answer.content is None:
            return await self.stream(answer, receive, send)
        try:
            await _start(send, answer.status, answer.headers)
            await send({"type": "http.response.body", "body": answer.content})
        finally:
            await _run(self.threads, answer.response.close)

    async def receive_body(
        self, environ: WSGIEnvironment, receive: Receive, body: IO[bytes]
    ) -> WSGIEnvironment:
        """Returns the request with its body, or without it as soon as it is over its cap."""
        length = int(environ.get("CONTENT_LENGTH") or 0)
        cap: int | None = None
        chunk = b""
        has_more = True
        while True:
            # The declared length, or for a chunked body the length so far.
            length = max(length, body.tell() + len(chunk))
            # Any request may send this much, so most need no look at their user.
            if length > settings.MAX_BODY_BYTES:
                if cap is None:
                    cap = await _run(self.cap_thread, receiving.cap_for, environ)
                if length > cap:
                    return receiving.without_body(environ, length)
            body.write(chunk)
            if not has_more:
                return receiving.with_body(environ, body)
            chunk, has_more = await _receive_chunk(receive)

    async def run_in_order(self, environ: WSGIEnvironment) -> Answer:
        """Starts requests in order of arrival. On SQLite, each gets a head start on the next.

        Threads share the GIL, so starting a whole class's requests at once ends none sooner. It
        only slows down the one that holds SQLite's write lock, while others wait seconds for it.
        """
        async with self.starting:
            running = _run(self.threads, self.run_application, environ)
            if self.uses_sqlite:
                await asyncio.wait([running], timeout=HEAD_START_SECONDS)
        return await running

    def run_application(self, environ: WSGIEnvironment) -> Answer:
        answer = Answer()
        try:
            response = self.application(environ, answer.start_response)
        finally:
            release_connection()
        answer.response = cast("HttpResponse | StreamingHttpResponse", response)
        answer.language = translation.get_language()
        if environ["REQUEST_METHOD"] == "HEAD":
            answer.content = b""
        elif not answer.response.streaming or _is_small_file(answer.response):
            answer.content = b"".join(response)
        return answer

    async def stream(self, answer: Answer, receive: Receive, send: Send) -> None:
        """Makes each chunk only once the client has taken the one before.

        The download has a thread of its own, since a database cursor cannot change threads.
        """
        is_file = answer.response.has_header("Content-Length")
        turn = nullcontext() if is_file else self.exports
        chunks = iter(answer.response)
        thread = ThreadPoolExecutor(1)
        # The body has been read, so the only message left is that the client has gone.
        disconnection = asyncio.ensure_future(receive())
        try:
            await _start(send, answer.status, answer.headers)
            while not disconnection.done():
                async with turn:
                    data = await _run(thread, _read_ahead, chunks, answer.language)
                if not data:
                    await _send_piece(send, b"", is_last=True)
                    break
                for start in range(0, len(data), PIECE_BYTES):
                    await _send_piece(send, data[start : start + PIECE_BYTES], is_last=False)
        except ClientLeftError:
            # With no last piece, the server closes the connection, and the download fails.
            pass
        finally:
            disconnection.cancel()
            await _run(thread, answer.response.close)
            await _run(thread, connections.close_all)
            thread.shutdown(wait=False)


def _environ(scope: Message) -> WSGIEnvironment:
    """The WSGI form of an ASGI request, without its body."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # Or X_Forwarded_For could pass for the X-Forwarded-For that a proxy wrote.
        if b"_" in raw_name:
            continue
        name = raw_name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        if name in {"CONTENT_LENGTH", "CONTENT_TYPE"}:
            environ[name] = value
        elif f"HTTP_{name}" in environ:
            separator = "; " if name == "COOKIE" else ","
            environ[f"HTTP_{name}"] += separator + value
        else:
            environ[f"HTTP_{name}"] = value
    return environ


def _run(threads: Executor, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
    """Calls the function in one of these threads, where it finds nothing of another request."""
    loop = asyncio.get_running_loop()
    return loop.run_in_executor(threads, Context().run, function, *arguments)


async def _receive_chunk(receive: Receive) -> tuple[bytes, bool]:
    """Returns the next part of the body, and whether more will follow."""
    try:
        async with asyncio.timeout(settings.STALL_SECONDS):
            message = await receive()
    except TimeoutError:
        raise ClientLeftError from None
    if message["type"] == "http.disconnect":
        raise ClientLeftError
    return message.get("body", b""), message.get("more_body", False)


def _is_small_file(response: HttpResponse | StreamingHttpResponse) -> bool:
    length = response.get("Content-Length")
    return length is not None and int(length) <= SMALL_FILE_BYTES


def _read_ahead(chunks: Iterator[bytes], language: str) -> bytes:
    """The next chunks, enough of them to be worth sending. Empty at the end."""
    data = bytearray()
    try:
        with translation.override(language):
            for chunk in chunks:
                data += chunk
                if len(data) >= PIECE_BYTES:
                    break
    finally:
        release_connection()
    return bytes(data)


async def _start(send: Send, status: int, headers: list[tuple[str, str]]) -> None:
    # Django starts a cookie's value with a space.
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})


async def _send_piece(send: Send, piece: bytes, *, is_last: bool) -> None:
    try:
        async with asyncio.timeout(settings.STALL_SECONDS):
            await send({"type": "http.response.body", "body": piece, "more_body": not is_last})
    except TimeoutError:
        raise ClientLeftError from None


async def _refuse(send: Send, status: int, sentence: str) -> None:
    await _start(send, status, [("Content-Type", "text/plain"), ("Connection", "close")])
    await send({"type": "http.response.body", "body": f"{sentence}\n".encode()})
