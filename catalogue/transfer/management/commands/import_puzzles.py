import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.paginator import Paginator

from catalogue.parsing.cells import one_line
from catalogue.transfer import pages, wording
from catalogue.transfer.fields import Target
from catalogue.transfer.forms import ColumnsForm
from catalogue.transfer.management import member_named
from catalogue.transfer.models import Import, OvertakenError
from catalogue.transfer.publish import publish
from catalogue.transfer.read.source import Layout
from catalogue.transfer.read.table import NAMES_A_PUZZLE, Choices
from catalogue.transfer.read.text import ENCODINGS
from catalogue.transfer.staging import start_planning
from catalogue.transfer.steps import finish, start_import
from config.kit.errors import RefusedError
from config.kit.models import User

_CHANGED_PUZZLES_SHOWN = 100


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
            is_stated = options["day_first"] or options["month_first"]
            _check_columns(job.layout, is_stated)
            with job.taking_turn():
                job.day_first = options["day_first"] if is_stated else None
                job.prefers_file = options["prefer_file"]
                start_planning(job)
            in_full = options["verbosity"] > 1
            while True:
                finish(job)
                changes = list(_changes(job, None if in_full else _CHANGED_PUZZLES_SHOWN))
                if options["dry_run"] or publish(job):
                    break
            self._report(job, changes, in_full=in_full)
        finally:
            job.abandon()

    def _report(self, job: Import, changes: list[str], *, in_full: bool) -> None:
        if job.layout.found.encoding not in ("", "ascii", "utf-8", "utf-8-sig"):
            self.stdout.write(f"Encoding: {job.layout.found.encoding}.")
        if columns := list(_readings(job)):
            self.stdout.write(f"Columns: {', '.join(columns)}.")
        for remark in job.remarks.iterator() if in_full else pages.gathered_remarks(job):
            self.stdout.write(str(remark))
        for change in changes:
            self.stdout.write(change)
        outcome = "Imported" if job.is_confirmed else "Dry run, nothing was changed"
        self.stdout.write(
            f"{outcome}: {job.added} added, {job.updated} updated, {job.unchanged} already there. "
            f"Grids worked out: {job.derived}. Photos: {job.photos}. Warnings: {job.warnings}."
        )


def _changes(job: Import, most: int | None) -> Iterator[str]:
    yield from map(_told, pages.settings(job))
    changed = job.staged.filter(uuid__in=job.changes.values("puzzle_uuid")).order_by("line")
    for some in Paginator(changed[:most], _CHANGED_PUZZLES_SHOWN):
        for row in pages.rows(job, list(some)):
            yield from (one_line(f"{row.puzzle}, {_told(shown)}") for shown in row.changes)


def _told(shown: pages.ShownChange) -> str:
    kept = "" if shown.change.is_taken else " (a conflict: see --prefer-file)"
    return f"{shown.label}: {shown.old or '—'} → {shown.new or '—'}{kept}"


def _readings(job: Import) -> Iterator[str]:
    for column, _target, reading in ColumnsForm(job).rows():
        field = Target.NOTES if column.target is Target.EXTRA else column.target
        said = column.name if column.name == field else f"{column.name} as {field}"
        yield f"{said} ({wording.READINGS[reading.initial]})" if reading else said


def _check_columns(layout: Layout, order_is_stated: bool) -> None:
    """Stops where the page would ask."""
    if layout.columns and NAMES_A_PUZZLE.isdisjoint(column.target for column in layout.columns):
        raise CommandError(
            "No header such as Title, Brand or Pieces was found; the columns are: "
            f"{', '.join(column.name for column in layout.columns[:10])}. "
            "Add a header row, or import the file on the site, where columns can be chosen."
        )
    if layout.undecided_dates and not order_is_stated:
        column = layout.undecided_dates[0]
        raise CommandError(
            f"The dates in column {column.name} ({', '.join(column.samples)}) could start with the "
            "day or with the month. Say which with --day-first or --month-first."
        )
