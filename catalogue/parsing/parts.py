"""Cuts a cell into its numbers and the words around them, for the readers to judge."""

import re
from typing import NamedTuple

# The sign between the two sides of "70 x 50", also in "15inX10in" and "27 by 20".
TIMES = re.compile(r"[×*]|x(?![a-z])|\b(?:by|par|sur)\b")

_NUMBER = re.compile(
    r"""(
        (?:[0-9]+[ -])?[0-9]{1,2}/[0-9]{1,2}(?![0-9])  # 26 1/2
        | [0-9]+(?:[ '.,][0-9]{3}(?![0-9]))*(?:[.,][0-9]+)?(?:e[+-]?[0-9]+)?  # 1 250,5
        | (?<![a-z])[.,][0-9]+  # .75
    )""",
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]+")


class Parts(NamedTuple):
    numbers: list[str]
    # The text before each number, and after the last one.
    gaps: list[str]

    @property
    def words(self) -> set[str]:
        return set(_WORD.findall(" ".join(self.gaps)))

    @property
    def is_negative(self) -> bool:
        return self.gaps[0].strip() == "-"


def split(text: str) -> Parts:
    """The text "68,5 x 49 cm" has numbers "68,5" and "49", and gaps "", " x " and " cm"."""
    pieces = _NUMBER.split(text)
    return Parts(numbers=pieces[1::2], gaps=pieces[::2])
