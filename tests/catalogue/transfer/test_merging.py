"""An import never overwrites newer work, and what it does change can be taken back."""

import io
import json
from datetime import date
from decimal import Decimal
from zipfile import ZipFile

import pytest
from django.db import connection, models
from django.urls import reverse

from catalogue import account as catalogue_account
from catalogue.jigsaw.grid import Grid
from catalogue.models import Collection, Puzzle
from catalogue.transfer import account
from catalogue.transfer.problems import Cause
from catalogue.transfer.publish import publish
from catalogue.transfer.steps import finish
from tests.catalogue.transfer.support import (
    SAMPLES,
    causes,
    change,
    counts,
    document,
    export,
    exported_rows,
    imported,
    picture,
    press,
    previewed,
    puzzles_of,
    run,
    saved,
    stored,
    undo,
    zipped,
)
from tests.support import client_for, confirm, submit


@pytest.fixture
def sea(user):
    details = {"notes": "Old\r\ntext", "price": 10, "barcode": "0012345678905", "tags": "b, a"}
    return Puzzle.objects.create(owner=user, title="Sea", pieces=12, aspect_ratio="4:3", **details)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_only_edited_cells_change_a_puzzle_also_after_sorting(file_format, user, sea):
    sky = Puzzle.objects.create(owner=user, title="Sky", notes="Old", pieces=500)
    first, second = exported_rows(user, file_format)
    change(sea, notes="New", pieces=48)
    change(sky, notes="", pieces=1000, status="gone")
    job = imported(user, saved([second, first | {"price": 12, "tags": ""}], file_format))
    assert (counts(job), causes(job)) == ((0, 1, 1), [])
    assert stored(user, "notes", "known_pieces", "price", "tags") == [
        ("New", 48, 12, ""),
        ("", 1000, None, ""),
    ]


def test_what_excel_does_to_a_csv_is_no_edit(user, sea):
    change(sea, acquired=date(2024, 3, 17), width=Decimal("68.5"))
    [row] = exported_rows(user)
    change(sea, acquired=date(2020, 1, 1), price=3, width=50, aspect_ratio="3:1", notes="New")
    resaved = {"acquired": "17/03/2024", "price": "10", "width": "68,5", "irregular": "FAUX"}
    resaved |= {"aspectRatio": "1,333333333", "barcode": "1,23457E+10", "notes": "Old\ntext"}
    job = imported(user, saved([row | resaved]))
    assert (counts(job), causes(job)) == ((0, 0, 1), [])


def test_a_conflict_keeps_the_sites_value_until_the_files_is_picked(user, user_client, sea):
    [row] = exported_rows(user)
    change(sea, notes="From the site", pieces=48, place="Attic")
    job = previewed(user, saved([row | {"notes": "From the file", "pieces": 108, "place": "Shed"}]))
    page = user_client.get(job.get_absolute_url()).text
    assert all(
        text in page for text in ("From the site", "From the file", "48 pieces", "108 pieces")
    )
    assert counts(job) == (0, 0, 1)

    conflicts = {conflict.field: conflict.pk for conflict in job.changes.all()}
    for side, field in (("file", "grid"), ("file", "place"), ("file", "grid"), ("site", "place")):
        page = user_client.get(job.get_absolute_url())
        press(user_client, page, f"[name={side}][value='{conflicts[field]}']")
    job.refresh_from_db()
    assert counts(job) == (0, 1, 0)

    change(sea, price=3)
    assert not publish(job)
    finish(job)
    assert (publish(job), counts(job)) == (True, (0, 1, 0))
    assert stored(user, "notes", "known_rows", "place") == [("From the site", 9, "Attic")]


def test_the_file_can_win_every_conflict(user, user_client, sea, tmp_path):
    [row] = exported_rows(user)
    change(sea, notes="From the site", place="Attic")
    (path := tmp_path / "edited.csv").write_text(saved([row | {"notes": "From the file"}]))
    report = run("import_puzzles", path, "--user", user)
    assert "Sea, Notes: From the site → From the file (a conflict" in report

    job = previewed(user, path.read_bytes())
    submit(user_client, job.get_absolute_url(), {"file": "all"}, form_id="picks")
    assert job.staged.get().notes == "From the file"
    run("import_puzzles", path, "--user", user, "--prefer-file")
    assert stored(user, "notes", "place") == [("From the file", "Attic")]


def test_without_a_baseline_a_puzzle_changed_since_is_in_conflict(user, sea):
    Puzzle.objects.create(owner=user, title="Sky")
    rows, as_json = exported_rows(user), export(user, "json")
    change(sea, notes="New", pieces=48)
    assert counts(imported(user, as_json)) == (0, 0, 2)
    job = imported(user, saved([row | {"price": 12} for row in rows], without=["baseline"]))
    assert causes(job) == [Cause.DIFFERS] * 3
    assert stored(user, "notes", "known_pieces", "price") == [("New", 48, 10), ("", None, 12)]


@pytest.mark.parametrize("without", [(), ["baseline"]])
def test_a_copied_row_is_the_new_puzzle_even_above_its_original(without, user, sea):
    [row] = exported_rows(user)
    for title in ("Bay", "Cove"):
        imported(user, saved([row | {"title": title}, row], without=without))
    assert stored(user, "title") == [("Sea",), ("Bay",), ("Cove",)]


def test_a_later_export_of_puzzle_tracker_brings_only_what_changed_there(user):
    imported(user, file := (SAMPLES / "puzzle-tracker.csv").read_bytes())
    change(puzzle := user.puzzles.get(title="Old map"), title="Ancient map")
    later = file.replace(b"Waiting list", b"Completed")
    undo(imported(user, later))
    assert causes(imported(user, later)) == []
    puzzle.refresh_from_db()
    assert (puzzle.title, puzzle.status) == ("Ancient map", "completed")


@pytest.mark.parametrize(
    ("more", "cell", "status"),
    [
        ("place", "Attic", "completed"),
        ("done", "yes", "completed"),
        ("done", "no", "in_progress"),
        ("status", "in progress", "in_progress"),
    ],
)
def test_a_new_solve_completes_a_puzzle_unless_the_file_says_otherwise(
    more, cell, status, user, sea
):
    change(sea, status="in_progress")
    imported(user, f"title,end date,{more}\nSea,2024-03-17,{cell}\n")
    assert stored(user, "status", "solves__finished") == [(status, date(2024, 3, 17))]


def test_an_old_solve_does_not_complete_a_puzzle_that_was_started_again(user):
    imported(user, "title,end date\nSea,2024-03-17\n")
    change(user.puzzles.get(), status="in_progress")
    imported(user, "title,end date,price\nSea,2024-03-17,5\n")
    assert stored(user, "status", "price") == [("in_progress", 5)]


def test_undoing_takes_back_all_but_what_was_changed_since(user, user_client, sea):
    sea.set_grid(Grid(4, 3), "photo")
    sea.solves.create(seconds=30)
    [before] = puzzles_of(user)
    update = {"id": before["id"], "title": "Ocean", "price": "12.00", "place": "Shed"}
    update |= {"pieces": 48, "rows": 6, "columns": 8, "photos": [{"file": "a.png"}]}
    update |= {"solves": [{"seconds": 60}], "loans": [{"borrower": "Club"}]}
    job = imported(user, zipped({"puzzles.json": document(update), "a.png": picture()}))
    assert stored(user, "status", "known_rows", "grid_source") == [("completed", 6, "typed")]
    change(sea, place="Attic")

    url = reverse("transfer:undo", args=[job.pk])
    question = submit(user_client, job.get_absolute_url(), action=url)
    assert "1 updated puzzle is put back" in question.text
    assert stored(user, "title") == [("Ocean",)]
    done = confirm(user_client, question, follow=True)
    assert "1 puzzle was put back as it was." in done.text
    [after] = puzzles_of(user)
    assert {name for name in before if before[name] != after[name]} == {"place", "updatedAt"}
    assert (after["place"], sea.photos.count()) == ("Attic", 0)


def settings_of(user):
    collection = Collection.objects.of(user.pk)
    return collection.name, collection.currency, collection.unit, collection.sharing


@pytest.mark.parametrize("is_download", [False, True], ids=["ZIP", "Download my data"])
def test_an_archive_brings_its_settings_to_an_empty_account(is_download, user, stranger, sea):
    Collection.objects.create(
        owner=user, name="Loft", currency="USD", unit="in", public=True, link_key="secret"
    )
    extra = {"catalogue.json": json.dumps(catalogue_account.export(user)).encode()}
    data = b"".join(account.archive(user, extra if is_download else {}))
    job = imported(stranger, data)
    assert settings_of(stranger) == ("Loft", "USD", "in", "private")
    undo(job)
    assert settings_of(stranger) == ("", "EUR", "cm", "private")

    Puzzle.objects.create(owner=stranger, title="Mine")
    assert causes(imported(stranger, data)) == [Cause.OTHER_CURRENCY]
    assert settings_of(stranger) == ("", "EUR", "cm", "private")


def test_sharing_comes_only_when_picked_and_with_new_links(user, stranger, sea):
    collection = Collection(owner=user)
    collection.share("link", wishlist=True)
    collection.save()
    with ZipFile(io.BytesIO(data := export(user, "zip"))) as archive:
        texts = b"".join(map(archive.read, archive.namelist())).decode()
    assert [key for key in (collection.link_key, collection.wishlist_key) if key in texts] == []

    job, client = previewed(stranger, data), client_for(stranger)
    assert "Anyone with the link, wish list shared" in client.get(job.get_absolute_url()).text
    press(client, client.get(job.get_absolute_url()), "[name=file]")
    job.refresh_from_db()
    assert publish(job)
    theirs = Collection.objects.of(stranger.pk)
    assert (theirs.sharing, theirs.shares_wishlist) == ("link", True)
    assert theirs.link_key != collection.link_key
    undo(job)
    theirs.refresh_from_db()
    assert (theirs.link_key, theirs.wishlist_key) == ("", "")


def test_an_import_does_not_reopen_a_hidden_collection(user, stranger, sea, tmp_path):
    Collection.objects.create(owner=user, public=True)
    Collection.objects.create(owner=stranger, hidden=True)
    (path := tmp_path / "all.zip").write_bytes(export(user, "zip"))
    run("import_puzzles", path, "--user", stranger, "--prefer-file")
    assert not Collection.objects.of(stranger.pk).public


def test_publishing_survives_new_columns_on_a_puzzle(user, stranger, sea, monkeypatch):
    options = Puzzle._meta
    new = {
        "giver": models.ForeignKey(type(user), models.SET_NULL, null=True),
        "keeper": models.ForeignKey(type(user), models.PROTECT, default=stranger.pk),
    }
    with connection.cursor() as cursor:
        for name, field in new.items():
            field.set_attributes_from_name(name)
            field.model = Puzzle
            cursor.execute(
                "SET CONSTRAINTS ALL IMMEDIATE" if connection.vendor == "postgresql" else ""
            )
            cursor.execute(f"ALTER TABLE {options.db_table} ADD {name}_id integer")
        cursor.execute(f"UPDATE {options.db_table} SET giver_id = %s", [user.pk])
        job = previewed(user, "title,rating\nSea,4\nSky,5\n")
        with monkeypatch.context() as patch:
            patch.setattr(options, "concrete_fields", (*options.concrete_fields, *new.values()))
            assert publish(job)
        cursor.execute(f"SELECT rating, giver_id, keeper_id FROM {options.db_table} ORDER BY id")
        assert cursor.fetchall() == [(4, user.pk, None), (5, None, stranger.pk)]


def test_the_final_report_warns_only_of_the_conflicts_that_the_site_won(user, user_client, sea):
    older = export(user, "json")
    change(sea, place="Attic", price=3)
    job = previewed(user, older)
    page = user_client.get(job.get_absolute_url())
    assert job.warnings == 2
    page = press(user_client, page, f"[name=file][value='{job.changes.get(field='price').pk}']")
    done = press(user_client, page, "#confirm")
    assert done.context["job"].warnings == 1
    assert [str(remarks) for remarks in done.context["remarks"]] == [
        "Line 2, column place: The file leaves this blank. "
        "Your value stays unless you pick the file’s."
    ]
