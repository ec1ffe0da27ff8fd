import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.hosting.player import HTMX, Player, stored_moves
from tests.hosting.site import free_port, is_listening, wait_until
from tests.support import in_parallel


def test_a_server_killed_during_play_loses_no_acknowledged_move(ready_site):
    well_under_way = threading.Event()

    def play_until_cut_off(player):
        with suppress(OSError, HTTPException):
            for _ in range(500):
                player.play_on()
                if len(player.acknowledged) == 10:
                    well_under_way.set()

    with ready_site.serving(workers=2) as server, ThreadPoolExecutor(6) as pool:
        players = [Player(server.port, seed) for seed in range(6)]
        for player in players:
            player.start()
        pool.map(play_until_cut_off, players)
        assert well_under_way.wait(60)
        server.kill()

    assert set().union(*(player.acknowledged for player in players)) <= stored_moves(ready_site)
    with ready_site.serving() as server:
        for player in players:
            player.turn_to(server.port)
            assert player.get(player.game).status == 200


def test_two_servers_share_a_game(tmp_path, ready_sites):
    """With nothing in common but the database and the key."""
    key = "shared-by-both-servers"
    east = ready_sites.new(tmp_path / "east", CASSE_TETE_SECRET_KEY=key)
    database = east.environment["DATABASE_URL"] or f"sqlite:///{east.folder}/db.sqlite3"
    west = ready_sites.new(tmp_path / "west", CASSE_TETE_SECRET_KEY=key, DATABASE_URL=database)
    with east.serving() as first, west.serving() as second:
        player = Player(first.port)
        player.start()
        for server in (second, first, second):
            player.turn_to(server.port)
            assert player.move().status == 200

        def submit_to(server):
            twin = Player(server.port)
            twin.cookies = dict(player.cookies)
            return lambda: twin.post(f"{player.game}moves/", {"turn": 3, "guess": "1111111"}, HTMX)

        answers = in_parallel([submit_to(server) for server in (first, second) * 10])

    assert {answer.status for answer in answers} == {200}
    assert stored_moves(west) - player.acknowledged == {(1, 4, "1111111")}
    assert len(player.acknowledged) == 3


@pytest.mark.deployment
def test_workers_do_not_outlive_a_killed_server(ready_site):
    port = free_port()
    with ready_site.serving(port=port) as server:
        assert Player(port).get("/healthz").status == 200
        server.process.send_signal(signal.SIGKILL)
        assert wait_until(lambda: not is_listening(port))


@pytest.mark.deployment
@pytest.mark.parametrize("under_nohup", [False, True])
def test_closing_the_terminal_stops_the_site_unless_under_nohup(ready_site, under_nohup):
    disposition = "--ignore-signal=HUP" if under_nohup else "--default-signal=HUP"
    ready_site.program = ["env", disposition, *ready_site.program]
    with ready_site.serving() as server:
        assert Player(server.port).get("/healthz").status == 200
        os.killpg(server.process.pid, signal.SIGHUP)
        has_stopped = wait_until(lambda: not is_listening(server.port), 2 if under_nohup else 30)
        assert has_stopped != under_nohup
