"""Makes up photos of loose pieces, with shadows, uneven light and noise."""

from dataclasses import dataclass, replace
from functools import cache
from math import ceil, sqrt

import cv2
import numpy as np
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.catalogue.pictures import encoded

GREEN = (60, 150, 110)
# A side from 0 to 1 with its knob, as complex numbers: a neck, then most of a circle.
_HEAD = 0.5 + 0.17j + 0.125 * np.exp(1j * np.linspace(1.28 * np.pi, -0.28 * np.pi, 18))
_KNOBBED = np.array(
    [0, 0.2 - 0.01j, 0.39 - 0.01j, 0.43 + 0.03j, *_HEAD, 0.57 + 0.03j, 0.61 - 0.01j]
)
_KNOBBED = np.append(_KNOBBED, 0.8 - 0.01j)


@dataclass(frozen=True)
class Piece:
    """`outline` is in complex numbers around 0, with sides of about 1. `at` is in pixels."""

    outline: np.ndarray
    colour: tuple | None = None
    at: complex = 0
    angle: float = 0


def outline(sides, random=None):
    """Each of the four sides is 1 for a knob, -1 for a socket and 0 for flat."""
    corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2
    if random:
        corners += random.normal(0, 0.02, 4) + 1j * random.normal(0, 0.02, 4)
    points = []
    for side, start, end in zip(sides, corners, np.roll(corners, -1), strict=True):
        points += list(start + (_KNOBBED.real - 1j * side * _KNOBBED.imag) * (end - start))
    return np.array(points)


def box_of(columns, rows, seed=0):
    """The pieces of a puzzle, shuffled."""
    random = np.random.default_rng(seed)
    pieces = []
    for row in range(rows):
        for column in range(columns):
            is_flat = [row == 0, column == columns - 1, row == rows - 1, column == 0]
            sides = np.where(is_flat, 0, random.choice([-1, 1], 4))
            pieces.append(Piece(outline(sides, random)))
    return [pieces[index] for index in random.permutation(len(pieces))]


def laid_out(pieces, side=50, seed=0):
    """The pieces in rows, each turned at random, and the size of a photo that holds them."""
    random = np.random.default_rng(seed)
    across = ceil(sqrt(len(pieces) * 4 / 3))
    step = 2 * side
    placed = []
    for index, piece in enumerate(pieces):
        row, column = divmod(index, across)
        at = complex(column + 1, row + 1) * step + complex(*random.uniform(-0.08, 0.08, 2)) * side
        placed.append(replace(piece, at=at, angle=random.uniform(0, 7)))
    return placed, (int((across + 1) * step), int((ceil(len(pieces) / across) + 1) * step))


def photograph(placed, size, side=50, surface=GREEN, seed=0):
    random = np.random.default_rng(seed)
    width, height = size
    shapes = []
    for piece in placed:
        points = piece.at + piece.outline * side * np.exp(1j * piece.angle)
        shapes.append(np.column_stack([points.real, points.imag]).round().astype(np.int32))
    shadow = np.zeros((height, width), np.float32)
    for shape in shapes:
        cv2.fillPoly(shadow, [shape + round(side / 16)], 1)
    shadow = cv2.GaussianBlur(shadow, (0, 0), side / 25)
    pixels = ((1 - 0.35 * shadow[..., None]) * surface).astype(np.uint8)
    for piece, shape in zip(placed, shapes, strict=True):
        colour = piece.colour or random.uniform((150, 20, 20), (255, 130, 230)).tolist()
        cv2.fillPoly(pixels, [shape], colour, cv2.LINE_AA)
        if not piece.colour:
            spot = (round(piece.at.real), round(piece.at.imag))
            cv2.circle(
                pixels, spot, round(side / 7), random.uniform(0, 255, 3).tolist(), cv2.FILLED
            )
    light = np.linspace(0.8, 1, width, dtype=np.float32)[None, :, None]
    noise = 2 * random.standard_normal((height, width, 1), np.float32)
    pixels = cv2.GaussianBlur(pixels, (0, 0), 0.7) * light + noise
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def tableful(pieces, side=50, surface=GREEN, seed=0):
    return photograph(*laid_out(pieces, side, seed), side, surface, seed)


def with_touching_pair(pieces, side=50):
    """The last piece is pushed against the first, and a little over it."""
    placed, size = laid_out(pieces, side)
    placed[-1] = replace(placed[-1], at=placed[0].at - 0.9j * side, angle=0)
    placed[0] = replace(placed[0], angle=0)
    return photograph(placed, size, side)


def with_overlapping_pair(seed):
    """Twelve pieces. The last lies from nearly on top of the first to just touching it."""
    random = np.random.default_rng(1000 + seed)
    placed, size = laid_out(box_of(4, 3, seed), seed=seed)
    shift = 50 * random.uniform(0.15, 1.1) * np.exp(1j * random.uniform(0, 7))
    placed[-1] = replace(placed[-1], at=placed[0].at + shift)
    return photograph(placed, size, seed=seed)


@cache
def small_box_photo(name):
    """JPEG files of a 6 × 4 puzzle in two halves, and of the second half with a fault."""
    pieces = box_of(6, 4)
    first, second = pieces[:12], pieces[12:]
    makers = {
        "first": lambda: tableful(first),
        "second": lambda: tableful(second, seed=1),
        "second again": lambda: tableful(second, seed=1).rotate(90, expand=True),
        "second less two": lambda: tableful(second[2:], seed=1),
        "second touching": lambda: with_touching_pair(second),
    }
    return encoded(makers[name](), quality=88)


def upload(name):
    return SimpleUploadedFile("pieces.jpg", small_box_photo(name), "image/jpeg")
