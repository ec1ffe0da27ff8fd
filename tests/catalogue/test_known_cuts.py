import pytest

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.grid import Grid
from catalogue.models import Collection, Puzzle
from catalogue.models.known_cuts import known_box, known_grids, siblings
from config.kit.models import User
from tests.catalogue.pages import url
from tests.support import HTMX, fields_of, submit

pytestmark = pytest.mark.django_db
SIZE = {"width": 70, "height": 50}
BOX = {"brand": "Éditions Lac", "box_pieces": 1000, **SIZE}
CUT = {"columns": 38, "rows": 27}
CODE = "4005556123456"


def collector(name, **sharing):
    owner = User.objects.create_user(name)
    Collection.objects.create(owner=owner, **{"public": True} | sharing)
    return owner


def sources(user, barcode="", brand="editions lac", count=1000, size=(70, 50)):
    found = known_grids(user.pk, barcode=barcode, brand=brand, count=count, size=Size(*size))
    return [known.source for known in found]


def test_ones_own_count_comes_first_then_what_most_collectors_counted(user):
    for name, columns in (("a", 36), ("b", 37), ("c", 37)):
        owner = collector(name)
        for _copy in range(2):
            owner.puzzles.create(columns=columns, rows=28, **BOX)
    user.puzzles.create(title="Lighthouse", **CUT, **BOX)
    assert sources(user) == [
        "You counted this on Lighthouse",
        "2 collectors counted 37 × 28",
        "1 collector counted 36 × 28",
    ]


def test_a_match_takes_the_barcode_or_else_brand_count_and_size(user):
    collector("a").puzzles.create(barcode=CODE, **CUT, **BOX)
    assert sources(user, size=(69.85, 49.53)) == sources(user, f"0{CODE}", brand="") != []
    assert sources(user, size=(50, 70)) == ["1 collector counted 27 × 38"]
    assert sources(user, brand="Other") == sources(user, count=500) == []
    assert sources(user, size=(68, 48)) == []


@pytest.mark.parametrize(
    ("counted_size", "asked_size"), [({}, None), ({}, Size(70, 50)), (SIZE, None)]
)
def test_a_grid_is_offered_when_a_size_is_missing_and_says_so(user, counted_size, asked_size):
    user.puzzles.create(title="Fox", brand="Editions-Lac", box_pieces=1000, **CUT, **counted_size)
    (known,) = known_grids(user.pk, barcode="", brand="Éditions Lac", count=1000, size=asked_size)
    assert known.grid == Grid(38, 27)
    assert known.source == "You counted this on Fox (same brand and count, size not compared)"


def test_a_grid_of_the_same_size_comes_before_one_of_no_size(user):
    user.puzzles.create(brand="Éditions Lac", box_pieces=1000, columns=36, rows=28)
    collector("a").puzzles.create(**CUT, **BOX)
    assert sources(user)[0] == "1 collector counted 38 × 27"


@pytest.mark.parametrize(
    "sharing",
    [{"public": False}, {"public": False, "link_key": "k"}, {"hidden": True}, {"is_sample": True}],
)
def test_only_listed_collections_are_drawn_on(user, sharing):
    collector("a", **sharing).puzzles.create(barcode=CODE, **CUT, **BOX)
    assert (sources(user, CODE), known_box(user.pk, CODE)) == ([], None)


@pytest.mark.parametrize("source", ["estimate", "copied"])
def test_a_grid_that_nobody_counted_is_no_witness(user, source):
    user.puzzles.create(**BOX).set_grid(Grid(38, 27), source)
    assert sources(user) == []


def test_a_known_grid_leads_the_likely_ones_and_is_stored_as_a_copy(user, user_client):
    collector("a").puzzles.create(columns=42, rows=27, **BOX)
    puzzle = user.puzzles.create(**BOX)
    page = user_client.get(puzzle.get_absolute_url()).text
    assert page.index("1 collector counted 42 × 27") < page.index('value="36 × 28"')
    submit(user_client, url("puzzle", puzzle), {"grid": "42 × 27"}, action=url("pick_grid", puzzle))
    puzzle.refresh_from_db()
    assert (puzzle.pieces, puzzle.grid_source) == (1134, "copied")


def test_a_known_barcode_fills_only_the_blanks_of_the_form(user, user_client):
    collector("a").puzzles.create(title="Lighthouse", barcode=CODE, **CUT, **BOX)
    typing = user_client.get(url("check", barcode=CODE), headers=HTMX).text
    assert "Lighthouse" in typing
    assert "1 collector counted 38 × 27" in typing
    page = user_client.get(url("add", barcode=CODE))
    submit(user_client, page, {"title": "Mine", "known_box": ""})
    mine = user.puzzles.get()
    assert (mine.title, mine.brand, mine.box_pieces) == ("Mine", "Éditions Lac", 1000)
    assert (mine.size, mine.grid) == (Size(70, 50), None)


def test_a_picked_grid_survives_an_error_in_another_field(user, user_client):
    typed = {"pieces": "1000", "width": "70", "height": "50", "price": "dear", "grid": "36 × 28"}
    page = submit(user_client, url("add"), typed)
    submit(user_client, page, {"price": "12"})
    puzzle = user.puzzles.get()
    assert (puzzle.grid, puzzle.box_pieces, puzzle.grid_source) == (Grid(36, 28), 1000, "estimate")


def test_settling_previews_then_changes_only_the_ticked_puzzles_that_fit(user, user_client):
    counted = user.puzzles.create(**CUT, **BOX)
    kinds = {
        "same": BOX,
        "upright": BOX | {"width": 50, "height": 70},
        "imported": {"brand": "editions lac", "pieces": 1000},
        "larger": BOX | {"width": 98, "height": 37},
        "belied": BOX | {"border": 124},
        "other brand": BOX | {"brand": "Other"},
    }
    for title, fields in kinds.items():
        user.puzzles.create(title=title, **fields)
    theirs = collector("a").puzzles.create(**BOX)
    assert "to 4 more puzzles" in user_client.get(counted.get_absolute_url()).text
    sent = fields_of(user_client.get(url("settle", counted)))
    user_client.post(url("settle", counted), sent | {"grid": "36 × 28"})
    assert not Puzzle.objects.filter(grid_source="copied").exists()
    user_client.post(url("settle", counted), sent | {"puzzles": [*sent["puzzles"], theirs.pk]})
    settled = {one.title: str(one.grid) for one in Puzzle.objects.filter(grid_source="copied")}
    assert settled == {"same": "38 × 27", "upright": "27 × 38", "imported": "38 × 27"}


def test_a_grid_far_from_its_own_box_settles_no_other(user):
    counted = user.puzzles.create(brand="Ambre", box_pieces=500, **CUT)
    user.puzzles.create(brand="Ambre", box_pieces=500)
    assert siblings(counted) == []
