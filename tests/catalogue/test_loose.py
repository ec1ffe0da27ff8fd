"""Counting loose pieces on the site, without JavaScript, and with the command."""

import json
from datetime import timedelta
from hashlib import sha256
from io import StringIO

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.loose import find_pieces
from catalogue.jigsaw.loose.marks import Kind, Mark, Tableful
from catalogue.models import CheckMethod, CountedPhoto, GridSource, PieceCount
from config.accounts import user_data
from config.hosting import tidying
from tests.catalogue.loose_photos import small_box_photo, upload
from tests.support import FRENCH, HTMX, confirm, submit

CALCULATOR = "/catalogue/pieces/"
FOUND = {}


def page_of(puzzle):
    return f"/catalogue/puzzles/{puzzle.pk}/pieces/"


def text(response, selector):
    found = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return found and " ".join(found.text.split())


def follow(client, response, selector):
    link = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return client.get(link["href"].partition("#")[0], follow=True)


def send(client, page, *names):
    for name in names:
        page = submit(client, page, {"photo": upload(name)}, form_id="photo-form")
    return page


def store(puzzle, *, inside, edge, corner=4):
    """Counts a tableful without the cost of a photo."""
    kinds = [Kind.INSIDE] * inside + [Kind.EDGE] * edge + [Kind.CORNER] * corner
    marks = tuple(Mark(index, 5, 4, kind) for index, kind in enumerate(kinds))
    return PieceCount(puzzle, None).add(Tableful(1600, 900, marks), str(inside), sender_id=None)


@pytest.fixture(autouse=True)
def _search_each_picture_once(monkeypatch):
    """These tests send the same few photos many times."""

    def find_once(picture):
        digest = sha256(picture.tobytes()).digest()
        if digest not in FOUND:
            FOUND[digest] = find_pieces(picture)
        return FOUND[digest]

    monkeypatch.setattr("catalogue.views.loose.photos.find_pieces", find_once)
    monkeypatch.setattr("catalogue.management.commands.count_pieces.find_pieces", find_once)


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(title="Harbour", columns=6, rows=4)


@pytest.mark.django_db
def test_a_visitor_gets_the_grid_and_only_the_marks_are_kept(client, settings):
    page = send(client, CALCULATOR, "first", "second")
    assert text(page, "#finding") == "12 pieces in this photo"
    assert "data:image/jpeg" in page.text

    page = client.get(CALCULATOR)
    assert text(page, "#total") == "So far: 24"
    assert "data:image/jpeg" not in page.text
    assert list(settings.MEDIA_ROOT.iterdir()) == []
    assert text(Client().get(CALCULATOR), "#total") is None

    result = follow(client, page, "#finish")
    assert text(result, "#verdict") == "24 pieces found"
    assert text(result, "#format-question")
    assert text(result, ".fits .actions") == "6 × 4 · Landscape 4 × 6 · Portrait"
    assert "One grid fits" in follow(client, result, ".fits a").text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("query", "verdict"),
    [
        ("columns=6&rows=4", "Complete"),
        ("columns=6&rows=4&gridSource=estimate", "24 pieces found"),
        ("boxPieces=24", "24 pieces found"),
        ("pieces=24", "24 pieces found"),
        ("columns=many", "24 pieces found"),
    ],
)
def test_only_a_known_grid_makes_it_complete(client, query, verdict):
    page = send(client, f"{CALCULATOR}?{query}", "first", "second")
    assert text(follow(client, page, "#finish"), "#verdict") == verdict


def test_a_check_is_saved_on_the_puzzle(user_client, puzzle):
    page = send(user_client, page_of(puzzle), "first", "second less two")
    assert text(page, "#total") == "So far: 22 of 24"
    submit(user_client, follow(user_client, page, "#finish"), form_id="save-check")
    puzzle.refresh_from_db()
    assert (puzzle.missing_pieces, puzzle.check_method) == (2, CheckMethod.COUNTED)
    assert puzzle.checked_on == timezone.localdate()
    assert not CountedPhoto.objects.exists()


@pytest.mark.parametrize(
    ("inside", "edge", "verdict"),
    [
        (8, 12, "Complete"),
        (7, 11, "2 missing, one of them an edge piece"),
        (7, 10, "3 missing, 2 of them edge pieces"),
        (7, 12, "1 missing, an inside piece"),
        (8, 10, "2 missing, all edge pieces"),
        (5, 13, "2 pieces missing"),
        (9, 12, "1 piece too many"),
        (18, 2, "The edge pieces do not match the grid"),
    ],
)
def test_the_verdict_in_words(user_client, puzzle, inside, edge, verdict):
    store(puzzle, inside=inside, edge=edge)
    url = f"{page_of(puzzle)}result/"
    assert text(user_client.get(url), "#verdict") == verdict
    assert text(user_client.get(url, headers=FRENCH), "#verdict") != verdict


def test_it_is_not_complete_until_each_doubt_is_settled(user_client, puzzle):
    page = send(user_client, page_of(puzzle), "first", "second touching")
    for _ in range(2):
        result = follow(user_client, page, "#finish")
        assert text(result, "#verdict") == "Not sure yet"
        submit(user_client, result, form_id="save-check")
        page = submit(user_client, page, {"kind": "unread"}, form_id="mark-form", follow=True)
    puzzle.refresh_from_db()
    assert puzzle.missing_pieces is None
    assert text(follow(user_client, page, "#finish"), "#verdict") == "Complete"


def test_marks_are_removed_added_and_confirmed(user_client, puzzle):
    page = send(user_client, page_of(puzzle), "second touching")
    page = submit(user_client, page, form_id="all-right", follow=True)
    assert text(page, "#doubts") is None
    page = follow(user_client, page, "#mark-5")
    page = submit(user_client, page, {"kind": "nothing"}, form_id="mark-form", follow=True)
    assert text(page, "#total") == "So far: 11 of 24"
    adding = follow(user_client, page, "#add-piece")
    for _twice in range(2):
        page = submit(user_client, adding, {"kind": "edge"}, form_id="mark-form", follow=True)
    assert text(page, "#total") == "So far: 12 of 24"


@pytest.mark.parametrize(
    "sent", [{}, {"mark": 24}, {"mark": "x"}, {"x": 3}, {"x": 9999, "y": 1}, {"kind": "big"}]
)
def test_a_forged_mark_changes_nothing(user_client, puzzle, sent):
    photo = store(puzzle, inside=8, edge=12)
    response = user_client.post(f"{CALCULATOR}photos/{photo.pk}/marks/", {"kind": "edge"} | sent)
    assert "not on this photo" in text(response, "#count-error")
    assert CountedPhoto.objects.get().tableful == photo.tableful


def test_a_photo_sent_twice_counts_once_and_one_taken_twice_is_a_doubt(user_client, puzzle):
    page = send(user_client, page_of(puzzle), "second", "second")
    assert (bool(text(page, "#repeat")), text(page, "#total")) == (True, "So far: 12 of 24")
    page = send(user_client, page, "second again")
    assert "earlier photo" in text(page, "#doubts")
    assert text(follow(user_client, page, "#finish"), "#verdict") == "Not sure yet"


@pytest.mark.parametrize("way", ["drop", "retake"])
def test_a_repeat_is_no_doubt_once_the_earlier_photo_is_gone(user_client, puzzle, way):
    earlier = send(user_client, page_of(puzzle), "second")
    send(user_client, earlier, "second again")
    if way == "drop":
        confirm(user_client, submit(user_client, earlier, form_id="drop"))
    else:
        submit(user_client, earlier, {"retake": upload("first")}, form_id="retake-form")
    assert {photo.open_doubts for photo in CountedPhoto.objects.all()} == {0}


def test_a_repeat_stays_a_doubt_when_another_photo_is_dropped(user_client, puzzle):
    other = send(user_client, page_of(puzzle), "first")
    send(user_client, other, "second", "second again")
    page = confirm(user_client, submit(user_client, other, form_id="drop"), follow=True)
    assert "earlier photo" in text(page, "#doubts")


def test_a_photo_is_taken_again_or_dropped_and_a_count_starts_again(user_client, puzzle):
    page = send(user_client, page_of(puzzle), "first", "second less two")
    page = submit(user_client, page, {"retake": upload("second")}, form_id="retake-form")
    assert (text(page, "#total"), text(page, "#doubts")) == ("So far: 24 of 24", None)
    page = confirm(user_client, submit(user_client, page, form_id="drop"), follow=True)
    assert text(page, "#total") == "So far: 12 of 24"
    confirm(user_client, submit(user_client, page, form_id="restart"))
    assert not CountedPhoto.objects.exists()


def test_a_mark_on_a_dropped_photo_says_that_it_is_gone(user_client, puzzle):
    photo = store(puzzle, inside=8, edge=12)
    page = user_client.get(page_of(puzzle), {"mark": 0})
    photo.delete()
    reply = submit(user_client, page, {"kind": "edge"}, form_id="mark-form", headers=HTMX)
    assert reply.status_code == 404
    assert reply.text.startswith("That photo is no longer in the count.")


def test_without_javascript_the_picture_is_in_view_when_a_mark_is_chosen(user_client, puzzle):
    store(puzzle, inside=8, edge=12)
    page = user_client.get(page_of(puzzle), {"mark": 0})
    links = BeautifulSoup(page.text, "html.parser").select("#mark-1, #add-piece")
    reply = submit(user_client, page, {"kind": "edge"}, form_id="mark-form")
    urls = [link["href"] for link in links] + [reply.url]
    assert [url.partition("#")[2] for url in urls] == ["viewer"] * 3


def test_a_bad_file_is_refused_and_replaces_nothing(user_client, puzzle):
    store(puzzle, inside=8, edge=12)
    values = {"retake": SimpleUploadedFile("notes.jpg", b"words")}
    page = submit(user_client, page_of(puzzle), values, form_id="retake-form")
    assert "not a JPEG" in text(page, "#count-error")
    assert text(page, "#total") == "So far: 24 of 24"


@pytest.mark.django_db
def test_photos_are_rate_limited_with_room_for_2000_pieces(client, settings):
    assert settings.RATE_LIMITS["piece-counts"][0] >= 2000 / 20
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"piece-counts": (1, 600)}
    assert send(client, CALCULATOR, "first", "second").status_code == 429


@pytest.mark.django_db
def test_another_browser_cannot_change_a_visitors_marks(client):
    send(client, CALCULATOR, "first")
    other = Client()
    send(other, CALCULATOR, "first")
    url = f"{CALCULATOR}photos/{CountedPhoto.objects.first().pk}/marks/"
    assert other.post(url, {"all_right": "on"}).status_code == 404
    assert client.post(url, {"all_right": "on"}).status_code == 302


@pytest.mark.parametrize(
    ("inside", "edge", "source", "missing"),
    [
        (884, 120, GridSource.PHOTO, 0),
        (882, 120, GridSource.ESTIMATE, 2),
        (876, 120, "estimate", None),
    ],
)
def test_a_chosen_grid_is_saved_with_no_more_than_is_known(
    user, user_client, inside, edge, source, missing
):
    puzzle = user.puzzles.create(box_pieces=1000, width=50, height=70)
    store(puzzle, inside=inside, edge=edge)
    result = user_client.get(f"{page_of(puzzle)}result/")
    assert text(result, "#format-question") is None
    submit(user_client, result, {"grid": "28 × 36"}, form_id="save-check")
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.grid_source) == (Grid(28, 36), source)
    assert puzzle.missing_pieces == missing


def test_a_count_is_finished_once_the_owner_is_sure_of_the_estimate(user, user_client):
    puzzle = user.puzzles.create(box_pieces=1000, width=50, height=70)
    store(puzzle, inside=876, edge=120)
    url = f"{page_of(puzzle)}result/"
    submit(user_client, url, {"grid": "28 × 36"}, form_id="save-check")
    assert text(user_client.get(url), "#sure-of") == "I am sure that it is 28 × 36"
    page = submit(user_client, url, {"sure_of": "25 × 40"}, form_id="save-check", follow=True)
    assert "has changed" in page.text
    page = submit(user_client, page, {"sure_of": "28 × 36"}, form_id="save-check", follow=True)
    assert text(page, "#verdict") == "8 missing, all inside pieces"
    submit(user_client, page, form_id="save-check")
    puzzle.refresh_from_db()
    assert (puzzle.grid_source, puzzle.missing_pieces) == (GridSource.TYPED, 8)


def test_a_stale_result_is_not_saved(user_client, puzzle):
    photo = store(puzzle, inside=8, edge=12)
    result = user_client.get(f"{page_of(puzzle)}result/")
    photo.change_marks(lambda tableful: tableful.with_kind(0, Kind.NOTHING))
    page = submit(user_client, result, form_id="save-check", follow=True)
    assert text(page, "#verdict") == "1 missing, an inside piece"
    puzzle.refresh_from_db()
    assert puzzle.missing_pieces is None


def test_counts_go_with_their_account_or_after_a_week(user, user_client, client, puzzle):
    store(puzzle, inside=8, edge=12)
    send(user_client, CALCULATOR, "first")
    send(client, CALCULATOR, "first")
    user_data.erase(user)
    for days, left in ((6, 1), (8, 0)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            tidying.tidy()
        assert CountedPhoto.objects.count() == left


def test_a_puzzle_deleted_during_an_upload_is_a_404(user_client, puzzle, monkeypatch):
    def delete_meanwhile(picture):
        puzzle.delete()
        return Tableful(*picture.size, ())

    monkeypatch.setattr("catalogue.views.loose.photos.find_pieces", delete_meanwhile)
    assert send(user_client, page_of(puzzle), "first").status_code == 404


def test_the_number_of_queries(user_client, puzzle, django_assert_num_queries):
    for inside in range(3):
        photo = store(puzzle, inside=inside, edge=1)
    user_client.get(page_of(puzzle))
    with django_assert_num_queries(5):
        user_client.get(page_of(puzzle))
    with django_assert_num_queries(9):
        url = f"{CALCULATOR}photos/{photo.pk}/marks/"
        user_client.post(url, {"mark": 0, "kind": "edge"}, headers=HTMX)


def run_command(tmp_path, *names):
    for name in names:
        (tmp_path / name).write_bytes(small_box_photo(name))
    output = StringIO()
    call_command("count_pieces", *(tmp_path / name for name in names), stdout=output)
    return json.loads(output.getvalue())


def test_the_command_needs_no_database(tmp_path):
    answer = run_command(tmp_path, "first", "second")
    assert answer.pop("grids")[0] == {"columns": 6, "rows": 4}
    assert answer == {
        "status": "counted",
        "pieces": 24,
        "border": 16,
        "corners": 4,
        "photos": [{"status": "counted", "pieces": 12}] * 2,
    }


@pytest.mark.parametrize(
    ("names", "pieces"),
    [
        (["first", "second touching"], 24),
        (["first", "first"], 12),
        (["second", "second again"], 24),
    ],
)
def test_the_command_is_unsure_of_a_doubt_or_a_repeat(tmp_path, names, pieces):
    answer = run_command(tmp_path, *names)
    assert (answer["status"], answer["pieces"]) == ("unsure", pieces)
    assert [photo["status"] for photo in answer["photos"]] == ["counted", "unsure"]


def test_the_command_names_a_file_that_it_cannot_read(tmp_path):
    (tmp_path / "notes.txt").write_text("words")
    for name in ("notes.txt", "absent.jpg"):
        with pytest.raises(CommandError, match=name):
            call_command("count_pieces", tmp_path / name)


@pytest.mark.django_db
def test_coming_back_to_the_calculators_count_asks_whether_it_is_the_same_box(client):
    result = follow(client, send(client, CALCULATOR, "first"), "#finish")
    assert not text(follow(client, result, "#back"), "#resumed")
    page = client.get(CALCULATOR, {"columns": 4, "rows": 3})
    assert "same box?" in text(page, "#resumed")
    confirm(client, submit(client, page, {}, form_id="resumed"))
    assert not CountedPhoto.objects.exists()
