"""The geometry of charts, in percentages so that their text keeps its size at any width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from config.kit.formatting import number

MOST_AXIS_LABELS = 4


@dataclass(frozen=True)
class Point:
    label: str
    value: float
    # How to write the value, where a plain number will not do.
    text: str = ""
    highlighted: bool = False

    @cached_property
    def shown(self) -> str:
        return self.text or number(self.value)


@dataclass(frozen=True)
class Mark:
    """A point placed in the plot. `y` runs down from the top, as in SVG."""

    point: Point
    x: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return round(self.x - self.width / 2, 2)

    @property
    def y(self) -> float:
        return round(100 - self.height, 2)


@dataclass(frozen=True)
class Chart:
    """Render it with `{% bar_chart %}`, `{% column_chart %}` or `{% line_chart %}`."""

    title: str
    label_heading: str
    value_heading: str
    points: Sequence[Point]

    @property
    def compares(self) -> bool:
        """False for a chart of one bar or dot, which says less than a sentence would."""
        return sum(bool(point.value) for point in self.points) > 1

    @cached_property
    def top(self) -> int:
        """A round, even number that no value exceeds, so the middle gridline is whole too."""
        highest = max([2, *(point.value for point in self.points)])
        step = max(2, 10 ** math.floor(math.log10(highest)))
        return int(math.ceil(highest / step) * step)

    @property
    def gridlines(self) -> list[tuple[int, str]]:
        """The `y` and the label of each."""
        return [(0, number(self.top)), (50, number(self.top / 2)), (100, "0")]

    @cached_property
    def marks(self) -> list[Mark]:
        count = len(self.points)
        marks = []
        for index, point in enumerate(self.points):
            mark = Mark(
                point,
                x=round(100 * (index + 0.5) / count, 2),
                width=round(min(70 / count, 12), 2),
                height=round(100 * point.value / self.top, 2),
            )
            marks.append(mark)
        return marks

    @property
    def ticks(self) -> list[Mark]:
        """The marks whose label is written on the axis, evenly spaced."""
        step = max(1, math.ceil(len(self.marks) / MOST_AXIS_LABELS))
        return self.marks[step // 2 :: step]

    @property
    def line(self) -> str:
        """The `points` attribute of an SVG polyline."""
        return " ".join(f"{mark.x},{mark.y}" for mark in self.marks)
