from datetime import date

import pytest
from django.contrib.auth.models import Permission
from django.db import connection

from catalogue.models import Collection, Puzzle
from catalogue.photos.storage import add_photo
from catalogue.views import photos
from tests.catalogue.admin.pages import admin_url, edit, send
from tests.catalogue.pages import url
from tests.catalogue.pictures import upload


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(title="Forêt", pieces=1000, aspect_ratio="1.6", width=70, height=50)


def test_derived_facts_are_marked_and_stay_derived(admin_client, puzzle):
    assert "Derived: 874" in admin_client.get(admin_url("puzzle", "change", puzzle.pk)).text
    assert edit(admin_client, puzzle).status_code == 302
    assert (Puzzle.objects.get().facts, Puzzle.objects.get().width) == (puzzle.facts, 70)


def test_an_edit_derives_the_facts_again(admin_client, puzzle):
    edit(admin_client, puzzle, pieces="4 000")
    assert str(Puzzle.objects.get().grid) == "80 × 50"


@pytest.mark.parametrize(
    ("change", "error"),
    [({"rows": "28"}, "No grid has 1,000 pieces and 28 rows."), ({"rows": "0"}, "starts at 1")],
)
def test_bad_facts_are_form_errors(admin_client, puzzle, change, error):
    assert error in edit(admin_client, puzzle, **change).text
    assert Puzzle.objects.get().rows == 25


def test_a_puzzle_is_added_with_a_photo_and_a_solve(admin_client, user):
    counts = {
        f"{inline}-{kind}_FORMS": 0
        for inline in ("photos", "solves", "sittings", "loans")
        for kind in ("TOTAL", "INITIAL")
    }
    typed = {"owner": user.pk, "status": "waiting", "columns": 4, "rows": 3, "new_photos": upload()}
    solve = {"solves-TOTAL_FORMS": 1, "solves-0-seconds": 60}
    admin_client.post(admin_url("puzzle", "add"), counts | typed | solve)
    puzzle = user.puzzles.get()
    assert (puzzle.pieces, puzzle.solves.best_seconds()) == (12, 60)
    assert admin_client.get(url("thumbnail", puzzle.cover)).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_photos_are_decoded_outside_the_transaction(admin_client, puzzle, monkeypatch):
    in_transaction, prepare = [], photos.prepare

    def watched(file):
        in_transaction.append(connection.in_atomic_block)
        return prepare(file)

    monkeypatch.setattr(photos, "prepare", watched)
    edit(admin_client, puzzle, new_photos=upload())
    assert (in_transaction, puzzle.photos.count()) == ([False], 1)


def test_staff_who_may_only_view_see_the_grid_and_the_photos(puzzle, stranger, stranger_client):
    photo = add_photo(puzzle, upload())
    stranger.is_staff = True
    stranger.save()
    assert stranger_client.get(url("photo", photo)).status_code == 404
    stranger.user_permissions.add(Permission.objects.get(codename="view_puzzle"))
    assert (
        "40 columns × 25 rows" in stranger_client.get(admin_url("puzzle", "change", puzzle.pk)).text
    )
    assert stranger_client.get(url("photo", photo)).status_code == 200


def test_only_one_loan_stays_open(admin_client, puzzle):
    old = puzzle.loans.create(borrower="Club", lent=date(2020, 1, 1), returned=date(2020, 1, 2))
    puzzle.loans.create(borrower="Neighbour", lent=date(2021, 1, 1))
    reopened = {"loans-0-returned": ""}
    assert "Only one loan can be open" in edit(admin_client, puzzle, **reopened).text
    edit(admin_client, puzzle, **reopened, **{"loans-1-returned": "2021-01-02"})
    assert puzzle.loans.open().get() == old


def test_a_second_open_loan_is_a_form_error_on_its_own_page(admin_client, puzzle):
    puzzle.loans.create(borrower="Club")
    typed = {"puzzle": puzzle.pk, "borrower": "Neighbour", "lent": "2020-01-01"}
    page = admin_client.get(admin_url("loan", "add"))
    assert "already lent out" in send(admin_client, page, **typed).text


@pytest.mark.parametrize(
    "model", ["collection", "loan", "photo", "puzzle", "report", "sitting", "solve"]
)
def test_every_model_can_be_searched_and_opened(admin_client, puzzle, user, model):
    Collection.objects.create(owner=user).reports.create(reason="Adverts")
    puzzle.sittings.create()
    puzzle.loans.create(borrower="Club")
    puzzle.solves.create(seconds=60)
    add_photo(puzzle, upload())

    def found(text):
        return (
            admin_client.get(admin_url(model, "changelist"), {"q": text}).context["cl"].result_list
        )

    assert not found("nobody")
    assert admin_client.get(admin_url(model, "change", found("owner")[0].pk)).status_code == 200


def test_view_on_site_is_offered_only_for_what_is_public(admin_client, puzzle, user):
    address = admin_url("puzzle", "change", puzzle.pk)
    assert "View on site" not in admin_client.get(address).text
    Collection.objects.create(owner=user, public=True)
    assert "View on site" in admin_client.get(address).text


def test_the_search_ignores_accents(admin_client, puzzle):
    assert "Forêt" in admin_client.get(admin_url("puzzle", "changelist"), {"q": "foret"}).text


def test_deleting_a_users_settings_keeps_their_puzzles_but_the_sample_goes_whole(
    admin_client, puzzle, user, stranger
):
    stranger.puzzles.create()
    for owner, is_sample in (user, False), (stranger, True):
        collection = Collection.objects.create(owner=owner, is_sample=is_sample)
        send(admin_client, admin_client.get(admin_url("collection", "delete", collection.pk)))
    assert (list(Puzzle.objects.all()), Collection.objects.count()) == ([puzzle], 0)
