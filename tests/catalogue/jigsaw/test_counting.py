import numpy as np
import pytest
from PIL import Image

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.counting import Doubt, Outline, count_grid
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import Shot, mock_photo
from tests.catalogue.jigsaw.photos import (
    PATTERNS,
    SMALL,
    moved,
    patterned,
    recompressed,
    small_photo,
)

RINGED = Grid(42, 27)


def counted(*args):
    count = count_grid(*args)
    return None if count.doubt else count.grid


@pytest.fixture(scope="module")
def framed():
    photo, outline = mock_photo(RINGED, 3, Shot(hidden=0.35))
    return recompressed(photo, 75), outline


def test_corners_a_whole_piece_off_still_give_the_count_behind_a_frame(framed):
    photo, outline = framed
    assert counted(photo, outline.part(-0.02, -0.02, 1.02, 1.02), 1000) == RINGED
    assert counted(photo, moved(outline, 0.02, np.random.default_rng(0))) == RINGED


def test_the_corners_proposed_are_the_puzzles_and_not_its_frames(framed):
    photo, outline = framed
    count = count_grid(photo)
    assert (count.doubt, count.grid) == (None, RINGED)
    assert np.abs(np.subtract(count.outline.corners, outline.corners)).max() < 10


@pytest.mark.parametrize(("angle", "grid"), [(20, SMALL), (90, SMALL.turned())])
def test_a_turned_photo_is_counted_as_it_lies(angle, grid):
    turned = small_photo()[0].rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="tan")
    assert counted(turned) == grid


@pytest.mark.parametrize("box_pieces", [None, 24, 99, 117, 432])
def test_a_wrong_box_is_only_a_hint(box_pieces):
    assert counted(*small_photo(), box_pieces, Size(90, 20)) == SMALL


def test_two_dozen_pieces_are_counted_with_the_box():
    assert counted(*mock_photo(Grid(6, 4), 0, Shot(side=700)), 24) == Grid(6, 4)


def test_corners_may_mark_a_part_of_a_puzzle():
    photo, outline = small_photo()
    assert counted(photo, outline.part(2 / 12, 1 / 9, 10 / 12, 7 / 9), 48) == Grid(8, 6)


def test_a_puzzle_that_runs_out_of_the_photo_is_only_guessed():
    photo = small_photo()[0]
    count = count_grid(photo.crop((0, 0, photo.width * 0.7, photo.height)))
    assert (count.doubt, count.grid.rows) == (Doubt.SIDES, SMALL.rows)


@pytest.mark.parametrize("name", PATTERNS)
def test_a_picture_with_no_cuts_is_unsure_even_if_the_box_agrees_with_it(name):
    picture = patterned(name)
    assert counted(picture, Outline.around(picture), 16 * 12) is None


@pytest.mark.parametrize("size", [(1, 1), (41, 41), (900, 41), (200, 150)])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_blank_gives_no_guess(size, colour):
    count = count_grid(Image.new("RGB", size, colour), None, 1000)
    assert (count.doubt, count.grid) == (Doubt.NO_CUTS, None)


def test_any_corners_that_are_allowed_give_the_count_or_doubt():
    photo, random, tried = small_photo()[0].reduce(2), np.random.default_rng(0), 0
    while tried < 12:
        outline = Outline.of(random.uniform(-0.5, 1.5, (4, 2)) * photo.size)
        if outline.could_be_in(photo):
            tried += 1
            assert counted(photo, outline) in (None, SMALL, SMALL.turned())
