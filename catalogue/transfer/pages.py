"""What the import's pages and its command show: readings, warnings and changes, in words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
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

_FIRST_WARNINGS = 10
_FIRST_ROW_NOTES = 20
# More different sentences than this, of one cause in one column, become one.
_MOST_OF_A_KIND = 5
_LINES_NAMED = 8
_ENTRIES_SAMPLED = 50
_SAMPLES_SHOWN = 3
_FACTS = {name: fact for fact, name in GIVEN.items()}


class Remarks(NamedTuple):
    """A warning, standing for similar ones on these lines."""

    first: Remark
    lines: list[int | None]

    def __str__(self) -> str:
        return f"{self.first} {self.others}".rstrip()

    @property
    def others(self) -> str:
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
    # Cells, each with what it was read as.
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


class Row(NamedTuple):
    puzzle: StagedPuzzle
    details: list[str]
    changes: list[ShownChange]


def gathered_remarks(job: Import) -> list[Remarks]:
    # By cause and column, and then by what the sentence quotes, the lines.
    kinds: dict[tuple[str, str], dict[tuple[str, str], list[int | None]]] = defaultdict(dict)
    stored = job.remarks.values_list("cause", "column", "text", "detail", "line")
    for cause, column, text, detail, line in stored.iterator():
        kinds[cause, column].setdefault((text, detail), []).append(line)
    gathered = []
    for (cause, column), sentences in kinds.items():
        if len(sentences) > _MOST_OF_A_KIND:
            every_line = [line for lines in sentences.values() for line in lines]
            sentences = {next(iter(sentences)): sorted(every_line, key=lambda line: line or 0)}
        for (text, detail), lines in sentences.items():
            first = Remark(cause=cause, line=lines[0], column=column, text=text, detail=detail)
            gathered.append(Remarks(first, lines))
    return sorted(gathered, key=lambda remarks: remarks.first.line or 0)


def columns(job: Import, fields: Iterable[ColumnFields]) -> list[ShownColumn]:
    """The examples come from the first records, and so are just what an import would store."""
    words = _Words(Collection.objects.of(job.owner_id))
    examples: dict[str, dict[str, str]] = defaultdict(dict)
    for record in read_entries(job, job.layout, batch_entries(job, 0)[:_ENTRIES_SAMPLED]):
        read = defaultdict(list)
        for values in (record.values, *record.parts["solves"]):
            for name, (value, line, column, cell) in values.items():
                if value is not None:
                    attribute = DETAILS.get(name, name)
                    read[line, column, one_line(cell)].append(words.value(attribute, value))
        for (_line, column, cell), parts in read.items():
            if len(examples[column]) < _SAMPLES_SHOWN:
                is_size = len(parts) == 2 and parts[0][0].isdecimal() and parts[1][0].isdecimal()
                examples[column][cell] = (" × " if is_size else ", ").join(parts)
    return [
        ShownColumn(column, target, reading, examples[column.name] if reading else {})
        for column, target, reading in fields
    ]


def settings(job: Import) -> list[ShownChange]:
    words = _Words(Collection.objects.of(job.owner_id))
    return [words.change(change) for change in job.changes.filter(puzzle_uuid=None).order_by("pk")]


def rows(job: Import, puzzles: Sequence[StagedPuzzle]) -> Iterator[Row]:
    words = _Words(Collection.objects.of(job.owner_id))
    ids = [puzzle.uuid for puzzle in puzzles]
    changes, solves = defaultdict(list), defaultdict(list)
    for change in job.changes.filter(puzzle_uuid__in=ids).order_by("pk"):
        changes[change.puzzle_uuid].append(words.change(change))
    for solve in StagedSolve.objects.filter(job=job, puzzle_uuid__in=ids).order_by("pk"):
        solves[solve.puzzle_uuid].append(words.change(Change.adding("solves", solve)).new)
    for puzzle in puzzles:
        details = []
        if puzzle.action == Action.ADD:
            details = _details(puzzle, solves[puzzle.uuid], words)
        yield Row(puzzle, details, changes[puzzle.uuid])


def _details(puzzle: StagedPuzzle, solves: Sequence[str], words: "_Words") -> list[str]:
    """The values of a new puzzle that are the most easily misread."""
    details = [words.value(name, getattr(puzzle, name)) for name in ("status", "rating", "price")]
    sides = filter(None, [puzzle.width, puzzle.height])
    details.append(" × ".join(words.value("width", side) for side in sides))
    if puzzle.acquired:
        details.append(
            gettext("bought %(day)s") % {"day": words.value("acquired", puzzle.acquired)}
        )
    details += [gettext("solved: %(solve)s") % {"solve": solve} for solve in solves[:3]]
    return list(filter(None, details))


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
    sentences = ((removal, added), (restoring, changed))
    return " ".join(text % {"count": number(count)} for text, count in sentences if count)


class _Words(NamedTuple):
    """Values as the collection's pages would show them, but with no doubt about a unit."""

    collection: Collection

    def change(self, change: Change) -> ShownChange:
        label = wording.change_label(change.field)
        old = self._values(change, change.old)
        new = self._values(change, change.new)
        if change.field == "solves":
            new = new or gettext("Undated")
            if change.is_conflict:
                label = gettext("Solve that may have been deleted since this export")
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
        if value in (None, "") or value is False or name in ("digest", "grid_source"):
            return ""
        if name == "returned":
            return gettext("returned on %(day)s") % {"day": date_format(value)}
        if isinstance(value, date):
            return date_format(value.date() if isinstance(value, datetime) else value)
        if isinstance(value, Decimal) and name != "price":
            unit = self.collection.unit
            return f"{number(float(value / CENTIMETRES[unit]), 1)}\xa0{unit}"
        if name in _FACTS:
            return phrase(_FACTS[name], value)
        show: dict[str, Callable[[], object]] = {
            "price": lambda: money(value, self.collection.currency),
            "rating": lambda: stars(value),
            "status": lambda: Status(value).label,
            "check_method": lambda: CheckMethod(value).label,
            "sharing": lambda: Sharing(value).label,
            "shares_wishlist": lambda: gettext("wish list shared by link"),
            "seconds": lambda: wording.duration(value),
            "irregular": lambda: gettext(FIELDS[Target.IRREGULAR].label).lower(),
        }
        return str(show[name]() if name in show else value)
