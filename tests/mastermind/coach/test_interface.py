import doctest
from pathlib import Path


def test_the_example_in_the_manual_runs_as_printed():
    page = Path(__file__).parents[3] / "docs" / "coach.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0
