import doctest
from importlib import import_module
from pathlib import Path

import pytest


def test_the_example_in_the_manual_runs_as_printed():
    page = Path(__file__).parents[3] / "docs" / "coach.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("coach.facts", "certain_facts"),
        ("coach.solution", "worked_solution"),
        ("solver.cache", "tables_for"),
        ("solver.effort", "efforts"),
        ("solver.sieve", "sift"),
    ],
)
def test_the_modules_of_release_1_can_be_imported(module, name):
    assert callable(getattr(import_module(f"mastermind.{module}"), name))
