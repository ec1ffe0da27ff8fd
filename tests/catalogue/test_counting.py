import json
from io import StringIO

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from PIL import Image

from catalogue.jigsaw.grid import Grid
from catalogue.models import Puzzle
from catalogue.pages.overlay import SAMPLE_GRID
from catalogue.photos.storage import add_photo
from config.kit.models import User
from tests.catalogue.jigsaw.photos import SMALL, small_photo
from tests.catalogue.pages import url
from tests.catalogue.pictures import encoded, stored_files, upload
from tests.support import fields_of

needs_db = pytest.mark.django_db


def sent_photo(padding=0):
    return SimpleUploadedFile("done.jpg", encoded(small_photo()[0], quality=90) + bytes(padding))


def command(*args):
    output = StringIO()
    call_command("count_grid", *map(str, args), stdout=output)
    return json.loads(output.getvalue())


def test_the_command_takes_corners_of_the_upright_photo_at_its_full_size(tmp_path):
    photo, outline = small_photo()
    part = outline.part(0, 0, 8 / 12, 6 / 9).scaled(5)
    left = min(x for x, _y in part.corners) + 3
    large = photo.resize((photo.width * 5, photo.height * 5))
    exif = Image.Exif()
    exif[0x0112] = 6
    large = large.crop((left, 0, *large.size)).transpose(Image.Transpose.ROTATE_90)
    large.save(tmp_path / "a.jpg", exif=exif)
    corners = [f"{x - left:.0f},{y:.0f}" for x, y in part.corners]
    assert any(corner.startswith("-") for corner in corners)
    answer = command(tmp_path / "a.jpg", "--corners", *corners, "--box-pieces", 48)
    assert answer == {"status": "counted", "columns": 8, "rows": 6}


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
    page = client.post(url("count"), {"photo": sent_photo(padding=2**21), "boxPieces": "100"})
    assert "Counted: 12 columns × 9 rows" in page.text
    assert (stored_files(), User.objects.count()) == (files, 0)
    answer = client.get(url("solve"), fields_of(page, url("solve"))).context["calculation"]
    assert (answer.grid, answer.box_pieces) == (SMALL, 100)


@needs_db
def test_the_sample_is_counted(client):
    count = client.get(url("count", stored="sample")).context["overlay"].count
    assert (count.doubt, count.grid) == (None, SAMPLE_GRID)


@needs_db
def test_moved_corners_are_used_and_crossed_ones_refused(client):
    photo, outline = small_photo()
    shares = np.divide(outline.part(0, 0, 8 / 12, 6 / 9).corners, photo.size)

    def send(corners, **more):
        data = {"photo": sent_photo(), "corners": corners, "boxPieces": 48, **more}
        return client.post(url("count"), data).text

    assert "8 columns × 6 rows" in send(" ".join(map(str, shares.ravel())), moved="on")
    assert "12 columns × 9 rows" in send(" ".join(map(str, shares.ravel())))
    for corners in ("0 0 1 1 1 0 0 1", "1 2 3", "nan " * 8, ""):
        assert "must go clockwise" in send(corners, moved="on")


@needs_db
def test_an_unsure_count_says_what_would_help_and_marks_estimates_as_such(client):
    page = client.post(url("count"), {"photo": upload(size=(70, 50)), "boxPieces": 1000}).text
    assert all(words in page for words in ("Not sure", "from the side", "estimates", "36 × 28"))


@needs_db
def test_the_limits_of_an_upload_apply(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"photo-counts": (3, 600)}
    for content, reason in ((b"words", "not a JPEG"), (bytes(25 * 2**20 + 1), "larger than 25")):
        file = SimpleUploadedFile("a.jpg", content)
        assert reason in client.post(url("count"), {"photo": file}).text
    assert "Choose a photo first" in client.post(url("count")).text
    assert client.post(url("count"), {"photo": upload()}).status_code == 429


def test_a_stored_photo_is_counted_and_stored_only_once_accepted(user, user_client):
    puzzle = user.puzzles.create(pieces=100, format="portrait")
    photo = add_photo(puzzle, sent_photo())
    page = user_client.get(url("count_puzzle", puzzle, stored=photo.pk))
    assert Puzzle.objects.get().grid is None
    accept = url("accept_count", puzzle)
    page = user_client.post(accept, fields_of(page, accept), follow=True)
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.box_pieces, puzzle.grid_source) == (SMALL.turned(), 100, "photo")
    assert "Counted from a photo" in page.text


def test_only_a_photo_of_that_puzzle_can_be_counted(user, user_client):
    theirs = add_photo(User.objects.create_user("other").puzzles.create(), upload())
    for address in (url("count"), url("count_puzzle", user.puzzles.create())):
        assert user_client.get(address, {"stored": theirs.pk}).context["overlay"] is None


def test_a_count_replaces_a_typed_fact_only_after_asking(user, user_client):
    puzzle = user.puzzles.create(border=126, format="landscape", box_pieces=1000)
    accept, sent = url("accept_count", puzzle), {"columns": 36, "rows": 28, "form_token": "t"}
    assert "replaces 126 border pieces" in user_client.post(accept, sent).text
    assert Puzzle.objects.get().grid is None
    user_client.post(accept, sent | {"confirmed": "on"})
    puzzle.refresh_from_db()
    assert (puzzle.grid, puzzle.border, puzzle.given_format) == (Grid(36, 28), 124, "landscape")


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
    user_client.post(url("save"), fields_of(page, url("solve")) | {"columns": columns})
    assert user.puzzles.get().grid_source == source
