"""Puts a record's values on a puzzle, as far as the model will have them."""

from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.models import Puzzle, PuzzleFields, Status
from catalogue.models.details import MAX_NOTES
from catalogue.transfer.fields import DETAILS, TIMESTAMPS
from catalogue.transfer.importing.facts import apply_facts
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.entries import Origin
from catalogue.transfer.reading.vocabulary import Target
from catalogue.transfer.records.record import Record, Spot


def apply(record: Record, puzzle: PuzzleFields, stored: Puzzle | None) -> None:
    """Over a stored puzzle, a blank cell clears its field only if the file is our own export."""
    values = record.puzzle.values
    is_ours = record.entry.origin is Origin.OUR_EXPORT
    for target, name in DETAILS.items():
        if values.get(target) is not None:
            _apply_value(record, puzzle, target, replaces=is_ours or not stored)
        elif target in values and stored and is_ours:
            setattr(puzzle, name, _field(puzzle, name).get_default())
    if not values.get(Target.STATUS) and _says_completed(record, stored):
        puzzle.status = Status.COMPLETED
    for target, name in TIMESTAMPS.items():
        if not stored and (moment := values.get(target)) and moment.year > 1900:
            setattr(puzzle, name, min(moment, timezone.now()))
    apply_facts(record, puzzle, stored)


def finish(record: Record, puzzle: PuzzleFields) -> None:
    """Adds to the notes what found no other place, unless they hold it from an earlier import."""
    for text in dict.fromkeys(record.for_notes):
        if len(puzzle.notes) <= MAX_NOTES and f"\n{text}\n" not in _between_breaks(puzzle.notes):
            puzzle.notes = f"{puzzle.notes}\n{text}".strip()
    if len(puzzle.notes) > MAX_NOTES:
        puzzle.notes = puzzle.notes[:MAX_NOTES].rstrip()
        record.notices.append(Notice(Cause.NOTES_CUT, record.entry.line, detail=str(MAX_NOTES)))
    puzzle.derive()


def set_checked(record: Record, row: models.Model, name: str, value: Any, spot: Spot) -> None:
    """Text that is too long is cut, and any other value that the field refuses is left out."""
    field = _field(row, name)
    if field.max_length and len(value) > field.max_length:
        record.set_aside(spot, Cause.TOO_LONG, str(field.max_length))
        value = value[: field.max_length].rstrip(", ")
    try:
        field.run_validators(value)
    except ValidationError as error:
        record.set_aside(spot, Cause.INVALID, error.messages[0])
    else:
        setattr(row, name, value)


def _apply_value(record: Record, puzzle: PuzzleFields, target: Target, *, replaces: bool) -> None:
    value, spot = record.puzzle.values[target], record.puzzle.spots[target]
    if target is Target.TAGS:
        value = join_tags(split_tags(join_tags(value if replaces else puzzle.tag_list + value)))
    if target is Target.NOTES and replaces:
        puzzle.notes = value
    elif target is Target.NOTES:
        record.for_notes.insert(0, value)
    # A spreadsheet drops a barcode's leading zeros, which is no edit.
    elif not (target is Target.BARCODE and value == puzzle.barcode.lstrip("0")):
        set_checked(record, puzzle, DETAILS[target], value, spot)


def _says_completed(record: Record, stored: Puzzle | None) -> bool:
    is_done = record.puzzle.values.get(Target.DONE) or record.solves
    return bool(is_done) and (not stored or stored.status == Status.WAITING)


def _between_breaks(notes: str) -> str:
    """A browser sends edited notes back with other line ends."""
    return "\n{}\n".format(notes.replace("\r\n", "\n"))


def _field(row: models.Model, name: str) -> "models.Field[Any, Any]":
    return cast("models.Field[Any, Any]", row._meta.get_field(name))
