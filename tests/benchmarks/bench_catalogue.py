"""50,000 puzzles against 50, and the solver's slowest inputs."""

import random
import statistics
import time
from functools import partial

from tests.benchmarks import report
from tests.benchmarks.scratch import set_up_site

SMALL, LARGE = 50, 50_000
ROUNDS = 15
WORDS = (  # noqa: SIM905
    "forêt harbour dawn lake old map garden night train fox snow village market autumn river "
    "castle library coral reef lantern meadow orchard bridge winter cottage island tiger owl"
).split()
# What is asked for, and how many times slower the large collection may be.
REQUESTS = {
    "First page": ("", 3),
    "Search, a common word": ("?q=foret", 5),
    "Search, two words": ("?q=foret+harbour", 5),
    "Search, one puzzle": ("?q=zeppelin", 5),
    "Search, a barcode": ("?q=4000000000007", 5),
    "Search, no match": ("?q=xylophone", 5),
    "Search, matching all": ("?q=brand", 5),
    "Sorted by title": ("?sort=title&view=table", None),
    "Filtered by status": ("?status=completed", None),
}
HARD_FACTS = [
    {"pieces": 720_720},
    {"inside": 997_920, "format": "landscape"},
    {"border": 1_000_000},
    {"border": 999_998, "aspectRatio": "1.33"},
    {"pieces": 720_720, "border": 3390, "inside": 717_331, "aspectRatio": "1.01"},
    {"columns": 1_000_000, "aspectRatio": "0.01", "format": "portrait", "inside": 0},
]


def collector(count):
    """A client logged in as the owner of `count` puzzles with the usual details."""
    from catalogue.models import Puzzle, Status
    from config.kit.models import User
    from tests.support import client_for

    owner, chance = User.objects.create_user(f"owner-of-{count}"), random.Random(count)
    puzzles = [
        Puzzle(
            owner=owner,
            title="Zeppelin" if index == 7 else " ".join(chance.sample(WORDS, 3)).capitalize(),
            brand=f"Brand {chance.randrange(120)}",
            barcode=str(4_000_000_000_000 + index),
            status=chance.choice(Status.values),
            tags=", ".join(chance.sample(WORDS[1:], chance.randrange(3))),
            notes=" ".join(chance.sample(WORDS[1:], 12)) if index % 5 == 0 else "",
            box_pieces=1000,
            **({"columns": 36, "rows": 28} if index % 2 else {}),
        )
        for index in range(count)
    ]
    for puzzle in puzzles:
        puzzle.derive()
    Puzzle.objects.bulk_create(puzzles)
    return client_for(owner)


def milliseconds(call):
    start = time.process_time()
    call()
    return (time.process_time() - start) * 1000


def browsing():
    report.heading(f"Catalogue: {LARGE:,} puzzles against {SMALL} (median CPU time of {ROUNDS})")
    clients = collector(SMALL), collector(LARGE)
    for label, (query, limit) in REQUESTS.items():
        compare(clients, label, query, limit)
        if limit and query:
            compare(
                clients, "  the same, as you type", query, limit, headers={"HX-Request": "true"}
            )


def compare(clients, label, query, limit, headers=None):
    def fetch(client):
        assert client.get(f"/catalogue/{query}", headers=headers).status_code == 200

    rounds = [[milliseconds(partial(fetch, client)) for client in clients] for _ in range(ROUNDS)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    label = f"{label}: {large:.1f} ms against {small:.1f}"
    report.figure(label, large / small, "×", at_most=limit)


def changing():
    """Elapsed time, because PostgreSQL does its share of the work in another process."""
    from django.db import connection

    from catalogue.models import Puzzle

    report.heading(f"Catalogue: changing {LARGE:,} puzzles on {connection.vendor} (elapsed time)")
    puzzles = Puzzle.objects.filter(owner__username=f"owner-of-{LARGE}")
    changes = {
        "Set a brand": lambda: puzzles.set_brand("Atelier Ambre"),
        "Set a status": lambda: puzzles.set_status("gone"),
        "Delete": puzzles.discard,
    }
    for label, change in changes.items():
        start = time.perf_counter()
        change()
        report.figure(label, time.perf_counter() - start, "s")


def solving():
    from catalogue.jigsaw import families
    from catalogue.jigsaw.solver import solve
    from catalogue.parsing import read_facts

    def afresh(typed):
        solve.cache_clear()
        families._rectangles.cache_clear()
        return milliseconds(lambda: solve(read_facts(typed)[0]))

    slowest = max(statistics.median(afresh(typed) for _ in range(ROUNDS)) for typed in HARD_FACTS)
    report.figure(
        f"Solver, slowest of {len(HARD_FACTS)} hard inputs, nothing cached", slowest, "ms"
    )


if __name__ == "__main__":
    set_up_site()
    browsing()
    changing()
    solving()
