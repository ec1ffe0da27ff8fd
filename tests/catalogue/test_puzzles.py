from copy import deepcopy
from decimal import Decimal
from functools import partial

import pytest
from django.test import Client

from catalogue.jigsaw.grid import Grid
from catalogue.models import Collection, GridSource, Puzzle
from tests.catalogue.pages import notices, url
from tests.catalogue.pictures import barcode_photo, upload
from tests.support import FRENCH, HTMX, fields_of, in_parallel, submit


def add(client, typed, **options):
    return submit(client, url("add"), typed, **options)


def edit(client, puzzle, typed, **options):
    return submit(client, url("edit", puzzle), typed, **options)


def test_a_title_and_a_count_are_enough_and_so_is_nothing(user, user_client):
    add(user_client, {"title": "Old map", "boxPieces": "1,000"})
    add(user_client, {})
    first, second = user.puzzles.order_by("pk")
    assert (first.shown_pieces, first.status, first.missing_facts) == (1000, "waiting", True)
    assert str(second) == "Untitled puzzle"


def test_details_are_read_as_people_write_them(user, user_client):
    typed = {"price": "1 250,50 €", "tags": "#lake #Gift, gift", "notes": "a\r\nb", "rating": "4"}
    add(user_client, typed | {"width": "27", "height": "19,75", "unit": "in"})
    puzzle = user.puzzles.get()
    assert (puzzle.price, puzzle.tags, puzzle.notes) == (Decimal("1250.50"), "lake, Gift", "a\nb")
    assert (puzzle.width, puzzle.height) == (Decimal("68.58"), Decimal("50.16"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("price", "cheap"),
        ("price", "-1"),
        ("price", "1,250"),
        ("price", "1e999999999"),
        ("title", "x" * 201),
        ("title", "a\0b"),
        ("tags", "a" * 501),
        ("notes", "n" * 30_001),
        ("acquired", "2024-02-30"),
        ("rating", "6"),
        ("status", "lost"),
        ("missing_pieces", "9" * 30),
        ("width", "0"),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_detail_is_refused_on_its_field_and_the_rest_stays(user_client, name, text):
    response = add(user_client, {"brand": "Northlight", name: text})
    assert list(response.context["form"].errors) == [name]
    assert 'value="Northlight"' in response.text
    assert not Puzzle.objects.exists()


def test_a_contradiction_is_refused_on_the_fields_concerned(user_client):
    typed = {"pieces": "10", "rows": "3", "format": "portrait"}
    response = add(user_client, typed, headers=HTMX)
    assert set(response.context["form"].errors) == {"given_pieces", "given_rows"}
    assert "No grid has 10 pieces and 3 rows." in response.text
    assert "keep_on_box" not in response.text


def test_a_near_miss_can_be_kept_as_the_count_on_the_box(user, user_client):
    typed = {"pieces": "1000", "columns": "36", "rows": "28"}
    assert 'name="keep_on_box"' in add(user_client, typed).text
    add(user_client, typed | {"keep_on_box": ""})
    puzzle = user.puzzles.get()
    assert (puzzle.pieces, puzzle.box_pieces, puzzle.given_pieces) == (1008, 1000, None)


@pytest.mark.parametrize("count", ["boxPieces", "pieces"])
def test_a_likely_grid_is_offered_while_typing_and_saves_the_puzzle(user, user_client, count):
    typed = {count: "1000", "width": "70", "height": "50"}
    assert 'name="grid" value="36 × 28"' in user_client.get(url("check", **typed)).text
    add(user_client, typed | {"grid": "36 × 28"})
    puzzle = user.puzzles.get()
    assert (puzzle.pieces, puzzle.box_pieces, puzzle.given_pieces) == (1008, 1000, None)


def test_a_likely_grid_of_another_count_saves_nothing(user, user_client):
    typed = {"boxPieces": "500", "width": "70", "height": "50", "grid": "36 × 28"}
    assert "That grid no longer fits" in add(user_client, typed).text
    assert not user.puzzles.exists()


def test_an_unreadable_fact_is_the_only_error(user, user_client):
    puzzle = user.puzzles.create(rows=7)
    response = edit(user_client, puzzle, {"rows": "six", "pieces": "12"})
    assert list(response.context["form"].errors) == ["given_rows"]


def test_editing_one_fact_derives_the_others_afresh(user, user_client):
    puzzle = user.puzzles.create(columns=40, rows=25)
    edit(user_client, puzzle, {"rows": "30"})
    assert user.puzzles.get().pieces == 1200


@pytest.mark.parametrize("unit", ["cm", "in"])
def test_saving_an_untouched_form_changes_nothing(user, user_client, unit):
    Collection.objects.create(owner=user, unit=unit)
    facts = {"pieces": 12, "aspect_ratio": "1.33", "inside": 2, "missing_pieces": 0}
    puzzle = user.puzzles.create(width="70.01", height=50, price="1250.5", tags="a, b", **facts)
    before = user.puzzles.values().get()
    page = user_client.get(url("edit", puzzle), headers=FRENCH)
    assert submit(user_client, page, headers=FRENCH).status_code == 302
    assert user.puzzles.values().get() | {"updated_at": before["updated_at"]} == before


def test_a_form_sent_many_times_at_once_adds_one_puzzle(transactional_db, user, user_client):
    fields = fields_of(user_client.get(url("add")))
    tabs = [Client() for _ in range(4)]
    for tab in tabs:
        tab.cookies = deepcopy(user_client.cookies)
    replies = in_parallel([partial(tab.post, url("add"), fields) for tab in tabs])
    assert {reply.url for reply in replies} == {user.puzzles.get().get_absolute_url()}


def test_brands_are_suggested_from_ones_own_and_keep_their_spelling(user, stranger, user_client):
    user.puzzles.create(brand="Éditions Ambre")
    stranger.puzzles.create(brand="Secret")
    assert user_client.get(url("add")).context["form"].suggestions["brands"] == ["Éditions Ambre"]
    add(user_client, {"brand": "editions-ambre"})
    assert [puzzle.brand for puzzle in user.puzzles.all()] == ["Éditions Ambre"] * 2


def test_a_likely_grid_is_adopted_in_one_click(user, user_client):
    puzzle = user.puzzles.create(pieces=1000, width=70, height=50)
    tabs = [user_client.get(url("puzzle", puzzle)) for _ in range(2)]
    assert 'name="grid" value="36 × 28"' in tabs[0].text
    assert "0.61 m²" in tabs[0].text
    for page in tabs:
        response = submit(
            user_client, page, {"grid": "36 × 28"}, action=url("pick_grid", puzzle), follow=True
        )
        assert notices(response) == []
    assert (user.puzzles.get().pieces, user.puzzles.get().box_pieces) == (1008, 1000)


def test_a_grid_from_a_stale_page_is_refused(user, user_client):
    puzzle = user.puzzles.create(pieces=12)
    response = submit(
        user_client,
        url("puzzle", puzzle),
        {"grid": "36 × 28"},
        action=url("pick_grid", puzzle),
        follow=True,
    )
    assert notices(response) == ["That grid no longer fits this puzzle’s facts."]
    assert user.puzzles.get().grid is None


def test_deleting_asks_first(user, user_client):
    puzzle = user.puzzles.create()
    question = user_client.get(url("delete", puzzle))
    assert user.puzzles.exists()
    submit(user_client, question)
    assert not user.puzzles.exists()


def test_prices_are_in_the_owners_currency(user, user_client):
    puzzle = user.puzzles.create(price="1250.5")
    assert "1\xa0250,50\xa0€" in user_client.get(url("puzzle", puzzle), headers=FRENCH).text
    Collection.objects.create(owner=user, currency="GBP")
    assert "£1,250.50" in user_client.get(url("puzzle", puzzle)).text


def test_the_warning_of_a_same_barcode_lists_only_ones_own(user, stranger, user_client):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(title="Theirs", barcode="0012345678905")
    puzzle = user.puzzles.create(title="First", barcode="12345678905")
    assert 'id="twins"' not in user_client.get(url("puzzle", puzzle)).text
    user.puzzles.create(title="Second", barcode="0 012345 678905")
    page = user_client.get(url("puzzle", puzzle)).text
    assert ("Second" in page, "Theirs" in page) == (True, False)


def test_yen_have_no_decimals(user, user_client):
    Collection.objects.create(owner=user, currency="JPY")
    assert "has no decimals" in add(user_client, {"price": "12.50"}).text
    page = add(user_client, {"price": "¥1,250"}, follow=True)
    assert "¥1,250<" in page.text
    assert fields_of(user_client.get(url("edit", user.puzzles.get())))["price"] == "1250"


def test_a_price_from_before_the_yen_keeps_its_decimals(user, user_client):
    Collection.objects.create(owner=user, currency="JPY")
    puzzle = user.puzzles.create(price="12.50")
    page = edit(user_client, puzzle, {}, follow=True)
    assert "¥12.50" in page.text


def test_adding_a_same_title_and_brand_warns(user, stranger, user_client):
    stranger.puzzles.create(title="Forêt", brand="Other")
    user.puzzles.create(title="Forêt", brand="Ambre", status="gone")

    def warnings(**typed):
        return notices(add(user_client, typed, follow=True))[1:]

    assert warnings(title="Forêt", brand="Other") == []
    assert warnings(title="La foret !", brand="AMBRE", another="") == [
        "You already had a puzzle with this title and brand (gone)."
    ]


def test_a_stale_form_changes_only_what_its_user_changed(user, user_client):
    puzzle = user.puzzles.create(title="Map", columns=4, rows=3, price="1250.5", width=70, rating=2)
    older, newer = (user_client.get(url("edit", puzzle)) for _ in range(2))
    typed = {"notes": "Torn", "rows": "5", "width": "71.5", "price": "3", "rating": "4"}
    submit(user_client, newer, typed)
    puzzle.set_status("gone")
    assert submit(user_client, older, {"title": "Old map"}).status_code == 302
    kept = user.puzzles.values_list(
        "title", "notes", "known_pieces", "width", "price", "rating", "status"
    )
    assert kept.get() == ("Old map", "Torn", 20, Decimal("71.5"), 3, 4, "gone")


def test_a_correction_after_a_lost_reply_changes_the_same_puzzle(user, user_client):
    page = user_client.get(url("add"))
    for title in ("Mpa", "Map"):
        submit(user_client, page, {"title": title})
    assert user.puzzles.get().title == "Map"


def test_the_source_of_a_grid_follows_it(user, user_client):
    puzzle = user.puzzles.create(box_pieces=1000)
    puzzle.set_grid(Grid(36, 28), GridSource.PHOTO)

    def source_after(**changes):
        edit(user_client, puzzle, changes)
        return user.puzzles.get().grid_source

    assert [source_after(title="Map"), source_after(rows="27"), source_after(rows="")] == [
        "photo",
        "typed",
        "",
    ]


def test_a_puzzles_page_compares_and_estimates_for_its_owner_only(user, user_client, client):
    Collection.objects.create(owner=user, public=True)
    for hours in (9, 8, 7, 6, 5):
        done = user.puzzles.create(box_pieces=1000, status="completed")
        done.solves.create(seconds=hours * 3600)
    waiting = user.puzzles.create(box_pieces=1000)
    for puzzle, mark in (done, 'id="comparison"'), (waiting, 'id="estimate"'):
        assert mark in user_client.get(url("puzzle", puzzle)).text
        assert mark not in client.get(url("puzzle", puzzle)).text


def test_a_wrong_check_digit_is_saved_with_a_warning(user, user_client):
    page = add(user_client, {"title": "Owl", "barcode": "4006381333932"}, follow=True)
    assert "has a wrong check digit" in notices(page)[1]
    assert len(notices(edit(user_client, user.puzzles.get(), {"title": "Fox"}, follow=True))) == 1


@pytest.mark.parametrize(
    ("typed", "stored"),
    [({}, "4006381333931"), ({"barcode": "77"}, "77"), ({"photos_were_read": "on"}, "")],
)
def test_a_barcode_in_a_photo_fills_the_empty_field(user, user_client, typed, stored):
    add(user_client, typed | {"photos": [upload(), barcode_photo("4006381333931")]})
    puzzle = user.puzzles.get()
    assert (puzzle.barcode, puzzle.photos.count()) == (stored, 2)


def test_a_barcode_in_a_photo_reaches_an_edited_puzzle(user, user_client):
    edit(user_client, user.puzzles.create(), {"photos": barcode_photo("4006381333931")})
    assert user.puzzles.get().barcode == "4006381333931"


@pytest.mark.parametrize(
    ("name", "queries"), [("add", 7), ("edit", 8), ("shelf", 7), ("barcode", 2)]
)
def test_the_number_of_queries(user, user_client, django_assert_num_queries, name, queries):
    puzzle = user.puzzles.create(title="Owl", brand="Ambre")
    page = url(name, puzzle) if name == "edit" else url(name)
    user_client.get(page)
    with django_assert_num_queries(queries):
        user_client.get(page)
