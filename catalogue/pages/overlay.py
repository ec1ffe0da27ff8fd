"""A count as its page shows it: the grid over the straightened photo, and the corners to move.

The pictures travel inside the page, since the server does not keep a photo sent to be counted.
"""

import io
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import Image

from catalogue import wording
from catalogue.calculation import box_question
from catalogue.jigsaw.box import Size, is_sideways, likely_grids
from catalogue.jigsaw.counting import Count, Doubt, Guess, Outline
from catalogue.jigsaw.counting.outline import shrunk
from catalogue.jigsaw.facts import Fact, Facts
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import mock_photo
from catalogue.models import GridSource

SAMPLE_GRID = Grid(27, 19)
_STRAIGHTENED_SIDE = 1800
_PHOTO_SIDE = 1200
# Enough around the puzzle to see where it ends.
_MARGIN = 0.035
# How far outside the photo a corner's ring can be shown. corners.js has the same limit.
_OUTSIDE = 0.03

_ADVICE = {
    None: _("Zoom in to check the lines against the cuts."),
    Doubt.NO_CUTS: _(
        "No cuts can be seen. Come closer, light the puzzle from the side, and check the corners."
    ),
    Doubt.FAINT: _(
        "The cuts are faint. Check the lines, or come closer and light the puzzle from the side."
    ),
    Doubt.SIDES: _(
        "It is not clear where the puzzle ends. Check the outer lines, move the corners, "
        "or take a photo with some table all round."
    ),
    Doubt.CROPPED: _("The puzzle may go on beyond the photo. Take one with some table all round."),
    Doubt.CORNERS: _(
        "The puzzle does not end at those corners. The lines follow its cuts: check the outer ones."
    ),
    Doubt.SHORT_OF_BOX: _(
        "That is fewer pieces than the box says. Check that the whole puzzle is in the photo."
    ),
}


@dataclass(frozen=True)
class InlinePicture:
    """A JPEG as a data URL."""

    url: str
    width: int
    height: int

    @classmethod
    def of(cls, picture: Image.Image, quality: int = 75) -> "InlinePicture":
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality)
        encoded = b64encode(file.getvalue()).decode()
        return cls(f"data:image/jpeg;base64,{encoded}", picture.width, picture.height)


@dataclass(frozen=True)
class Choice:
    """A grid, and its left, top, right and bottom as shares of the straightened picture."""

    grid: Grid
    sides: tuple[float, ...]

    @property
    def box(self) -> str:
        return _numbers(self.sides)


@dataclass(frozen=True)
class Axis:
    """The input for the columns or the rows, with the labels of its two buttons."""

    name: str
    label: Promise
    fewer: str
    more: str
    value: int | None


@dataclass(frozen=True)
class Overlay:
    count: Count
    box_pieces: int | None
    # The photo as it was sent, and the puzzle's corners in it.
    photo: InlinePicture
    corners: str
    # The puzzle alone, turned if the photo was sideways, and where the puzzle lies in it.
    straightened: InlinePicture
    is_turned: bool
    whole_box: str
    choices: list[Choice]

    corner_names = (
        _("Top left corner"),
        _("Top right corner"),
        _("Bottom right corner"),
        _("Bottom left corner"),
    )

    @classmethod
    def of(
        cls, photo: Image.Image, count: Count, box_pieces: int | None, size: Size | None
    ) -> "Overlay":
        guesses = list(count.guesses) or _estimates(count, box_pieces)
        is_turned = bool(guesses) and is_sideways(guesses[0].grid, size)
        if is_turned:
            guesses = [guess.turned() for guess in guesses]
        puzzle = guesses[0].outline if guesses else count.outline
        sheet = _with_margin(puzzle)
        corners = np.divide(count.outline.corners, photo.size).clip(-_OUTSIDE, 1 + _OUTSIDE)
        return cls(
            count=count,
            box_pieces=box_pieces,
            photo=InlinePicture.of(shrunk(photo, _PHOTO_SIDE / max(photo.size))),
            corners=_numbers(corners.ravel()),
            straightened=InlinePicture.of(_straightened(photo, sheet)),
            is_turned=is_turned,
            whole_box=_numbers(sheet.sides_of(puzzle)),
            choices=[Choice(guess.grid, sheet.sides_of(guess.outline)) for guess in guesses],
        )

    @property
    def grid(self) -> Grid | None:
        """The grid that is drawn first."""
        return self.choices[0].grid if self.choices else None

    @property
    def finding(self) -> str:
        if self.grid is None or not self.count.guesses:
            return gettext("Not sure: this photo could not be counted")
        sentence = gettext("Counted: %(grid)s")
        if self.count.doubt:
            sentence = gettext("Not sure: perhaps %(grid)s")
        return sentence % {"grid": wording.grid_in_full(self.grid)}

    @property
    def advice(self) -> str:
        sentences = [str(_ADVICE[self.count.doubt])]
        if self.choices and not self.count.guesses:
            sentences.append(gettext("The grids below are estimates from the box alone."))
        if self.is_turned:
            sentences.append(gettext("The photo was turned to match the puzzle’s size."))
        return " ".join(sentences)

    @property
    def box_question(self) -> str:
        return "" if self.count.doubt else box_question(self.grid, self.box_pieces)

    @property
    def grid_source(self) -> str:
        """For the `gridSource` input. Only a sure count, left as it is, comes from the photo."""
        if self.count.doubt:
            return GridSource.ESTIMATE
        return f"{GridSource.PHOTO} {self.grid}"

    @property
    def axes(self) -> list[Axis]:
        columns = Axis(
            name=Fact.COLUMNS,
            label=wording.LABELS[Fact.COLUMNS],
            fewer=gettext("One column fewer"),
            more=gettext("One column more"),
            value=self.grid.columns if self.grid else None,
        )
        rows = Axis(
            name=Fact.ROWS,
            label=wording.LABELS[Fact.ROWS],
            fewer=gettext("One row fewer"),
            more=gettext("One row more"),
            value=self.grid.rows if self.grid else None,
        )
        return [columns, rows]

    @property
    def lines(self) -> str:
        """The first choice as an SVG path. counted-grid.js redraws it."""
        if not self.choices:
            return ""
        grid = self.choices[0].grid
        left, top, right, bottom = self.choices[0].sides
        path = ""
        for x in np.linspace(left, right, grid.columns + 1):
            path += f"M{x:.4f} {top:.4f}V{bottom:.4f}"
        for y in np.linspace(top, bottom, grid.rows + 1):
            path += f"M{left:.4f} {y:.4f}H{right:.4f}"
        return path


@cache
def sample_photo() -> bytes:
    photo, _outline = mock_photo(SAMPLE_GRID, seed=2)
    file = io.BytesIO()
    photo.save(file, "JPEG", quality=85)
    return file.getvalue()


def _with_margin(puzzle: Outline) -> Outline:
    width, height = puzzle.size
    margin = _MARGIN * max(width, height)
    return puzzle.grown(margin / width, margin / height)


def _straightened(photo: Image.Image, outline: Outline) -> Image.Image:
    width, height = outline.size
    factor = min(_STRAIGHTENED_SIDE / max(width, height), 1)
    size = (max(round(width * factor), 1), max(round(height * factor), 1))
    return outline.straighten(photo, size)


def _estimates(count: Count, box_pieces: int | None) -> list[Guess]:
    """The likely grids for a box with this count, and the shape seen in the photo."""
    grids = likely_grids(Facts(), box_pieces, Size(*count.outline.size))
    return [Guess(grid, count.outline) for grid in grids]


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.4f}" for value in values)
