"""Which cells of a record may change a stored puzzle. Imports no Django.

An exported row carries a baseline: a short mark of each cell as it left. A cell that still has
its mark was not edited. One that was edited is contested if the site has changed it too.
"""

import zlib
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from catalogue.jigsaw.facts import Fact, Facts, Known, Ratio
from catalogue.jigsaw.solver import Insufficient, Solved, solve
from catalogue.transfer.fields import GRID_TARGETS, Target
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Record, Values
from config.kit.text import fold

# The order of a baseline's marks. Files hold it, so a new field goes at the end.
MARKED = (
    *("title", "brand", "artist", "pieces", "border", "inside", "rows", "columns", "aspectRatio"),
    *("format", "irregular", "boxPieces", "width", "height", "barcode", "status", "acquired"),
    *("price", "missingPieces", "rating", "place", "tags", "notes", "given", "typedRatio"),
    "gridSource",
)
# Starts with a letter, so that no spreadsheet takes a baseline for a number or a formula.
_PREFIX = "b"
_MARK_LENGTH = 4
# A file that is not ours adds to these, and so contests nothing.
_ADDED_TO = (Target.TAGS, Target.NOTES)
# A spreadsheet saves about nine digits of a ratio.
_SAVED_PRECISION = Fraction(1, 10**8)
# Fewer derived cells than this agree with each other whatever is typed in them.
_ENOUGH_TO_CHECK = 3


class Merge(NamedTuple):
    """The cells that would change something, and those of them that the user must pick."""

    values: Values
    contested: set[str]


def baseline_of(values: Mapping[str, object]) -> str:
    return _PREFIX + "".join(_mark(_meaning(name, values.get(name))) for name in MARKED)


def merge_by_id(record: Record, site: Mapping[str, Any], baseline: str) -> Merge:
    """`site` is the stored puzzle, as an export would give it."""
    is_ours = record.entry.origin is Origin.OUR_EXPORT
    starts = range(len(_PREFIX), len(baseline) - _MARK_LENGTH + 1, _MARK_LENGTH)
    marks = {
        name: baseline[at : at + _MARK_LENGTH] for name, at in zip(MARKED, starts, strict=False)
    }
    changed_at = datetime.fromisoformat(site[Target.UPDATED_AT])
    exported_at = record.get(Target.UPDATED_AT) or changed_at
    site_is_newer, file_is_newer = changed_at > exported_at, exported_at > changed_at
    values, contested = {}, set()
    for name in record.values.keys() & MARKED:
        theirs, ours = _meaning(name, record.get(name)), _meaning(name, site[name])
        is_edited = _mark(theirs) != marks.get(name)
        # A newer file comes from another site, where the puzzle may have been changed.
        if theirs == ours or not (is_edited or file_is_newer) or not (theirs or is_ours):
            continue
        values[name] = record.values[name]
        site_changed_it = _mark(ours) != marks[name] if name in marks else site_is_newer
        if site_changed_it and (is_ours or name not in _ADDED_TO):
            contested.add(name)
    if is_ours and not marks and values.keys() & GRID_TARGETS:
        # Only all the facts together tell an edited cell from one that followed from another.
        values |= {name: record.values[name] for name in record.values.keys() & GRID_TARGETS}
    return Merge(values, contested)


def merge_by_name(record: Record, site: Mapping[str, Any]) -> Merge:
    """A row that only resembles a puzzle fills its blanks, and contests what differs."""
    values, contested = {}, set()
    for name in record.values.keys() & MARKED:
        theirs, ours = record.get(name), site[name]
        same = {fold(_meaning(name, ours))}
        if name == Target.PIECES:
            same.add(_meaning(name, site[Target.BOX_PIECES]))
        if name == Target.STATUS:
            same.add("waiting")
            is_finish = (ours, theirs) == ("in_progress", "completed") and record.parts["solves"]
            ours = None if ours == "waiting" or is_finish else ours
        if fold(_meaning(name, theirs)) in {*same, ""} or _was_typed(theirs, site):
            continue
        values[name] = record.values[name]
        if _meaning(name, ours) and name not in _ADDED_TO:
            contested.add(name)
    return Merge(values, contested)


def _was_typed(value: object, site: Mapping[str, Any]) -> bool:
    return isinstance(value, Ratio) and value.text == site[Target.TYPED_RATIO]


def _meaning(name: str, value: object) -> str:
    """A value as text that is the same after a spreadsheet has opened and saved it."""
    if value is None or value is False:
        return ""
    if isinstance(value, str):
        text = value.replace("\r\n", "\n").replace("\r", "\n").strip()
        return (text.lstrip("0") or text) if name == Target.BARCODE else text
    if isinstance(value, Ratio) and name == Target.ASPECT_RATIO:
        value = float(value.value)
    if isinstance(value, float):
        return f"{value:.7g}"
    if isinstance(value, list):
        return ",".join(sorted(value))
    return f"{value:.2f}" if isinstance(value, Decimal) else str(value)


def _mark(meaning: str) -> str:
    return urlsafe_b64encode(zlib.crc32(meaning.encode()).to_bytes(4)[:3]).decode()


def typed_facts(values: Mapping[str, Any], stored: Facts, stored_known: Known) -> Facts:
    """The facts that `given` names, and any other that someone has filled in or changed."""
    given = (values[Target.GIVEN] or ()) if Target.GIVEN in values else stored.given
    ratio = values.get(Target.TYPED_RATIO) or stored.aspect_ratio
    typed = {fact: values.get(fact, fact.of(stored_known)) for fact in given}
    if Fact.ASPECT_RATIO in typed:
        cell = values.get(Fact.ASPECT_RATIO, ratio)
        typed[Fact.ASPECT_RATIO] = cell and _ratio(cell, ratio, stored_known)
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
