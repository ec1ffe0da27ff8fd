"""The import as a browser without JavaScript goes through it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.urls import reverse

from catalogue.models import Puzzle
from catalogue.transfer import limits, publish, steps, views
from catalogue.transfer.models import Batch, Phase, StagedPuzzle
from catalogue.transfer.steps import MAX_UNCONFIRMED
from config.kit.workload import heavy_work
from tests import support
from tests.catalogue.transfer.support import (
    SAMPLES,
    document,
    imported,
    numbered_rows,
    press,
    previewed,
    puzzles_of,
    run,
    send,
    stored_files,
    uploaded,
    workbook,
)
from tests.support import FRENCH, HTMX, submit


def post(client, page, route, values=None):
    """Submits the form on `page` that goes to that route of its import."""
    action = reverse(f"transfer:{route}", args=[page.context["job"].pk])
    return submit(client, page, values, action=action, follow=True)


def submit_columns(client, page, **changes):
    return post(client, page, "columns", changes)


def confirm(client, page):
    return post(client, page, "confirm")


def undo(client, page):
    return support.confirm(client, post(client, page, "undo"), follow=True)


def test_upload_check_preview_confirm_and_undo(user, user_client, settings):
    own = Puzzle.objects.create(owner=user, title="Typed by hand")
    page = send(user_client, (SAMPLES / "untidy.csv").read_bytes())
    assert "Box says less · With a unit · Multi-pack" in page.text

    page = submit_columns(user_client, page, column_1="artist", column_6="drop")
    assert "4 warnings" in page.text
    assert "3 × 3, worked out" in page.text
    assert user.puzzles.count() == 1

    page = confirm(user_client, page)
    first = puzzles_of(user)[1]
    assert (first["artist"], first["brand"], first["notes"]) == ("Northlight", "", "")
    assert (StagedPuzzle.objects.count(), Batch.objects.count()) == (0, 0)
    assert stored_files(settings) == []

    assert "6 puzzles were removed." in undo(user_client, page).text
    assert list(user.puzzles.all()) == [own]


def test_undoing_takes_back_updates_and_spares_those_of_a_later_import(user, user_client):
    Puzzle.objects.create(owner=user, title="Sea")
    first = imported(user, file := "title,price\nSea,5\nSky,6\nSun,7\n")
    user.puzzles.filter(title="Sky").delete()
    imported(user, file)
    undo(user_client, user_client.get(first.get_absolute_url()))
    assert [(p["title"], p["price"]) for p in puzzles_of(user)] == [
        ("Sea", None),
        ("Sky", "6.00"),
    ]


def test_long_work_shows_progress_and_goes_on_by_button_or_by_htmx(user, user_client, monkeypatch):
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(steps, "BATCH_ENTRIES", 2)
    monkeypatch.setattr(publish, "UNDONE_AT_ONCE", 5)
    page = submit_columns(user_client, send(user_client, numbered_rows(8)))
    assert "25% done" in page.text
    assert "50% done" in post(user_client, page, "step").text

    step = reverse("transfer:step", args=[page.context["job"].pk])
    fragment = user_client.post(step, headers=HTMX).text
    assert "75% done" in fragment
    assert "<h1" not in fragment
    page = user_client.get(user_client.post(step, headers=HTMX)["HX-Redirect"])

    page = undo(user_client, confirm(user_client, page))
    assert user.puzzles.count() == 3
    assert "8 puzzles were removed." in post(user_client, page, "step").text


def test_an_import_takes_its_own_turn_and_never_that_of_hints(user_client, monkeypatch):
    turns = []

    @contextmanager
    def counted_turn():
        turns.append("import")
        yield

    monkeypatch.setattr(views, "import_work", counted_turn)
    # With the hints' turn taken by another request, the import still goes through.
    with ThreadPoolExecutor(1) as hints:
        turn = heavy_work()
        hints.submit(turn.__enter__).result()
        try:
            page = submit_columns(user_client, send(user_client, numbered_rows(2)))
        finally:
            hints.submit(turn.__exit__, None, None, None).result()
    assert (page.context["job"].added, turns) == (2, ["import"] * 3)


def test_ambiguous_dates_are_asked_about(user, user_client):
    page = send(user_client, (SAMPLES / "ambiguous-dates.csv").read_bytes())
    page = submit_columns(user_client, page)
    assert "Say whether the day or the month comes first." in page.text
    confirm(user_client, submit_columns(user_client, page, day_first="False"))
    assert puzzles_of(user)[0]["acquired"] == "2024-03-04"


def test_a_column_that_is_changed_to_dates_is_asked_about_too(user_client):
    page = send(user_client, "title,when\nSea,05/06/2023\n")
    assert "Which day is" not in page.text
    assert "Which day is 05/06/2023" in submit_columns(user_client, page, column_1="acquired").text


def test_the_question_about_dates_quotes_one_that_is_in_doubt(user_client):
    days = ["2020-01-31", "01/01/2021", "02/02/2021", "07.08.2021", "Mon 5/6/23 10:30"]
    page = send(user_client, "title,Bought\n" + "".join(f"Sea,{day}\n" for day in days))
    field = page.context["form"]["day_first"]
    assert field.label == "Which day is 5/6/23, in column “Bought”?"
    assert [option.choice_label for option in field] == [
        "5 Jun 2023 (day first)",
        "6 May 2023 (month first)",
    ]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"column_1": "title"}, "Only one column can be read as this."),
        ({"column_0": "drop", "column_1": "extra"}, "Choose at least one column"),
        ({"column_1": "id"}, "Select a valid choice."),
    ],
)
def test_impossible_columns_are_refused_and_kept(changes, error, user_client):
    page = submit_columns(user_client, send(user_client, numbered_rows(1)), **changes)
    assert error in page.text
    assert page.context["form"]["column_1"].value() == changes["column_1"]


def test_a_file_with_no_header_can_be_mapped_by_hand(user, user_client):
    first = send(user_client, "Sea;x\nSky;300\n")
    page = post(user_client, first, "read_again", {"header_line": 0})
    assert "has been read again" in submit_columns(user_client, first, column_0="title").text

    confirm(user_client, submit_columns(user_client, page, column_0="title", column_1="pieces"))
    assert [(p["title"], p["pieces"]) for p in puzzles_of(user)] == [("Sea", None), ("Sky", 300)]


def test_another_sheet_can_be_chosen_and_a_bad_choice_loses_nothing(user, user_client):
    sheets = {"Owned": [["Title"], ["Sea"], ["Sky"]], "Wishes": [["Title"], ["Sun"]], "Blank": []}
    page = post(user_client, send(user_client, workbook(sheets)), "read_again", {"sheet": "Blank"})
    assert "the chosen sheet is" in page.text
    assert "Sea · Sky" in page.text

    page = post(user_client, page, "read_again", {"sheet": "Wishes"})
    confirm(user_client, submit_columns(user_client, page))
    assert user.puzzles.get().title == "Sun"


def test_an_edit_after_the_preview_is_not_overwritten(user, user_client):
    sea = Puzzle.objects.create(owner=user, title="Sea")
    page = send(user_client, document({"id": str(sea.uuid), "price": "5.00"}))
    assert "€5.00" in page.text
    sea.title = "Ocean"
    sea.save()

    page = confirm(user_client, page)
    assert "Things have changed since that preview." in page.text
    assert user.puzzles.get().price is None
    confirm(user_client, page)
    assert user.puzzles.values_list("title", "price").get() == ("Ocean", 5)


def test_only_the_preview_that_was_seen_can_be_confirmed(user, user_client):
    columns = send(user_client, numbered_rows(1))
    seen = submit_columns(user_client, columns)
    submit_columns(user_client, columns, column_1="rows")
    assert "Things have changed" in confirm(user_client, seen).text
    assert not user.puzzles.exists()


@pytest.mark.parametrize("route", ["columns", "read_again", "step", "pick", "confirm", "cancel"])
def test_a_stale_page_cannot_disturb_a_finished_import(route, user, user_client):
    job = imported(user, numbered_rows(2))
    response = user_client.post(reverse(f"transfer:{route}", args=[job.pk]), {"turn": job.turn})
    assert response.url == job.get_absolute_url()
    assert (user.imports.get().phase, user.puzzles.count()) == (Phase.DONE, 2)


def test_cancelling_drops_the_upload(
    user, user_client, settings, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        page = press(user_client, send(user_client, numbered_rows(1)), "#cancel")
    assert "Your collection has not changed." in page.text
    assert (user.imports.count(), stored_files(settings)) == (0, [])


def test_a_refusal_is_shown_on_the_form_in_the_readers_language(user_client):
    response = send(user_client, 'titre\n"Mer\n', headers=HTMX | FRENCH)
    assert "Un guillemet de la ligne 2" in response.text
    assert "<h1" not in response.text


def test_an_upload_that_is_gone_is_asked_for_again(user, user_client):
    job = uploaded(user, numbered_rows(1))
    job.file.storage.delete(job.file.name)
    user.imports.update(phase=Phase.READING)
    page = press(user_client, user_client.get(job.get_absolute_url()), "#continue")
    assert "Send it again." in page.text


def test_uploads_are_capped_and_rate_limited(user_client, settings):
    too_long = str(limits.ARCHIVE_BYTES + 2 * limits.MEGABYTE)
    assert send(user_client, "x", CONTENT_LENGTH=too_long).status_code == 413
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"uploads": (1, 60)}
    assert [send(user_client, "title\nSea").status_code for _ in range(2)] == [200, 429]


def test_only_the_latest_unconfirmed_imports_are_kept(user):
    done = imported(user, "title\nSea\n")
    waiting = [uploaded(user, "title\nSky\n") for _ in range(MAX_UNCONFIRMED + 1)]
    assert list(user.imports.order_by("pk")) == [done, *waiting[1:]]


def test_every_warning_can_be_read(user, user_client):
    job = previewed(user, "title,pieces\n" + "Sea,many\n" * 201)
    preview = user_client.get(job.get_absolute_url()).text
    assert preview.count("is not a whole number") == 1
    assert "201 lines in all: 2, 3, 4" in preview
    assert "See all the warnings" in preview
    last_page = user_client.get(reverse("transfer:warnings", args=[job.pk]), {"page": 2})
    assert "Line 202, column pieces:" in last_page.text


def test_the_admin_shows_an_import_and_deleting_it_keeps_its_puzzles(user, admin_client):
    job = imported(user, "title,pieces\nSea,<many>\n")
    assert job.name in admin_client.get("/admin/transfer/import/?q=owner").text
    assert "&lt;many&gt;" in admin_client.get(f"/admin/transfer/import/{job.pk}/change/").text
    submit(admin_client, f"/admin/transfer/import/{job.pk}/delete/", form_id="content form")
    assert (user.imports.count(), user.puzzles.count()) == (0, 1)


def test_a_full_disk_gets_a_sentence(user, user_client, monkeypatch):
    def fail(*_args):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("config.hosting.files.FolderStorage._save", fail)
    assert "could not store the file" in send(user_client, numbered_rows(1)).text
    assert not user.imports.exists()


def test_each_reading_is_shown_in_words_and_can_be_changed_in_the_preview(user, user_client):
    table = "Title,Size,Rating,Time,Bought,Price\nSea,27 x 20,8,7:15,03.04.2024,1.250\n"
    page = send(user_client, table)
    shown = ("27.0\xa0cm", "★★★★☆", "7\xa0h 15\xa0min", "3 Apr 2024", "out of 10", "day first")
    assert [text for text in shown if text not in page.text] == []

    preview = submit_columns(user_client, page)
    chosen = dict(zip(range(1, 6), ["in", "20", "mmss", "mdy", ","], strict=True))
    readings = {f"reading_{index}": reading for index, reading in chosen.items()}
    preview = post(user_client, preview, "confirm", readings)
    assert not user.puzzles.exists()
    assert "68.6\xa0cm × 50.8\xa0cm" in preview.text
    assert "solved: 7\xa0min 15\xa0s" in preview.text

    confirm(user_client, press(user_client, preview, "#reread"))
    [puzzle] = puzzles_of(user)
    read = [puzzle[name] for name in ("width", "rating", "acquired", "price")]
    assert (read, puzzle["solves"][0]["seconds"]) == ([68.58, 2, "2024-03-04", "1250.00"], 435)


def test_a_chosen_encoding_is_named_and_outlasts_another_choice(user, user_client):
    page = send(user_client, "Mine\ntitle\nCafé\n".encode("cp1252"))
    for choice in ({"encoding": "cp1253"}, {"header_line": 1}):
        page = post(user_client, page, "read_again", choice)
    assert "Text in Windows-1253," in page.text
    assert "title · Cafι" in page.text


@pytest.mark.slow
def test_like_warnings_are_one_line_and_a_few_unlike_ones_are_each_shown(user, tmp_path):
    rows = [
        f"Sea {n},{n} or 2,{'free?' if n == 1 else 'gift' if n == 2 else 5}" for n in range(1650)
    ]
    (path := tmp_path / "list.csv").write_text("\n".join(["title,pieces,price", *rows]))
    _columns, *warnings, _total = run("import_puzzles", path, "--user", user).splitlines()
    assert [line.split(":")[0] for line in warnings] == [
        "Line 2, column pieces",
        "Line 3, column price",
        "Line 4, column price",
    ]
    assert "1,650 lines" in warnings[0]
