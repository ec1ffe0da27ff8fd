"""Decides what one record does: add a puzzle, change one, or nothing."""

from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext

from catalogue.models import Puzzle
from catalogue.models.facts import GIVEN
from catalogue.transfer.fields import DETAILS
from catalogue.transfer.importing import drafting, parts
from catalogue.transfer.importing.matching import Matcher, Stored
from catalogue.transfer.importing.merging import fill_blanks
from catalogue.transfer.models import (
    Action,
    Import,
    StagedLoan,
    StagedPhoto,
    StagedPuzzle,
    StagedSolve,
)
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.entries import Origin
from catalogue.transfer.records.record import Record

SHARED_FIELDS = [field.name for field in Puzzle._meta.fields if field.name not in ("id", "owner")]
_COMPARED = {
    field.name: field.verbose_name
    for field in Puzzle._meta.fields
    if field.name in (*DETAILS.values(), *GIVEN.values())
}
# Left to find these defaults itself, Django asks the connection about each, for every row.
_NO_TEXT = {
    field.name: ""
    for field in StagedPuzzle._meta.fields
    if field.empty_strings_allowed and not field.has_default()
}


class Plan(NamedTuple):
    puzzle: StagedPuzzle
    solves: list[StagedSolve]
    loans: list[StagedLoan]
    photos: list[StagedPhoto]


def plan_for(job: Import, record: Record, matcher: Matcher) -> Plan:
    entry, stored = record.entry, matcher.by_id(record)
    if stored and entry.origin is Origin.CONTENT:
        # This very row was imported before, and whatever has been edited since then stands.
        record.notices.clear()
        return Plan(_copy(job, record, stored), [], [], [])
    if entry.repeats_an_id:
        record.notices.append(Notice(Cause.REPEATED_ID, entry.line))
    if stored and entry.origin is not Origin.SOLVE_LOG:
        puzzle = _copy(job, record, stored)
        drafting.apply(record, puzzle, stored.puzzle)
    else:
        puzzle = StagedPuzzle(job_id=job.pk, line=entry.line, uuid=UUID(entry.id), **_NO_TEXT)
        drafting.apply(record, puzzle, None)
        if stored := stored or matcher.namesake(record, puzzle):
            puzzle = fill_blanks(_copy(job, record, stored), puzzle, record)
        elif entry.origin is not Origin.OUR_EXPORT:
            puzzle.brand = matcher.usual_spelling(puzzle)
    plan = Plan(puzzle, *parts.new_parts(record, puzzle, stored))
    drafting.finish(record, puzzle)
    if stored:
        _mark_changes(plan, stored.puzzle)
    return plan


def _copy(job: Import, record: Record, stored: Stored) -> StagedPuzzle:
    values = {name: getattr(stored.puzzle, name) for name in SHARED_FIELDS}
    return StagedPuzzle(job_id=job.pk, line=record.entry.line, action=Action.KEEP, **values)


def _mark_changes(plan: Plan, before: Puzzle) -> None:
    after = plan.puzzle
    changed = [str(label) for name, label in _COMPARED.items() if _differ(name, before, after)]
    if plan.solves or plan.loans or plan.photos:
        labels = gettext("solves"), gettext("loans"), gettext("photos")
        changed += [label for label, new in zip(labels, plan[1:], strict=True) if new]
    if changed:
        after.action, after.updated_at = Action.UPDATE, timezone.now()
        after.changes = ", ".join(changed).lower()


def _differ(name: str, before: Puzzle, after: StagedPuzzle) -> bool:
    return bool(getattr(before, name) != getattr(after, name))
