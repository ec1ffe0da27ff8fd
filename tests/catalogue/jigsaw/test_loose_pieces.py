from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from catalogue.jigsaw.loose import find_pieces, shows_same_pieces
from catalogue.jigsaw.loose.marks import Doubt, Kind, PhotoDoubt, Tableful
from catalogue.jigsaw.loose.totals import Totals
from tests.catalogue.loose_photos import (
    GREEN,
    Piece,
    box_of,
    laid_out,
    outline,
    photograph,
    tableful,
    with_overlapping_pair,
    with_touching_pair,
)

PIECES = box_of(5, 4)
WHOLE = Totals(pieces=20, border=14, corners=4)


def doubts(found):
    return [mark.doubt for mark in found.marks if mark.doubt]


@pytest.mark.parametrize("surface", [GREEN, (15, 15, 18), (240, 238, 232)])
@pytest.mark.parametrize("side", [40, 80])
def test_pieces_laid_apart_are_counted_and_sorted(surface, side):
    assert find_pieces(tableful(PIECES, side, surface)).totals == WHOLE


def test_each_mark_is_on_its_piece_in_reading_order():
    placed, size = laid_out(PIECES)
    marks = find_pieces(photograph(placed, size)).marks
    for piece, mark in zip(placed, marks, strict=True):
        assert abs(piece.at - complex(mark.x, mark.y)) < 15


def test_a_photo_taken_at_an_angle_is_counted():
    photo = tableful(PIECES, 60)
    width, height = photo.size
    slant = (1.3, 0.15 * width / height, -0.15 * width, 0, 1.3, 0, 0, 0.3 / height)
    photo = photo.transform(
        (width, height), Image.Transform.PERSPECTIVE, slant, 2, fillcolor="gray"
    )
    assert find_pieces(photo).totals == WHOLE


def test_touching_pieces_are_marked_and_doubted():
    found = find_pieces(with_touching_pair(PIECES))
    assert found.pieces == 20
    assert doubts(found) == [Doubt.TOUCHING] * 2


@pytest.mark.parametrize("seed", range(4))
def test_a_piece_lying_half_on_another_is_doubted(seed):
    placed, size = laid_out(box_of(3, 3, seed), seed=seed)
    placed[-1] = replace(placed[-1], at=placed[0].at + 27 * np.exp(1j * seed))
    assert find_pieces(photograph(placed, size)).open_doubts


@pytest.mark.parametrize("seed", [26, 108, 132, 140])
def test_two_pieces_with_the_outline_of_one_are_doubted_for_their_size(seed):
    assert find_pieces(with_overlapping_pair(seed)).open_doubts


def joined_pair(at):
    left, right = outline([1, 1, -1, 1]), outline([1, -1, -1, -1])
    return [Piece(left, at=at - 24), Piece(right, at=at + 24)]


def test_two_joined_pieces_never_pass_for_one():
    placed, size = laid_out(PIECES)
    found = find_pieces(photograph(placed + joined_pair(450 + 400j), size))
    assert found.pieces == 22
    assert doubts(found) == [Doubt.TOUCHING] * 2


def test_a_table_of_nothing_but_joined_pairs_is_not_counted():
    pairs = [joined_pair(complex(x, y)) for x in (120, 300, 480) for y in (100, 220, 340)]
    assert find_pieces(photograph(np.ravel(pairs), (600, 440))).open_doubts


@pytest.mark.parametrize("x", [-8, 5, 18])
def test_a_piece_cut_by_the_edge_is_doubted(x):
    placed, size = laid_out(PIECES)
    placed[0] = replace(placed[0], at=x + 100j, angle=0)
    assert doubts(find_pieces(photograph(placed, size))) == [Doubt.CUT_OFF]


@pytest.mark.parametrize(("radius", "doubt"), [(12, Doubt.SPECK), (27, Doubt.ODD_SHAPE)])
def test_a_crumb_or_a_coin_is_doubted(radius, doubt):
    photo = tableful(PIECES)
    ImageDraw.Draw(photo).circle((500, 400), radius, fill="gold")
    assert doubts(find_pieces(photo)) == [doubt]


@pytest.mark.parametrize("surface", [GREEN, (25, 25, 25), (235, 235, 235)])
@pytest.mark.parametrize("difference", [-20, -10, 10])
def test_a_piece_of_the_surfaces_colour_is_never_lost_in_silence(surface, difference):
    placed, size = laid_out(PIECES)
    colour = tuple(level + difference for level in surface)
    placed[8] = replace(placed[8], colour=colour)
    found = find_pieces(photograph(placed, size, surface=surface))
    assert found.pieces == 20 or found.open_doubts


def test_a_piece_beside_the_cloth_is_doubted():
    table = photograph([replace(PIECES[0], at=820 + 250j)], (940, 560), surface=(200, 190, 160))
    table.paste(tableful(PIECES), (20, 30))
    found = find_pieces(table)
    assert (found.pieces, doubts(found)) == (21, [Doubt.OFF_SURFACE])


@pytest.mark.parametrize("size", [(1, 1), (1600, 2), (33, 33), (400, 300)])
@pytest.mark.parametrize("noise", [0, 255])
def test_a_photo_of_no_pieces_is_never_counted(size, noise):
    pixels = np.random.default_rng(0).integers(0, noise + 1, (*size[::-1], 3), np.uint8)
    found = find_pieces(Image.fromarray(pixels))
    assert (found.pieces, found.doubt) == (0, PhotoDoubt.NO_PIECES)


def test_the_same_tableful_is_recognised_and_another_in_the_same_rows_is_not():
    photo = tableful(PIECES, 60)
    found = find_pieces(photo)
    retaken = photo.rotate(93, Image.Resampling.BILINEAR, expand=True, fillcolor=GREEN)
    assert shows_same_pieces(found, find_pieces(retaken.resize((520, 700))))
    assert not shows_same_pieces(found, find_pieces(tableful(box_of(5, 4, seed=9), 60)))


@pytest.mark.parametrize("doubt", [None, PhotoDoubt.UNCLEAR])
def test_a_photo_that_is_no_longer_a_repeat_has_its_earlier_doubt(doubt):
    tableful = Tableful(10, 10, (), doubt)
    assert tableful.as_repeat().open_doubts == 1
    assert tableful.as_repeat().as_no_repeat() == tableful


def test_changing_marks():
    found = find_pieces(with_touching_pair(PIECES))
    doubted = next(index for index, mark in enumerate(found.marks) if mark.doubt)
    removed = found.with_kind(doubted, Kind.NOTHING)
    assert (removed.pieces, removed.open_doubts) == (19, 1)
    assert (found.confirmed().pieces, found.confirmed().open_doubts) == (20, 0)
    spot = found.free_spot()
    added = found.with_piece_at(*spot, Kind.EDGE)
    assert added.with_piece_at(*spot, Kind.EDGE).pieces == 21
    assert added.free_spot() != spot
