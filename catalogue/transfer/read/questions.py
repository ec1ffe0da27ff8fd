"""A close call that the importer made about a table, for its owner to confirm or overrule."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from catalogue.transfer.fields import Target
from catalogue.transfer.read.columns import Column

NONE_OF_THESE = "none"


class Kind(StrEnum):
    # Which of these columns holds `target`? An option is a column's index.
    WHICH_COLUMN = auto()
    # What does this column hold? An option is a `Target`.
    WHICH_FIELD = auto()
    # How are these columns to be read? An option is one of their `readings`.
    WHICH_READING = auto()


class Question(NamedTuple):
    """A tuple, so that it goes to JSON and back as it is."""

    kind: str
    columns: list[int]
    options: list[str]
    target: str = ""
    # Cells that show the doubt. If there are none, the columns' own samples do.
    samples: Sequence[str] = ()
    # For a column of times, the seconds that each option makes of the first sample.
    seconds: Sequence[int] = ()

    def current(self, columns: Sequence[Column], length_unit: str) -> str:
        """The answer that `columns` amount to, which may be none of the options."""
        first = columns[self.columns[0]]
        if self.kind == Kind.WHICH_READING:
            return first.reading(None, length_unit)
        if self.kind == Kind.WHICH_FIELD:
            return first.target
        for index in self.columns:
            if columns[index].target == self.target:
                return str(index)
        return NONE_OF_THESE

    def shown_samples(self, columns: Sequence[Column]) -> Sequence[str]:
        """Empty where the options are columns, since each is then shown with its own."""
        if self.kind == Kind.WHICH_COLUMN:
            return ()
        return self.samples or columns[self.columns[0]].samples

    def answered(self, columns: Sequence[Column], option: str) -> list[Column]:
        """The columns as that answer makes them."""
        changed = list(columns)
        for index in self.columns:
            column = columns[index]
            if self.kind == Kind.WHICH_READING:
                changed[index] = replace(column, chosen=option)
            elif self.kind == Kind.WHICH_FIELD:
                changed[index] = replace(column, target=Target(option))
            elif str(index) == option:
                changed[index] = replace(column, target=Target(self.target))
            elif column.target == self.target:
                changed[index] = replace(column, target=Target.EXTRA)
        return changed
