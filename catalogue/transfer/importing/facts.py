"""Gives a puzzle the facts of its record, less those that cannot hold together."""

from django.core.exceptions import ValidationError

from catalogue.jigsaw.facts import Fact, Facts, Known
from catalogue.jigsaw.repairs import grid_behind_box_count
from catalogue.jigsaw.solver import Insufficient, Solved, solve
from catalogue.models import Puzzle, PuzzleFields
from catalogue.models.facts import GIVEN
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.entries import Origin
from catalogue.transfer.records.record import Record
from catalogue.transfer.records.typed_facts import typed_facts
from config.kit.formatting import number


def apply_facts(record: Record, puzzle: PuzzleFields, stored: Puzzle | None) -> None:
    facts = _stated(record, stored)
    while error := try_facts(puzzle, facts):
        if _keep_as_box_count(record, puzzle, facts):
            facts = facts.without(Fact.PIECES)
            continue
        at_fault = [fact for fact in Fact if GIVEN[fact] in error.error_dict]
        _set_aside(record, at_fault, error.messages[0])
        # An edit that goes wrong must not cost the facts that were stored.
        facts = stored.facts if stored and facts != stored.facts else facts.without(*at_fault)


def try_facts(puzzle: PuzzleFields, facts: Facts) -> ValidationError | None:
    """Gives the facts, and says what is wrong with them. Deriving the rest is left for later."""
    puzzle.facts = facts
    if isinstance(solve(facts), Solved | Insufficient):
        return None
    try:
        puzzle.derive_facts()
    except ValidationError as error:
        return error
    return None


def _stated(record: Record, stored: Puzzle | None) -> Facts:
    values = record.puzzle.values
    if stored and record.entry.origin is not Origin.OUR_EXPORT:
        values = {name: value for name, value in values.items() if value is not None}
    if not stored:
        return typed_facts(values, Facts(), Known())
    known = Known(**{fact.attribute: fact.of(stored) for fact in Fact})
    return typed_facts(values, stored.facts, known)


def _keep_as_box_count(record: Record, puzzle: PuzzleFields, facts: Facts) -> bool:
    grid = grid_behind_box_count(facts)
    if grid is None or puzzle.box_pieces not in (None, facts.pieces):
        return False
    puzzle.box_pieces = facts.pieces
    if spot := record.puzzle.spots.get(Fact.PIECES):
        worked_out = f"{grid} = {number(grid.pieces)}"
        record.notices.append(spot.notice(Cause.KEPT_AS_BOX_COUNT, worked_out))
    return True


def _set_aside(record: Record, at_fault: list[Fact], reason: str) -> None:
    spots = dict.fromkeys(filter(None, map(record.puzzle.spots.get, at_fault)))
    for spot in spots:
        record.note(spot)
    columns = ", ".join(spot.column for spot in spots)
    record.notices.append(Notice(Cause.CONTRADICTION, record.entry.line, columns, detail=reason))
