from django.contrib.staticfiles import finders

from tests.catalogue.pages import url
from tests.support import FRENCH


def test_the_copy_holds_nothing_private_and_no_token(user, stranger, user_client):
    private = {"price": "987.65", "notes": "SECRET", "place": "SECRET", "tags": "SECRET"}
    puzzle = user.puzzles.create(title="Owl", brand="Lac", box_pieces=500, barcode="77", **private)
    puzzle.loans.create(borrower="SECRET")
    stranger.puzzles.create(title="SECRET")
    response = user_client.get(url("offline_copy"))
    assert response.json()["list"]["puzzles"] == [["Owl", "Lac", 500, "waiting", "77"]]
    assert not [word for word in ("SECRET", "987", "csrf") if word in response.text]
    assert "no-store" in response["Cache-Control"]


def test_a_visitor_is_refused_and_not_redirected(client, db):
    assert client.get(url("offline_copy")).status_code == 403


def test_the_copy_is_sent_again_only_when_it_differs(user, user_client, stranger_client):
    known = {"If-None-Match": user_client.get(url("offline_copy"))["ETag"]}

    def status(client=user_client, **headers):
        return client.get(url("offline_copy"), headers=known | headers).status_code

    assert (status(), status(stranger_client), status(**FRENCH)) == (304, 200, 200)
    user.puzzles.create()
    assert status() == 200


def test_the_offline_pages_name_no_file_of_the_live_site(user_client):
    copy = user_client.get(url("offline_copy")).json()
    assert all('"/static/' not in html for html in copy["pages"].values())
    assert all(finders.find(file.removeprefix("/static/")) for file in copy["files"])
    assert "/static/vendor/barcode-detector/zxing_reader.wasm" in copy["files"]
