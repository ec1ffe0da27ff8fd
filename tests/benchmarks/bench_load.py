"""Fifty clients on loopback against a real `serve`: on SQLite, then on a scratch PostgreSQL."""

import operator
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from tests.benchmarks.report import figure, heading
from tests.hosting.player import MOVES_A_GAME, Player, stored_moves
from tests.hosting.site import POSTGRES, ROOT, Site, new_database

CLIENTS = 50
SECONDS = 30
MOST_REQUESTS_A_CLIENT = 5000
ROUNDS = 3
PAGES = ["/", "/catalogue/", "/catalogue/solve/?pieces=1000", "/mastermind/", "/memori/"]


def in_parallel(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(operator.call, calls))


def timed(request):
    start = time.perf_counter()
    status = request().status
    return status, time.perf_counter() - start


def play_and_browse(player):
    """Three moves in four; otherwise a page."""
    results, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end and len(results) < MOST_REQUESTS_A_CLIENT:
        browse = partial(player.get, player.random.choice([*PAGES, player.game]))
        results.append(timed(browse if player.random.random() < 0.25 else player.play_on))
    return results


def burst(requests):
    """Each client repeats its request. Gives the results and the seconds that they all took."""

    def repeat(request):
        return [timed(request) for _ in range(MOVES_A_GAME)]

    start = time.perf_counter()
    batches = in_parallel([partial(repeat, request) for request in requests])
    return [result for batch in batches for result in batch], time.perf_counter() - start


def report(name, results, seconds):
    cuts = statistics.quantiles([1000 * took for _, took in results], n=100)
    figure(f"{name}: rate", round(len(results) / seconds), "/s")
    figure(f"{name}: p50", round(cuts[49]), "ms")
    figure(f"{name}: p95", round(cuts[94]), "ms")
    figure(f"{name}: answers of 400 and up", sum(s >= 400 for s, _ in results), at_most=0)
    return len(results) / seconds


def compare_with_bare_view(players):
    """In alternating bursts, so that a change in the machine's pace meets both."""
    kinds = {
        "Bare view": [partial(player.post, "/bare/") for player in players],
        "Moves": [player.move for player in players],
    }
    results, seconds = {name: [] for name in kinds}, dict.fromkeys(kinds, 0)
    for _ in range(ROUNDS):
        for player in players:
            player.start()
        for name, requests in kinds.items():
            more, took = burst(requests)
            results[name] += more
            seconds[name] += took
    bare, moves = (report(name, results[name], seconds[name]) for name in kinds)
    figure("Rate of moves over that of the bare view", moves / bare)


def measure(folder):
    heading(f"Load on {'PostgreSQL' if POSTGRES else 'SQLite'}: {CLIENTS} clients, 2 workers")
    settings = "tests.benchmarks.bare_settings"
    site = Site(folder / "data", DATABASE_URL=new_database(), DJANGO_SETTINGS_MODULE=settings)
    with site.serving("--demo", workers=2) as server:
        players = [Player(server.port, seed) for seed in range(CLIENTS)]
        for player in players:
            player.start()
        start = time.perf_counter()
        batches = in_parallel([partial(play_and_browse, player) for player in players])
        mixed = [result for batch in batches for result in batch]
        report(f"Playing and browsing for {SECONDS} s", mixed, time.perf_counter() - start)
        compare_with_bare_view(players)
    acknowledged = set().union(*(player.acknowledged for player in players))
    figure("Moves acknowledged", len(acknowledged))
    figure("Moves lost", len(acknowledged - stored_moves(site)), at_most=0)


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))
    if not POSTGRES:
        again = [ROOT / ".ci/with-postgres", sys.executable, "-m", __spec__.name]
        subprocess.run(again, env=os.environ | {"POSTGRES_FSYNC": "on"}, check=True)


if __name__ == "__main__":
    main()
