from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue.models import Collection
from catalogue.photos.storage import add_photo
from tests.catalogue.pages import titles, url
from tests.catalogue.pictures import upload

SECRETS = ["77.31", "hush", "Attic", "Club", "Neighbour", "Overdue", "Lent out"]


@pytest.fixture
def shared(user):
    user.puzzles.create(title="Plain", price=1)
    puzzle = user.puzzles.create(title="Harbour", price="77.31", notes="hush", place="Attic")
    puzzle.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    puzzle.solves.create(finished=date(2020, 1, 1), companions="Neighbour")
    return Collection.objects.create(owner=user, public=True)


def test_a_collection_is_private_until_shared_and_can_be_closed_again(user, user_client, client):
    puzzle = user.puzzles.create()
    addresses = [url("puzzle", puzzle), url("photo", add_photo(puzzle, upload()))]

    def outcomes():
        listed = "owner’s puzzles" in client.get(url("index")).text
        return listed, {client.get(address).status_code for address in addresses}

    assert outcomes() == (False, {404})
    user_client.post(url("settings"), {"public": "on", "currency": "EUR", "unit": "cm"})
    assert outcomes() == (True, {200})
    user_client.post(url("settings"), {"currency": "EUR", "unit": "cm"})
    assert outcomes() == (False, {404})


def test_a_disabled_account_shares_nothing(shared, user, client):
    user.is_active = False
    user.save()
    assert client.get(url("shared", shared)).status_code == 404
    assert client.get(url("puzzle", user.puzzles.first())).status_code == 404


def test_visitors_see_nothing_private(shared, user, user_client, stranger_client):
    puzzle = url("puzzle", user.puzzles.get(title="Harbour"))
    own = user_client.get(puzzle).text + user_client.get(url("index")).text
    assert [secret for secret in SECRETS if secret not in own] == []
    pages = [puzzle, url("shared", shared), url("shared", shared, view="table"), url("directory")]
    seen = "".join(stranger_client.get(page).text for page in pages)
    seen += stranger_client.get(url("shared_statistics", shared)).text
    assert "Harbour" in seen
    assert [secret for secret in [*SECRETS, "€"] if secret in seen] == []


@pytest.mark.parametrize("word", ["hush", "attic", "club", "neighbour", "77.31"])
def test_visitors_find_nothing_by_private_text(shared, client, word):
    assert titles(client.get(url("shared", shared, q=word))) == []


@pytest.mark.parametrize("query", [{"sort": "price"}, {"sort": "-price"}, {"loan": "out"}])
def test_visitors_cannot_sort_or_filter_by_private_fields(shared, client, query):
    assert titles(client.get(url("shared", shared, **query))) == ["Harbour", "Plain"]


def test_the_directory_costs_the_same_for_more_collections(shared, stranger, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url("directory"))
        return len(made)

    before = queries()
    stranger.puzzles.create()
    Collection.objects.create(owner=stranger, public=True)
    assert queries() == before
