"""Correcting the count on the box, in each place where it can be changed."""

import pytest

from catalogue.jigsaw.grid import Grid
from catalogue.models import GridSource
from catalogue.transfer.publish import start_undoing
from catalogue.transfer.steps import finish
from tests.catalogue.admin.pages import edit
from tests.catalogue.pages import url
from tests.catalogue.transfer.support import export, imported, previewed
from tests.support import HTMX, submit

GRID = Grid(36, 28)
QUESTION = "36 × 28 makes 1,008 pieces, but the box says 500."


def puzzle_with(user, source):
    puzzle = user.puzzles.create(title="Harbour", box_pieces=1000, width=70, height=50)
    puzzle.set_grid(GRID, source)
    return puzzle


@pytest.fixture(params=["form", "admin", "import"])
def correct_box(request, user, user_client, admin_client):
    def correct(puzzle, count):
        if request.param == "form":
            address = url("edit", puzzle)
            submit(user_client, address, {"boxPieces": count}, action=address)
        elif request.param == "admin":
            edit(admin_client, puzzle, boxPieces=count)
        else:
            imported(user, f"id,boxPieces\n{puzzle.uuid},{count}\n")
        puzzle.refresh_from_db()
        assert puzzle.box_pieces == count

    return correct


def test_an_estimate_is_dropped_with_the_count_that_it_was_made_for(user, correct_box):
    puzzle = puzzle_with(user, GridSource.ESTIMATE)
    correct_box(puzzle, 500)
    assert (puzzle.grid, puzzle.grid_source, puzzle.shown_pieces) == (None, "", 500)


def test_an_estimate_that_the_new_count_allows_is_kept(user, correct_box):
    puzzle = puzzle_with(user, GridSource.ESTIMATE)
    correct_box(puzzle, 1008)
    assert (puzzle.grid, puzzle.grid_source) == (GRID, "estimate")


def test_a_counted_grid_is_kept_and_questioned(user, user_client, correct_box):
    puzzle = puzzle_with(user, GridSource.PHOTO)
    assert "the box says" not in user_client.get(url("edit", puzzle)).text
    correct_box(puzzle, 500)
    assert (puzzle.grid, puzzle.grid_source) == (GRID, "photo")
    assert QUESTION in user_client.get(url("edit", puzzle)).text
    assert QUESTION in user_client.get(puzzle.get_absolute_url()).text


def test_the_admin_and_the_importer_ask_at_once(user, admin_client):
    puzzle = puzzle_with(user, GridSource.PHOTO)
    job = previewed(user, f"id,boxPieces\n{puzzle.uuid},500\n")
    assert any(QUESTION in remark.detail for remark in job.remarks.all())
    assert QUESTION in admin_client.get(edit(admin_client, puzzle, boxPieces=500).url).text


def test_an_import_that_keeps_the_sites_count_keeps_its_estimate(user):
    puzzle = puzzle_with(user, GridSource.ESTIMATE)
    older_export = export(user, "csv").decode("utf-8-sig")
    puzzle.box_pieces = 1008
    puzzle.save()
    imported(user, older_export.replace(",1000,", ",500,"))
    puzzle.refresh_from_db()
    assert (puzzle.box_pieces, puzzle.grid, puzzle.grid_source) == (1008, GRID, "estimate")


def test_undoing_an_import_brings_the_estimate_back(user):
    puzzle = puzzle_with(user, GridSource.ESTIMATE)
    job = imported(user, f"id,boxPieces\n{puzzle.uuid},500\n")
    start_undoing(job)
    finish(job)
    puzzle.refresh_from_db()
    assert (puzzle.box_pieces, puzzle.grid, puzzle.grid_source) == (1000, GRID, "estimate")


def test_a_grid_typed_along_with_the_new_count_is_kept(user):
    puzzle = puzzle_with(user, GridSource.ESTIMATE)
    puzzle.box_pieces, puzzle.columns, puzzle.rows = 500, 27, 19
    puzzle.save()
    assert (puzzle.grid, puzzle.grid_source) == (Grid(27, 19), "typed")


def test_a_grid_picked_in_spite_of_the_box_is_kept_but_is_no_count(user):
    puzzle = user.puzzles.create(box_pieces=1000, border=124)
    puzzle.set_grid(Grid(50, 14), GridSource.ESTIMATE)
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.grid_source) == (Grid(50, 14), "")


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["solve", "check"])
def test_the_question_comes_while_typing(client, page):
    def answer(**typed):
        return client.get(url(page, boxPieces=500, **typed), headers=HTMX).text

    assert QUESTION in answer(columns=36, rows=28)
    assert "the box says" not in answer(columns=27, rows=22)
