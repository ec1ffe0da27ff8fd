"""Finds the round heads of single knobs."""

from statistics import NormalDist

import cv2
import numpy as np

from catalogue.jigsaw.counting.outline import Array

# These lengths are shares of a piece's side. A head's radius:
SMALLEST_HEAD = 0.11
LARGEST_HEAD = 0.2
# From the cut to a head's centre.
HEAD_OFFSET = 0.2
# The width of the band in which a head or a cut may lie, around its usual place.
LEEWAY = 0.16
# The ends of the ranking are left out, so that one striking shape cannot carry a decision.
_RANKS = np.linspace(0.02, 0.995, 60)
_Z_SCORES = [NormalDist().inv_cdf(rank) for rank in _RANKS]


def line_maps(grey: Array, shrink: int) -> tuple[Array, Array]:
    """Thin lines by direction: upright minus level, and one diagonal minus the other.

    The maps are `shrink` times smaller than the picture.
    """
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1)
    # The second derivatives, which are large across a thin line.
    xx = cv2.Sobel(smooth, -1, 2, 0)
    yy = cv2.Sobel(smooth, -1, 0, 2)
    xy = cv2.Sobel(smooth, -1, 1, 1)
    dark_or_light = np.sign(xx + yy)
    upright = (xx - yy) * dark_or_light
    diagonal = 2 * xy * dark_or_light
    bend = cv2.magnitude(upright, diagonal)
    # The picture's own shapes are steps in brightness, where a cut is a line with no step.
    slope = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
    strength = (bend - 0.35 * slope) / (cv2.blur(bend, (41, 41)) + 1)
    weight = np.clip(strength - 0.5, 0, 2) / (bend + 1e-6)
    height, width = grey.shape
    size = (max(width // shrink, 1), max(height // shrink, 1))
    return (
        cv2.resize(upright * weight, size, interpolation=cv2.INTER_AREA),
        cv2.resize(diagonal * weight, size, interpolation=cv2.INTER_AREA),
    )


def circles(upright: Array, diagonal: Array, radius: float) -> Array:
    """How much each spot looks like the centre of a circle with this radius."""
    reach = int(1.3 * radius + 2)
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    ring = np.exp(-0.5 * ((np.hypot(x, y) / radius - 1) / 0.1) ** 2)
    ring /= np.linalg.norm(ring)
    angle = 2 * np.arctan2(y, x)
    slanting = cv2.filter2D(diagonal, -1, ring * np.sin(angle), borderType=cv2.BORDER_CONSTANT)
    square = cv2.filter2D(upright, -1, ring * np.cos(angle), borderType=cv2.BORDER_CONSTANT)
    # Tiles and window panes touch a circle on its four square sides, and never in between.
    return np.asarray(slanting + np.minimum(square, slanting))


def best_nearby(scores: Array, piece: float) -> Array:
    """Each spot's best score within the leeway."""
    side = odd(LEEWAY * piece)
    return np.asarray(cv2.dilate(scores, np.ones((side, side), np.uint8)))


def odd(length: float) -> int:
    """An odd number of pixels near this length, so that a kernel has a centre."""
    return int(length) // 2 * 2 + 1


def z_scores(values: Array, everywhere: Array) -> Array:
    """Values ranked among those found everywhere, on the scale of a standard normal variable."""
    usual = np.sort(everywhere, axis=None)
    # Ties, as in a blank picture, take their middle rank.
    lowest_rank = np.searchsorted(usual, values, "left")
    highest_rank = np.searchsorted(usual, values, "right")
    ranks = (lowest_rank + highest_rank) / (2 * len(usual))
    return np.asarray(np.interp(ranks, _RANKS, _Z_SCORES))
