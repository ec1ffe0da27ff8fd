import subprocess
import sys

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
    border_only,
    in_a_tray,
    moved,
    patterned,
    recompressed,
    small_photo,
    trimmed,
    unfinished,
)

RINGED = Grid(42, 27)


def counted(*args):
    count = count_grid(*args)
    return None if count.doubt else count.grid


@pytest.fixture(scope="module")
def framed():
    photo, outline = mock_photo(RINGED, 3, Shot(hidden=0.35))
    return recompressed(photo, 75), outline


@pytest.mark.slow
def test_corners_a_whole_piece_off_still_give_the_count_behind_a_frame(framed):
    photo, outline = framed
    assert counted(photo, outline.part(-0.02, -0.02, 1.02, 1.02), 1000) == RINGED
    assert counted(photo, moved(outline, 0.02, np.random.default_rng(0))) == RINGED


def test_the_corners_proposed_are_the_puzzles_and_not_its_frames(framed):
    photo, outline = framed
    count = count_grid(photo)
    assert (count.doubt, count.grid) == (None, RINGED)
    assert np.abs(np.subtract(count.outline.corners, outline.corners)).max() < 10


def test_a_frame_that_hides_nearly_all_of_the_edge_pieces_is_a_doubt():
    photo, _outline = mock_photo(Grid(20, 15), 16, Shot(side=800, hidden=0.88))
    count = count_grid(recompressed(photo, 80))
    assert count.grid == Grid(18, 13)
    assert count.doubt


@pytest.mark.parametrize(("angle", "grid"), [(20, SMALL), (90, SMALL.turned())])
def test_a_turned_photo_is_counted_as_it_lies(angle, grid):
    turned = small_photo()[0].rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="tan")
    assert counted(turned) == grid


@pytest.mark.parametrize("box_pieces", [None, 24, 99])
def test_a_box_with_too_low_a_count_or_another_size_is_only_a_hint(box_pieces):
    assert counted(*small_photo(), box_pieces, Size(90, 20)) == SMALL


def test_two_dozen_pieces_are_counted_with_the_box():
    assert counted(*mock_photo(Grid(6, 4), 0, Shot(side=700)), 24) == Grid(6, 4)


@pytest.mark.parametrize("box_pieces", [117, 432])
def test_a_count_well_under_the_box_is_a_doubt(box_pieces):
    count = count_grid(*small_photo(), box_pieces)
    assert (count.doubt, count.grid) == (Doubt.SHORT_OF_BOX, SMALL)


@pytest.mark.slow
@pytest.mark.parametrize("grid", [Grid(4, 3), Grid(3, 5)])
def test_a_few_large_pieces_are_counted_with_no_hint(grid):
    assert counted(mock_photo(grid, 0, Shot(side=700))[0]) == grid


def test_the_rim_of_a_tray_is_left_out():
    assert counted(in_a_tray(Grid(4, 3), rim=35)) == Grid(4, 3)


@pytest.mark.parametrize("sides", [(2, 1, 10, 7), (0, 0, 8, 9), (1.5, 0, 12, 9)])
def test_corners_inside_the_puzzle_are_never_counted_and_grow_to_its_sides(sides):
    photo, outline = small_photo()
    left, top, right, bottom = sides
    part = outline.part(left / 12, top / 9, right / 12, bottom / 9)
    count = count_grid(photo, part, round((right - left) * (bottom - top)))
    assert (count.doubt, count.grid) == (Doubt.CORNERS, SMALL)
    assert outline.distance_to(count.outline) < 0.02


@pytest.fixture(scope="module")
def larger():
    # The usual picture has round flowers along its foot, which could be the heads of knobs.
    return mock_photo(Grid(18, 14), 0, Shot(side=1000), Image.new("RGB", (1, 1), "steelblue"))


def test_a_puzzle_that_fills_the_frame_is_counted_by_its_flat_sides(larger):
    assert counted(trimmed(*larger)) == Grid(18, 14)


@pytest.mark.slow
@pytest.mark.parametrize("columns", [12, 14.3, 16.9])
def test_a_cropped_puzzle_is_not_counted_even_with_corners_and_a_box_that_agree(larger, columns):
    photo, outline = larger
    cropped = trimmed(photo, outline.part(0, 0, columns / 18, 1))
    for corners in (None, Outline.around(cropped)):
        count = count_grid(cropped, corners, round(columns) * 14)
        assert (count.doubt, count.grid.rows) == (Doubt.CROPPED, 14)


def test_a_finished_border_is_counted():
    assert counted(border_only(Grid(20, 15))[0]) == Grid(20, 15)


@pytest.mark.slow
@pytest.mark.parametrize(("grid", "rows"), [(Grid(16, 12), 8), (Grid(6, 5), 3)])
def test_finished_rows_with_a_ragged_side_are_not_counted(grid, rows):
    piece = 700 // grid.columns
    photo, outline = unfinished(grid, lambda _column, row: row < rows, piece=piece)
    for corners in (None, outline.part(0, 0, 1, rows / grid.rows)):
        assert counted(photo, corners) is None


def test_opencv_is_not_loaded_until_a_photo_is_counted():
    check = "import sys, catalogue.jigsaw.mock_photos; sys.exit('cv2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.slow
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
    while tried < 6:
        outline = Outline.of(random.uniform(-0.5, 1.5, (4, 2)) * photo.size)
        if outline.could_be_in(photo):
            tried += 1
            assert counted(photo, outline) in (None, SMALL, SMALL.turned())
