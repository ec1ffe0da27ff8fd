"""Prints the CPU time of the catalogue's everyday pages. It runs on release 1 as on this tree."""

import json
import statistics
from datetime import date
from functools import partial
from itertools import count

from tests.benchmarks.bench_catalogue import SMALL, collector, milliseconds
from tests.benchmarks.scratch import set_up_site

ROUNDS = 21
FIRST_PAGE = "First page"


def measure():
    from django.db.models import F, Value
    from django.db.models.functions import Concat, Left

    from catalogue.models import Collection, Puzzle

    client = collector(SMALL)
    for puzzle in Puzzle.objects.filter(status="completed"):
        puzzle.solves.create(finished=date(2024, 3, 1), seconds=20_000 + puzzle.pk)
    Puzzle.objects.last().loans.create(borrower="Club")
    done, waiting = (
        Puzzle.objects.filter(status=status, missing_facts=status == "waiting").first()
        for status in ("completed", "waiting")
    )
    shared = Collection.objects.create(owner=done.owner, public=True)
    pages = {
        FIRST_PAGE: "/catalogue/",
        "Search": "/catalogue/?q=brand",
        "Table": "/catalogue/?view=table",
        "A shared collection": shared.get_absolute_url(),
        "The directory": "/catalogue/collections/",
        "A completed puzzle": done.get_absolute_url(),
        "A waiting puzzle": waiting.get_absolute_url(),
        "Adding a puzzle": "/catalogue/puzzles/add/",
        "Editing a puzzle": f"{done.get_absolute_url()}edit/",
    }
    changes = count()

    def rename_all():
        Puzzle.objects.update(title=Concat(Left(F("title"), 12), Value(str(next(changes)))))

    def median(address, before=lambda: None):
        assert client.get(address).status_code == 200
        times = [before() or milliseconds(partial(client.get, address)) for _ in range(ROUNDS)]
        return statistics.median(times)

    figures = {label: median(address) for label, address in pages.items()}
    return figures | {"First page, every puzzle just changed": median("/catalogue/", rename_all)}


if __name__ == "__main__":
    set_up_site()
    print(json.dumps(measure()))
