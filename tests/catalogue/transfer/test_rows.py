"""Every row is added, changed, merged, skipped or left out, and the report says which."""

import pytest
from django.urls import reverse

from catalogue.models import Photo, Puzzle
from catalogue.transfer.problems import Cause
from tests.catalogue.transfer.support import (
    causes,
    document,
    imported,
    numbered_rows,
    picture,
    press,
    previewed,
    puzzles_of,
    run,
    send,
    stored_files,
    zipped,
)

EVERY_KIND = """My puzzles
Title,Brand,Pieces,Time,Notes
Sea,Ambre,500,1:10:05,
Sea,,500,1:00:05,
Sky,Ambre,500,,
Sun,Ambre,500,,
--- Large ones ---,,,,
Title,Brand,Pieces,Time,Notes
,,,,Only a remark

WISHLIST,,,,
Moon,,,,
Total,,2000,,
"""


def preview_of(client, job):
    return client.get(job.get_absolute_url())


def test_the_counts_add_up_and_each_other_row_has_its_reason(user):
    Puzzle.objects.create(owner=user, title="Sky", brand="Ambre")
    Puzzle.objects.create(owner=user, title="Sun", brand="Ambre", pieces=500)
    job = imported(user, EVERY_KIND)
    counts = [job.added, job.updated, job.unchanged, job.merged, job.skipped, job.left_out]
    assert (counts, job.rows) == ([2, 1, 1, 1, 5, 1], 11)
    assert dict(job.row_notes.values_list("line", "cause")) == {
        1: Cause.ABOVE_HEADER,
        4: Cause.MERGED,
        7: Cause.HEADING,
        8: Cause.HEADER_AGAIN,
        9: Cause.NO_PUZZLE,
        11: Cause.STATUS_HEADING,
        13: Cause.TOTAL_ROW,
    }
    assert job.remarks.get(line=12).cause == Cause.LONE_CELL


def test_the_page_and_the_command_name_them(user, user_client, tmp_path):
    merged = "Another solve of the puzzle on line 3."
    job = previewed(user, EVERY_KIND)
    page = preview_of(user_client, job).text
    assert "7 rows out of 11 are merged, skipped or left out" in page
    assert merged in page
    assert merged in user_client.get(reverse("transfer:row_notes", args=[job.pk])).text

    path = tmp_path / "list.csv"
    path.write_text(EVERY_KIND)
    report = run("import_puzzles", path, "--user", user)
    assert f"Line 4: {merged}" in report
    assert "Of 11 rows: 1 merged into another, 5 skipped, 1 left out." in report
    assert report.count("Line 13:") == 1


@pytest.mark.parametrize("column", ["Location", "Rating", "Item number", "Edition"])
def test_rows_that_differ_about_the_box_stay_apart_and_say_why(column, user):
    job = imported(user, f"Title,Time,{column}\nSea,1:10:05,2\nSea,1:00:05,3\nSea,0:50:05,2\n")
    assert [len(puzzle["solves"]) for puzzle in puzzles_of(user)] == [2, 1]
    remark = job.remarks.get(cause=Cause.OTHER_BOX)
    assert (remark.line, remark.column, remark.detail) == (3, column, "2")


def test_rows_are_gathered_again_when_a_column_changes(user, user_client):
    page = send(user_client, "Title,Time,Attempt\nSea,1:10:05,first\nSea,1:00:05,second\n")
    preview = press(user_client, page, "#preview", {"column_2": "drop"})
    assert (preview.context["job"].added, preview.context["job"].merged) == (1, 1)
    assert causes(preview.context["job"]) == []
    preview = press(user_client, page, "#preview", {"column_2": "place"})
    assert (preview.context["job"].added, preview.context["job"].merged) == (2, 0)


def test_any_row_can_be_left_out_and_stays_so_in_a_new_preview(user, user_client):
    sky = Puzzle.objects.create(owner=user, title="Sky", brand="Ambre")
    page = preview_of(user_client, previewed(user, EVERY_KIND))
    for label in ("Sky", "Moon", "Moon", "Sun", "WISHLIST", "line 4"):
        page = press(user_client, page, f"[aria-label='Import {label}']")
    job = page.context["job"]
    assert (job.added, job.updated, job.merged, job.left_out) == (3, 0, 0, 3)

    Puzzle.objects.create(owner=user, title="Added meanwhile")
    press(user_client, press(user_client, page, "#confirm"), "#confirm")
    solves = {puzzle["title"]: len(puzzle["solves"]) for puzzle in puzzles_of(user)}
    assert solves == {"Sky": 0, "Added meanwhile": 0, "Sea": 1, "WISHLIST": 0, "Moon": 0}
    sky.refresh_from_db()
    assert sky.known_pieces is None


def test_a_tick_from_an_older_preview_changes_nothing(user, user_client):
    job = previewed(user, EVERY_KIND)
    page = preview_of(user_client, job)
    press(user_client, page, "[aria-label='Import line 4']")
    assert "Things have changed" in press(user_client, page, "[aria-label='Import Sun']").text
    assert not job.staged.get(title="Sun").is_left_out


def test_a_row_left_out_takes_its_photos_with_it(
    user, user_client, settings, django_capture_on_commit_callbacks
):
    puzzles = [{"title": title, "photos": [{"file": "a.png"}]} for title in ("Sea", "Sky")]
    job = previewed(user, zipped({"puzzles.json": document(*puzzles), "a.png": picture()}))
    page = press(user_client, preview_of(user_client, job), "[aria-label='Import Sea']")
    assert (page.context["job"].photos, page.context["job"].rows) == (1, 2)
    with django_capture_on_commit_callbacks(execute=True):
        press(user_client, page, "#confirm")
    assert (Photo.objects.get().puzzle.title, len(stored_files(settings))) == ("Sky", 2)


@pytest.mark.parametrize("count", [3, 60])
@pytest.mark.parametrize(("route", "queries"), [("job", 18), ("columns", 7), ("row_notes", 4)])
def test_the_pages_take_as_many_queries_for_more_rows(
    route, queries, count, user, user_client, django_assert_num_queries
):
    job = previewed(user, numbered_rows(count))
    url = reverse(f"transfer:{route}", args=[job.pk])
    user_client.get(url)
    with django_assert_num_queries(queries):
        user_client.get(url)


@pytest.mark.parametrize(
    ("header", "cells", "solves"),
    [
        ("finished", ("2024-03-17", "2024-05-18"), [2]),
        ("Completed", ("17/03/2024", "yes (18/05/2024)"), [2]),
        ("Completed", ("yes", "yes"), [0, 0]),
    ],
)
def test_dates_of_one_box_are_its_solves_under_any_header(header, cells, solves, user):
    imported(user, f"title,{header}\n" + "".join(f"Sea,{cell}\n" for cell in cells))
    assert [len(puzzle["solves"]) for puzzle in puzzles_of(user)] == solves
