"""Tells typed facts from derived ones in our own export, where any cell may have been edited."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from catalogue.jigsaw.facts import Fact, Facts, Known, Ratio
from catalogue.jigsaw.solver import Insufficient, Solved, solve
from catalogue.transfer.reading.vocabulary import Target

# A spreadsheet saves about nine digits of a ratio.
_SAVED_PRECISION = Fraction(1, 10**8)
# Fewer derived cells than this agree with each other whatever is typed in them.
_ENOUGH_TO_CHECK = 3


def typed_facts(values: Mapping[str, Any], stored: Facts, stored_known: Known) -> Facts:
    """The facts that `given` names, and any other that someone has filled in or changed."""
    given = (values[Target.GIVEN] or ()) if Target.GIVEN in values else stored.given
    typed = {fact: values.get(fact, fact.of(stored)) for fact in given}
    if typed.get(Fact.ASPECT_RATIO):
        as_typed = values.get(Target.TYPED_RATIO) or stored.aspect_ratio
        typed[Fact.ASPECT_RATIO] = _ratio(typed[Fact.ASPECT_RATIO], as_typed, stored_known)
    others = {fact: values[fact] for fact in Fact if fact not in given and _has(values, fact)}
    if not others or not given:
        return facts_from(typed | others)
    answer = solve(facts_from(typed))
    known = answer.known if isinstance(answer, Solved | Insufficient) else Known()
    edited = {
        fact: value
        for fact, value in others.items()
        if not (agrees(value, fact.of(known)) or agrees(value, fact.of(stored_known)))
    }
    was_solved = not isinstance(answer, Insufficient) or None in typed.values()
    if edited and was_solved and _are_left_over(others, len(given)):
        return facts_from(typed)
    return facts_from(typed | edited)


def facts_from(values: Mapping[Fact, Any]) -> Facts:
    return Facts(**{fact.attribute: value for fact, value in values.items()})


def agrees(value: object, known: object) -> bool:
    if isinstance(value, Ratio) and isinstance(known, Fraction | float):
        return abs(value.value - Fraction(known)) <= _SAVED_PRECISION * (1 + value.value)
    return value == known


def _has(values: Mapping[str, Any], fact: Fact) -> bool:
    return values.get(fact) is not None


def _ratio(cell: Ratio, as_typed: Ratio | None, stored_known: Known) -> Ratio:
    """The column shows 1.333… for a typed 4:3 or 1.33. It wins only if it was changed."""
    if as_typed is None:
        return cell
    is_close = abs(cell.value - as_typed.value) < as_typed.tolerance
    is_untouched = agrees(cell, as_typed.value) or agrees(cell, stored_known.aspect_ratio)
    return as_typed if is_close or is_untouched else cell


def _are_left_over(derived: Mapping[Fact, Any], typed_count: int) -> bool:
    """Whether these cells still describe one grid: the one from before a typed fact changed."""
    is_whole = len(derived) >= _ENOUGH_TO_CHECK and len(derived) + typed_count == len(Fact)
    return is_whole and isinstance(solve(facts_from(derived)), Solved | Insufficient)
