from django.utils.translation import gettext_lazy as _

from catalogue.transfer.problems import Refusal

REFUSALS = {
    Refusal.EMPTY: _("The file is empty, or the chosen sheet is."),
    Refusal.NO_ROWS: _("The file holds neither a header that is known nor rows under one."),
    Refusal.NOT_A_TABLE: _("This is not a spreadsheet. Save your list as CSV or XLSX."),
    Refusal.WRONG_ENCODING: _("The text is not valid %(encoding)s. Save it again as UTF-8."),
    Refusal.OPEN_QUOTE: _(
        "A quotation mark on line %(line)s is never closed. Close it or remove it."
    ),
    Refusal.HUGE_CELL: _("Line %(line)s is too long to be a row of a spreadsheet."),
    Refusal.DAMAGED: _("The file is damaged or incomplete. Save or download it again."),
    Refusal.PASSWORD: _("The file is protected by a password. Save a copy without one."),
    Refusal.TOO_LARGE: _("A file of this kind can be %(limit)s at most. Split it in several."),
    Refusal.TOO_LARGE_UNPACKED: _(
        "Unpacked, the file is larger than %(limit)s. Split it in several."
    ),
    Refusal.TOO_MANY_ROWS: _("The file has more than %(limit)s rows. Split it in several."),
    Refusal.TOO_MANY_COLUMNS: _("Line %(line)s has more than %(limit)s columns."),
    Refusal.TOO_MANY_CELLS: _("The file has more than %(limit)s cells. Remove some columns."),
    Refusal.TOO_MANY_PARTS: _("At line %(line)s, there are too many solves, loans or photos."),
    Refusal.TOO_MANY_MEMBERS: _("The ZIP holds too many files."),
    Refusal.STRAY_CELL: _(
        "Sheet “%(sheet)s” reaches as far as cell %(cell)s. Delete the rows and columns beyond "
        "your table, or copy the table to a new workbook."
    ),
    Refusal.HUGE_SHEET: _(
        "The workbook takes too much memory or time to read. It may be damaged, or have a stray "
        "cell far beyond the table. Copy the table to a new workbook, or save it as CSV."
    ),
    Refusal.NO_SUCH_SHEET: _("There is no sheet “%(sheet)s”. The sheets are: %(sheets)s."),
    Refusal.UNSAFE_NAME: _("The ZIP holds a name that points outside it: “%(name)s”."),
    Refusal.ODD_COMPRESSION: _("The ZIP is compressed in an unusual way. Make an ordinary one."),
    Refusal.NOTHING_IN_ARCHIVE: _(
        "The ZIP must hold either the puzzles.json of an export, or a single spreadsheet."
    ),
    Refusal.BROKEN_JSON: _("The JSON is broken, cut short or too long at line %(line)s."),
    Refusal.FOREIGN_JSON: _("This JSON is not an export of Casse-tête: it has no list of puzzles."),
    Refusal.NEWER_JSON: _("This export has version %(version)s, and this site reads version 1."),
    Refusal.NOT_STORED: _("The site could not store the file. Tell its admin."),
    Refusal.UPLOAD_GONE: _("The uploaded file is no longer on the server. Send it again."),
}
