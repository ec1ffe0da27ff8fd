"""Tells the facts that someone typed from those that an export derived. Imports no Django.

An export fills all seven cells of a puzzle whose grid is known, and its `given` column names the
typed ones. Another cell counts as typed only if someone has edited it in the file.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from catalogue.jigsaw.facts import Fact, Facts, Known, Ratio
from catalogue.jigsaw.solver import Insufficient, Solved, solve
from catalogue.transfer.fields import Target

# A spreadsheet saves about nine digits of a ratio.
_SAVED_PRECISION = Fraction(1, 10**8)
# Fewer derived cells than this fit some grid whatever is typed in them, and so prove nothing.
_ENOUGH_TO_CHECK = 3


def typed_facts(values: Mapping[str, Any], stored: Facts, stored_known: Known) -> Facts:
    """The facts that `given` names, and any other that someone has filled in or changed.

    `values` are the row's cells. `stored` has the typed facts of the stored puzzle, and
    `stored_known` its derived ones too. Both are empty for a new puzzle.
    """
    given = values.get(Target.GIVEN, stored.given) or ()
    typed: dict[Fact, Any] = {}
    others = {}
    for fact in Fact:
        if fact is Fact.ASPECT_RATIO and fact in given:
            typed[fact] = _typed_ratio(values, stored, stored_known)
        elif fact in given:
            typed[fact] = values.get(fact, fact.of(stored_known))
        elif values.get(fact) is not None:
            others[fact] = values[fact]
    if not others or not given:
        return _as_facts(typed | others)

    answer = solve(_as_facts(typed))
    derived = Known()
    if isinstance(answer, Solved | Insufficient):
        derived = answer.known
    edited = {}
    for fact, value in others.items():
        if not _agrees(value, fact.of(derived)) and not _agrees(value, fact.of(stored_known)):
            edited[fact] = value

    # If a typed fact was changed or emptied, the derived cells disagree without being edited.
    had_a_grid = not isinstance(answer, Insufficient) or None in typed.values()
    if edited and had_a_grid and _describe_the_old_grid(others, len(given)):
        return _as_facts(typed)
    return _as_facts(typed | edited)


def _as_facts(values: Mapping[Fact, Any]) -> Facts:
    return Facts(**{fact.attribute: value for fact, value in values.items()})


def _agrees(value: object, known: object) -> bool:
    """Whether a cell is equal to a known value, as far as a spreadsheet saves it."""
    if isinstance(value, Ratio) and isinstance(known, Fraction | float):
        return abs(value.value - Fraction(known)) <= _SAVED_PRECISION * (1 + value.value)
    return value == known


def _typed_ratio(values: Mapping[str, Any], stored: Facts, stored_known: Known) -> Ratio | None:
    """The ratio as it was typed, unless its cell has been edited.

    The `aspectRatio` cell shows 1.333… for a ratio that was typed as 4:3 or as 1.33.
    """
    as_typed: Ratio | None = values.get(Target.TYPED_RATIO) or stored.aspect_ratio
    cell: Ratio | None = values.get(Fact.ASPECT_RATIO, as_typed)
    if cell is None or as_typed is None:
        return cell
    is_close = abs(cell.value - as_typed.value) < as_typed.tolerance
    is_unedited = _agrees(cell, as_typed.value) or _agrees(cell, stored_known.aspect_ratio)
    if is_close or is_unedited:
        return as_typed
    return cell


def _describe_the_old_grid(derived: Mapping[Fact, Any], typed_count: int) -> bool:
    """Whether the derived cells are all filled and fit one grid, as an export leaves them."""
    if len(derived) < _ENOUGH_TO_CHECK or len(derived) + typed_count != len(Fact):
        return False
    return isinstance(solve(_as_facts(derived)), Solved | Insufficient)
