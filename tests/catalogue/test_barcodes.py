import pytest
import zxingcpp
from django.core.files.uploadedfile import SimpleUploadedFile

from catalogue.models import Collection
from tests.catalogue.pages import url
from tests.catalogue.pictures import barcode_photo, upload
from tests.support import fields_of

CODE = "4006381333931"


def matches(page):
    return [card.pk for card in page.context["finding"].matches]


@pytest.mark.parametrize(
    "typed", ["012345678905", "0012345678905", "12345678905", "0 12345-67890 5"]
)
def test_a_code_matches_with_or_without_leading_zeros(user, user_client, typed):
    puzzle = user.puzzles.create(barcode="0012345678905")
    response = user_client.get(url("barcode", code=typed))
    assert matches(response) == [puzzle.pk]
    assert "Yes, you have it." in response.text


@pytest.mark.parametrize("short", ["04252614", "01234531", "01234543", "01234565"])
def test_a_upc_e_finds_the_long_form_that_scanners_give(user, user_client, short):
    symbol = zxingcpp.create_barcode(short, zxingcpp.BarcodeFormat.UPCE)
    long = zxingcpp.read_barcode(zxingcpp.write_barcode_to_image(symbol, scale=2)).text
    keys = [user.puzzles.create(barcode=code).pk for code in (short, long)]
    assert matches(user_client.get(url("barcode", code=short))) == keys


@pytest.mark.parametrize(
    ("statuses", "by_code", "by_title"),
    [
        (["gone", "wishlist", "completed"], "Yes, you have it.", "You may have it."),
        (["gone", "wishlist"], "It is on your wish list.", "It may be on your wish list."),
        (["gone"], "You had it, and it is gone.", "You may have had it"),
    ],
)
def test_a_match_is_owned_wished_for_or_gone(user, user_client, statuses, by_code, by_title):
    for status in statuses:
        user.puzzles.create(barcode=CODE, title="La forêt bleue", status=status)
    assert by_code in user_client.get(url("barcode", code=CODE, title="foret")).text
    assert by_title in user_client.get(url("barcode", title="bleue FORET")).text


@pytest.mark.parametrize("typed", ["owl", "The Snowy Owl, 500 pieces", "ambre SNOWY"])
def test_a_title_matches_with_fewer_words_or_more(user, user_client, typed):
    owl = user.puzzles.create(title="Snowy owl", brand="Ambre")
    user.puzzles.create(title="The snowy lake")
    user.puzzles.create()
    assert matches(user_client.get(url("barcode", title=typed))) == [owl.pk]


def test_no_match_is_certain_only_when_every_puzzle_could_be_checked(user, stranger, user_client):
    stranger.puzzles.create(barcode=CODE, title="Owl")
    user.puzzles.create(barcode="1", notes="owl")
    user.puzzles.create(status="gone")

    def answer(**asked):
        return user_client.get(url("barcode", **asked)).text

    assert "No, you do not have it." in answer(code=CODE)
    assert "1 has no title to check." in answer(title="Owl")
    for title in ("Fox", "Lake"):
        user.puzzles.create(title=title)
    assert "it is not certain" in answer(code=CODE)
    assert "2 of your puzzles have no barcode stored" in answer(code=CODE)
    assert "No, you do not have it." in answer(code=CODE, title="Owl")


@pytest.mark.parametrize("status", ["waiting", "wishlist"])
def test_one_tap_adds_what_public_collections_know(user, stranger, user_client, status):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(barcode=CODE, title="Owl", brand="Ambre", box_pieces=500, price=9)
    page = user_client.get(url("barcode", code=CODE))
    assert "<b>Owl</b> · Ambre · 500 pieces" in page.text
    for _tap in range(2):
        user_client.post(url("add"), fields_of(page, url("add")) | {"status": status})
    stored = user.puzzles.values_list("barcode", "title", "brand", "box_pieces", "price", "status")
    assert list(stored) == [(CODE, "Owl", "Ambre", 500, None, status)]


def test_a_known_box_finds_a_copy_that_has_no_barcode(user, stranger, user_client):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(barcode=CODE, title="Owl")
    mine = user.puzzles.create(title="The owl")
    assert matches(user_client.get(url("barcode", code=CODE))) == [mine.pk]


def test_one_tap_grants_a_wish_and_does_not_double_it(user, user_client):
    wish = user.puzzles.create(barcode=CODE, status="wishlist")
    page, address = user_client.get(url("barcode", code=CODE)), url("set_status", wish)
    assert 'id="add"' not in page.text
    user_client.post(address, fields_of(page, address) | {"status": "waiting"})
    assert user.puzzles.get().status == "waiting"


def test_a_title_that_is_too_long_is_refused(user_client):
    page = user_client.get(url("barcode", title="a" * 201))
    assert page.context["finding"] is None
    assert "at most 200 characters" in page.text


def test_a_duplicate_is_saved_with_a_warning(user, user_client):
    first = user.puzzles.create(barcode=f"0{CODE}")
    page = user_client.post(url("add"), {"barcode": CODE}, follow=True)
    assert page.context["owner"].twins == [first]
    assert user.puzzles.count() == 2


@pytest.mark.parametrize("tilt", [0, 30, 45, 65, 90, 200])
def test_a_photo_is_read_at_any_tilt(user_client, tilt):
    response = user_client.post(url("barcode"), {"photo": barcode_photo(CODE, tilt)})
    assert response.url == url("barcode", code=CODE)


def test_a_upc_in_a_photo_finds_the_twelve_digits_that_were_typed(user, user_client):
    puzzle = user.puzzles.create(barcode="012345678905")
    page = user_client.post(url("barcode"), {"photo": barcode_photo("0012345678905")}, follow=True)
    assert matches(page) == [puzzle.pk]


def test_an_unusable_photo_gets_its_reason(user_client):
    assert "No barcode is legible" in user_client.post(url("barcode"), {"photo": upload()}).text
    text = SimpleUploadedFile("box.jpg", b"not a picture")
    assert "not a JPEG" in user_client.post(url("barcode"), {"photo": text}).text
