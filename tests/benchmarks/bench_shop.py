"""What “Do I have this one?” and the offline copy cost as a collection grows."""

import gzip
import statistics
from functools import partial

from tests.benchmarks import report
from tests.benchmarks.bench_catalogue import collector, milliseconds
from tests.benchmarks.scratch import set_up_site

SMALL, LARGE, ROUNDS = 50, 5000, 7
COPY = "/catalogue/offline/copy.json"
REQUESTS = {
    "A barcode that is owned": "/catalogue/barcode/?code=4000000000007",
    "A new barcode": "/catalogue/barcode/?code=5010993611850",
    "A mistyped title": "/catalogue/barcode/?title=The+Zepelin",
    "The offline copy": COPY,
}


def median_time(client, url):
    return statistics.median(milliseconds(partial(client.get, url)) for _ in range(ROUNDS))


def looking_up():
    report.heading(f"Looking up: {LARGE:,} puzzles against {SMALL} (median CPU time of {ROUNDS})")
    small, large = collector(SMALL), collector(LARGE)
    for label, url in REQUESTS.items():
        assert large.get(url).status_code == 200
        few, many = median_time(small, url), median_time(large, url)
        report.figure(f"{label}: {many:.1f} ms against {few:.1f}", many / few, "×")
    compressed = gzip.compress(large.get(COPY).content)
    report.figure("The offline copy, compressed", len(compressed) // 1000, "kB")


if __name__ == "__main__":
    set_up_site()
    looking_up()
