from datetime import date
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from catalogue.models import Puzzle
from catalogue.photos.storage import add_photo
from tests.catalogue.pages import shows, titles, url
from tests.catalogue.pictures import upload
from tests.support import FRENCH, HTMX, form_of


@pytest.fixture
def shelf(user, stranger):
    add = user.puzzles.create
    add(title="Forêt d’été", brand="Ambre", columns=36, rows=28, tags="Lake, gift", price=9)
    add(title="Cœur 100%", brand="AMBRE", box_pieces=500, status="completed", tags="lakeside")
    zebra = add(title="zebra", columns=2, rows=6, barcode="0012345678905", notes="Écorné", price=5)
    zebra.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    add(title="", irregular=True).loans.create(borrower="Mémé")
    stranger.puzzles.create(title="Forêt").loans.create(borrower="Club")
    zebra.solves.create(finished=date(2021, 1, 1), seconds=9000)
    for day, seconds in (date(2020, 1, 1), 6000), (date(2020, 6, 1), 60_000):
        user.puzzles.get(price=9).solves.create(finished=day, seconds=seconds)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, ["", "zebra", "Cœur 100%", "Forêt d’été"]),
        ({"q": "foret"}, ["Forêt d’été"]),
        ({"q": "D'ÉTÉ ambre GIFT"}, ["Forêt d’été"]),
        ({"q": "coeur"}, ["Cœur 100%"]),
        ({"q": "%"}, ["Cœur 100%"]),
        ({"q": "_"}, []),
        ({"q": "ecorne"}, ["zebra"]),
        ({"q": "0 012345 678905"}, ["zebra"]),
        ({"q": "12345678905"}, ["zebra"]),
        ({"q": "00123"}, ["zebra"]),
        ({"q": "0 0123 4"}, ["zebra"]),
        ({"q": "00123 zebra"}, ["zebra"]),
        ({"q": "#lake"}, ["Cœur 100%", "Forêt d’été"]),
        ({"q": "#side"}, []),
        ({"q": "meme"}, [""]),
        ({"q": "club"}, ["zebra"]),
        ({"sort": "time"}, ["Forêt d’été", "zebra", "Cœur 100%", ""]),
        ({"sort": "-solved"}, ["zebra", "Forêt d’été", "", "Cœur 100%"]),
        ({"q": "ambre", "sort": "-pieces"}, ["Forêt d’été", "Cœur 100%"]),
        ({"status": "completed"}, ["Cœur 100%"]),
        ({"brand": "ambre"}, ["Cœur 100%", "Forêt d’été"]),
        ({"tag": "lake"}, ["Forêt d’été"]),
        ({"format": "portrait"}, ["zebra"]),
        ({"min_pieces": "500", "max_pieces": "1 000"}, ["Cœur 100%"]),
        ({"missing": "on"}, ["Cœur 100%"]),
        ({"loan": "out"}, ["", "zebra"]),
        ({"loan": "overdue"}, ["zebra"]),
        ({"sort": "title"}, ["Cœur 100%", "Forêt d’été", "zebra", ""]),
        ({"sort": "-title", "view": "table"}, ["zebra", "Forêt d’été", "Cœur 100%", ""]),
        ({"sort": "pieces"}, ["zebra", "Cœur 100%", "Forêt d’été", ""]),
        ({"sort": "price"}, ["zebra", "Forêt d’été", "Cœur 100%", ""]),
    ],
)
def test_the_address_picks_and_orders_the_puzzles(shelf, user_client, query, expected):
    assert titles(user_client.get(url("index", **query))) == expected


@pytest.mark.parametrize("text", ["Coca Cola", "cocacola", "the coca-cola van & no. 2", "#2"])
def test_the_search_ignores_punctuation(user, user_client, text):
    user.puzzles.create(title="Coca-Cola Van, No 2")
    user.puzzles.create(title="Cola")
    assert titles(user_client.get(url("index", q=text))) == ["Coca-Cola Van, No 2"]


def test_a_brand_is_one_brand_in_any_spelling(user, user_client):
    for brand in "Jan van Haasteren & Co", "Jan-van-Haasteren and Co.":
        user.puzzles.create(brand=brand)
    page = user_client.get(url("index", brand="janvanhaasteren co"))
    assert (len(titles(page)), shows(page, "#id_brand")) == (2, "All janvanhaasteren co")


@pytest.mark.parametrize(("count", "found"), [(1000, 1), (1008, 1), (1004, 0)])
def test_a_box_is_found_by_its_count_and_by_its_pieces(user, user_client, count, found):
    user.puzzles.create(box_pieces=1000, columns=36, rows=28)
    assert len(titles(user_client.get(url("index", min_pieces=count, max_pieces=count)))) == found


def test_the_totals_set_apart_what_statistics_leave_out(shelf, user, user_client):
    for status in "gone", "wishlist":
        user.puzzles.create(status=status, box_pieces=100)

    def totals(**query):
        return shows(user_client.get(url("index", **query)), "#totals")

    assert totals() == "4 puzzles · 1,520 pieces + 2 wished for or gone"
    assert totals(status="gone") == "1 puzzle · 100 pieces"
    assert shows(user_client.get(url("statistics")), ".totals").startswith("Puzzles 4 Pieces 1,520")


def test_the_totals_follow_the_filter(shelf, user_client):
    assert shows(user_client.get(url("index")), "#totals") == "4 puzzles · 1,520 pieces"
    assert shows(user_client.get(url("index", q="ambre")), "#totals") == "2 puzzles · 1,508 pieces"


def test_the_export_follows_the_filter(shelf, user_client):
    fragment = user_client.get(url("index", q="ambre", page=2, view="table"), headers=HTMX).text
    assert f'href="{reverse("transfer:export")}?q=ambre"' in fragment


def test_a_search_after_the_login_has_expired_leads_to_the_login_page(db, client):
    assert client.get(url("index", q="a"), headers=HTMX)["HX-Redirect"].startswith(
        "/accounts/login/"
    )


def test_menus_offer_each_brand_and_tag_once(shelf, user_client):
    page = BeautifulSoup(user_client.get(url("index", tag="gift")).text, "html.parser")
    assert [option["value"] for option in page.select("#id_brand option")] == ["", "AMBRE"]
    assert [option.text for option in page.select("#id_tag option")] == [
        "All",
        "gift",
        "Lake",
        "lakeside",
    ]
    assert page.select_one("#id_tag [selected]").text == "gift"


def test_the_closed_fold_keeps_the_order_and_loads_its_fields(shelf, user_client):
    fold = form_of(user_client.get(url("index", sort="title")), form_id="filters").details
    assert not fold.has_attr("open")
    assert {field["name"]: field["value"] for field in fold.select("[name]")} == {"sort": "title"}

    headers = HTMX | {"HX-Target": "filter-fields"}
    fields = user_client.get(url("index") + fold.a["hx-get"], headers=headers)
    assert "HX-Push-Url" not in fields
    assert shows(fields, "#results") is None
    without_javascript = user_client.get(url("index") + fold.a["href"])
    for page in fields, without_javascript:
        assert shows(page, "#id_brand") == "All AMBRE"
        assert shows(page, "#id_sort [selected]") == "Title, A to Z"


@pytest.mark.parametrize(
    "query",
    [{"q": "a" * 999}, {"status": "x"}, {"sort": "notes"}, {"min_pieces": "9" * 40}, {"year": "0"}],
)
def test_an_unreadable_filter_is_ignored_and_named(shelf, user_client, query):
    response = user_client.get(url("index", page="9" * 40, **query))
    assert len(titles(response)) == 4
    assert "was ignored." in response.text


def test_the_longest_notes_can_be_stored_and_searched(user, user_client):
    user.puzzles.create(title="Map", notes=f"{Random(1).randbytes(14_000).hex()} torn")
    assert titles(user_client.get(url("index", q="torn"))) == ["Map"]


@pytest.mark.parametrize("query", [{}, {"q": "map"}])
def test_pages_hold_every_puzzle_once(user, user_client, query):
    for index in range(30):
        user.puzzles.create(title=f"Map {index}", box_pieces=500)
    pages = [titles(user_client.get(url("index", sort="pieces", page=n, **query))) for n in (1, 2)]
    assert [len(page) for page in pages] == [24, 6]
    assert len({*pages[0], *pages[1]}) == 30


@pytest.mark.parametrize(
    ("before", "header"),
    [("", "HX-Push-Url"), ("?q=fo", "HX-Replace-Url"), ("?q=for", "HX-Push-Url")],
)
def test_history_gets_one_step_for_a_whole_search(shelf, user_client, before, header):
    headers = HTMX | {"HX-Current-URL": f"http://testserver/catalogue/{before}"}
    response = user_client.get(url("index", q="for", brand=""), headers=headers)
    assert response[header] == "/catalogue/?q=for"
    assert "<h1" not in response.text


@pytest.mark.parametrize("query", [{}, {"q": "map"}, {"view": "table"}])
def test_the_number_of_queries_does_not_grow_with_the_collection(user, user_client, query):
    def queries_after_adding(count):
        for _ in range(count):
            puzzle = user.puzzles.create(title="Map", status="completed")
            puzzle.solves.create(seconds=60)
            puzzle.loans.create(borrower="Club")
        add_photo(Puzzle.objects.last(), upload())
        with CaptureQueriesContext(connection) as queries:
            user_client.get(url("index", **query))
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(30)


def test_a_card_tells_who_has_it_and_until_when(shelf, user_client):
    page = user_client.get(url("index")).text
    assert "Overdue: with Club, due 1 Feb 2020" in page
    assert "With Mémé" in page


def test_a_card_is_never_stale_nor_in_another_language(user, user_client):
    puzzle = user.puzzles.create(title="Map", box_pieces=500)
    assert "500 pieces" in user_client.get(url("index")).text
    assert "500 pièces" in user_client.get(url("index"), headers=FRENCH).text.replace("\xa0", " ")
    Puzzle.objects.update(title="Owl")
    puzzle.loans.create(borrower="Club")
    page = user_client.get(url("index")).text
    assert ("Owl" in page, "With Club" in page, ">Map<" in page) == (True, True, False)


def drawn(client, **query):
    return client.get(url("pick", **query), follow=True).context["puzzle"].title


def test_the_pick_follows_the_filter_and_prefers_what_is_at_hand(shelf, user, user_client):
    user.puzzles.create(title="Wish", status="wishlist", tags="gift")
    assert {drawn(user_client, tag="gift") for _ in range(6)} == {"Forêt d’été"}
    assert drawn(user_client, status="wishlist") == "Wish"
    assert drawn(user_client, loan="overdue") == "zebra"
    assert "none to pick" in user_client.get(url("pick", q="xylophone"), follow=True).text


def test_picking_another_keeps_the_filter_and_changes_puzzle(shelf, user_client):
    response = user_client.get(url("pick", brand="ambre"), follow=True)
    seen = []
    for _ in range(4):
        seen.append(response.context["puzzle"].title)
        response = user_client.get(response.context["owner"].pick_another_url, follow=True)
    assert seen[:2] == seen[2:]
    assert set(seen) == {"Forêt d’été", "Cœur 100%"}
