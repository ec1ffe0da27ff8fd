import io
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from catalogue.transfer import wording
from catalogue.transfer.importing.planning import start_planning
from catalogue.transfer.importing.publishing import publish
from catalogue.transfer.importing.steps import finish
from catalogue.transfer.importing.uploading import start_import
from catalogue.transfer.management.owners import member_named
from catalogue.transfer.models import Import, OvertakenError
from catalogue.transfer.problems import RefusedError
from catalogue.transfer.reading.columns import Column
from catalogue.transfer.reading.encodings import ENCODINGS
from catalogue.transfer.reading.grid import Choices
from catalogue.transfer.reading.layout import Layout
from catalogue.transfer.reading.vocabulary import Target
from config.kit.models import User

# A word such as "Completed" in a row of data must not pass for a header.
_NAMES_A_PUZZLE = {
    *(Target.ID, Target.TITLE, Target.BRAND, Target.BARCODE, Target.PIECES, Target.BOX_PIECES),
    *(Target.ROWS, Target.COLUMNS, Target.GRID, Target.BORDER, Target.INSIDE, Target.ASPECT_RATIO),
}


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
        parser.add_argument("--encoding", default="", choices=ENCODINGS, help="instead of a guess")

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            self._import(member_named(options["user"]), options)
        except RefusedError as error:
            raise CommandError(f"{wording.refusal(error)} Nothing was changed.") from None
        except OvertakenError:
            raise CommandError("The import was taken over or cancelled on the site.") from None

    def _import(self, owner: User, options: dict[str, Any]) -> None:
        job = _start(owner, options["file"], Choices(options["encoding"], options["sheet"]))
        try:
            is_stated = options["day_first"] or options["month_first"]
            _plan(job, day_first=options["day_first"] if is_stated else None)
            while not options["dry_run"] and not publish(job):
                finish(job)
            self._report(job)
        finally:
            job.abandon()

    def _report(self, job: Import) -> None:
        if columns := [_reading_of(column) for column in job.layout.columns if column.samples]:
            self.stdout.write(f"Columns: {', '.join(columns)}.")
        for remark in job.remarks.iterator():
            self.stdout.write(str(remark))
        outcome = "Imported" if job.is_confirmed else "Dry run, nothing was changed"
        self.stdout.write(
            f"{outcome}: {job.added} added, {job.updated} updated, {job.unchanged} already there. "
            f"Grids worked out: {job.derived}. Photos: {job.photos}. Warnings: {job.warnings}."
        )


def _reading_of(column: Column) -> str:
    field = Target.NOTES if column.target is Target.EXTRA else column.target
    return column.name if column.name == field else f"{column.name} as {field}"


def _start(owner: User, path: Path, choices: Choices) -> Import:
    try:
        with path.open("rb") as file:
            return start_import(owner, file, path.name, choices)
    except OSError as error:
        raise CommandError(f"Cannot import {path}: {error.strerror or error}.") from None


def _plan(job: Import, day_first: bool | None) -> None:
    _check_columns(job.layout, day_first)
    with job.taking_turn():
        job.day_first = day_first
        start_planning(job)
    finish(job)


def _check_columns(layout: Layout, day_first: bool | None) -> None:
    """Stops where the page would ask."""
    if layout.columns and _NAMES_A_PUZZLE.isdisjoint(column.target for column in layout.columns):
        raise CommandError(
            f"No header such as Title, Brand or Pieces was found; line {layout.found.header_line} "
            f"has: {', '.join(column.name for column in layout.columns[:10])}. "
            "Add a header row, or import the file on the site, where columns can be chosen."
        )
    if layout.undecided_dates and day_first is None:
        column = layout.undecided_dates[0]
        raise CommandError(
            f"The dates in column {column.name} ({', '.join(column.samples)}) could start with the "
            "day or with the month. Say which with --day-first or --month-first."
        )
