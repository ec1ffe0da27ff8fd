"""Notices a tableful that was photographed twice.

People lay out every tableful in the same rows, so the places of the pieces prove nothing. They
only give the way to lay one photo over the other, and then the outlines must agree.
"""

import cv2
import numpy as np

from catalogue.jigsaw.loose.marks import MOST_REPEAT_DIFFERENCE, Mark, Tableful
from catalogue.jigsaw.loose.surface import Array

# Four pairs of points fix a perspective.
_FEWEST_PIECES = 4
# How far two outlines of one piece may be apart, as a share of its radius.
_MOST_GAP = 0.16
_LEAST_SHARE_ALIKE = 0.6
_PIECES_COMPARED = 24


def shows_same_pieces(first: Tableful, second: Tableful) -> bool:
    if abs(first.pieces - second.pieces) > MOST_REPEAT_DIFFERENCE:
        return False
    ours = _outlined(first)
    theirs = _outlined(second)
    if min(len(ours), len(theirs)) < _FEWEST_PIECES:
        return False
    for quarter_turns in range(4):
        homography = _overlay(_centres(ours), _centres(theirs), quarter_turns)
        if homography is not None and _share_alike(ours, theirs, homography) >= _LEAST_SHARE_ALIKE:
            return True
    return False


def _outlined(tableful: Tableful) -> list[Mark]:
    return [mark for mark in tableful.marks if mark.is_piece and len(mark.outline) > 3]


def _centres(marks: list[Mark]) -> Array:
    return np.array([(mark.x, mark.y) for mark in marks], np.float32)


def _standardised(points: Array) -> Array:
    return np.asarray((points - points.mean(axis=0)) / (points.std(axis=0) + 1e-6))


def _nearest(points: Array, targets: Array) -> Array:
    """For each point, the index of the nearest target."""
    distances = np.linalg.norm(points[:, None] - targets[None], axis=2)
    return np.asarray(distances.argmin(axis=1))


def _moved(points: Array, homography: Array) -> Array:
    return np.asarray(cv2.perspectiveTransform(points[None], homography)[0])


def _overlay(ours: Array, theirs: Array, quarter_turns: int) -> Array | None:
    """The perspective that takes our centres to theirs, refined from a rough pairing."""
    quarter_turn = np.array([[0, 1], [-1, 0]])
    turned = ours @ np.linalg.matrix_power(quarter_turn, quarter_turns)
    partners = _nearest(_standardised(turned), _standardised(theirs))
    for _ in range(3):
        homography, _inliers = cv2.findHomography(
            ours, theirs[partners], cv2.RANSAC, 15, maxIters=50
        )
        if homography is None:
            return None
        partners = _nearest(_moved(ours, homography), theirs)
    return homography


def _share_alike(ours: list[Mark], theirs: list[Mark], homography: Array) -> float:
    sample = ours[:: max(len(ours) // _PIECES_COMPARED, 1)]
    partners = _nearest(_moved(_centres(sample), homography), _centres(theirs))
    alike = 0
    for mark, index in zip(sample, partners, strict=True):
        partner = theirs[index]
        outline = _moved(np.array(mark.outline, np.float32), homography)
        other = np.array(partner.outline, np.float32)
        gap = max(_gap(outline, other), _gap(other, outline))
        if gap < _MOST_GAP * partner.radius:
            alike += 1
    return alike / len(sample)


def _gap(points: Array, outline: Array) -> float:
    """How far the farthest of the points is from the outline."""
    return max(abs(cv2.pointPolygonTest(outline, point, True)) for point in points.tolist())
