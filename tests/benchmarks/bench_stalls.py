"""What others can do to one player's moves, and to the memory of the only worker, with no proxy."""

import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image

from tests.benchmarks.report import figure, heading
from tests.catalogue.pictures import encoded
from tests.hosting.journeys import advance_import, photos_on, start_import
from tests.hosting.player import HTMX, MOVES_A_GAME, Player
from tests.hosting.site import Site
from tests.hosting.stalling import stalled_download, stalled_post
from tests.hosting.visitor import Visitor

STALLED = 200
# Each user may start 60 exports in ten minutes.
EXPORTERS = 4
HINTS = 30
ROUNDS_OF_HINTS = 3
IMPORTED_ROWS = 50_000
MOVES_A_SPELL = 100
PAUSE_SECONDS = 0.02
# For the server to take in what the stalled clients sent before they went silent.
SETTLING_SECONDS = 2

pillow_heif.register_heif_opener()


def milliseconds(request):
    start = time.perf_counter()
    assert request().status == 200
    return 1000 * (time.perf_counter() - start)


def timed_move(player):
    if player.turn == MOVES_A_GAME:
        player.start()
    return milliseconds(player.move)


def timed_hint(player):
    """On a board of its own, so that no answer is remembered."""
    player.start()
    player.move("".join(player.random.sample("0123456789", 7)))
    return milliseconds(partial(ask_for_a_guess, player))


def ask_for_a_guess(player):
    return player.post(f"{player.game}hints/", {"turn": player.turn, "rung": "guess"}, HTMX)


def times_during(measure, calls, pause=PAUSE_SECONDS):
    """Measures again and again until the last call is over."""
    times = []
    with ThreadPoolExecutor(len(calls)) as pool:
        work = [pool.submit(call) for call in calls]
        while not all(each.done() for each in work):
            times.append(measure())
            time.sleep(pause)
    for each in work:
        each.result()
    return times


def spell_of_moves(player):
    times = []
    for _ in range(MOVES_A_SPELL):
        times.append(timed_move(player))
        time.sleep(PAUSE_SECONDS)
    return times


def compare(name, idle, busy, *, at_most):
    usual = statistics.median(idle)
    p95 = statistics.quantiles(busy, n=20, method="inclusive")[-1]
    figure(f"{name}: idle, median", usual, "ms")
    figure(f"{name}: slowest of {len(busy)}", max(busy), "ms")
    figure(f"{name}: p95 ({p95:.0f} ms) over idle", p95 / usual, "×", at_most=at_most)


def report_memory_peak(server, label):
    (worker,) = server.workers()
    peak = int(re.search(r"VmHWM:\s*(\d+)", (worker / "status").read_text())[1]) * 1024
    figure(f"Peak memory, {label}", round(peak / 1e6), "MB", at_most=700)


def reset_memory_peak(server):
    (worker,) = server.workers()
    (worker / "clear_refs").write_text("5")


def collector(port, number):
    """A user with a public collection. Returns them, their puzzle's URL and a photo's."""
    owner = Visitor(port).sign_up(f"collector{number}")
    owner.post("/catalogue/settings/", {"sharing": "public", "currency": "EUR", "unit": "cm"})
    puzzle = owner.add_puzzle("Harbour")
    for seed in range(3):
        grain = np.random.default_rng(seed).integers(256, size=(600, 800, 3), dtype=np.uint8)
        page = owner.add_photo(puzzle, encoded(Image.fromarray(grain).resize((2000, 1500))))
    return owner, puzzle, photos_on(page)[0]


def report_stalls(server):
    """One kind at a time. Each has an idle spell before it, so the machine's pace meets both."""
    collectors = [collector(server.port, number) for number in range(EXPORTERS)]
    owner, puzzle, photo = collectors[0]
    visitor = Visitor(server.port)
    kinds = {
        "POSTs": lambda _: stalled_post(visitor, "/accounts/login/", declared=100),
        "uploads": lambda _: stalled_post(owner, f"{puzzle}photos/", declared=2**22, sent=10**5),
        "photos": lambda _: stalled_download(visitor, photo),
        "exports": lambda number: stalled_download(
            collectors[number % EXPORTERS][0], "/catalogue/export/puzzles.zip"
        ),
    }
    for kind, stall in kinds.items():
        player = Player(server.port)
        idle = spell_of_moves(player)
        reset_memory_peak(server)
        with ExitStack() as stalled:
            for number in range(STALLED):
                stalled.enter_context(stall(number))
            time.sleep(SETTLING_SECONDS)
            player.turn_to(server.port)
            busy = spell_of_moves(player)
        compare(f"Moves, {STALLED} stalled {kind}", idle, busy, at_most=5)
        report_memory_peak(server, f"{STALLED} stalled {kind}")


def report_moves_during_hints(port):
    """Each player has clues of their own, so that no answer is remembered."""
    player = Player(port)
    askers = [Player(port, seed) for seed in range(1, HINTS + 1)]
    for asker in askers:
        asker.start()
    idle, busy = [], []
    for _ in range(ROUNDS_OF_HINTS):
        for asker in askers:
            asker.move("".join(asker.random.sample("0123456789", 7)))
        idle += spell_of_moves(player)
        hints = [partial(milliseconds, partial(ask_for_a_guess, asker)) for asker in askers]
        busy += times_during(partial(timed_move, player), hints)
    compare(f"Moves, {HINTS} Extreme hints at once", idle, busy, at_most=15)


def report_hints_during_an_import(port):
    def run_import():
        job = start_import(owner, "puzzles.csv", "\n".join(lines).encode())
        advance_import(owner, job, most_steps=IMPORTED_ROWS)

    lines = ["Title,Brand,Pieces,Purchase date"]
    lines += [f"Harbour {row},Brand {row % 60},1000,2024-03-03" for row in range(IMPORTED_ROWS)]
    player = Player(port, seed=HINTS + 1)
    idle = [timed_hint(player) for _ in range(15)]
    owner = Visitor(port).sign_up("importer")
    # A player may ask for 60 hints a minute.
    busy = times_during(partial(timed_hint, player), [run_import], pause=1.5)
    compare(f"Extreme hints, an import of {IMPORTED_ROWS:,} rows", idle, busy, at_most=15)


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


def report_heavy_photos(server):
    def send(content, puzzle):
        return owner.twin().add_photo(puzzle, content)

    owner = Visitor(server.port).sign_up("photographer")
    for name, content, copies, fits in heavy_photos():
        owner.turn_to(server.port)
        puzzles = [owner.add_puzzle(f"{name} {number}") for number in range(copies)]
        reset_memory_peak(server)
        with ThreadPoolExecutor(copies) as pool:
            for page in pool.map(partial(send, content), puzzles):
                assert photos_on(page) if fits else "too much memory" in page.text
        report_memory_peak(server, f"{copies} × {name}{'' if fits else ' (refused)'}")


def main():
    heading("One worker on SQLite, while others keep it busy")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder, "data"))
        with site.serving() as server:
            report_stalls(server)
            report_hints_during_an_import(server.port)
        with site.serving() as server:
            report_moves_during_hints(server.port)
            # Last, when the solver's caches have filled.
            report_heavy_photos(server)


if __name__ == "__main__":
    main()
