"""Bodies and downloads that are slow, chunked, too large or broken off, on a real `serve`."""

import json
from contextlib import ExitStack
from http.client import IncompleteRead

import pytest

from config.hosting.gateway import THREADS
from tests.hosting.chunks import check_chunked_bodies
from tests.hosting.journeys import photo, photos_on
from tests.hosting.player import Player
from tests.hosting.site import wait_until
from tests.hosting.stalling import read_to_the_end, stalled_download, stalled_post
from tests.hosting.visitor import Visitor

MEGABYTE = 2**20
LAST_CHUNK = b"0\r\n\r\n"


def slow_site(ready_sites, folder, stall_seconds):
    return ready_sites.new(
        folder / "data",
        DJANGO_SETTINGS_MODULE="tests.hosting.slow_settings",
        STALL_SECONDS=str(stall_seconds),
    )


@pytest.fixture(scope="module")
def server(ready_sites, tmp_path_factory):
    with slow_site(ready_sites, tmp_path_factory.mktemp("patient"), 600).serving() as server:
        yield server


def tally(server):
    return json.loads(Visitor(server.port).get("/tally/").text)


def test_more_stalled_requests_than_threads_hold_up_nobody(server):
    owner = Player(server.port).sign_up("staller")
    puzzle = owner.add_puzzle("Harbour")
    with ExitStack() as stalled:
        for _ in range(THREADS + 1):
            stalled.enter_context(stalled_post(Visitor(server.port), "/theme/", declared=100))
            upload = stalled_post(owner, f"{puzzle}photos/", declared=5 * MEGABYTE, sent=100_000)
            stalled.enter_context(upload)
            stalled.enter_context(stalled_download(owner, "/export/1000/"))
        owner.turn_to(server.port)
        assert [owner.play_on().status for _ in range(3)] == [302, 200, 200]
        assert photos_on(owner.add_photo(puzzle, photo()))
        assert len(owner.get("/export/3/").body) == 3 * MEGABYTE
    # The downloads end with their clients, and were only made as far as the buffers reach.
    assert wait_until(lambda: tally(server)["ended"] >= THREADS + 2)
    assert tally(server)["megabytes"] < 20 * THREADS


def test_a_download_is_made_in_the_language_of_its_request(server):
    assert Visitor(server.port).get("/export/1/", {"Accept-Language": "fr"}).body[:2] == b"fr"


def test_a_download_that_breaks_off_does_not_look_complete(server):
    with pytest.raises(IncompleteRead):
        Visitor(server.port).get("/export/1/?fails")


def test_chunked_bodies_are_accepted_under_the_same_caps(server):
    check_chunked_bodies(server.port)


@pytest.mark.parametrize(("path", "status"), [("/theme/", 413), ("/catalogue/import/", 302)])
def test_a_visitor_s_large_body_is_refused_before_it_is_sent(server, path, status):
    headers = {"Content-Length": str(100 * MEGABYTE)}
    assert Visitor(server.port).request("POST", path, None, headers).status == status


def test_a_header_with_underscores_cannot_pass_for_another(server):
    visitor = Visitor(server.port)
    visitor.get("/")
    token = visitor.cookies["csrftoken"]
    assert visitor.request("POST", "/mastermind/games/", b"", {"X_CSRFToken": token}).status == 403
    assert visitor.request("POST", "/mastermind/games/", b"", {"X-CSRFToken": token}).status != 403


@pytest.mark.deployment
def test_a_stalled_body_and_a_stalled_download_time_out(ready_sites, tmp_path):
    with slow_site(ready_sites, tmp_path, 1).serving() as server:
        visitor = Visitor(server.port)
        post = stalled_post(visitor, "/theme/", declared=100, sent=10)
        download = stalled_download(visitor, "/export/1000/")
        assert read_to_the_end(post).startswith(b"HTTP/1.1 408")
        assert wait_until(lambda: tally(server)["ended"] == 1)
        assert not read_to_the_end(download).endswith(LAST_CHUNK)
    assert "Traceback" not in server.printed
