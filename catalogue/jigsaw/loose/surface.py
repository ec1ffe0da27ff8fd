"""Works out what the bare surface looks like, and where the photo differs from it."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The surface's colour changes slowly, so it is worked out on a copy this many times smaller.
_SHRINK = 4
# Differences of colour are in Lab units, where about 2 is the least that an eye can see.
_LEAST_CONTRAST = 7.0
_FAINTEST_CONTRAST = 2.5
_FAINTEST_SLOPE = 0.8
# JPEG stores hue coarsely, in bands, so a faint change of hue counts for less than one of light.
_FAINT_WEIGHTS = np.array([[1, 0.35, 0.35]]) ** 2


class Surface:
    """The table or cloth in a photo.

    `extent` is a mask of where it lies, with the pieces on it and without the floor around it.
    `rim` is a mask of its outermost pixels and of all beyond them.
    `grain` is how far its bare pixels usually stray from its colour at that place.
    """

    def __init__(self, lab: Array, *, is_rough: bool = False) -> None:
        self.lab = lab
        height, width = lab.shape[:2]
        small = _shrunk(lab, _SHRINK)
        self.slope = _slope(lab)
        if is_rough:
            is_smooth = _between_strong_edges(small)
        else:
            is_smooth = _as_smooth_as_the_smoothest(small, self.slope)
        bare = _bare_pixels(small, is_smooth)
        self.colour = cv2.resize(_spread(small, bare), (width, height))
        self.bare = cv2.resize(bare, (width, height), interpolation=cv2.INTER_NEAREST) > 0
        self.difference = _length(self.lab - self.colour)
        self.grain = _percentile(self.difference, self.bare, 75)
        self.contrast = max(_LEAST_CONTRAST, 2.5 * self.grain)
        self.beyond_shadow = self._difference_beyond_shadow(darkest=0.55)
        self.extent = self._extent()
        self.rim = 1 - cv2.erode(self.extent, disc(1), borderValue=0)
        # What clearly differs from the surface, shadows aside.
        self.clear = self._within_extent(self.beyond_shadow > self.contrast)
        # All that differs from it or has an outline, shadows included.
        self.faint = self._faint_mask()

    def masks(self) -> Iterator[Array]:
        """Ways to tell pieces from the surface, the one that most often works first.

        No one threshold suits a whole photo: a shadow joins two pieces at a low one, and a piece
        of nearly the surface's colour falls apart at a high one.
        """
        yield self._without_blur(self.clear)
        yield self._within_extent(self.beyond_shadow > 2 * self.contrast)
        yield self._within_extent(self.difference > 1.5 * self.contrast)
        yield self._within_extent(self.difference > 3.5 * self.contrast)
        yield self._within_extent(self.beyond_shadow > 0.4 * self.contrast)
        yield cv2.erode(self.faint, disc(1))

    def _without_blur(self, mask: Array) -> Array:
        """The mask without the blur around vivid pieces, which would fill their sockets."""
        is_over_halfway = self.beyond_shadow > 0.4 * cv2.dilate(self.beyond_shadow, disc(2))
        return cv2.bitwise_or(cv2.erode(mask, disc(2)), _cleaned(mask & is_over_halfway))

    def _faint_mask(self) -> Array:
        difference = _faint_length(self.lab - self.colour)
        differs = difference > np.maximum(_FAINTEST_CONTRAST, 4 * self._usual(difference))
        is_steep = self.slope > np.maximum(_FAINTEST_SLOPE, 3.5 * self._usual(self.slope))
        mask = (differs | is_steep).astype(np.uint8)
        return cv2.bitwise_and(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(2)), self.extent)

    def _usual(self, values: Array) -> Array:
        """At each place, the mean over the bare surface nearby. Grain shows more under a lamp."""
        height, width = values.shape
        weight = self.bare.astype(np.float32)
        total = cv2.GaussianBlur(_shrunk(values * weight, 4 * _SHRINK), (0, 0), 2)
        share = cv2.GaussianBlur(_shrunk(weight, 4 * _SHRINK), (0, 0), 2)
        return cv2.resize(total / (share + 1e-6), (width, height))

    def _within_extent(self, mask: Array) -> Array:
        return _cleaned(mask) & self.extent

    def surroundings_mask(self) -> Array:
        """What stands out from its own neighbourhood, beside the surface."""
        height, width = self.extent.shape
        # A wide median takes only bytes, which hold no negative a or b.
        offset = np.array([0, 128, 128], np.float32)
        small = _shrunk(self.lab, 2 * _SHRINK) + offset
        around = cv2.medianBlur(small.clip(0, 255).astype(np.uint8), 41) - offset
        difference = _length(self.lab - cv2.resize(around, (width, height)))
        return _cleaned((difference > 2 * _LEAST_CONTRAST) & (self.extent == 0))

    def _difference_beyond_shadow(self, darkest: float) -> Array:
        """A shadow multiplies all three channels by one factor, from `darkest` to 1."""
        shade = _dot(self.lab, self.colour) / _dot(self.colour, self.colour)
        shade = shade.clip(darkest, 1)
        return _length(self.lab - self.colour * cv2.merge([shade] * 3))

    def _extent(self) -> Array:
        extent = _hull(self.bare.astype(np.uint8))
        # The bare pixels stop short of every edge, the surface's own included.
        side = 2 * _SHRINK + 1
        return cv2.dilate(extent, np.ones((side, side), np.uint8))


def disc(radius: float) -> Array:
    side = 2 * max(round(radius), 1) + 1
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))


def to_lab(rgb: Array) -> Array:
    """Lab with 16 added to the lightness, which makes all three proportional to the light."""
    lab = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab).astype(np.float32)
    scaling = np.array([[100 / 255, 0, 0, 16], [0, 1, 0, -128], [0, 0, 1, -128]])
    return cv2.GaussianBlur(cv2.transform(lab, scaling), (0, 0), 0.8)


def _shrunk(image: Array, times: int) -> Array:
    height, width = image.shape[:2]
    size = (max(width // times, 1), max(height // times, 1))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def _dot(first: Array, second: Array) -> Array:
    return cv2.transform(first * second, np.ones((1, 3)))


def _length(colours: Array) -> Array:
    return cv2.sqrt(_dot(colours, colours))


def _faint_length(colours: Array) -> Array:
    return cv2.sqrt(cv2.transform(colours * colours, _FAINT_WEIGHTS))


def _percentile(values: Array, where: Array, share: float) -> float:
    """A percentile of the values in a mask. It reads one pixel in 16, which is plenty."""
    sample = values[::_SHRINK, ::_SHRINK]
    is_wanted = where[::_SHRINK, ::_SHRINK]
    return float(np.percentile(sample[is_wanted], share))


def _slope(lab: Array) -> Array:
    """How much the colour changes from one pixel to the next."""
    across = cv2.Sobel(lab, -1, 1, 0, scale=1 / 8)
    down = cv2.Sobel(lab, -1, 0, 1, scale=1 / 8)
    return cv2.sqrt(cv2.transform(across * across + down * down, _FAINT_WEIGHTS))


def _hull(mask: Array) -> Array:
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(np.vstack(contours)), 1)


def _cleaned(mask: Array) -> Array:
    return cv2.medianBlur(mask.astype(np.uint8), 3)


def _as_smooth_as_the_smoothest(small: Array, slope: Array) -> Array:
    """A strict mask of smooth pixels.

    It leaves out the faintest outline, but also the surface's grain where a lamp brings it out.
    """
    roughness = cv2.blur(_shrunk(slope, _SHRINK), (2, 2))
    is_smooth = roughness <= max(0.5, 2.2 * float(np.percentile(roughness, 20)))
    # The small copy has less noise, so an outline that the noise hides still shows there.
    steps = _slope(small)
    return is_smooth & (steps <= max(0.8, 3 * float(np.percentile(steps[is_smooth], 50))))


def _between_strong_edges(small: Array) -> Array:
    """A lenient mask of smooth pixels.

    It takes in grain and glare, but also the outline of a piece of nearly the surface's colour.
    """
    slope = _slope(cv2.medianBlur(small, 3))
    return slope <= max(0.25 * float(np.percentile(slope, 98)), float(np.median(slope)))


def _bare_pixels(small: Array, is_smooth: Array) -> Array:
    """A mask of pixels that are surely the surface: one smooth region, and those like it."""
    count, regions = cv2.connectedComponents(is_smooth.astype(np.uint8), connectivity=4)
    sizes = np.bincount(regions.ravel(), minlength=count)
    is_bare = np.arange(count) == _main_region(regions, sizes)
    # Crowded pieces cut the surface into patches. Take in those that continue its colour.
    for _ in range(8):
        is_alike = _faint_length(small - _spread(small, is_bare[regions])) < _FAINTEST_CONTRAST
        alike = np.bincount(regions[is_alike], minlength=count)
        is_new = ~is_bare & (alike >= np.maximum(0.2 * sizes, 8))
        is_new[0] = False  # Region 0 is all that is not smooth.
        if not is_new.any():
            break
        is_bare |= is_new
    return np.asarray(is_bare[regions], np.uint8)


def _main_region(regions: Array, sizes: Array) -> int:
    """Of the large smooth regions, the one that reaches around most of the photo's middle."""
    height, width = regions.shape
    middle = np.zeros((height, width), np.uint8)
    middle[height // 6 : height - height // 6, width // 6 : width - width // 6] = 1

    def reach(label: int) -> int:
        region = (regions == label).astype(np.uint8)
        return cv2.countNonZero(_hull(region) & middle) + 4 * cv2.countNonZero(region & middle)

    largest = 1 + np.argsort(-sizes[1:])[:5]
    return int(max(largest, key=reach))


def _spread(image: Array, known: Array) -> Array:
    """The known pixels, smoothed, and continued under the others from ever coarser copies."""
    weight = known.astype(np.float32)
    weighted = cv2.merge([*cv2.split(image * weight[..., None]), weight])
    levels = [cv2.GaussianBlur(weighted, (0, 0), 3)]
    while max(levels[-1].shape[:2]) > 1:
        levels.append(cv2.pyrDown(levels[-1]))
    total = levels.pop()
    for level in reversed(levels):
        total = level + 0.05 * cv2.resize(total, (level.shape[1], level.shape[0]))
    return total[..., :3] / np.maximum(total[..., 3:], 1e-20)
