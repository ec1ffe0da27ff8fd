"""Puts a record's values on unsaved rows. A value that the models refuse goes to the notes."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from catalogue.calculation import box_question
from catalogue.jigsaw.facts import Fact, Facts, Known
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.jigsaw.solver import Insufficient, Solved, grid_behind_box_count, solve
from catalogue.models import GIVEN, MAX_NOTES, Puzzle
from catalogue.parsing.cells import one_line
from catalogue.transfer.fields import CHECK_TARGETS, CONFIRMED, Target
from catalogue.transfer.models import (
    DETAILS,
    PART_KINDS,
    StagedPart,
    StagedPhoto,
    StagedPuzzle,
    StagedSitting,
    StagedSolve,
)
from catalogue.transfer.plan.facts import typed_facts
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Aside, Record, Value, Values
from config.kit.formatting import number


class Draft:
    """A staged puzzle that is being filled in, with the cells and warnings left over."""

    def __init__(self, record: Record, puzzle: StagedPuzzle, stored: Puzzle | None = None) -> None:
        self.record = record
        self.puzzle = puzzle
        self.stored = stored
        self.is_ours = record.entry.origin is Origin.OUR_EXPORT
        # A puzzle restored from our export keeps even a date that today's rules would refuse.
        self.is_restored = self.is_ours and not stored and Target.CREATED_AT in record.values
        self.asides = list(record.asides)
        self.notices = list(record.notices)

    def apply(self, values: Values, corrected: Collection[str] = ()) -> None:
        """A blank clears its field. Another program's tags and notes add, unless `corrected`."""
        if self.stored and Target.MISSING_PIECES in values:
            # The day and method of the last check say nothing about another result.
            self.puzzle.checked_on = None
            self.puzzle.check_method = ""
        for target, name in DETAILS.items():
            if target in values:
                adds = bool(self.stored) and not self.is_ours and target not in corrected
                self._apply_detail(name, values[target], adds=adds)
        for target in (Target.ACQUIRED, Target.CHECKED_ON):
            if target in values and values[target].value:
                self._check_day(DETAILS[target], values[target])
        if self.puzzle.missing_pieces is None:
            said = (values[target] for target in CHECK_TARGETS if target in values)
            self.asides += [Aside(found, Cause.NO_RESULT) for found in said if found.value]
        self._apply_facts(values)

    def stage_part(self, key: str, part: Values, *, other_is_open: bool) -> StagedPart | None:
        """An unsaved solve, loan, sitting or photo, or None if the models refuse it."""
        kind = PART_KINDS[key]
        row = kind.staged(job_id=self.puzzle.job_id, puzzle_uuid=self.puzzle.uuid)
        if isinstance(row, StagedPhoto):
            # The rest is filled in when the photo is taken out of the ZIP.
            row.member = one_line(part["file"].value)[:255] if "file" in part else ""
            row.line = self.puzzle.line
            row.width = row.height = row.stored_bytes = 0
            return row
        values = {name: found for name, found in part.items() if name != CONFIRMED}
        if kind.end:
            is_sound = self._fill_span(key, row, values, other_is_open)
        else:
            is_sound = self._fill_solve(row, values)
        if not is_sound:
            return None
        if CONFIRMED in part and isinstance(row, StagedSolve):
            row.checked_seconds = row.seconds
        if CONFIRMED in part and isinstance(row, StagedSitting):
            row.is_checked = True
        return row

    def finish(self) -> None:
        """Adds to the notes what found no other place, unless they hold it already."""
        puzzle = self.puzzle
        for text in dict.fromkeys(aside.text for aside in self.asides):
            notes = puzzle.notes.replace("\r\n", "\n").lower()
            if len(notes) <= MAX_NOTES and f"\n{text.lower()}\n" not in f"\n{notes}\n":
                puzzle.notes = f"{puzzle.notes}\n{text}".strip()
        if len(puzzle.notes) > MAX_NOTES:
            puzzle.notes = puzzle.notes[:MAX_NOTES].rstrip()
            self.notices.append(Notice(Cause.NOTES_CUT, puzzle.line, detail=str(MAX_NOTES)))
        reported = [aside for aside in self.asides if aside.cause]
        about_cells = [aside.source.notice(aside.cause, aside.detail) for aside in reported]
        self.notices = about_cells + self.notices
        puzzle.derive()
        self._compare_with_box()

    def _compare_with_box(self) -> None:
        """Warns of a grid that is far from the box's count, if this import sets either of them."""
        puzzle = self.puzzle
        stored = self.stored
        if self.is_restored:
            return
        if stored and (stored.grid, stored.box_pieces) == (puzzle.grid, puzzle.box_pieces):
            return
        question = box_question(puzzle.grid, puzzle.box_pieces)
        if question:
            self.notices.append(Notice(Cause.FAR_FROM_BOX, puzzle.line, detail=question))

    def _apply_detail(self, name: str, found: Value, *, adds: bool) -> None:
        puzzle = self.puzzle
        if found.value is None:
            setattr(puzzle, name, _field(puzzle, name).get_default())
        elif name == "notes" and adds:
            self.asides.insert(0, Aside(found._replace(column="")))
        elif name == "notes":
            puzzle.notes = found.value
        elif name == "tags":
            tags = puzzle.tag_list + found.value if adds else found.value
            # Splitting drops the tags that are repeated.
            self._set(puzzle, name, found._replace(value=join_tags(split_tags(join_tags(tags)))))
        else:
            self._set(puzzle, name, found)

    def _check_day(self, name: str, found: Value) -> None:
        if self._breaks_a_rule(self.puzzle, found, about=name):
            setattr(self.puzzle, name, getattr(self.stored, name, None))

    def _set(self, row: models.Model, name: str, found: Value) -> bool:
        """Text that is too long is cut, and any other value that the field refuses is left out."""
        field = _field(row, name)
        value = found.value
        if field.max_length and len(value) > field.max_length:
            self.asides.append(Aside(found, Cause.TOO_LONG, str(field.max_length)))
            value = value[: field.max_length].rstrip(", ")
        try:
            field.run_validators(value)
        except ValidationError as error:
            self.asides.append(Aside(found, Cause.INVALID, error.messages[0]))
            return False
        setattr(row, name, value)
        return True

    def _breaks_a_rule(
        self, row: models.Model, found: Value, *, about: str = "", may_stay: bool = True
    ) -> bool:
        """Reports what `row.clean()` refuses, in the field `about` or else in any."""
        try:
            row.clean()
        except ValidationError as error:
            messages = error.message_dict.get(about) if about else error.messages
            if messages and self.is_restored and may_stay:
                self.notices.append(found.notice(Cause.KEPT_AS_EXPORTED, messages[0]))
            elif messages:
                self.asides.append(Aside(found, Cause.INVALID, messages[0]))
                return True
        return False

    def _fill_solve(self, row: Any, part: Values) -> bool:
        """Leaves out the values that are refused. False if all of them were."""
        taken = [name for name, found in part.items() if self._set(row, name, found)]
        if "finished" in part and self._breaks_a_rule(row, part["finished"]):
            row.finished = None
            taken.remove("finished")
        return bool(taken or not part)

    def _fill_span(self, key: str, row: Any, part: Values, other_is_open: bool) -> bool:
        """A loan or a sitting is taken whole or not at all."""
        for name, found in part.items():
            self._set(row, name, found)
        cells = ", ".join(str(found.cell) for found in part.values())
        whole = Value(None, self.puzzle.line, key, cells)
        is_loan = key == "loans"
        is_second_open = other_is_open and getattr(row, PART_KINDS[key].end) is None
        fault = ""
        if is_loan and not row.borrower:
            fault = _("A loan needs a borrower.")
        elif is_loan and is_second_open:
            fault = _("This puzzle is already lent out.")
        elif is_second_open:
            fault = _("This puzzle’s stopwatch is already running.")
        if fault:
            self.asides.append(Aside(whole, Cause.INVALID, fault))
            return False
        # The database itself refuses a loan that ends before it starts.
        is_in_order = is_loan and all(end >= row.lent for end in (row.due, row.returned) if end)
        return not self._breaks_a_rule(row, whole, may_stay=is_in_order)

    def _apply_facts(self, values: Values) -> None:
        """Drops facts until the rest fit a grid."""
        stored = self.stored
        cells = {name: found.value for name, found in values.items()}
        if stored:
            known = Known(**{fact.attribute: fact.of(stored) for fact in Fact})
            facts = typed_facts(cells, stored.facts, known)
        else:
            facts = typed_facts(cells, Facts(), Known())
        while error := self._try_facts(facts):
            grid = grid_behind_box_count(facts)
            if grid and self.puzzle.box_pieces in (None, facts.pieces):
                self.puzzle.box_pieces = facts.pieces
                facts = facts.without(Fact.PIECES)
                count = values.get(Fact.PIECES)
                if count:
                    worked_out = f"{grid} = {number(grid.pieces)}"
                    self.notices.append(count.notice(Cause.KEPT_AS_BOX_COUNT, worked_out))
                continue
            at_fault = [fact for fact in Fact if GIVEN[fact] in error.error_dict]
            by_column = {values[fact].column: values[fact] for fact in at_fault if fact in values}
            self.asides += map(Aside, by_column.values())
            columns = ", ".join(by_column)
            line = self.puzzle.line
            self.notices.append(Notice(Cause.CONTRADICTION, line, columns, "", error.messages[0]))
            if stored and facts != stored.facts:
                facts = stored.facts  # An edit that goes wrong must not cost what was stored.
            else:
                facts = facts.without(*at_fault)

    def _try_facts(self, facts: Facts) -> ValidationError | None:
        """Sets the puzzle's facts, and returns the error if they contradict each other."""
        self.puzzle.facts = facts
        try:
            if not isinstance(solve(facts), Solved | Insufficient):
                self.puzzle.derive_facts()
        except ValidationError as error:
            return error
        return None


def _field(row: models.Model, name: str) -> Any:
    return row._meta.get_field(name)
