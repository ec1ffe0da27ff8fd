"""Exporting and deleting an account with thousands of games."""

import time
import tracemalloc

from tests.benchmarks.bench_pages import player_with
from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

LARGE_ACCOUNT = 3000


def main():
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from config.accounts import user_data

    heading(f"An account with {LARGE_ACCOUNT:,} Mastermind games")
    player = player_with(LARGE_ACCOUNT)
    tracemalloc.start()
    for _chunk in user_data.archive(player):
        pass
    figure(
        "Download my data: peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB", at_most=10
    )
    tracemalloc.stop()
    start = time.process_time()
    with CaptureQueriesContext(connection) as queries:
        user_data.erase(player)
    figure("Deleting it: CPU time", 1000 * (time.process_time() - start), "ms")
    figure("Deleting it: queries", len(queries), at_most=100)


if __name__ == "__main__":
    set_up_site()
    main()
