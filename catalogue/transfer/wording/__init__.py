"""Puts the core's refusals, notices and targets into the reader's language."""

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from catalogue.transfer.cells.text import one_line
from catalogue.transfer.problems import Cause, Refusal, RefusedError
from catalogue.transfer.wording.notices import NOTICES, SET_ASIDE
from catalogue.transfer.wording.refusals import REFUSALS
from config.kit.formatting import number

_IN_BYTES = (Refusal.TOO_LARGE, Refusal.TOO_LARGE_UNPACKED)


def refusal(error: RefusedError) -> str:
    values = {name: one_line(str(value)) for name, value in error.values.items()}
    if isinstance(limit := error.values.get("limit"), int):
        values["limit"] = size(limit) if error.refusal in _IN_BYTES else number(limit)
    return str(REFUSALS[error.refusal] % values)


def size(byte_count: int) -> str:
    return filesizeformat(byte_count).replace(".0\xa0", "\xa0").replace(",0\xa0", "\xa0")


def notice(cause: str, text: str, detail: str) -> str:
    values = {"text": text, "detail": detail}
    if cause in SET_ASIDE:
        return " ".join([SET_ASIDE[Cause(cause)] % values, _("It goes to the notes.")])
    return str(NOTICES[Cause(cause)] % values)


def place(line: int | None, column: str) -> str:
    """What a notice is about, ready for its sentence to follow."""
    values = {"line": line, "column": column}
    if line and column:
        return _("Line %(line)s, column %(column)s:") % values
    if line:
        return _("Line %(line)s:") % values
    return _("Column %(column)s:") % values if column else ""
