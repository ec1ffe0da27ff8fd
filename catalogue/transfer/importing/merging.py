"""Adds what a row says to a puzzle that it only resembles. Nothing stored is overwritten."""

from dataclasses import replace

from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.models import Status
from catalogue.models.details import MAX_TAGS_LENGTH
from catalogue.transfer.fields import DETAILS
from catalogue.transfer.importing.facts import try_facts
from catalogue.transfer.models import StagedPuzzle
from catalogue.transfer.problems import Cause
from catalogue.transfer.reading.vocabulary import Target
from catalogue.transfer.records.record import Record
from catalogue.transfer.records.typed_facts import agrees
from config.kit.text import fold

_UNSET = (None, "", Status.WAITING)
_HANDLED_APART = (Target.NOTES, Target.TAGS, Target.IRREGULAR)


def fill_blanks(puzzle: StagedPuzzle, draft: StagedPuzzle, record: Record) -> StagedPuzzle:
    for target, name in DETAILS.items():
        ours, theirs = getattr(puzzle, name), getattr(draft, name)
        if target in _HANDLED_APART or theirs in _UNSET:
            continue
        if ours in _UNSET:
            setattr(puzzle, name, theirs)
        elif _comparable(ours) != _comparable(theirs):
            _report_difference(record, target)
    _add_tags(puzzle, draft, record)
    _add_facts(puzzle, draft, record)
    if draft.notes:
        record.for_notes.insert(0, draft.notes)
    return puzzle


def _comparable(value: object) -> object:
    return fold(value).lstrip("0") if isinstance(value, str) else value


def _add_tags(puzzle: StagedPuzzle, draft: StagedPuzzle, record: Record) -> None:
    tags = join_tags(split_tags(f"{puzzle.tags},{draft.tags}"))
    if len(tags) > MAX_TAGS_LENGTH:
        _report_difference(record, Target.TAGS)
    elif draft.tags:
        puzzle.tags = tags


def _add_facts(puzzle: StagedPuzzle, draft: StagedPuzzle, record: Record) -> None:
    for fact in draft.facts.given:
        before, value = puzzle.facts, fact.of(draft.facts)
        is_box_count = fact is Fact.PIECES and value == puzzle.box_pieces
        if is_box_count or value == fact.of(before) or agrees(value, fact.of(puzzle)):
            continue
        is_taken = fact.of(before) is not None
        if is_taken or try_facts(puzzle, replace(before, **{fact.attribute: value})):
            puzzle.facts = before
            _report_difference(record, fact)
        puzzle.derive_facts()


def _report_difference(record: Record, name: str) -> None:
    if spot := record.puzzle.spots.get(name):
        record.notices.append(spot.notice(Cause.DIFFERS))
