from enum import Enum, auto

from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError


class Reason(Enum):
    TOO_MANY_BYTES = auto()
    TOO_MANY_PIXELS = auto()
    TOO_MUCH_MEMORY = auto()
    NOT_AN_IMAGE = auto()
    DAMAGED = auto()
    QUOTA_FULL = auto()
    DISK_FULL = auto()
    NOT_STORED = auto()


REFUSALS = {
    Reason.TOO_MANY_BYTES: _("The file is larger than 25 MB."),
    Reason.TOO_MANY_PIXELS: _("The image has more than 100 megapixels."),
    Reason.TOO_MUCH_MEMORY: _(
        "An image of this kind needs too much memory above %(most)s megapixels. "
        "Send a smaller one, or an ordinary JPEG."
    ),
    Reason.NOT_AN_IMAGE: _("The file is not a JPEG, PNG, WebP or HEIC image."),
    Reason.DAMAGED: _("The image is damaged or incomplete."),
    Reason.QUOTA_FULL: _("Your %(quota)s of photo space is full. Delete some photos to make room."),
    Reason.DISK_FULL: _("The site’s disk is full. Tell its admin."),
    Reason.NOT_STORED: _("The site could not store the photo. Tell its admin."),
}


class PhotoRefusedError(RefusedError):
    """One photo cannot be used. Callers catch it for each file, and show its text to the user."""

    def __str__(self) -> str:
        return self.sentence(REFUSALS)
