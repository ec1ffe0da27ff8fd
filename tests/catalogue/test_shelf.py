from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from catalogue.models import Collection
from tests.catalogue.pages import notices, url
from tests.catalogue.pictures import barcode_photo, upload
from tests.support import HTMX, fields_of, submit

CODE = "4006381333931"
OTHER_CODE = "4006381333948"
CARRIED = {"brand": "Ambre", "boxPieces": "1000", "place": "Attic", "status": "completed"}


def add(client, page=None, **typed):
    return submit(client, page or url("shelf"), typed, form_id="shelf-form", follow=True)


def last_box(user):
    columns = ("title", "brand", "box_pieces", "place", "status")
    return user.puzzles.values_list(*columns).latest("pk")


@pytest.fixture
def known(stranger):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(
        title="Owl", brand="Lac", box_pieces=500, barcode=CODE, width="49.5", height=36, place="Den"
    )


def test_brand_count_place_and_status_stay_and_nothing_else(user, user_client):
    page = add(user_client, title="Fox", barcode=CODE, price="9", photos=upload(), **CARRIED)
    assert "Kept from “Fox”" in page.text
    add(user_client, page, title="Hare")
    assert last_box(user) == ("Hare", "Ambre", 1000, "Attic", "completed")
    fox, hare = user.puzzles.order_by("pk")
    assert (fox.photos.count(), hare.barcode, hare.price) == (1, "", None)


def test_save_and_add_another_leads_into_the_loop(user_client):
    page = submit(user_client, url("add"), {"title": "Fox", "another": ""} | CARRIED, follow=True)
    assert fields_of(page, form_id="shelf-form").items() >= CARRIED.items()
    assert [box.title for box in page.context["boxes"]] == ["Fox"]


def test_the_loop_starts_afresh_the_next_day(user_client):
    add(user_client, title="Fox", **CARRIED)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        page = user_client.get(url("shelf"))
    assert (fields_of(page, form_id="shelf-form")["brand"], list(page.context["boxes"])) == ("", [])


def test_a_box_is_never_saved_untitled(user, user_client):
    assert list(add(user_client, barcode=CODE).context["form"].errors) == ["title"]
    assert not user.puzzles.exists()


@pytest.mark.usefixtures("known")
@pytest.mark.parametrize("from_photo", [False, True])
def test_a_known_barcode_outweighs_what_was_carried(user, user_client, from_photo):
    add(user_client, title="Fox", **CARRIED)
    if from_photo:
        add(user_client, photos=barcode_photo(CODE))
    else:
        add(user_client, barcode=CODE)
    assert last_box(user) == ("Owl", "Lac", 500, "Attic", "completed")
    assert user.puzzles.get(barcode=CODE).width == 49.5


@pytest.mark.usefixtures("known")
def test_what_the_user_kept_after_seeing_the_known_box_stays(user, user_client):
    add(user_client, title="Fox", **CARRIED)
    add(user_client, title="Hibou", barcode=CODE, shown_barcode=CODE)
    assert last_box(user)[:3] == ("Hibou", "Ambre", 1000)


def test_an_owned_barcode_is_named_before_a_copy_is_made(user, user_client):
    user.puzzles.create(title="Fox", barcode=f"0{CODE}")
    assert "You already have this one" in user_client.get(url("shelf_check", barcode=CODE)).text
    question = add(user_client, barcode=CODE, copy=OTHER_CODE)
    assert "You already have this one" in question.text
    assert user.puzzles.count() == 1
    add(user_client, question, copy=CODE)
    assert [puzzle.title for puzzle in user.puzzles.all()] == ["Fox", "Fox"]


def test_a_wished_for_box_is_bought_with_what_was_entered(user, user_client):
    wish = user.puzzles.create(
        title="Fox", barcode=CODE, status="wishlist", notes="Seen in Lyon", tags="gift", rating=4
    )
    question = add(user_client, barcode=CODE)
    typed = {"place": "Attic", "price": "9", "notes": "Box torn", "tags": "Gift, used"}
    page = add(user_client, question, bought="", photos=upload(), **typed)
    assert notices(page) == ["“Fox” is no longer on your wish list."]
    assert not page.context["boxes"]
    columns = ("pk", "status", "place", "price", "rating", "notes", "tags")
    bought = (wish.pk, "waiting", "Attic", 9, 4, "Seen in Lyon\nBox torn", "gift, used")
    assert user.puzzles.values_list(*columns).get() == bought
    assert wish.photos.count() == 1


def test_a_same_title_and_brand_warns(user, user_client):
    user.puzzles.create(title="The Fox", brand="Ambre")
    assert "this title and brand" in notices(add(user_client, title="Fox", brand="ambre"))[0]


def test_after_a_lost_reply_only_the_same_barcode_is_a_correction(user, user_client):
    page = user_client.get(url("shelf"))
    add(user_client, page, title="Fxo", barcode=CODE)
    add(user_client, page, title="Fox", barcode=CODE)
    add(user_client, page, title="Hare", barcode=OTHER_CODE)
    assert [puzzle.title for puzzle in user.puzzles.order_by("pk")] == ["Fox", "Hare"]


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_undo_deletes_that_box_alone(user, user_client, headers):
    add(user_client, title="Fox")
    page = add(user_client, title="Hare")
    undo = url("shelf_undo", user.puzzles.get(title="Fox"))
    page = submit(user_client, page, action=undo, headers=headers, follow=True)
    assert "Undo adding “Hare”" in page.text
    assert "Undo adding “Fox”" not in page.text
    assert user.puzzles.get().title == "Hare"


@pytest.mark.parametrize("since", ["solved", "edited"])
def test_undo_asks_once_a_box_has_been_used(user, user_client, since):
    page = add(user_client, title="Fox")
    puzzle = user.puzzles.get()
    if since == "solved":
        puzzle.solves.create(seconds=3600)
    else:
        with time_machine.travel(timezone.now() + timedelta(minutes=5)):
            puzzle.save()
    assert submit(user_client, page, action=url("shelf_undo", puzzle)).url == url("delete", puzzle)
    assert user.puzzles.exists()


@pytest.mark.parametrize(
    "barcode", ["12\x0034", "1" * 5000, "4.00638E+12"], ids=["NUL", "long", "rounded"]
)
def test_a_bad_barcode_is_refused_on_its_field(user_client, barcode):
    assert list(add(user_client, title="Fox", barcode=barcode).context["form"].errors) == [
        "barcode"
    ]
