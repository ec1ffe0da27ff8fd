import io
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.paginator import Paginator

from catalogue.models import Collection
from catalogue.parsing.cells import one_line, plain
from catalogue.transfer import pages, wording
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.management import member_named
from catalogue.transfer.models import Import, OvertakenError
from catalogue.transfer.problems import Cause
from catalogue.transfer.publish import publish
from catalogue.transfer.read.columns import SHARED, Column
from catalogue.transfer.read.questions import Kind, Question
from catalogue.transfer.read.source import Layout
from catalogue.transfer.read.table import NAMES_A_PUZZLE, Choices
from catalogue.transfer.read.text import ENCODINGS
from catalogue.transfer.steps import finish, settle_columns, start_import
from config.kit.errors import RefusedError
from config.kit.models import User

_CHANGED_PUZZLES_SHOWN = 100
_ROW_NOTES_SHOWN = 100


class Command(BaseCommand):
    help = "Imports a spreadsheet or an export into a user's collection, whole or not at all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, a workbook, or an exported JSON or ZIP")
        parser.add_argument("--user", required=True, metavar="NAME")
        parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--day-first", action="store_true", help="03/04/2024 is 3 April")
        order.add_argument("--month-first", action="store_true", help="03/04/2024 is 4 March")
        parser.add_argument("--sheet", default="", help="instead of the likeliest sheet")
        parser.add_argument(
            "--encoding", default="", choices=[*ENCODINGS], help="instead of a guess"
        )
        parser.add_argument("--prefer-file", action="store_true", help="the file wins conflicts")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADER=FIELD",
            help="read a column as a field of the export, or as extra (to the notes) or drop",
        )
        parser.add_argument(
            "--reading",
            action="append",
            default=[],
            metavar="HEADER=HOW",
            help="a column's unit, scale or order, such as in, 10, mmss or dmy",
        )
        parser.add_argument(
            "--include-deleted", action="store_true", help="bring back deleted puzzles too"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            self._import(member_named(options["user"]), options)
        except RefusedError as error:
            raise CommandError(f"{wording.refusal(error)} Nothing was changed.") from None
        except OSError as error:
            cause = error.strerror or error
            raise CommandError(f"Cannot import {options['file']}: {cause}.") from None
        except OvertakenError:
            raise CommandError("The import was taken over or cancelled on the site.") from None

    def _import(self, owner: User, options: dict[str, Any]) -> None:
        with options["file"].open("rb") as file:
            choices = Choices(options["encoding"], options["sheet"])
            job = start_import(owner, file, options["file"].name, choices)
        try:
            day_first = None
            if options["day_first"] or options["month_first"]:
                day_first = options["day_first"]
            layout = _with_targets(job.layout, options["column"])
            layout = _with_readings(layout, options["reading"])
            _check_columns(layout, day_first)
            job.prefers_file = options["prefer_file"]
            job.picks = {Cause.DELETED: options["include_deleted"]}
            settle_columns(job, layout, day_first)
            in_full = options["verbosity"] > 1
            # If the collection changes meanwhile, publishing fails and the plan is made again.
            while True:
                finish(job)
                changes = list(_changes(job, None if in_full else _CHANGED_PUZZLES_SHOWN))
                if options["dry_run"] or publish(job):
                    break
            for line in _report(job, changes, in_full=in_full):
                self.stdout.write(line)
        finally:
            job.abandon()


def _with_targets(layout: Layout, flags: Sequence[str]) -> Layout:
    """The layout as --column makes it, without the questions that this answers."""
    chosen: dict[int, Target] = {}
    for flag in flags:
        index, name = _column_and_value(flag, layout.columns)
        target = _target_named(name)
        if target in chosen.values() and target not in SHARED:
            raise CommandError(f"Only one column can be read as {target}.")
        chosen[index] = target
    columns = list(layout.columns)
    for index, column in enumerate(columns):
        if index in chosen:
            columns[index] = replace(column, target=chosen[index])
        elif column.target in chosen.values() and column.target not in SHARED:
            columns[index] = replace(column, target=Target.EXTRA)
    changed = {index for index, column in enumerate(columns) if column is not layout.columns[index]}
    questions = []
    for question in layout.questions:
        is_about_reading = question.kind == Kind.WHICH_READING
        keeps_its_fields = all(columns[i] == layout.columns[i] for i in question.columns)
        if changed.isdisjoint(question.columns) or (is_about_reading and keeps_its_fields):
            questions.append(question)
    return replace(layout, columns=columns, questions=questions)


def _with_readings(layout: Layout, flags: Sequence[str]) -> Layout:
    """The same for --reading."""
    columns = list(layout.columns)
    questions = layout.questions
    for flag in flags:
        index, reading = _column_and_value(flag, columns)
        if reading not in columns[index].readings:
            choices = " ".join(columns[index].readings) or "in only one way"
            raise CommandError(f"Column {columns[index].name} can be read: {choices}.")
        columns[index] = replace(columns[index], chosen=reading)
        questions = [q for q in questions if q.kind != Kind.WHICH_READING or index not in q.columns]
    return replace(layout, columns=columns, questions=questions)


def _column_and_value(flag: str, columns: Sequence[Column]) -> tuple[int, str]:
    header, _, value = flag.rpartition("=")
    for index, column in enumerate(columns):
        if header and plain(column.name) == plain(header):
            return index, value
    names = ", ".join(column.name for column in columns if column.name)
    raise CommandError(f"{flag!r} does not start with a header and =. The columns are: {names}.")


def _target_named(name: str) -> Target:
    targets = [target for target, field in FIELDS.items() if field.label]
    targets += [Target.EXTRA, Target.DROP]
    if name not in targets:
        raise CommandError(f"There is no field {name!r}. The fields are: {', '.join(targets)}.")
    return Target(name)


def _report(job: Import, changes: list[str], *, in_full: bool) -> Iterator[str]:
    layout = job.layout
    unit = layout.length_unit(Collection.objects.of(job.owner_id).unit)
    if layout.found.encoding not in ("", "ascii", "utf-8", "utf-8-sig"):
        yield f"Encoding: {layout.found.encoding}."
    columns = list(_readings(job, unit))
    if columns:
        yield f"Columns: {', '.join(columns)}."
    for question in layout.questions:
        yield _close_call(question, layout.columns, unit)
    yield from map(str, job.remarks.iterator() if in_full else pages.gathered_remarks(job))
    # A skipped row may have been named in a warning already.
    warned = job.remarks.values("cause")
    notes = job.row_notes.exclude(cause__in=warned)
    yield from map(str, notes if in_full else notes[:_ROW_NOTES_SHOWN])
    if job.row_notes.filter(cause=Cause.DELETED).exists():
        yield "To bring deleted puzzles back, add --include-deleted."
    yield from changes
    if job.merged or job.skipped or job.left_out:
        yield (
            f"Of {job.rows} rows: {job.merged} merged into another, {job.skipped} skipped, "
            f"{job.left_out} left out."
        )
    outcome = "Imported" if job.is_confirmed else "Dry run, nothing was changed"
    yield (
        f"{outcome}: {job.added} added, {job.updated} updated, {job.unchanged} already there. "
        f"Grids worked out: {job.derived}. Photos: {job.photos}. "
        f"Warnings: {job.warnings + len(layout.questions)}."
    )


def _close_call(question: Question, columns: Sequence[Column], unit: str) -> str:
    """The question, the answer that was assumed, and the flags that give the other answers."""
    assumed = question.current(columns, unit)
    names = [columns[index].name for index in question.columns]
    others = []
    for option in question.options:
        if option == assumed:
            continue
        if question.kind == Kind.WHICH_READING:
            flags = [f"--reading {shlex.quote(f'{name}={option}')}" for name in names]
            others.append(" ".join(flags))
        elif question.kind == Kind.WHICH_FIELD:
            others.append(f"--column {shlex.quote(f'{names[0]}={option}')}")
        elif option.isdecimal():
            others.append(
                f"--column {shlex.quote(f'{columns[int(option)].name}={question.target}')}"
            )
    samples = " · ".join(question.shown_samples(columns))
    asked = wording.question(question, columns)
    if samples:
        asked += f" ({samples})"
    if assumed not in question.options:
        return f"Warning: {asked} Nothing is assumed. Add {' or '.join(others)}."
    answer = wording.option(question, assumed, columns)
    return f"Warning: {asked} Assumed: {answer}. Otherwise, add {' or '.join(others)}."


def _changes(job: Import, most: int | None) -> Iterator[str]:
    yield from map(_told, pages.settings(job))
    changed = job.staged.filter(uuid__in=job.changes.values("puzzle_uuid")).order_by("line")
    for some in Paginator(changed[:most], _CHANGED_PUZZLES_SHOWN):
        for row in pages.rows(job, list(some)):
            yield from (one_line(f"{row.puzzle}, {_told(shown)}") for shown in row.changes)


def _told(shown: pages.ShownChange) -> str:
    kept = "" if shown.change.is_taken else " (a conflict: see --prefer-file)"
    return f"{shown.label}: {shown.old or '—'} → {shown.new or '—'}{kept}"


def _readings(job: Import, unit: str) -> Iterator[str]:
    for column in job.layout.columns:
        if not column.samples or (column.target in FIELDS and not FIELDS[column.target].label):
            continue
        field = Target.NOTES if column.target is Target.EXTRA else column.target
        said = column.name if column.name == field else f"{column.name} as {field}"
        if column.readings:
            said += f" ({wording.READINGS[column.reading(job.day_first, unit)]})"
        yield said


def _check_columns(layout: Layout, day_first: bool | None) -> None:
    """Stops where no guess would be safe."""
    if layout.columns and NAMES_A_PUZZLE.isdisjoint(column.target for column in layout.columns):
        raise CommandError(
            "No header such as Title, Brand or Pieces was found; the columns are: "
            f"{', '.join(column.name for column in layout.columns[:10])}. "
            "Add a header row, or say what they are with --column."
        )
    if layout.undecided_dates and day_first is None:
        column = layout.undecided_dates[0]
        raise CommandError(
            f"The dates in column {column.name}, such as {column.ambiguous_date}, could start with "
            "the day or with the month. Say which with --day-first or --month-first."
        )
