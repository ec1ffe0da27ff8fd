"""What the page for counting loose pieces shows: the running total, and one photo's marks."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from PIL import Image

from catalogue.jigsaw.loose.marks import Doubt, Kind, Mark, PhotoDoubt, Point
from catalogue.models import CountedPhoto
from catalogue.pages.overlay import InlinePicture

KINDS = {
    Kind.INSIDE: pgettext_lazy("kind of piece", "Inside"),
    Kind.EDGE: pgettext_lazy("kind of piece", "Edge"),
    Kind.CORNER: pgettext_lazy("kind of piece", "Corner"),
    Kind.UNREAD: pgettext_lazy("kind of piece", "Sides unclear"),
    Kind.NOTHING: pgettext_lazy("kind of piece", "Not a piece"),
}
DOUBTS = {
    Doubt.TOUCHING: _("Pieces touch or are joined here. Each needs one mark."),
    Doubt.CUT_OFF: _("This runs off the photo or the surface."),
    Doubt.SPECK: _("This is too small for a piece."),
    Doubt.ODD_SHAPE: _("This does not have the shape of a piece."),
    Doubt.FAINT: _("This hardly stands out from the surface."),
    Doubt.OFF_SURFACE: _("This lies beside the surface."),
}
_REPEATED = _("These look like the pieces of an earlier photo. If they are, drop one of the two.")
PHOTO_DOUBTS = {
    PhotoDoubt.NO_PIECES: _(
        "No piece was found. Lay them apart on a plain surface of another colour, "
        "and take the photo again."
    ),
    PhotoDoubt.UNCLEAR: _(
        "Many pieces are unclear in this photo. Check every mark, or take it again."
    ),
    PhotoDoubt.LOOKS_REPEATED: _REPEATED,
    PhotoDoubt.UNCLEAR_AND_REPEATED: _REPEATED,
}
NEW_MARK = "new"


@dataclass(frozen=True)
class ShownMark:
    index: int
    mark: Mark
    usual_radius: int

    @property
    def number(self) -> int:
        return self.index + 1

    @property
    def kind_name(self) -> str:
        return str(KINDS[self.mark.kind])

    @property
    def doubt_text(self) -> str:
        return str(DOUBTS[self.mark.doubt]) if self.mark.doubt else ""

    @property
    def radius(self) -> int:
        """A speck's mark must be large enough to tap, and a stain's must not hide the pieces."""
        smallest = self.usual_radius * 3 // 4
        largest = self.usual_radius * 5 // 4
        return min(max(self.mark.radius, smallest), largest)

    @property
    def points(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.mark.outline)


class MarkedPhoto:
    """`picture` is there only in the reply to an upload. `wanted` is a mark's index, or "new"."""

    kinds = KINDS

    def __init__(
        self, photo: CountedPhoto, picture: Image.Image | None = None, wanted: str = ""
    ) -> None:
        self.photo = photo
        self.tableful = photo.tableful
        self.picture_url = InlinePicture.of(picture, quality=70).url if picture else ""
        self.wanted = wanted
        radius = self.tableful.usual_radius
        self.marks = [
            ShownMark(index, mark, radius) for index, mark in enumerate(self.tableful.marks)
        ]

    @property
    def doubt_text(self) -> str:
        return str(PHOTO_DOUBTS[self.tableful.doubt]) if self.tableful.doubt else ""

    @cached_property
    def selected(self) -> ShownMark | None:
        """The mark that was asked for, or else the first in doubt."""
        if self.wanted == NEW_MARK:
            return None
        for shown in self.marks:
            if str(shown.index) == self.wanted:
                return shown
        for shown in self.marks:
            if shown.mark.doubt:
                return shown
        return None

    @cached_property
    def free_spot(self) -> Point:
        return self.tableful.free_spot()

    @property
    def new_spot(self) -> Point | None:
        return self.free_spot if self.wanted == NEW_MARK else None

    @property
    def legend(self) -> list[tuple[Kind, str, int]]:
        """Each kind that is on the photo, with its name and its number of marks."""
        legend = []
        for kind in Kind:
            count = self.tableful.count(kind)
            if count:
                legend.append((kind, str(KINDS[kind]), count))
        return legend
