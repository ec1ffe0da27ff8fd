import pytest

from catalogue.models import Collection
from tests.catalogue.pages import shows, titles, url
from tests.support import FRENCH

YEAR = "/catalogue/years/2024/"


@pytest.fixture
def year(user, stranger):
    add = user.puzzles.create
    harbour = add(title="Harbour", columns=36, rows=28, price="77.31")
    harbour.solves.create(finished="2024-12-31", seconds=4 * 3600, companions="Mémé and Bo")
    harbour.solves.create(finished="2024-01-01", companions="meme")
    add(title="Owl", box_pieces=100, status="gone").solves.create(
        finished="2024-03-02", seconds=1800
    )
    add(title="Map", box_pieces=2000).solves.create(finished="2024-03-01", seconds=3)
    add(title="Late", box_pieces=9000).solves.create(finished="2025-01-01", companions="Cy")
    add(title="Undated").solves.create()
    stranger.puzzles.create(title="Theirs").solves.create(finished="2024-05-05")


def test_a_year_shows_what_was_finished_in_it(year, user_client):
    assert YEAR in user_client.get(url("statistics")).text
    page = user_client.get(YEAR)
    assert shows(page, "#finishes") == (
        "January Harbour 1 Jan March Map 1 Mar Owl 2 Mar December Harbour 31 Dec"
    )
    assert shows(page, "#year-totals") == (
        "Puzzles 3 Solves 4 Pieces solved 4,116 For the 2 that were timed 4 h 30"
    )
    assert shows(page, "#biggest") == "The biggest Map 2,000 pieces"
    assert shows(page, "#fastest") == "The fastest Harbour 1,008 pieces · 4:00:00 · 252 pieces/h"
    assert shows(page, "#companions") == "With whom meme · 2 Bo · 1"
    assert "2024" in shows(user_client.get(YEAR, headers=FRENCH), "h1")


def test_visitors_see_its_public_part_and_keep_their_link(year, user, client):
    Collection.objects.create(owner=user, link_key="all", wishlist_key="wishes")
    path = "/catalogue/link/all/years/2024/"
    assert path in client.get("/catalogue/link/all/statistics/").text
    page = client.get(path)
    assert page["X-Robots-Tag"] == "noindex, nofollow"
    assert url("puzzle", user.puzzles.get(title="Owl"), key="all") in page.text
    assert [secret for secret in ("Mémé", "meme", "Bo ", "77.31") if secret in page.text] == []
    assert client.get("/catalogue/link/wishes/years/2024/").status_code == 404


@pytest.mark.parametrize(("number", "status"), [(1, 200), (9999, 200), (0, 404), (10**30, 404)])
def test_any_year_opens_or_is_not_found(user_client, number, status):
    assert user_client.get(f"/catalogue/years/{number}/").status_code == status


def test_the_list_is_filtered_by_year_and_searched_by_companion(year, user_client):
    assert titles(user_client.get(url("index", year=2024))) == ["Map", "Owl", "Harbour"]
    assert titles(user_client.get(url("index", q="meme harbour"))) == ["Harbour"]
    assert titles(user_client.get(url("index", q="cy", year=2024))) == []
