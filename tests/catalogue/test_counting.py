import json
from io import StringIO

import numpy as np
import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import translation
from PIL import Image

from catalogue.jigsaw.counting import Count, Doubt, Guess, Outline
from catalogue.jigsaw.grid import Grid
from catalogue.models import CheckMethod, GridSource, Puzzle
from catalogue.pages.overlay import SAMPLE_GRID
from catalogue.photos.storage import add_photo
from config.kit.models import User
from tests.catalogue.jigsaw.photos import SMALL, small_photo
from tests.catalogue.pages import url
from tests.catalogue.pictures import encoded, stored_files, upload
from tests.support import FRENCH, confirm, fields_of, submit

needs_db = pytest.mark.django_db


def sent_photo(padding=0):
    return SimpleUploadedFile("done.jpg", encoded(small_photo()[0], quality=90) + bytes(padding))


def count(client, page, **values):
    return submit(client, page, values, form_id="photo-form")


def accept(client, page, **values):
    return submit(client, page, values, form_id="result", follow=True)


def save(client, calculator, **values):
    """Presses “Save puzzle”, whose `formaction` sends the calculator's form to another URL."""
    button = BeautifulSoup(calculator.text, "html.parser").select_one("#save")
    return client.post(button["formaction"], fields_of(calculator, form_id="calculator") | values)


@pytest.fixture
def finds(monkeypatch):
    """Sets what the counter answers, for tests of the page alone."""

    def set_answer(grid, doubt=None):
        def count_grid(photo, *_hints):
            outline = Outline.around(photo)
            return Count(outline, (Guess(grid, outline),) if grid else (), doubt)

        monkeypatch.setattr("catalogue.views.counting.count_grid", count_grid)

    return set_answer


def command(*args):
    output = StringIO()
    call_command("count_grid", *map(str, args), stdout=output)
    return json.loads(output.getvalue())


@pytest.mark.slow
def test_the_command_takes_corners_of_the_upright_photo_at_its_full_size(tmp_path):
    photo, outline = small_photo()
    part = outline.scaled(5)
    # Corners may be a little off, which puts one of these outside the photo.
    part = part.part(-0.025, 0, 1, 1)
    left = min(x for x, _y in part.corners) + 3
    large = photo.resize((photo.width * 5, photo.height * 5))
    exif = Image.Exif()
    exif[0x0112] = 6
    large = large.crop((left, 0, *large.size)).transpose(Image.Transpose.ROTATE_90)
    large.save(tmp_path / "a.jpg", exif=exif)
    corners = [f"{x - left:.0f},{y:.0f}" for x, y in part.corners]
    assert any(corner.startswith("-") for corner in corners)
    answer = command(tmp_path / "a.jpg", "--corners", *corners, "--box-pieces", 100)
    assert answer == {"status": "counted", "columns": 12, "rows": 9}
    corners[1] = ",".join(map(str, np.mean(part.corners[:2], axis=0)))
    assert command(tmp_path / "a.jpg", "--corners", *corners)["status"] == "unsure"


def test_the_command_has_no_guess_for_a_blank_and_names_bad_input(tmp_path):
    Image.new("RGB", (90, 60)).save(path := tmp_path / "a.png")
    assert command(path) == {"status": "unsure", "columns": None, "rows": None}
    for corners in ("0,0 0,60 90,60 90,0", "0,0 90,0 90,60 nan,60", "0,0 9e9,0 90,60 0,60"):
        with pytest.raises(CommandError, match="clockwise"):
            command(path, "--corners", *corners.split())
    with pytest.raises(CommandError, match="not a JPEG"):
        command(__file__)


@needs_db
def test_a_visitor_counts_a_large_upload_and_nothing_is_kept(client):
    files = stored_files()
    page = count(client, url("count"), photo=sent_photo(padding=2**21), boxPieces="100")
    assert "Counted: 12 columns × 9 rows" in page.text
    assert (stored_files(), User.objects.count()) == (files, 0)
    answer = client.get(url("solve"), fields_of(page, url("solve"))).context["calculation"]
    assert (answer.grid, answer.box_pieces) == (SMALL, 100)


@needs_db
def test_the_sample_is_counted(client):
    found = client.get(url("count", stored="sample")).context["overlay"].count
    assert (found.doubt, found.grid) == (None, SAMPLE_GRID)


@needs_db
def test_only_corners_that_the_user_moved_are_used(client, monkeypatch):
    given = []

    def count_grid(photo, outline, *_hints):
        given.append(outline and outline.corners[0])
        return Count(Outline.around(photo).part(-0.2, 0.1, 0.9, 0.9))

    def count_again(page, **values):
        inputs = BeautifulSoup(page.text, "html.parser").select("input[form=photo-form]")
        values = {field["name"]: field["value"] for field in inputs} | values
        return count(client, page, photo=upload(size=(100, 100)), moved="on", **values)

    monkeypatch.setattr("catalogue.views.counting.count_grid", count_grid)
    page = count_again(count(client, url("count"), photo=upload(size=(100, 100))))
    page = count_again(count_again(page, corners="0.2 0.3 1 0 1 1 0 1"))
    assert given == [None, None, (20, 30), (20, 30)]
    for corners in ("0 0 1 1 1 0 0 1", "1 2 3", "nan " * 8):
        assert "must go clockwise" in count_again(page, corners=corners).text


@needs_db
def test_an_unsure_count_says_what_would_help_and_marks_estimates_as_such(client):
    page = count(client, url("count"), photo=upload(size=(70, 50)), boxPieces=1000).text
    assert all(words in page for words in ("Not sure", "from the side", "estimates", "36 × 28"))


@needs_db
def test_the_limits_of_an_upload_apply(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"photo-counts": (3, 600)}
    for content, reason in ((b"words", "not a JPEG"), (bytes(25 * 2**20 + 1), "larger than 25")):
        file = SimpleUploadedFile("a.jpg", content)
        assert reason in count(client, url("count"), photo=file).text
    assert "Choose a photo first" in count(client, url("count")).text
    assert count(client, url("count"), photo=upload()).status_code == 429


def test_a_stored_photo_is_counted_and_stored_only_once_accepted(user, user_client):
    puzzle = user.puzzles.create(pieces=100, format="portrait")
    photo = add_photo(puzzle, sent_photo())
    page = user_client.get(url("count_puzzle", puzzle, stored=photo.pk))
    assert Puzzle.objects.get().grid is None
    page = accept(user_client, page)
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.box_pieces, puzzle.grid_source) == (SMALL.turned(), 100, "photo")
    assert "Counted from a photo" in page.text


def test_an_upload_takes_the_place_of_a_stored_photo(user, user_client, finds):
    finds(SMALL)
    puzzle = user.puzzles.create()
    photo = add_photo(puzzle, upload())
    page = count(user_client, url("count_puzzle", puzzle), stored=photo.pk, photo=upload())
    assert BeautifulSoup(page.text, "html.parser").select_one("[name=stored]")["value"] == ""


def test_only_a_photo_of_that_puzzle_can_be_counted(user, user_client):
    theirs = add_photo(User.objects.create_user("other").puzzles.create(), upload())
    for address in (url("count"), url("count_puzzle", user.puzzles.create())):
        assert user_client.get(address, {"stored": theirs.pk}).context["overlay"] is None


def counted_page(client, puzzle, **values):
    return count(client, url("count_puzzle", puzzle), photo=upload(size=(70, 50)), **values)


def test_a_count_replaces_a_typed_fact_only_after_asking(user, user_client, finds):
    puzzle = user.puzzles.create(border=126, format="landscape", box_pieces=1000)
    finds(Grid(36, 28))
    question = accept(user_client, counted_page(user_client, puzzle))
    assert "replaces 126 border pieces" in question.text
    assert Puzzle.objects.get().grid is None
    confirm(user_client, question)
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.border, puzzle.given_format) == (Grid(36, 28), 124, "landscape")
    assert puzzle.grid_source == "photo"


SOURCES = [
    (Grid(36, 28), None, {}, "photo"),
    (Grid(36, 28), None, {"columns": 37}, "typed"),
    (Grid(36, 28), Doubt.SIDES, {}, "estimate"),
    (Grid(36, 28), Doubt.SIDES, {"gridSource": "typed"}, "typed"),
    (None, Doubt.NO_CUTS, {}, "estimate"),
    (None, Doubt.NO_CUTS, {"columns": 37}, "estimate"),
]


@pytest.mark.parametrize(("grid", "doubt", "changes", "source"), SOURCES)
def test_only_a_sure_count_is_saved_as_counted(
    user, user_client, finds, grid, doubt, changes, source
):
    finds(grid, doubt)
    accept(user_client, counted_page(user_client, user.puzzles.create(box_pieces=1000)), **changes)

    page = count(user_client, url("count"), photo=upload(size=(70, 50)), boxPieces=1000)
    calculator = user_client.get(url("solve"), fields_of(page, form_id="result") | changes)
    save(user_client, calculator)
    assert [puzzle.grid_source for puzzle in user.puzzles.all()] == [source, source]


def test_an_unsure_photo_does_not_demote_the_grid_that_it_agrees_with(user, user_client, finds):
    puzzle = user.puzzles.create(columns=36, rows=28)
    finds(Grid(36, 28), Doubt.FAINT)
    accept(user_client, counted_page(user_client, puzzle))
    assert user.puzzles.get().grid_source == "typed"


@pytest.mark.parametrize(("turned", "saved"), [("", Grid(42, 24)), ("on", Grid(24, 42))])
def test_a_sideways_photo_follows_the_size_unless_the_user_turns_it(
    user, user_client, finds, turned, saved
):
    finds(Grid(24, 42))
    page = counted_page(user_client, user.puzzles.create(width=70, height=50))
    assert "Counted: 42 columns × 24 rows" in page.text
    assert "was turned to match" in page.text
    accept(user_client, page, columns=24, rows=42, turned=turned)
    assert (user.puzzles.get().grid, user.puzzles.get().grid_source) == (saved, "photo")


def test_the_count_typed_beside_the_photo_is_saved_with_the_grid(user, user_client, finds):
    finds(Grid(36, 28))
    accept(user_client, counted_page(user_client, user.puzzles.create(), boxPieces="1 000"))
    assert user.puzzles.get().box_pieces == 1000


def test_a_new_count_on_the_box_does_not_hide_the_old_grid_from_the_check(user, user_client, finds):
    puzzle = user.puzzles.create(box_pieces=24)
    puzzle.set_grid(Grid(6, 4), GridSource.ESTIMATE)
    puzzle.record_check(1, CheckMethod.COUNTED)
    finds(Grid(6, 5))
    question = accept(user_client, counted_page(user_client, puzzle, boxPieces=30))
    confirm(user_client, question)
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.box_pieces, puzzle.missing_pieces) == (Grid(6, 5), 30, 7)


def test_an_unreadable_count_on_the_box_is_named(user, user_client, finds):
    finds(Grid(36, 28))
    page = accept(user_client, counted_page(user_client, user.puzzles.create()), boxPieces="lots")
    [message] = page.context["messages"]
    assert str(message).startswith("Count on the box: ")


def test_a_stale_page_does_not_put_back_the_old_count_on_the_box(user, user_client, finds):
    finds(Grid(36, 28))
    page = counted_page(user_client, user.puzzles.create(box_pieces=500))
    assert "but the box says 500" in page.text
    user.puzzles.update(box_pieces=1000)
    accept(user_client, page)
    assert user.puzzles.get().box_pieces == 1000


@needs_db
@pytest.mark.parametrize("doubt", Doubt)
def test_every_doubt_has_advice_in_french(client, finds, doubt):
    finds(Grid(4, 3), doubt)
    page = submit(client, url("count"), {"photo": upload()}, form_id="photo-form", headers=FRENCH)
    with translation.override("en"):
        english = page.context["overlay"].advice
    assert BeautifulSoup(page.text, "html.parser").select_one(".finding p").text != english


@pytest.mark.parametrize("sent", [{}, {"columns": 0, "rows": 3}, {"columns": 2000, "rows": 2000}])
def test_an_impossible_grid_is_not_accepted(user, user_client, sent):
    puzzle = user.puzzles.create()
    page = user_client.post(url("accept_count", puzzle), sent, follow=True)
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert Puzzle.objects.get().grid is None


@pytest.mark.parametrize(("columns", "source"), [("12", "photo"), ("13", "typed")])
def test_the_calculator_remembers_the_photo_until_the_grid_is_retyped(
    user, user_client, columns, source
):
    page = user_client.get(url("solve", columns=12, rows=9, gridSource="photo"))
    save(user_client, page, columns=columns)
    assert user.puzzles.get().grid_source == source
