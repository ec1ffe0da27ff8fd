from django.utils.translation import gettext_lazy as _

from catalogue.transfer.problems import Cause

# The cell's text goes to the notes, which a second sentence says.
SET_ASIDE = {
    Cause.NOT_A_COUNT: _("“%(text)s” is not a whole number."),
    Cause.NOT_A_NUMBER: _("“%(text)s” is not a number of zero or more."),
    Cause.AMBIGUOUS_NUMBER: _(
        "“%(text)s” could have thousands or decimals. Write it with two decimals."
    ),
    Cause.OUT_OF_RANGE: _("“%(text)s” is too small or too large."),
    Cause.NOT_A_RATIO: _("“%(text)s” is not a ratio such as 4:3 or 1.4."),
    Cause.NOT_A_PAIR: _("“%(text)s” is not two numbers, such as 70 × 50."),
    Cause.NOT_A_FORMAT: _("“%(text)s” is not landscape, portrait or square."),
    Cause.NOT_A_STATUS: _("“%(text)s” is not a known status."),
    Cause.NOT_A_TICK: _("“%(text)s” is neither yes nor no."),
    Cause.NOT_A_RATING: _("“%(text)s” does not make one to five whole stars."),
    Cause.NOT_A_DATE: _("“%(text)s” is not a date."),
    Cause.AMBIGUOUS_DATE: _("“%(text)s” could start with the day or with the month."),
    Cause.PARTIAL_DATE: _("“%(text)s” does not give day, month and year."),
    Cause.NOT_A_DURATION: _("“%(text)s” is not a time such as 1:45:00."),
    Cause.NO_TIME_UNIT: _("“%(text)s” has no unit. Add (h) or (min) to the header."),
    Cause.NOT_A_BARCODE: _("“%(text)s” is not a barcode."),
    Cause.ROUNDED_BARCODE: _(
        "“%(text)s” is a barcode that a spreadsheet has rounded. Format the column as text."
    ),
    Cause.NOT_AN_ID: _("“%(text)s” is not the id of an exported puzzle."),
    Cause.NOT_A_LIST: _("“%(text)s” is not a list of objects."),
    Cause.TOO_LONG: _("“%(text)s” is cut to %(detail)s characters."),
    Cause.INVALID: _("“%(text)s” cannot be used. %(detail)s"),
}
NOTICES = {
    Cause.CONTRADICTION: _("%(detail)s These facts are not used, and go to the notes."),
    Cause.KEPT_AS_BOX_COUNT: _(
        "The grid is %(detail)s, so %(text)s is kept as the count on the box."
    ),
    Cause.DIFFERS: _(
        "This puzzle is already in your collection with another value, which stays. "
        "“%(text)s” is not used."
    ),
    Cause.REPEATED_ID: _("An earlier line has the same id, so this one is a separate puzzle."),
    Cause.NOTES_CUT: _("The notes are cut to %(detail)s characters."),
    Cause.SURPLUS_CELL: _(
        "This row has more cells than the header, so values may be in the wrong columns. "
        "Put quotation marks around any value that holds the separator."
    ),
    Cause.SHORT_ROW: _("The last row has fewer cells than the others. The file may be cut short."),
    Cause.TOTAL_ROW: _("“%(text)s” is taken for a row of totals, and skipped."),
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
        "Times such as 1:30 are read as hours and minutes. If not, add (mm:ss) to the header."
    ),
    Cause.HALF_CONVERTED_DATES: _(
        "A spreadsheet seems to have converted only some of these dates, and may have swapped "
        "their day and month. Check them."
    ),
    Cause.PHOTO_MISSING: _("Photo “%(text)s” is not in the file."),
    Cause.PHOTO_REFUSED: _("Photo “%(text)s” is left out. %(detail)s"),
}
