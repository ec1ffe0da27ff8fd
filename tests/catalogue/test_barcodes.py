import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.catalogue.pages import url
from tests.catalogue.pictures import barcode_photo, upload

CODE = "4006381333931"


@pytest.mark.parametrize(
    "typed", ["012345678905", "0012345678905", "12345678905", "0 12345-67890 5"]
)
def test_a_code_matches_with_or_without_leading_zeros(user, user_client, typed):
    puzzle = user.puzzles.create(barcode="0012345678905")
    response = user_client.get(url("barcode", code=typed))
    assert list(response.context["matches"]) == [puzzle]
    assert "Yes, you have it." in response.text


def test_a_wish_is_not_taken_for_a_puzzle_on_the_shelf(user, user_client):
    user.puzzles.create(barcode=CODE, status="wishlist")
    assert "Not on your shelf" in user_client.get(url("barcode", code=CODE)).text


def test_an_unknown_code_starts_a_new_entry(user, stranger, user_client):
    user.puzzles.create()
    stranger.puzzles.create(barcode=CODE)
    response = user_client.get(url("barcode", code=CODE))
    assert not response.context["matches"]
    assert url("add", barcode=CODE) in response.text
    assert f'value="{CODE}"' in user_client.get(url("add", barcode=CODE)).text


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
    assert list(page.context["matches"]) == [puzzle]


def test_an_unusable_photo_gets_its_reason(user_client):
    assert "No barcode is legible" in user_client.post(url("barcode"), {"photo": upload()}).text
    text = SimpleUploadedFile("box.jpg", b"not a picture")
    assert "not a JPEG" in user_client.post(url("barcode"), {"photo": text}).text
