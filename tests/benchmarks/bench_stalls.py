"""What others can do to one player's moves, and to the memory of the only worker, with no proxy."""

import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image

from tests.benchmarks.report import figure, heading
from tests.catalogue.pictures import encoded
from tests.hosting.journeys import photos_on
from tests.hosting.player import HTMX, MOVES_A_GAME, Player
from tests.hosting.site import Site

UPLOADS, BYTES_A_SECOND = 20, 50_000
HINTS, ROUNDS_OF_HINTS = 30, 3
IDLE_SECONDS = 2
PAUSE_SECONDS = 0.02

pillow_heif.register_heif_opener()


def moves_during(player, calls):
    """The milliseconds of each move that the player makes until the last call is over."""
    times = []
    with ThreadPoolExecutor(len(calls)) as pool:
        work = [pool.submit(call) for call in calls]
        while not all(each.done() for each in work):
            if player.turn == MOVES_A_GAME:
                player.start()
            start = time.perf_counter()
            assert player.move().status == 200
            times.append(1000 * (time.perf_counter() - start))
            time.sleep(PAUSE_SECONDS)
    for each in work:
        each.result()
    return times


def report(name, player, batches):
    """Each batch of calls has an idle spell before it, so that the machine's pace meets both."""
    idle, busy = [], []
    for calls in batches:
        idle += moves_during(player, [partial(time.sleep, IDLE_SECONDS)])
        busy += moves_during(player, calls)
    usual, p95 = statistics.median(idle), statistics.quantiles(busy, n=20, method="inclusive")[-1]
    figure(f"{name}: an idle move, median", usual, "ms")
    figure(f"{name}: slowest of {len(busy)} moves", max(busy), "ms")
    figure(f"{name}: p95 ({p95:.0f} ms) over the idle move", p95 / usual, "×", at_most=15)


def slowly(body):
    tenth = BYTES_A_SECOND // 10
    for start in range(0, len(body), tenth):
        yield body[start : start + tenth]
        time.sleep(0.1)


def slow_uploads(owner):
    def send(puzzle):
        assert photos_on(owner.twin().add_photo(puzzle, photo, pace=slowly))

    grain = np.random.default_rng(0).integers(256, size=(200, 300, 3), dtype=np.uint8)
    photo = encoded(Image.fromarray(grain).resize((2000, 1500)), quality=50)
    return [partial(send, owner.add_puzzle(f"Slow {number}")) for number in range(UPLOADS)]


def rounds_of_hints(port):
    """Each player has clues of their own, so that no answer is at hand."""

    def ask(player):
        form = {"turn": player.turn, "suggest": "on"}
        assert player.post(f"{player.game}hints/", form, HTMX).status == 200

    players = [Player(port, seed) for seed in range(1, HINTS + 1)]
    for player in players:
        player.start()
    for _ in range(ROUNDS_OF_HINTS):
        for player in players:
            player.move("".join(player.random.sample("0123456789", 7)))
        yield [partial(ask, player) for player in players]


def heavy_photos():
    """How many are sent at once, and whether they fit. Plain colours cost as much to decode."""

    def plain(kind, size, mode="RGB", **options):
        return encoded(Image.new(mode, size, "teal"), kind, **options)

    heic = plain("HEIF", (8000, 6000), enc_params={"preset": "ultrafast"})
    yield "HEIC of 48 MP", heic, 4, True
    yield "WebP of 98 MP", plain("WEBP", (9900, 9900), lossless=True, method=0), 1, False
    yield "WebP of 25 MP", plain("WEBP", (5000, 5000), "RGBA", lossless=True, method=0), 2, True
    yield "PNG of 100 MP", plain("PNG", (10_000, 10_000), "RGBA", compress_level=1), 1, True
    yield "progressive JPEG of 100 MP", plain("JPEG", (10_000, 10_000), progressive=True), 1, True


def report_memory(server, owner):
    def send(content, puzzle):
        return owner.twin().add_photo(puzzle, content)

    (worker,) = server.workers()
    for name, content, copies, fits in heavy_photos():
        puzzles = [owner.add_puzzle(f"{name} {number}") for number in range(copies)]
        (worker / "clear_refs").write_text("5")  # Resets the peak.
        with ThreadPoolExecutor(copies) as pool:
            for page in pool.map(partial(send, content), puzzles):
                assert photos_on(page) if fits else "too much memory" in page.text
        peak = int(re.search(r"VmHWM:\s*(\d+)", (worker / "status").read_text())[1]) * 1024
        label = f"Peak memory, {copies} × {name}{'' if fits else ' (refused)'}"
        figure(label, round(peak / 1e6), "MB", at_most=700)


def main():
    heading("One worker on SQLite, while others keep it busy")
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder, "data")).serving() as server:
        player, owner = Player(server.port), Player(server.port).sign_up("owner")
        report(f"{UPLOADS} uploads at 50 kB/s", player, [slow_uploads(owner)])
        report(f"{HINTS} Extreme hints", player, rounds_of_hints(server.port))
        # Last, when the solver's caches have filled.
        owner.turn_to(server.port)
        report_memory(server, owner)


if __name__ == "__main__":
    main()
