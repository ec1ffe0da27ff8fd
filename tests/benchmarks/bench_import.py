"""Times imports and exports through their commands, each in a process of its own."""

import csv
import io
import multiprocessing
import random
import resource
import sys
import time

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connections

from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

HEADER = "Title,Brand,Pieces,Rows,Size,Status,Purchase date,Price,Barcode,Tags,End date,Time,Cut"
GRIDS = [(500, 20), (1000, 25), (1008, 28), (1500, 30), (2000, 40), (1000, ""), (300, "")]
WORDS = ["harbour", "forêt", "night", "garden", "lake", "winter", "market", "bridge", "lantern"]
MOST_MEGABYTES = 300
MOST_FOR_TEN_TIMES_THE_ROWS = 12
RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024


def collectors_row(number, pick):
    """Every second puzzle has a solve, and one in fifty has a cell that cannot be used."""
    pieces, rows = pick.choice(GRIDS)
    day = f"{pick.randint(1, 28)}/{pick.randint(1, 12)}/{pick.randint(2010, 2024)}"
    solve = [day, f"{pick.randint(1, 20)}:{pick.randint(10, 59)}:00"] if number % 2 else ["", ""]
    return [
        *(f"{' '.join(pick.sample(WORDS, 2))} {number}", f"Brand {pick.randint(1, 60)}"),
        *(f"{pieces} pcs" if number % 50 else "3x49", rows, "70 x 50 cm"),
        *("Completed" if number % 2 else "Waiting", day, f"{pick.uniform(3, 60):.2f} €"),
        *(pick.randrange(10**12, 10**13), ", ".join(pick.sample(WORDS, 2)), *solve, "ribbon"),
    ]


def spreadsheet(count):
    path, pick = settings.DATA_DIR / f"{count}.csv", random.Random(count)
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = (collectors_row(number, pick) for number in range(count))
        csv.writer(file).writerows([HEADER.split(","), *rows])
    return path


def run_and_measure(results, *command):
    call_command(*command, stdout=io.StringIO())
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(usage.ru_utime + usage.ru_stime for usage in usages)
    peak = max(usage.ru_maxrss for usage in usages) * RUSAGE_UNIT
    results.put((seconds, peak / 2**20))


def measured(*command):
    """Processor seconds, peak megabytes, and the longest wait of another user's write."""
    connections.close_all()
    fork = multiprocessing.get_context("fork")
    results = fork.SimpleQueue()
    process = fork.Process(target=run_and_measure, args=(results, *map(str, command)))
    process.start()
    longest_wait = 0
    while process.is_alive():
        started = time.perf_counter()
        get_user_model().objects.filter(username="player").update(theme="dark")
        longest_wait = max(longest_wait, time.perf_counter() - started)
        time.sleep(0.05)
    if process.exitcode:
        raise SystemExit(f"{command[0]} failed")
    return (*results.get(), longest_wait)


def timed_import(path, username, expected):
    owner, _created = get_user_model().objects.get_or_create(username=username)
    outcome = measured("import_puzzles", path, "--user", username)
    assert owner.puzzles.count() == expected
    return outcome


def main():
    set_up_site()
    get_user_model().objects.create(username="player")

    heading("Import of a collector's CSV of 13 columns, in processor time")
    small, _memory, _wait = timed_import(spreadsheet(5_000), "small", 5_000)
    figure("5,000 rows", small, "s")
    seconds, memory, wait = timed_import(spreadsheet(50_000), "large", 50_000)
    figure("50,000 rows", seconds, "s")
    figure(
        "50,000 rows against 5,000", seconds / small, "times", at_most=MOST_FOR_TEN_TIMES_THE_ROWS
    )
    figure("Peak memory for 50,000 rows", memory, "MB", at_most=MOST_MEGABYTES)
    figure("Longest wait of another user's write meanwhile", wait, "s")

    heading("Export of 50,000 puzzles, and its import into an empty account")
    for name in ("xlsx", "zip"):
        path = settings.DATA_DIR / f"export.{name}"
        options = "--user", "large", "--format", name, "--output", path
        seconds, memory, _ = measured("export_puzzles", *options)
        figure(f"{name.upper()} out", seconds, "s")
        figure(f"{name.upper()} out, peak memory", memory, "MB")
        seconds, memory, _ = timed_import(path, name, 50_000)
        figure(f"{name.upper()} in", seconds, "s")
        figure(f"{name.upper()} in, peak memory", memory, "MB", at_most=MOST_MEGABYTES)


if __name__ == "__main__":
    main()
