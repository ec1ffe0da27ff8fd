"""Puts refusals, warnings, columns and their readings into the reader's language."""

import re
from collections.abc import Sequence
from typing import Any

from django.template.defaultfilters import filesizeformat
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from catalogue.parsing import Problem, Style, read_date
from catalogue.parsing.cells import one_line
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.problems import Cause, Reason
from catalogue.transfer.read.columns import Column
from catalogue.transfer.read.questions import NONE_OF_THESE, Kind, Question
from config.kit.errors import RefusedError
from config.kit.formatting import number

REFUSALS = {
    Reason.EMPTY: _("The file is empty, or the chosen sheet is."),
    Reason.NO_ROWS: _("The file holds neither a header that is known nor rows under one."),
    Reason.NOT_A_TABLE: _("This is not a spreadsheet. Save your list as CSV or XLSX."),
    Reason.WRONG_ENCODING: _("The text is not valid %(encoding)s. Save it again as UTF-8."),
    Reason.OPEN_QUOTE: _(
        "A quotation mark on line %(line)s is never closed. Close it or remove it."
    ),
    Reason.HUGE_CELL: _("Line %(line)s is too long to be a row of a spreadsheet."),
    Reason.DAMAGED: _("The file is damaged or incomplete. Save or download it again."),
    Reason.PASSWORD: _("The file is protected by a password. Save a copy without one."),
    Reason.TOO_LARGE: _("A file of this kind can be %(limit)s at most. Split it in several."),
    Reason.TOO_LARGE_UNPACKED: _(
        "Unpacked, the file is larger than %(limit)s. Split it in several."
    ),
    Reason.TOO_MANY_ROWS: _("The file has more than %(limit)s rows. Split it in several."),
    Reason.TOO_MANY_COLUMNS: _("Line %(line)s has more than %(limit)s columns."),
    Reason.TOO_MANY_CELLS: _("The file has more than %(limit)s cells. Remove some columns."),
    Reason.TOO_MANY_PARTS: _("At line %(line)s, there are too many solves, loans or photos."),
    Reason.TOO_MANY_MEMBERS: _("The ZIP holds too many files."),
    Reason.STRAY_CELL: _(
        "Sheet “%(sheet)s” reaches as far as cell %(cell)s. Delete the rows and columns beyond "
        "your table, or copy the table to a new workbook."
    ),
    Reason.HUGE_SHEET: _(
        "The workbook takes too much memory or time to read. It may be damaged, or have a stray "
        "cell far beyond the table. Copy the table to a new workbook, or save it as CSV."
    ),
    Reason.NO_SUCH_SHEET: _("There is no sheet “%(sheet)s”. The sheets are: %(sheets)s."),
    Reason.UNSAFE_NAME: _("The ZIP holds a name that points outside it: “%(name)s”."),
    Reason.ODD_COMPRESSION: _("The ZIP is compressed in an unusual way. Make an ordinary one."),
    Reason.NOTHING_IN_ARCHIVE: _(
        "The ZIP must hold either the puzzles.json of an export, or a spreadsheet."
    ),
    Reason.BROKEN_JSON: _("The JSON is broken, cut short or too long at line %(line)s."),
    Reason.FOREIGN_JSON: _("This JSON is not an export of Casse-tête: it has no list of puzzles."),
    Reason.NEWER_JSON: _(
        "This export has version %(version)s, and this site reads up to %(latest)s."
    ),
    Reason.NOT_STORED: _("The site could not store the file. Tell its admin."),
    Reason.UPLOAD_GONE: _("The uploaded file is no longer on the server. Send it again."),
}
# The cell's text goes to the notes, which a second sentence says.
_SET_ASIDE: dict[str, Any] = {
    **dict.fromkeys(
        [Problem.NOT_A_COUNT, Problem.FRACTIONAL], _("“%(text)s” is not a whole number.")
    ),
    Problem.NOT_A_NUMBER: _("“%(text)s” is not a number of zero or more."),
    Problem.AMBIGUOUS_NUMBER: _(
        "“%(text)s” could have thousands or decimals. Write it with two decimals."
    ),
    **dict.fromkeys(
        [Problem.OUT_OF_RANGE, Problem.NEGATIVE, Problem.ZERO, Problem.TOO_LARGE],
        _("“%(text)s” is too small or too large."),
    ),
    Problem.TOO_LONG: _("“%(text)s” is too long for this column."),
    Problem.NOT_A_RATIO: _("“%(text)s” is not a ratio such as 4:3 or 1.4."),
    Problem.NOT_A_PAIR: _("“%(text)s” is not two numbers, such as 70 × 50."),
    Problem.NOT_A_FORMAT: _("“%(text)s” is not landscape, portrait or square."),
    Problem.NOT_A_STATUS: _("“%(text)s” is not a known status."),
    Problem.NOT_A_TICK: _("“%(text)s” is neither yes nor no."),
    Problem.NOT_A_RATING: _("“%(text)s” is not a rating on this column’s scale."),
    Problem.NOT_A_DATE: _("“%(text)s” is not a date."),
    Problem.AMBIGUOUS_DATE: _("“%(text)s” could start with the day or with the month."),
    Problem.PARTIAL_DATE: _("“%(text)s” does not give day, month and year."),
    **dict.fromkeys(
        [Problem.NOT_A_DURATION, Problem.AMBIGUOUS_DURATION],
        _("“%(text)s” is not a time such as 1:45:00."),
    ),
    Problem.NO_TIME_UNIT: _("“%(text)s” has no unit. Add (h) or (min) to the header."),
    Problem.NOT_A_BARCODE: _("“%(text)s” is not a barcode."),
    Problem.ROUNDED_BARCODE: _(
        "“%(text)s” is a barcode that a spreadsheet has rounded. Format the column as text."
    ),
    Cause.NOT_AN_ID: _("“%(text)s” is not the id of an exported puzzle."),
    Cause.NOT_A_METHOD: _("“%(text)s” is not counted, built or typed."),
    Cause.NO_RESULT: _("“%(text)s” tells of a check, but the number of missing pieces is blank."),
    Cause.NOT_A_LIST: _("“%(text)s” is not a list of objects."),
    Cause.TOO_LONG: _("“%(text)s” is cut to %(detail)s characters."),
    Cause.DOUBTFUL_COUNT: _("“%(text)s” is more pieces than any puzzle on sale has."),
    Cause.NOT_DONE: _("“%(text)s” is no solve, since the puzzle is not done."),
    Cause.INVALID: _("“%(text)s” cannot be used. %(detail)s"),
}
_NOTICES: dict[str, Any] = {
    Cause.CONTRADICTION: _("%(detail)s These facts are not used, and go to the notes."),
    Cause.KEPT_AS_BOX_COUNT: _(
        "The grid is %(detail)s, so %(text)s is kept as the count on the box."
    ),
    Cause.KEPT_AS_EXPORTED: _("“%(text)s” is kept as it was exported. %(detail)s"),
    Cause.DIFFERS: _(
        "“%(text)s” differs from your collection, whose value stays unless you pick the file’s."
    ),
    Cause.REPEATED_ID: _("Another line has the same id, so this one is a separate puzzle."),
    Cause.NOTES_CUT: _("The notes are cut to %(detail)s characters."),
    Cause.SURPLUS_CELL: _(
        "This row has more cells than the header, so values may be in the wrong columns. "
        "Put quotation marks around any value that holds the separator."
    ),
    Cause.SHORT_ROW: _("The last row has fewer cells than the others. The file may be cut short."),
    Cause.TOTAL_ROW: _("“%(text)s” is taken for a row of totals, and skipped."),
    Cause.HEADING: _("“%(text)s” is taken for a heading, and skipped."),
    Cause.NO_HEADER: _("No header was found, so the columns are guessed from their cells."),
    Cause.NO_PUZZLE: _("“%(text)s” describes no puzzle, so the row is skipped."),
    Cause.OTHER_SHEET: _("Sheet “%(text)s” holds a table too. Import the file again to read it."),
    Cause.GUESSED_ENCODING: _(
        "The encoding looks like %(text)s. Check that the letters are right."
    ),
    Cause.SPELLINGS: _("“%(text)s” is read as “%(detail)s”, as elsewhere in the file."),
    Cause.OTHER_CURRENCY: _(
        "Some prices are in %(text)s and your collection is in %(detail)s. They are not converted."
    ),
    Cause.HOURS_ASSUMED: _(
        "“%(text)s” is read as hours and minutes. If not, add (mm:ss) to the header."
    ),
    Cause.MINUTES_ASSUMED: _(
        "“%(text)s” is read as minutes and seconds. If not, add (h:mm) to the header."
    ),
    Cause.TOO_QUICK: _("“%(text)s” is far quicker than any record for so many pieces. Check it."),
    Cause.HALF_CONVERTED_DATES: _(
        "A spreadsheet seems to have converted only some of these dates, and may have swapped "
        "their day and month. Check them."
    ),
    Cause.PHOTO_MISSING: _("Photo “%(text)s” is not in the file."),
    Cause.PHOTO_REFUSED: _("Photo “%(text)s” is left out. %(detail)s"),
    Cause.UNKNOWN_COLUMN: _(
        "No field was found for cells such as “%(text)s”. They go to the notes."
    ),
    Cause.BAD_BYTE: _("A character is not valid %(text)s, and is read as �."),
    Cause.TOO_SLOW: _("“%(text)s” is a very long time for so few pieces. Check it."),
    Cause.ODD_SIZE: _("“%(text)s” is an unusual size for %(detail)s pieces. Check its unit."),
    Cause.FAR_FROM_BOX: "%(detail)s",
    Cause.LONE_CELL: _(
        "“%(text)s” stands alone among fuller rows. If it is a heading, leave it out."
    ),
    Cause.STATUS_HEADING: _(
        "“%(text)s” looks like a heading, so it is left out unless you tick it. "
        "It gives no status to the rows below it."
    ),
    Cause.OTHER_BOX: _(
        "Line %(detail)s has the same title but not “%(text)s”, so this is a separate puzzle."
    ),
    Cause.SEVERAL_BRANDS: _(
        "You have “%(text)s” from several brands, and this row names none, so it adds a puzzle. "
        "If it is one of them, leave it out or give its brand."
    ),
    Cause.LENT_ALREADY: _(
        "The loan to “%(text)s” is left out, since this puzzle has another open loan."
    ),
    Cause.ABOVE_HEADER: _("“%(text)s” is above the table, and skipped."),
    Cause.HEADER_AGAIN: _("This row repeats the header, and is skipped."),
    Cause.MERGED: _("Another solve of the puzzle on line %(detail)s."),
    Cause.LEFT_OUT: _("You left this row out."),
    Cause.DELETED: _(
        "“%(text)s” has been deleted on the site, so it is left out unless you tick it."
    ),
}
READINGS = {
    "cm": _("centimetres"),
    "in": _("inches"),
    "mm": _("millimetres"),
    "m": _("metres"),
    "dmy": _("day first"),
    "mdy": _("month first"),
    "count": _("hours or minutes, by the pieces"),
    "hmm": _("hours and minutes"),
    "mmss": _("minutes and seconds"),
    "h": _("hours"),
    "min": _("minutes"),
    "s": _("seconds"),
    "5": _("out of 5"),
    "10": _("out of 10"),
    "20": _("out of 20"),
    "100": _("out of 100"),
    ".": _("decimal point"),
    ",": _("decimal comma"),
    "": _("not settled"),
}
_CHANGE_LABELS = {
    "grid": _("Pieces and grid"),
    "solves": _("New solve"),
    "loans": _("New loan"),
    "photos": _("New photo"),
    "solve": _("Corrected solve"),
    "loan": _("Updated loan"),
    "collection": _("Collection settings"),
    "sharing": _("Who can see my collection"),
}


def target_label(target: Target) -> str:
    if target is Target.EXTRA:
        return gettext("Notes, with the header")
    if target is Target.DROP:
        return gettext("Leave out")
    return gettext(FIELDS[target].label)


def question(asked: Question, columns: Sequence[Column]) -> str:
    if asked.kind == Kind.WHICH_COLUMN:
        field = target_label(Target(asked.target))
        return gettext("Which column is “%(field)s”?") % {"field": field}
    values = {"column": ", ".join(columns[index].name for index in asked.columns)}
    if asked.kind == Kind.WHICH_FIELD:
        return gettext("What is column “%(column)s”?") % values
    return gettext("How should “%(column)s” be read?") % values


def option(asked: Question, code: str, columns: Sequence[Column]) -> str:
    """One of the answers to a question."""
    if asked.seconds and code in asked.options:
        return f"{READINGS[code]} ({duration(asked.seconds[asked.options.index(code)])})"
    if asked.kind == Kind.WHICH_READING:
        return str(READINGS[code])
    if asked.kind == Kind.WHICH_FIELD:
        return target_label(Target(code))
    if code == NONE_OF_THESE:
        return gettext("None of these")
    column = columns[int(code)]
    return f"{column.name} ({' · '.join(column.samples)})"


def date_question(column: Column) -> str:
    values = {"date": column.ambiguous_date, "column": column.name}
    return gettext("Which day is %(date)s, in column “%(column)s”?") % values


def date_option(column: Column, *, day_first: bool) -> str:
    """One of the two days that the column's ambiguous date could be."""
    order = READINGS["dmy" if day_first else "mdy"]
    try:
        day = read_date(column.ambiguous_date, Style(day_first=day_first, dots_vary=True))
    except RefusedError:  # There is no year 0000.
        return str(order)
    return f"{date_format(day)} ({order})"


def duration(seconds: int) -> str:
    """With its units, since 7:15 is the very thing that is in doubt."""
    parts = ((seconds // 3600, "h"), (seconds // 60 % 60, "min"), (seconds % 60, "s"))
    return " ".join(f"{count}\xa0{unit}" for count, unit in parts if count)


def change_label(name: str) -> str:
    labels = (gettext(field.label) for field in FIELDS.values() if field.attribute == name)
    return str(_CHANGE_LABELS.get(name) or next(labels))


def refusal(error: RefusedError) -> str:
    values = {name: one_line(str(value)) for name, value in error.values.items()}
    limit = error.values.get("limit")
    if isinstance(limit, int):
        values["limit"] = number(limit)
        if error.reason in (Reason.TOO_LARGE, Reason.TOO_LARGE_UNPACKED):
            # "20 MB", and not "20.0 MB".
            values["limit"] = re.sub(r"[.,]0\b", "", filesizeformat(limit))
    return RefusedError(error.reason, **values).sentence(REFUSALS)


def notice(cause: str, text: str, detail: str) -> str:
    values = {"text": text, "detail": detail}
    if cause == Cause.DIFFERS and not text:
        return gettext("The file leaves this blank. Your value stays unless you pick the file’s.")
    if cause in _SET_ASIDE:
        return " ".join([_SET_ASIDE[cause] % values, gettext("It goes to the notes.")])
    return str(_NOTICES[cause] % values)


def place(line: int | None, column: str) -> str:
    """What a notice is about, ready for its sentence to follow."""
    values = {"line": line, "column": column}
    if line and column:
        return gettext("Line %(line)s, column %(column)s:") % values
    if line:
        return gettext("Line %(line)s:") % values
    return gettext("Column %(column)s:") % values if column else ""
