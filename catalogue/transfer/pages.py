"""What the import's pages and its command show: readings, warnings and changes, in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple, TypeAlias

from django.core.paginator import Page
from django.forms import BoundField
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from catalogue.models import GIVEN, CheckMethod, Collection, Puzzle, Sharing, Status
from catalogue.parsing.cells import one_line
from catalogue.parsing.measures import CENTIMETRES
from catalogue.templatetags.measures import money, stars
from catalogue.transfer import wording
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.models import (
    DETAILS,
    Action,
    Change,
    Import,
    Remark,
    StagedPuzzle,
    StagedSolve,
)
from catalogue.transfer.problems import Cause
from catalogue.transfer.read.columns import Column
from catalogue.transfer.staging import batch_entries, read_entries
from catalogue.wording import phrase
from config.kit.formatting import number
from config.kit.text import fold

# A column, the form's field for its target, and any field for its reading.
ColumnFields: TypeAlias = tuple[Column, BoundField, BoundField | None]
# The lines on which a warning occurs, by the text and the detail that it quotes.
_LinesByQuote: TypeAlias = dict[tuple[str, str], list[int | None]]

_FIRST_WARNINGS = 10
_FIRST_ROW_NOTES = 20
# If one cause in one column gives more different warnings than this, only the first is shown.
_MOST_OF_A_KIND = 5
_LINES_NAMED = 8
_ENTRIES_SAMPLED = 50
_SAMPLES_SHOWN = 3
_SOLVES_SHOWN = 3
# Stored with a change, but of no interest to its reader.
_NOT_SHOWN = ("digest", "grid_source")
_CHOICES = {"status": Status, "check_method": CheckMethod, "sharing": Sharing}
_FACTS = {name: fact for fact, name in GIVEN.items()}


class Remarks(NamedTuple):
    """A group of similar warnings: the first of them, and the lines of all."""

    first: Remark
    lines: list[int | None]

    def __str__(self) -> str:
        return f"{self.first} {self.others}".rstrip()

    @property
    def others(self) -> str:
        """The sentence that names the lines. Blank for a single warning."""
        count = len(self.lines)
        if count < 2:
            return ""
        named = ", ".join(map(str, self.lines[:_LINES_NAMED]))
        if count > _LINES_NAMED:
            named += "…"
        sentence = ngettext(
            "Likewise on %(count)s line in all: %(lines)s",
            "Likewise on %(count)s lines in all: %(lines)s",
            count,
        )
        return sentence % {"count": number(count), "lines": named}


class ShownColumn(NamedTuple):
    column: Column
    target: BoundField
    reading: BoundField | None
    # A few of the column's cells, each with the value that it was read as.
    examples: dict[str, str]

    @property
    def label(self) -> str:
        if self.column.target is Target.EXTRA:
            return wording.target_label(Target.NOTES)
        return wording.target_label(self.column.target)

    @property
    def is_plain(self) -> bool:
        """Whether the header already says what the column is read as."""
        return fold(self.column.name) == fold(self.label)


class ShownChange(NamedTuple):
    label: str
    old: str
    new: str
    change: Change


class ShownPuzzle(NamedTuple):
    puzzle: StagedPuzzle
    details: list[str]
    changes: list[ShownChange]


def gathered_remarks(job: Import) -> list[Remarks]:
    """The import's warnings, with similar ones grouped, in the order of their first lines."""
    by_kind: dict[tuple[str, str], _LinesByQuote] = defaultdict(dict)
    stored = job.remarks.values_list("cause", "column", "text", "detail", "line")
    for cause, column, text, detail, line in stored.iterator():
        by_kind[cause, column].setdefault((text, detail), []).append(line)
    gathered = []
    for (cause, column), lines_by_quote in by_kind.items():
        if len(lines_by_quote) > _MOST_OF_A_KIND:
            lines_by_quote = _under_the_first_quote(lines_by_quote)
        for (text, detail), lines in lines_by_quote.items():
            first = Remark(cause=cause, line=lines[0], column=column, text=text, detail=detail)
            gathered.append(Remarks(first, lines))
    return sorted(gathered, key=lambda remarks: remarks.first.line or 0)


def _under_the_first_quote(lines_by_quote: _LinesByQuote) -> _LinesByQuote:
    first_quote = next(iter(lines_by_quote))
    every_line = []
    for lines in lines_by_quote.values():
        every_line += lines
    return {first_quote: sorted(every_line, key=lambda line: line or 0)}


def columns(job: Import, fields: Iterable[ColumnFields]) -> list[ShownColumn]:
    """Only a column that can be read in several ways gets examples."""
    examples = _examples_by_column(job)
    shown = []
    for column, target, reading in fields:
        its_examples = examples[column.name] if reading else {}
        shown.append(ShownColumn(column, target, reading, its_examples))
    return shown


def _examples_by_column(job: Import) -> dict[str, dict[str, str]]:
    """They come from the first records, and so are just what the import would store."""
    formatter = _Formatter(Collection.objects.of(job.owner_id))
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    entries = batch_entries(job, 0)[:_ENTRIES_SAMPLED]
    for record in read_entries(job, job.layout, entries):
        # One cell may give several values, such as a width and a height.
        texts_by_cell = defaultdict(list)
        for values in (record.values, *record.parts["solves"]):
            for name, found in values.items():
                if found.value is not None:
                    text = formatter.value(DETAILS.get(name, name), found.value)
                    texts_by_cell[found.line, found.column, one_line(found.cell)].append(text)
        for (_line, column, cell), texts in texts_by_cell.items():
            if len(examples[column]) < _SAMPLES_SHOWN:
                examples[column][cell] = _joined(texts)
    return examples


def _joined(texts: Sequence[str]) -> str:
    is_a_size = len(texts) == 2 and all(text[:1].isdecimal() for text in texts)
    if is_a_size:
        return " × ".join(texts)
    return ", ".join(texts)


def settings(job: Import) -> list[ShownChange]:
    """The changes to the collection's settings."""
    formatter = _Formatter(Collection.objects.of(job.owner_id))
    changes = job.changes.filter(puzzle_uuid=None).order_by("pk")
    return [formatter.change(change) for change in changes]


def rows(job: Import, puzzles: Sequence[StagedPuzzle]) -> Iterator[ShownPuzzle]:
    """Each puzzle with the details of a new one, or the changes to a stored one."""
    formatter = _Formatter(Collection.objects.of(job.owner_id))
    ids = [puzzle.uuid for puzzle in puzzles]
    changes = defaultdict(list)
    for change in job.changes.filter(puzzle_uuid__in=ids).order_by("pk"):
        changes[change.puzzle_uuid].append(formatter.change(change))
    solves = defaultdict(list)
    for solve in StagedSolve.objects.filter(job=job, puzzle_uuid__in=ids).order_by("pk"):
        solves[solve.puzzle_uuid].append(formatter.change(Change.adding("solves", solve)).new)
    for puzzle in puzzles:
        details = []
        if puzzle.action == Action.ADD:
            details = _details(puzzle, solves[puzzle.uuid], formatter)
        yield ShownPuzzle(puzzle, details, changes[puzzle.uuid])


def _details(puzzle: StagedPuzzle, solves: Sequence[str], formatter: "_Formatter") -> list[str]:
    """The values of a new puzzle that are the most easily misread."""
    sides = [formatter.value("width", side) for side in (puzzle.width, puzzle.height) if side]
    details = [
        formatter.value("status", puzzle.status),
        formatter.value("rating", puzzle.rating),
        formatter.value("price", puzzle.price),
        " × ".join(sides),
    ]
    if puzzle.acquired:
        details.append(gettext("bought %(day)s") % {"day": date_format(puzzle.acquired)})
    for solve in solves[:_SOLVES_SHOWN]:
        details.append(gettext("solved: %(solve)s") % {"solve": solve})
    return [detail for detail in details if detail]


def preview(
    job: Import, page: Page[StagedPuzzle], fields: Iterable[ColumnFields]
) -> dict[str, object]:
    shown = columns(job, fields) if job.layout.columns else []
    return _report(job) | {
        "page": page,
        "rows": list(rows(job, list(page))),
        "conflicts": job.changes.filter(is_conflict=True).count(),
        "deleted": job.row_notes.filter(cause=Cause.DELETED).count(),
        "settings": settings(job),
        "columns": shown,
        "has_readings": any(column.reading for column in shown),
    }


def done(job: Import) -> dict[str, object]:
    return _report(job) | {"undoing": what_undoing_does(job)}


def _report(job: Import) -> dict[str, object]:
    remarks = gathered_remarks(job)[:_FIRST_WARNINGS]
    return {
        "job": job,
        "remarks": remarks,
        "has_more": job.warnings > len(remarks),
        "row_notes": list(job.row_notes.all()[:_FIRST_ROW_NOTES]),
        "row_note_count": job.merged + job.skipped + job.left_out,
    }


def what_undoing_does(job: Import) -> str:
    """Blank if there is nothing to undo."""
    added = job.additions.count()
    changed = job.changes.exclude(puzzle_uuid=None).values("puzzle_uuid").distinct().count()
    removal = ngettext(
        "%(count)s new puzzle is removed, with any solves, loans and photos that it now has.",
        "%(count)s new puzzles are removed, with any solves, loans and photos that they now have.",
        added,
    )
    restoring = ngettext(
        "%(count)s updated puzzle is put back as it was, except what you have changed since.",
        "%(count)s updated puzzles are put back as they were, except what you have changed since.",
        changed,
    )
    sentences = []
    if added:
        sentences.append(removal % {"count": number(added)})
    if changed:
        sentences.append(restoring % {"count": number(changed)})
    return " ".join(sentences)


class _Formatter(NamedTuple):
    """Writes values as the collection's pages do, except that times always have their units."""

    collection: Collection

    def change(self, change: Change) -> ShownChange:
        label = wording.change_label(change.field)
        old = self._values(change, change.old)
        new = self._values(change, change.new)
        if change.field == "solves":
            new = new or gettext("Undated")
            if change.is_conflict:
                label = gettext("Solve that may have been deleted since this export")
        if change.field == "loans" and change.is_conflict:
            label = gettext("Loan that may have been deleted or corrected since this export")
        return ShownChange(label, old, new, change)

    def _values(self, change: Change, values: Mapping[str, Any]) -> str:
        """The change's old or new values, on one line."""
        if change.part_kind:
            values = Change.typed(change.part_kind.model, values)
        elif change.puzzle_uuid:
            values = Change.typed(Puzzle, values)
        shown = (self.value(name, value) for name, value in values.items())
        return ", ".join(filter(None, shown))

    def value(self, name: str, value: Any) -> str:
        """`name` is the value's column in the database. Blank for what is not worth showing."""
        if value in (None, "") or value is False or name in _NOT_SHOWN:
            return ""
        if name in _FACTS:
            return phrase(_FACTS[name], value)
        if name == "price":
            return money(value, self.collection.currency)
        if name in ("width", "height"):
            unit = self.collection.unit
            return f"{number(float(value / CENTIMETRES[unit]), 1)}\xa0{unit}"
        if name in _CHOICES:
            return str(_CHOICES[name](value).label)
        return _plain_value(name, value)


def _plain_value(name: str, value: Any) -> str:
    """A value that is written the same way in every collection."""
    if name == "due":
        return gettext("due back %(day)s") % {"day": date_format(value)}
    if name == "returned":
        return gettext("returned on %(day)s") % {"day": date_format(value)}
    if isinstance(value, datetime):
        return date_format(value.date())
    if isinstance(value, date):
        return date_format(value)
    if name == "rating":
        return stars(value)
    if name == "seconds":
        return wording.duration(value)
    if name == "shares_wishlist":
        return gettext("wish list shared by link")
    if name == "irregular":
        return gettext(FIELDS[Target.IRREGULAR].label).lower()
    return str(value)
