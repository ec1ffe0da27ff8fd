import doctest
from pathlib import Path


def test_the_manual_s_example_runs():
    page = Path(__file__).parents[3] / "docs" / "memori.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 3)
