"""A count of loose pieces, when the grid that it was compared with is corrected."""

import pytest

from catalogue.jigsaw.grid import Grid
from catalogue.models import CheckMethod, GridSource
from tests.catalogue.admin.pages import edit
from tests.catalogue.pages import url
from tests.catalogue.transfer.support import exported_rows, imported, saved
from tests.support import submit


@pytest.fixture(params=["form", "admin", "import", "pick"])
def set_rows(request, user, user_client, admin_client):
    """Changes a puzzle's rows in one of the four ways. "" clears them."""

    def set_rows(puzzle, rows):
        if request.param == "form":
            address = url("edit", puzzle)
            submit(user_client, address, {"rows": rows}, action=address)
        elif request.param == "admin":
            edit(admin_client, puzzle, rows=rows)
        elif request.param == "import":
            [row] = exported_rows(user)
            imported(user, saved([row | {"rows": rows}]))
        else:
            puzzle.set_grid(Grid(6, rows), GridSource.PHOTO, overrule=True)
        puzzle.refresh_from_db()
        assert puzzle.rows == (rows or None)

    return set_rows


@pytest.mark.parametrize(
    ("method", "rows", "check"),
    [
        (CheckMethod.COUNTED, 5, (6, "counted")),
        (CheckMethod.COUNTED, 3, (None, "")),
        (CheckMethod.BUILT, 5, (0, "built")),
    ],
)
def test_a_count_from_photos_is_compared_with_the_new_grid(method, rows, check, user, set_rows):
    puzzle = user.puzzles.create(title="Harbour", columns=6, rows=4)
    puzzle.record_check(0, method)
    set_rows(puzzle, rows)
    assert (puzzle.missing_pieces, puzzle.check_method) == check


@pytest.mark.parametrize("set_rows", ["form", "admin", "import"], indirect=True)
def test_a_count_from_photos_does_not_outlive_a_cleared_grid(user, set_rows):
    puzzle = user.puzzles.create(title="Harbour", columns=6, rows=4)
    puzzle.record_check(0, CheckMethod.COUNTED)
    set_rows(puzzle, "")
    set_rows(puzzle, 5)
    assert (puzzle.missing_pieces, puzzle.checked_on) == (None, None)


@pytest.mark.parametrize(("rows", "is_told"), [("", True), (3, True), (5, False)])
def test_the_form_says_when_it_drops_the_count(user, user_client, rows, is_told):
    puzzle = user.puzzles.create(title="Harbour", columns=6, rows=4)
    puzzle.record_check(0, CheckMethod.COUNTED)
    address = url("edit", puzzle)
    page = submit(user_client, address, {"rows": rows}, action=address, follow=True)
    assert ("was for another grid" in page.text) == is_told
