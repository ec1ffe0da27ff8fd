"""Everyday pages against release 1."""

from tests.benchmarks import everyday_pages as pages
from tests.benchmarks.release_1 import compare_in_step
from tests.benchmarks.report import heading

PARTS = {
    "catalogue": f"{pages.SMALL} puzzles",
    "mastermind": f"{pages.MASTERMIND_GAMES} past games",
    "memori": f"{pages.MEMORI_GAMES} past games",
    "account": f"an admin with {pages.SMALL} puzzles",
}
TARGETS = {pages.FIRST_PAGE: 2, pages.ANSWER: 1.5}

if __name__ == "__main__":
    for part, size in PARTS.items():
        heading(f"{part.capitalize()}: speed over release 1, {size} (median CPU time)")
        compare_in_step(pages.__file__, part, targets=TARGETS)
