"""A rectangular jigsaw, and the facts that follow from its columns and rows."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Format(StrEnum):
    PORTRAIT = "portrait"
    SQUARE = "square"
    LANDSCAPE = "landscape"


@dataclass(frozen=True, slots=True)
class Grid:
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns} × {self.rows}"

    @property
    def is_strip(self) -> bool:
        """Longer for its width than any panorama that is sold."""
        return max(self.columns, self.rows) > 4 * min(self.columns, self.rows)

    @property
    def pieces(self) -> int:
        return self.columns * self.rows

    @property
    def inside(self) -> int:
        return max(self.columns - 2, 0) * max(self.rows - 2, 0)

    @property
    def border(self) -> int:
        return self.pieces - self.inside

    @property
    def aspect_ratio(self) -> Fraction:
        return Fraction(self.columns, self.rows)

    @property
    def format(self) -> Format:
        if self.columns == self.rows:
            return Format.SQUARE
        return Format.LANDSCAPE if self.columns > self.rows else Format.PORTRAIT

    def turned(self) -> "Grid":
        return Grid(columns=self.rows, rows=self.columns)


def squarest_first(grid: Grid) -> tuple[float, bool, int]:
    """A sort key. Of a grid and its turned twin, the landscape one comes first."""
    short, long = sorted((grid.columns, grid.rows))
    return long / short, grid.columns < grid.rows, long
