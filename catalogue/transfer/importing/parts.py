"""The solves, loans and photos of a record that its puzzle lacks. An import removes none."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from catalogue.transfer.cells.text import one_line
from catalogue.transfer.importing.drafting import set_checked
from catalogue.transfer.importing.matching import Stored
from catalogue.transfer.models import StagedLoan, StagedPhoto, StagedPuzzle, StagedSolve
from catalogue.transfer.problems import Cause
from catalogue.transfer.records.record import Part, Record, Spot

Row = TypeVar("Row", StagedSolve, StagedLoan)


def new_parts(
    record: Record, puzzle: StagedPuzzle, stored: Stored | None
) -> tuple[list[StagedSolve], list[StagedLoan], list[StagedPhoto]]:
    if not (record.solves or record.loans or record.photos):
        return [], [], []
    solves, loans, photos = (stored.solves, stored.loans, stored.photos) if stored else ([], [], [])
    stated_solves = _rows(StagedSolve, record.solves, record, puzzle)
    stated_loans = _rows(StagedLoan, record.loans, record, puzzle)
    is_out = any(loan["returned"] is None for loan in loans)
    return (
        list(_lacking(stated_solves, solves, ("finished", "seconds"))),
        list(_possible(_lacking(stated_loans, loans, ("borrower", "lent")), record, is_out)),
        list(_photos(record, puzzle, {photo["digest"] for photo in photos})),
    )


def _rows(
    model: type[Row], parts: Iterable[Part], record: Record, puzzle: StagedPuzzle
) -> Iterator[Row]:
    for part in parts:
        row = model(job_id=puzzle.job_id, puzzle_uuid=puzzle.uuid)
        for name, value in part.values.items():
            set_checked(record, row, name, value, part.spots[name])
        yield row


def _lacking(
    stated: Iterable[Row], stored: Sequence[dict[str, Any]], key: tuple[str, ...]
) -> Iterator[Row]:
    """Counted, since two solves on one day, neither of them timed, are still two."""
    unmatched = Counter(tuple(row[name] for name in key) for row in stored)
    for row in stated:
        values = tuple(getattr(row, name) for name in key)
        unmatched[values] -= 1
        if unmatched[values] < 0:
            yield row


def _possible(loans: Iterable[StagedLoan], record: Record, is_out: bool) -> Iterator[StagedLoan]:
    for loan in loans:
        if fault := _fault(loan, is_out):
            told = ", ".join(
                str(x) for x in (loan.borrower, loan.lent, loan.due, loan.returned) if x
            )
            record.set_aside(Spot(record.entry.line, "loans", told), Cause.INVALID, fault)
        else:
            is_out = is_out or loan.returned is None
            yield loan


def _fault(loan: StagedLoan, is_out: bool) -> str:
    if not loan.borrower:
        return _("A loan needs a borrower.")
    try:
        loan.clean()
    except ValidationError as error:
        return error.messages[0]
    return _("This puzzle is already lent out.") if is_out and loan.returned is None else ""


def _photos(record: Record, puzzle: StagedPuzzle, digests: set[str]) -> Iterator[StagedPhoto]:
    for photo in record.photos:
        if photo.values.get("digest") not in digests:
            yield StagedPhoto(
                job_id=puzzle.job_id,
                puzzle_uuid=puzzle.uuid,
                line=record.entry.line,
                member=one_line(photo.values.get("file", ""))[:255],
                width=0,
                height=0,
                stored_bytes=0,
            )
