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
        assert puzzle.grid == Grid(6, rows)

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
