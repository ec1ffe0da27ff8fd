"""The order in which the gateway starts requests, with a stand-in for the site."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse

from config.hosting import gateway


def run_two_requests(*, uses_sqlite, first_waits):
    """Returns whether the second started while the first was waiting for it."""
    second_started = threading.Event()

    def site(environ, start_response):
        if environ["PATH_INFO"] == "/first/":
            return HttpResponse(str(second_started.wait(first_waits)))
        second_started.set()
        return HttpResponse()

    async def send_both():
        server = gateway.Gateway(site)
        server.uses_sqlite = uses_sqlite
        first, _second = await asyncio.gather(
            server.run_in_order({"REQUEST_METHOD": "GET", "PATH_INFO": "/first/"}),
            server.run_in_order({"REQUEST_METHOD": "GET", "PATH_INFO": "/second/"}),
        )
        return first.content == b"True"

    # In a thread, since Playwright may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, send_both()).result()


@pytest.fixture
def long_head_start(monkeypatch):
    monkeypatch.setattr(gateway, "HEAD_START_SECONDS", 60)


def test_on_sqlite_a_request_waits_for_the_one_before(long_head_start):
    assert not run_two_requests(uses_sqlite=True, first_waits=0.2)


def test_a_slow_request_only_has_a_head_start():
    assert run_two_requests(uses_sqlite=True, first_waits=30)


def test_on_postgresql_no_request_waits(long_head_start):
    assert run_two_requests(uses_sqlite=False, first_waits=30)
