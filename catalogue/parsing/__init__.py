"""The one reader of each kind of value that people type, for forms, the admin and imports.

A reader takes a cell, and perhaps the `Style` of its column or field. It gives a value, or raises
`RefusedError` with a `Problem`. It never guesses between two readings. Imports no Django.
"""

from catalogue.parsing.cells import MAX_LENGTH, Cell, Problem, Style
from catalogue.parsing.counts import read_count, read_fact, read_facts, read_grid, read_ratio
from catalogue.parsing.measures import read_length, read_price, read_rating, read_size
from catalogue.parsing.times import read_date, read_duration, read_moment
from catalogue.parsing.words import read_barcode, read_format, read_status, read_tick

__all__ = [
    "MAX_LENGTH",
    "Cell",
    "Problem",
    "Style",
    "read_barcode",
    "read_count",
    "read_date",
    "read_duration",
    "read_fact",
    "read_facts",
    "read_format",
    "read_grid",
    "read_length",
    "read_moment",
    "read_price",
    "read_rating",
    "read_ratio",
    "read_size",
    "read_status",
    "read_tick",
]
