"""Tells the facts that someone typed in a row from those that an export derived. No Django."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from catalogue.jigsaw.facts import Fact, Facts, Known, Ratio
from catalogue.jigsaw.solver import Insufficient, Solved, solve
from catalogue.transfer.fields import Target

# A spreadsheet saves about nine digits of a ratio.
_SAVED_PRECISION = Fraction(1, 10**8)
# Fewer derived cells than this agree with each other whatever is typed in them.
_ENOUGH_TO_CHECK = 3


def typed_facts(values: Mapping[str, Any], stored: Facts, stored_known: Known) -> Facts:
    """The facts that `given` names, and any other that someone has filled in or changed."""
    given = values.get(Target.GIVEN, stored.given) or ()
    ratio = values.get(Target.TYPED_RATIO) or stored.aspect_ratio
    typed = {fact: values.get(fact, fact.of(stored_known)) for fact in given}
    if Fact.ASPECT_RATIO in typed:
        cell = values.get(Fact.ASPECT_RATIO, ratio)
        typed[Fact.ASPECT_RATIO] = cell and _ratio(cell, ratio, stored_known)
    # The other filled cells were derived by an export, unless they disagree with the typed ones.
    others = {f: values[f] for f in Fact if f not in given and values.get(f) is not None}
    if not others or not given:
        return _facts(typed | others)
    answer = solve(_facts(typed))
    known = answer.known if isinstance(answer, Solved | Insufficient) else Known()
    edited = {
        fact: value
        for fact, value in others.items()
        if not (_agrees(value, fact.of(known)) or _agrees(value, fact.of(stored_known)))
    }
    was_solved = not isinstance(answer, Insufficient) or None in typed.values()
    if edited and was_solved and _are_left_over(others, len(given)):
        return _facts(typed)
    return _facts(typed | edited)


def _facts(values: Mapping[Fact, Any]) -> Facts:
    return Facts(**{fact.attribute: value for fact, value in values.items()})


def _agrees(value: object, known: object) -> bool:
    if isinstance(value, Ratio) and isinstance(known, Fraction | float):
        return abs(value.value - Fraction(known)) <= _SAVED_PRECISION * (1 + value.value)
    return value == known


def _ratio(cell: Ratio, as_typed: Ratio | None, stored_known: Known) -> Ratio:
    """The column shows 1.333… for a typed 4:3 or 1.33. It wins only if it was changed."""
    if as_typed is None:
        return cell
    is_close = abs(cell.value - as_typed.value) < as_typed.tolerance
    is_untouched = _agrees(cell, as_typed.value) or _agrees(cell, stored_known.aspect_ratio)
    return as_typed if is_close or is_untouched else cell


def _are_left_over(derived: Mapping[Fact, Any], typed_count: int) -> bool:
    """Whether these cells still describe one grid: the one from before a typed fact changed."""
    is_whole = len(derived) >= _ENOUGH_TO_CHECK and len(derived) + typed_count == len(Fact)
    return is_whole and isinstance(solve(_facts(derived)), Solved | Insufficient)
