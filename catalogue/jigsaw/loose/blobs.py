"""Connected patches of a mask, and their measurements."""

from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from catalogue.jigsaw.loose.marks import Doubt, Kind, Mark, Point
from catalogue.jigsaw.loose.shapes import Shape, read_shape
from catalogue.jigsaw.loose.surface import Array

# Bounds the time that a photo of gravel or of a carpet can take.
_MOST_BLOBS = 1500


class Blob:
    """One patch, given by its OpenCV contour."""

    def __init__(self, contour: Array) -> None:
        self.contour = contour
        self.area = cv2.contourArea(contour)
        self.left, self.top, self.width, self.height = cv2.boundingRect(contour)

    @cached_property
    def shape(self) -> Shape:
        return read_shape(self.contour)

    @cached_property
    def centre(self) -> tuple[int, int]:
        moments = cv2.moments(self.contour)
        return round(moments["m10"] / moments["m00"]), round(moments["m01"] / moments["m00"])

    @cached_property
    def inside(self) -> Array:
        """A mask of the blob, as large as its bounding box."""
        mask = np.zeros((self.height, self.width), np.uint8)
        cv2.drawContours(mask, [self.contour], 0, 1, cv2.FILLED, offset=(-self.left, -self.top))
        return mask

    @cached_property
    def thickness(self) -> float:
        """The diameter of the largest circle that fits in the blob."""
        return 2 * float(cv2.distanceTransform(np.pad(self.inside, 1), cv2.DIST_L2, 3).max())

    def window(self, image: Array) -> Array:
        """A view of the part of `image` that is under the bounding box."""
        return image[self.top : self.top + self.height, self.left : self.left + self.width]

    def share_in(self, mask: Array) -> float:
        """How much of the blob lies in `mask`, from 0 to 1."""
        return float(self.window(mask)[self.inside > 0].mean())

    def along_outline(self, image: Array) -> Array:
        """The values of `image` at the pixels of the outline."""
        x = self.contour[:, 0, 0]
        y = self.contour[:, 0, 1]
        return np.asarray(image[y, x])

    def is_cut_off(self, rim: Array) -> bool:
        """Whether more than the tip of a knob reaches the edge of the photo or of the surface."""
        length_on_rim = np.count_nonzero(self.along_outline(rim))
        return bool(length_on_rim > 0.3 * np.sqrt(self.area))

    def mark(self, kind: Kind, doubt: Doubt | None = None) -> Mark:
        side = float(np.sqrt(self.area))
        x, y = self.centre
        return Mark(x, y, round(0.6 * side), kind, doubt, self.outline(side))

    def outline(self, side: float) -> tuple[Point, ...]:
        """The contour in as few points as still draw a piece of this size."""
        points = cv2.approxPolyDP(self.contour, side / 40, closed=True)
        return tuple((x, y) for x, y in points[:, 0].tolist())


def blobs_in(mask: Array, least_area: float) -> list[Blob]:
    """Largest first, with their holes filled."""
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    blobs = [Blob(contour) for contour in contours if cv2.contourArea(contour) >= least_area]
    blobs.sort(key=lambda blob: -blob.area)
    return blobs[:_MOST_BLOBS]


def painted(blobs: Iterable[Blob], like: Array) -> Array:
    """A mask of these blobs."""
    mask = np.zeros(like.shape[:2], np.uint8)
    for blob in blobs:
        blob.window(mask)[:] |= blob.inside
    return mask


def distance_from(mask: Array) -> Array:
    """For each pixel, how far the nearest pixel of the mask is."""
    return cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3)
