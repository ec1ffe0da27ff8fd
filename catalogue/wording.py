"""Puts the solver's facts and refusals into the reader's language."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from fractions import Fraction

from django.utils.formats import get_format
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from catalogue.jigsaw.facts import Fact, Facts, Ratio
from catalogue.jigsaw.grid import Format, Grid
from catalogue.parsing import Problem
from config.kit.formatting import number

FactValue = int | Fraction | Ratio | str

LABELS = {
    Fact.PIECES: _("Pieces"),
    Fact.BORDER: _("Border pieces"),
    Fact.INSIDE: _("Inside pieces"),
    Fact.ROWS: _("Rows"),
    Fact.COLUMNS: _("Columns"),
    Fact.ASPECT_RATIO: _("Aspect ratio"),
    Fact.FORMAT: _("Format"),
}
FORMATS = {
    Format.LANDSCAPE.value: _("Landscape"),
    Format.PORTRAIT.value: _("Portrait"),
    Format.SQUARE.value: pgettext_lazy("jigsaw format", "Square"),
}
PROBLEMS = {
    Problem.NOT_A_COUNT: _("Write a whole number, such as 1000."),
    Problem.NEGATIVE: _("A count cannot be negative."),
    Problem.FRACTIONAL: _("A count cannot have a fraction."),
    Problem.ZERO: _("This count starts at 1. Leave it blank if you do not know it."),
    Problem.TOO_LARGE: _("A count cannot be more than 1,000,000."),
    Problem.TOO_LONG: _("This is too long to be a number."),
    Problem.NOT_A_RATIO: _("Write a ratio above zero, such as 4:3 or 1.4."),
    Problem.NOT_A_FORMAT: _("The format is landscape, portrait or square."),
    Problem.NOT_A_NUMBER: _("Write a number, such as 49.5."),
    Problem.AMBIGUOUS_NUMBER: _(
        "This could have thousands or decimals. Write it with two decimals, or with no mark."
    ),
    Problem.OUT_OF_RANGE: _("This number is too large."),
    Problem.NOT_A_PAIR: _("Write two numbers, such as 70 × 50."),
    Problem.NOT_A_STATUS: _("Choose a status."),
    Problem.NOT_A_TICK: _("Write yes or no."),
    Problem.NOT_A_RATING: _("Give one to five stars."),
    Problem.NOT_A_DATE: _("Write a date, such as 2024-03-17."),
    Problem.AMBIGUOUS_DATE: _(
        "This could start with the day or with the month. Write the month in letters."
    ),
    Problem.PARTIAL_DATE: _("Give the day, the month and the year."),
    Problem.NOT_A_DURATION: _("Write a number, or a time such as 1:45:00."),
    Problem.AMBIGUOUS_DURATION: _(
        "This could start with hours or with minutes. Write it as 1 h 45 or 1:45:00."
    ),
    Problem.NO_TIME_UNIT: _("Write one number, or give each its unit, such as 8 h 24 min."),
    Problem.NOT_A_BARCODE: _("This is not a barcode. Copy the digits under the bars."),
    Problem.ROUNDED_BARCODE: _("A spreadsheet has rounded this barcode. Copy it from the box."),
}

STALE_GRID = _("That grid no longer fits this puzzle’s facts.")


class Reason(Enum):
    HIDDEN = auto()
    NOT_STARTED = auto()
    NOTHING_TO_RESUME = auto()
    STILL_LENT = auto()
    TOO_MANY_TAGS = auto()


REFUSALS = {
    Reason.HIDDEN: _("An admin has hidden your collection, so it cannot be shared."),
    Reason.NOT_STARTED: _("The stopwatch is at zero, so there is no time to record."),
    Reason.NOTHING_TO_RESUME: _(
        "The stopwatch was finished or cleared elsewhere, so it has not been started."
    ),
    Reason.STILL_LENT: _("This puzzle is still with %(borrower)s. Mark it as returned first."),
    Reason.TOO_MANY_TAGS: _("A puzzle’s tags can take 500 characters in all."),
}


def shown(fact: Fact, value: FactValue) -> str:
    if fact is Fact.FORMAT:
        return str(FORMATS[str(value)])
    if isinstance(value, Ratio | str):
        return re.sub(r"[.,](?=\d)", get_format("DECIMAL_SEPARATOR"), str(value))
    if isinstance(value, Fraction):
        return f"{value.numerator}:{value.denominator}"
    return number(value)


def phrase(fact: Fact, value: FactValue) -> str:
    """A fact as part of a sentence: "28 rows"."""
    text = shown(fact, value)
    if fact is Fact.FORMAT:
        return gettext("a %(format)s format") % {"format": text.lower()}
    if fact is Fact.ASPECT_RATIO:
        return gettext("an aspect ratio of %(ratio)s") % {"ratio": text}
    return _counted(fact, int(str(value))) % {"count": text}


def puzzle_count(count: int) -> str:
    return ngettext("%(count)s puzzle", "%(count)s puzzles", count) % {"count": number(count)}


def grid_in_full(grid: Grid) -> str:
    return f"{phrase(Fact.COLUMNS, grid.columns)} × {phrase(Fact.ROWS, grid.rows)}"


def contradiction(facts: Facts, conflict: Iterable[Fact]) -> str:
    phrases = [phrase(fact, fact.of(facts)) for fact in conflict]
    return gettext("No grid has %(facts)s.") % {"facts": get_text_list(phrases, gettext("and"))}


def too_large(grid: Grid) -> str:
    return gettext("These facts make %(count)s pieces, and the most is 1,000,000.") % {
        "count": number(grid.pieces)
    }


def _counted(fact: Fact, count: int) -> str:
    phrases = {
        Fact.PIECES: ngettext("%(count)s piece", "%(count)s pieces", count),
        Fact.BORDER: ngettext("%(count)s border piece", "%(count)s border pieces", count),
        Fact.INSIDE: ngettext("%(count)s inside piece", "%(count)s inside pieces", count),
        Fact.ROWS: ngettext("%(count)s row", "%(count)s rows", count),
        Fact.COLUMNS: ngettext("%(count)s column", "%(count)s columns", count),
    }
    return phrases[fact]
