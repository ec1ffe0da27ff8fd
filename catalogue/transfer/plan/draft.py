"""Puts a record's values on unsaved rows, as far as the models' own rules will have them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from catalogue.jigsaw.facts import Fact, Facts, Known
from catalogue.jigsaw.labels import join_tags, split_tags
from catalogue.jigsaw.solver import Insufficient, Solved, grid_behind_box_count, solve
from catalogue.models import GIVEN, MAX_NOTES, Puzzle
from catalogue.parsing.cells import one_line
from catalogue.transfer.fields import Target
from catalogue.transfer.models import DETAILS, PART_KINDS, StagedPart, StagedPhoto, StagedPuzzle
from catalogue.transfer.plan.merge import typed_facts
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.entries import Origin
from catalogue.transfer.read.records import Aside, Record, Value, Values
from config.kit.formatting import number


class Draft:
    """A staged puzzle in the making, with what could not go into it."""

    def __init__(self, record: Record, puzzle: StagedPuzzle, stored: Puzzle | None = None) -> None:
        self.record, self.puzzle, self.stored = record, puzzle, stored
        self.is_ours = record.entry.origin is Origin.OUR_EXPORT
        # A day that was stored before there was a rule against it must come back with its puzzle.
        self.is_restored = self.is_ours and not stored and Target.CREATED_AT in record.values
        self.asides, self.notices = list(record.asides), list(record.notices)

    def apply(self, values: Values) -> None:
        """A blank clears its field. Our own tags and notes replace, and other files' add."""
        puzzle, adds = self.puzzle, self.stored and not self.is_ours
        for target, name in DETAILS.items():
            found = values.get(target)
            if found is None or (found.value is None and not self.stored):
                continue
            if found.value is None:
                setattr(puzzle, name, _field(puzzle, name).get_default())
            elif target is Target.NOTES and adds:
                self.asides.insert(0, Aside(found._replace(column="")))
            elif target is Target.NOTES:
                puzzle.notes = found.value
            elif target is Target.TAGS:
                tags = join_tags([*(puzzle.tag_list if adds else []), *found.value])
                self._set(puzzle, name, found._replace(value=join_tags(split_tags(tags))))
            else:
                self._set(puzzle, name, found)
        if (acquired := values.get(Target.ACQUIRED)) and self._breaks_a_rule(puzzle, acquired):
            puzzle.acquired = self.stored.acquired if self.stored else None
        self._apply_facts(values)

    def new_parts(self, key: str, stored: Sequence[dict[str, Any]]) -> Iterator[StagedPart]:
        """Those that the puzzle lacks. They are counted: two untimed solves on a day are two."""
        kind = PART_KINDS[key]
        unmatched = Counter(tuple(row[name] for name in kind.identity) for row in stored)
        is_open = any(row[kind.end] is None for row in stored if kind.end)
        for part in self.record.parts[key]:
            identity = tuple(part[name].value if name in part else None for name in kind.identity)
            if key == "solves" and unmatched[identity] <= 0 < unmatched[None, identity[1]]:
                identity = None, identity[1]  # The same solve, stored without its day.
            unmatched[identity] -= 1
            if unmatched[identity] >= 0:
                continue
            row = kind.staged(job_id=self.puzzle.job_id, puzzle_uuid=self.puzzle.uuid)
            if isinstance(row, StagedPhoto):
                row.member = one_line(part["file"].value)[:255] if "file" in part else ""
                row.line, row.width, row.height, row.stored_bytes = self.puzzle.line, 0, 0, 0
                yield row
            elif self._fill_span(key, row, part, is_open) if kind.end else self._fill(row, part):
                is_open |= bool(kind.end) and getattr(row, kind.end) is None
                yield row

    def finish(self) -> None:
        """Adds to the notes what found no other place, unless they hold it already."""
        puzzle = self.puzzle
        for text in dict.fromkeys(aside.text for aside in self.asides):
            lines = "\n{}\n".format(puzzle.notes.replace("\r\n", "\n").lower())
            if len(puzzle.notes) <= MAX_NOTES and f"\n{text.lower()}\n" not in lines:
                puzzle.notes = f"{puzzle.notes}\n{text}".strip()
        if len(puzzle.notes) > MAX_NOTES:
            puzzle.notes = puzzle.notes[:MAX_NOTES].rstrip()
            self.notices.append(Notice(Cause.NOTES_CUT, puzzle.line, detail=str(MAX_NOTES)))
        self.notices[:0] = [a.source.notice(a.cause, a.detail) for a in self.asides if a.cause]
        puzzle.derive()

    def _set(self, row: models.Model, name: str, found: Value) -> bool:
        """Text that is too long is cut, and any other value that the field refuses is left out."""
        field, value = _field(row, name), found.value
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

    def _breaks_a_rule(self, row: models.Model, found: Value, *, may_stay: bool = True) -> bool:
        try:
            row.clean()
        except ValidationError as error:
            if self.is_restored and may_stay:
                self.notices.append(found.notice(Cause.KEPT_AS_EXPORTED, error.messages[0]))
                return False
            self.asides.append(Aside(found, Cause.INVALID, error.messages[0]))
            return True
        return False

    def _fill(self, solve: Any, part: Values) -> bool:
        """A solve stands without a bad value, unless that is all that it had."""
        taken = sum(self._set(solve, name, found) for name, found in part.items())
        if "finished" in part and self._breaks_a_rule(solve, part["finished"]):
            solve.finished, taken = None, taken - 1
        return bool(taken or not part)

    def _fill_span(self, key: str, row: Any, part: Values, other_is_open: bool) -> bool:
        """A loan or a sitting is taken whole or not at all."""
        for name, found in part.items():
            self._set(row, name, found)
        told = Value(None, self.puzzle.line, key, ", ".join(str(v.cell) for v in part.values()))
        is_loan, fault = key == "loans", ""
        if is_loan and not row.borrower:
            fault = _("A loan needs a borrower.")
        elif other_is_open and getattr(row, PART_KINDS[key].end) is None:
            running = _("This puzzle’s stopwatch is already running.")
            fault = _("This puzzle is already lent out.") if is_loan else running
        if fault:
            self.asides.append(Aside(told, Cause.INVALID, fault))
        is_in_order = is_loan and all(end >= row.lent for end in (row.due, row.returned) if end)
        return not (fault or self._breaks_a_rule(row, told, may_stay=is_in_order))

    def _apply_facts(self, values: Values) -> None:
        stored, plain = self.stored, {name: found.value for name, found in values.items()}
        known = Known(**{f.attribute: f.of(stored) for f in Fact}) if stored else Known()
        facts = typed_facts(plain, stored.facts if stored else Facts(), known)
        while error := self._try_facts(facts):
            grid = grid_behind_box_count(facts)
            if grid and self.puzzle.box_pieces in (None, facts.pieces):
                self.puzzle.box_pieces, facts = facts.pieces, facts.without(Fact.PIECES)
                if count := values.get(Fact.PIECES):
                    worked_out = f"{grid} = {number(grid.pieces)}"
                    self.notices.append(count.notice(Cause.KEPT_AS_BOX_COUNT, worked_out))
                continue
            at_fault = [fact for fact in Fact if GIVEN[fact] in error.error_dict]
            cells = {values[fact].column: values[fact] for fact in at_fault if fact in values}
            self.asides += map(Aside, cells.values())
            where = self.puzzle.line, ", ".join(cells)
            self.notices.append(Notice(Cause.CONTRADICTION, *where, detail=error.messages[0]))
            # An edit that goes wrong must not cost the facts that were stored.
            facts = stored.facts if stored and facts != stored.facts else facts.without(*at_fault)

    def _try_facts(self, facts: Facts) -> ValidationError | None:
        """Gives the facts, and says what is wrong with them. The rest is derived later."""
        self.puzzle.facts = facts
        try:
            if not isinstance(solve(facts), Solved | Insufficient):
                self.puzzle.derive_facts()
        except ValidationError as error:
            return error
        return None


def _field(row: models.Model, name: str) -> Any:
    return row._meta.get_field(name)
