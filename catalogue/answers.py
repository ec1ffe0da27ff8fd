"""The calculator's answers as JSON."""

from collections.abc import Iterable
from typing import Any

from catalogue.forms.calculator import FactsForm
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import Contradictory, Insufficient, Solved


def as_json(form: FactsForm) -> dict[str, Any]:
    if not form.is_valid() or form.calculation is None:
        errors = {form.add_prefix(name): list(errors) for name, errors in form.errors.items()}
        return {"status": "invalid", "errors": errors}
    calculation = form.calculation
    match calculation.answer:
        case Solved(grid):
            facts = {fact.value: fact.of(grid) for fact in Fact}
            return {"status": "solved", **facts, Fact.ASPECT_RATIO: float(grid.aspect_ratio)}
        case Insufficient(candidates=candidates):
            likely = {"likely": _grids(calculation.likely)} if calculation.likely else {}
            return {"status": "insufficient", "candidates": _grids(candidates), **likely}
        case Contradictory(conflict):
            return {"status": "contradictory", "conflict": conflict}
    return {
        "status": "invalid",
        "errors": {fact: [calculation.verdict] for fact in calculation.at_fault},
    }


def _grids(grids: Iterable[Grid]) -> list[dict[str, int]]:
    return [{"rows": grid.rows, "columns": grid.columns} for grid in grids]
