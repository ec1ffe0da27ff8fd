import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalogue.models import Collection
from catalogue.photos.storage import add_photo
from tests.catalogue.pages import url
from tests.catalogue.pictures import barcode_photo, upload
from tests.catalogue.titles import NEAR_TITLES
from tests.support import fields_of, form_of, submit

CODE = "4006381333931"
# The same maker's next box.
NEXT_CODE = "4006381333948"
NO = "No, you do not have it."


def send_photo(client, photo, **options):
    return submit(client, url("barcode"), {"photo": photo}, form_id="photo-form", **options)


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


@pytest.mark.parametrize(("stored", "typed"), NEAR_TITLES)
def test_a_near_title_is_shown_and_never_denied(user, user_client, stored, typed):
    puzzle = user.puzzles.create(title=stored, brand="Ambre")
    user.puzzles.create(title="The snowy lake")
    user.puzzles.create()
    page = user_client.get(url("barcode", title=typed))
    assert matches(page) == [puzzle.pk]
    assert "You may have it." in page.text


def test_the_nearest_title_comes_first_with_its_picture(user, user_client):
    longer = user.puzzles.create(title="Harbour at dawn")
    nearest = user.puzzles.create(title="Harbour")
    photo = add_photo(nearest, upload())
    page = user_client.get(url("barcode", title="Harbor"))
    assert matches(page) == [nearest.pk, longer.pk]
    assert url("thumbnail", photo) in page.text


def test_no_match_is_certain_only_when_every_puzzle_could_be_checked(user, stranger, user_client):
    stranger.puzzles.create(barcode=CODE, title="Owl")
    user.puzzles.create(barcode=NEXT_CODE, notes="owl")
    user.puzzles.create(status="gone")

    def answer(**asked):
        return user_client.get(url("barcode", **asked)).text

    assert NO in answer(code=CODE)
    assert "1 of your puzzles has no title" in answer(title="Owl")
    user.puzzles.create(title="Fox")
    user.puzzles.create(title="Lake", barcode="RB-19432")
    assert "it is not certain" in answer(code=CODE)
    assert "2 of your puzzles have no barcode stored" in answer(code=CODE)
    assert NO in answer(code=CODE, title="Owl")


@pytest.mark.parametrize("title", ["", "Owl"])
@pytest.mark.parametrize("code", ["5010993611851", "501099361185", "96385075"])
def test_a_wrong_check_digit_is_named_and_never_denied(user, user_client, code, title):
    user.puzzles.create(title="Fox", barcode=CODE)
    page = user_client.get(url("barcode", code=code, title=title))
    assert "check digit is wrong" in page.text
    assert NO not in page.text
    assert fields_of(page, form_id="look-up-form")["code"] == code
    assert fields_of(page, form_id="add-form")["barcode"] == ""


def test_part_of_a_barcode_is_never_denied(user, user_client):
    user.puzzles.create(title="Fox", barcode=CODE)
    page = user_client.get(url("barcode", code="33393"))
    assert "not a whole barcode" in page.text
    assert NO not in page.text


@pytest.mark.parametrize("mistyped", ["4006381333932", "4006831333931", "400638133393"])
@pytest.mark.parametrize("is_stored", [True, False])
def test_a_mistyped_barcode_on_either_side_is_a_near_match(user, user_client, mistyped, is_stored):
    stored, asked = (mistyped, CODE) if is_stored else (CODE, mistyped)
    puzzle = user.puzzles.create(barcode=stored)
    page = user_client.get(url("barcode", code=asked))
    assert matches(page) == [puzzle.pk]
    assert "You may have it." in page.text


def test_a_title_typed_after_a_scan_is_about_another_box(user, user_client):
    user.puzzles.create(title="Fox", barcode=CODE)
    fields = fields_of(user_client.get(url("barcode", code=CODE)), form_id="look-up-form")
    assert NO in user_client.get(url("barcode"), fields | {"title": "Owl"}).text


def test_a_barcode_of_another_title_is_no_yes_and_is_not_stored(user, user_client):
    user.puzzles.create(title="Fox", barcode=CODE)
    page = user_client.get(url("barcode", code=CODE, title="Owl"))
    assert "on a puzzle with another title" in page.text
    assert "it is not certain" in page.text
    submit(user_client, page, form_id="add-form")
    assert user.puzzles.get(title="Owl").barcode == ""


def test_a_gone_puzzle_does_not_hide_a_copy_that_has_no_barcode(user, user_client):
    user.puzzles.create(title="Fox", barcode=CODE, status="gone")
    user.puzzles.create(title="The fox")
    assert "You may have it." in user_client.get(url("barcode", code=CODE)).text


def test_an_unknown_box_opens_the_form_and_is_not_saved_untitled(user_client):
    page = user_client.get(url("barcode", code=CODE))
    assert form_of(page, form_id="add-form")["method"] == "get"
    form = user_client.get(url("add"), fields_of(page, form_id="add-form"))
    assert fields_of(form)["barcode"] == CODE


def test_a_look_up_costs_four_queries(user, user_client, django_assert_num_queries):
    user.puzzles.create(title="Fox", barcode=CODE)
    user_client.get(url("barcode"))
    with django_assert_num_queries(4):
        user_client.get(url("barcode", code=CODE))


@pytest.mark.parametrize("status", ["waiting", "wishlist"])
def test_one_tap_adds_what_public_collections_know(user, stranger, user_client, status):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(barcode=CODE, title="Owl", brand="Ambre", box_pieces=500, price=9)
    page = user_client.get(url("barcode", code=CODE))
    assert "<b>Owl</b> · Ambre · 500 pieces" in page.text
    for _tap in range(2):
        submit(user_client, page, {"status": status}, form_id="add-form")
    stored = user.puzzles.values_list("barcode", "title", "brand", "box_pieces", "price", "status")
    assert list(stored) == [(CODE, "Owl", "Ambre", 500, None, status)]


def test_a_known_box_finds_a_copy_that_has_no_barcode(user, stranger, user_client):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(barcode=CODE, title="Owl")
    mine = user.puzzles.create(title="The owl")
    assert matches(user_client.get(url("barcode", code=CODE))) == [mine.pk]


def test_one_tap_grants_a_wish_and_does_not_double_it(user, user_client):
    wish = user.puzzles.create(barcode=CODE, status="wishlist")
    page = user_client.get(url("barcode", code=CODE))
    assert 'id="add"' not in page.text
    submit(user_client, page, action=url("bought", wish))
    assert user.puzzles.get().status == "waiting"


def test_a_wish_found_by_its_title_keeps_the_barcode_just_scanned(user, user_client):
    wish = user.puzzles.create(title="Owl", status="wishlist")
    user.puzzles.create(title="Fox")
    fields = fields_of(user_client.get(url("barcode", code=CODE)), form_id="look-up-form")
    page = user_client.get(url("barcode"), fields | {"title": "The owl"})
    submit(user_client, page, action=url("bought", wish))
    wish.refresh_from_db()
    assert (wish.status, wish.barcode) == ("waiting", CODE)


def test_bought_on_a_stale_page_changes_nothing(user, user_client):
    wish = user.puzzles.create(title="Owl", status="wishlist")
    page = user_client.get(url("barcode", code=CODE, title="Owl"))
    user.puzzles.update(status="completed")
    submit(user_client, page, action=url("bought", wish))
    assert user.puzzles.values_list("status", "barcode").get() == ("completed", "")


def test_a_title_that_is_too_long_is_refused(user_client):
    page = user_client.get(url("barcode", title="a" * 201))
    assert page.context["finding"] is None
    assert "at most 200 characters" in page.text


def test_a_duplicate_is_saved_with_a_warning(user, user_client):
    first = user.puzzles.create(barcode=f"0{CODE}")
    page = submit(user_client, url("add"), {"barcode": CODE}, follow=True)
    assert page.context["owner"].twins == [first]
    assert user.puzzles.count() == 2


@pytest.mark.parametrize("tilt", [0, 30, 45, 65, 90, 200])
def test_a_photo_is_read_at_any_tilt(user_client, tilt):
    response = send_photo(user_client, barcode_photo(CODE, tilt))
    assert response.url == url("barcode", code=CODE)


def test_a_upc_in_a_photo_finds_the_twelve_digits_that_were_typed(user, user_client):
    puzzle = user.puzzles.create(barcode="012345678905")
    page = send_photo(user_client, barcode_photo("0012345678905"), follow=True)
    assert matches(page) == [puzzle.pk]


def test_an_unusable_photo_gets_its_reason(user_client):
    assert "No barcode is legible" in send_photo(user_client, upload()).text
    text = SimpleUploadedFile("box.jpg", b"not a picture")
    assert "not a JPEG" in send_photo(user_client, text).text


def test_the_scanner_gets_a_photos_code_or_the_reason_as_json(user_client):
    def read(photo):
        return user_client.post(url("read_barcode"), {"photo": photo}).json()

    assert read(barcode_photo(CODE)) == {"code": CODE}
    assert "No barcode is legible" in read(upload())["error"]
