"""What an import does to the puzzles that are already there."""

import csv
import io
from datetime import date
from decimal import Decimal

import pytest

from catalogue.models import Puzzle
from catalogue.parsing import Problem
from catalogue.transfer import steps
from catalogue.transfer.problems import Cause
from tests.catalogue.transfer.support import (
    SAMPLES,
    causes,
    counts,
    export,
    imported,
    previewed,
    puzzles_of,
    stored,
)


@pytest.fixture
def harbour(user):
    facts = {"pieces": 1000, "aspect_ratio": "8:5"}
    details = {"brand": "Northlight", "barcode": "0012345678905", "price": Decimal("14.90")}
    return Puzzle.objects.create(owner=user, title="Harbour", notes="Gift", **facts, **details)


def edited(user, *, keep=None, copies=1, **cells):
    """The user's CSV export, as a spreadsheet would save it after some edits."""
    [row] = csv.DictReader(io.StringIO(export(user, "csv").decode("utf-8-sig")))
    writer = csv.DictWriter(text := io.StringIO(), keep or [*(row | cells)], extrasaction="ignore")
    writer.writeheader()
    writer.writerows([row | cells] * copies)
    return text.getvalue()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"title": "Port", "price": ""}, {"title": "Port", "price": None, "rows": 25}),
        ({"pieces": 640}, {"rows": 20, "given": ["pieces", "aspectRatio"], "typedRatio": "8:5"}),
        ({"aspectRatio": "2.5"}, {"rows": 20, "typedRatio": "2.5"}),
        ({"typedRatio": "5:2"}, {"rows": 20, "aspectRatio": 2.5}),
        ({"aspectRatio": ""}, {"rows": None, "given": ["pieces"]}),
        ({"barcode": "12345678905", "rating": 3}, {"barcode": "0012345678905", "rating": 3}),
        ({"Colour": "teal"}, {"notes": "Gift\nColour: teal"}),
        ({"keep": ["id", "price"], "price": 9}, {"price": "9.00", "title": "Harbour", "rows": 25}),
        ({"keep": ["id", "pieces", "rows"], "pieces": 640}, {"rows": 20}),
    ],
)
def test_an_edited_export_updates_by_id(cells, expected, user, harbour):
    job = imported(user, edited(user, **cells))
    [puzzle] = puzzles_of(user)
    assert {name: puzzle[name] for name in expected} == expected
    assert (counts(job), causes(job)) == ((0, 1, 0), [])


def test_an_edited_export_changes_nothing_the_second_time(user, harbour):
    file = edited(user, pieces=640, Colour="teal")
    imported(user, file)
    again = imported(user, file)
    assert (counts(again), causes(again)) == ((0, 0, 1), [])


def test_facts_filled_into_an_export_become_typed(user):
    Puzzle.objects.create(owner=user, pieces=1000)
    imported(user, edited(user, rows=28, columns=36))
    [puzzle] = puzzles_of(user)
    assert (puzzle["pieces"], puzzle["boxPieces"]) == (1008, 1000)
    assert puzzle["given"] == ["rows", "columns"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"rows": 30}, Cause.CONTRADICTION),
        ({"barcode": "4.00638E+12"}, Problem.ROUNDED_BARCODE),
        ({"price": "123456789012"}, Cause.INVALID),
    ],
)
def test_a_bad_edit_is_reported_and_costs_no_stored_value(cells, cause, user, harbour):
    [before] = puzzles_of(user)
    assert causes(imported(user, edited(user, **cells))) == [cause]
    [after] = puzzles_of(user)
    assert {name for name in before if before[name] != after[name]} == {"notes", "updatedAt"}
    assert str(*cells.values()) in after["notes"]


def test_a_row_copied_with_its_id_is_another_puzzle(user, harbour):
    file = edited(user, copies=2)
    job = imported(user, file)
    assert (counts(job), causes(job)) == ((1, 0, 1), [Cause.REPEATED_ID])
    assert counts(imported(user, file)) == (0, 0, 2)


def test_an_id_never_reaches_into_another_collection(user, stranger, harbour):
    assert counts(imported(stranger, edited(user, title="Mine now"))) == (1, 0, 0)
    assert [puzzle["title"] for puzzle in puzzles_of(user)] == ["Harbour"]


def test_equal_rows_are_copies_and_one_more_row_adds_one(user):
    assert counts(imported(user, "title,pieces\n" + "Sea,500\n" * 2)) == (2, 0, 0)
    assert counts(imported(user, "title,pieces\n" + "Sea,500\n" * 3)) == (1, 0, 2)


def test_a_second_import_leaves_later_edits_alone(user):
    imported(user, file := "title,price\nSea,10\n")
    user.puzzles.update(title="Ocean", price=12)
    assert counts(imported(user, file)) == (0, 0, 1)
    assert user.puzzles.values_list("title", "price").get() == ("Ocean", 12)


def test_a_namesake_gains_what_it_lacks_and_loses_nothing(user, harbour):
    file = "name,maker,pcs,price,stars,tags,end date\nHARBOUR,northlight,1000,20,4,sea,2024-03-17"
    job = imported(user, file)
    assert (counts(job), causes(job)) == ((0, 1, 0), [Cause.DIFFERS])
    harbour.refresh_from_db()
    assert (harbour.title, harbour.price, harbour.notes) == ("Harbour", Decimal("14.90"), "Gift")
    assert (harbour.rating, harbour.tags, harbour.status) == (4, "sea", "completed")
    assert counts(imported(user, file)) == (0, 0, 1)
    assert harbour.solves.get().finished == date(2024, 3, 17)


@pytest.mark.parametrize(
    "row",
    ["Harbour,Ambre,1000,", "Harbour,Northlight,500,", "Harbour,Northlight,1000,4006381333931"],
)
def test_another_brand_count_or_barcode_makes_another_puzzle(row, user, harbour):
    assert counts(imported(user, f"title,brand,pieces,barcode\n{row}\n")) == (1, 0, 0)


@pytest.mark.parametrize("sheet", ["title,rating\nHarbour,4", "title,brand,rating\nHarbour,,4"])
def test_a_row_with_no_brand_finds_the_only_puzzle_that_fits(sheet, user, harbour):
    assert counts(imported(user, sheet)) == (0, 1, 0)
    assert stored(user, "brand", "rating") == [("Northlight", 4)]
    assert counts(imported(user, sheet)) == (0, 0, 1)
    assert counts(imported(user, "title,pieces\nHarbour,500")) == (1, 0, 0)


def test_a_row_gives_its_brand_to_a_puzzle_that_has_none(user, harbour):
    user.puzzles.create(title="Sea")
    assert counts(imported(user, "title,brand\nSea,NORTHLIGHT")) == (0, 1, 0)
    assert stored(user, "title", "brand") == [("Harbour", "Northlight"), ("Sea", "Northlight")]


def test_a_row_with_no_brand_that_fits_two_brands_is_added_with_a_warning(user, harbour):
    user.puzzles.create(title="Harbour", brand="Ambre", pieces=500)
    job = previewed(user, "title,rating\nHarbour,4")
    assert counts(job) == (1, 0, 0)
    assert "You have “Harbour” from several brands" in str(job.remarks.get())
    imported(user, "title,pieces,rating\nHarbour,500,4")
    assert stored(user, "brand", "rating") == [("Northlight", None), ("Ambre", 4)]


def test_a_row_with_no_brand_leaves_a_puzzle_to_the_row_that_names_its_brand(user, harbour):
    imported(user, "title,brand,rating\nHarbour,,2\nHarbour,Northlight,4")
    assert stored(user, "brand", "rating") == [("Northlight", 4), ("", 2)]


def test_a_changed_row_cannot_take_the_puzzle_of_an_unchanged_one(user, monkeypatch):
    monkeypatch.setattr(steps, "BATCH_ENTRIES", 1)
    imported(user, "title,price\nSea,10\n")
    assert counts(imported(user, "title,price\nSea,12\nSea,10\nSea,14\n")) == (2, 0, 1)


def test_a_new_puzzle_takes_the_spelling_of_its_brand(user, harbour):
    imported(user, "title,brand\nSea,NORTHLIGHT\n")
    assert set(user.puzzles.values_list("brand", flat=True)) == {"Northlight"}


def test_a_longer_log_adds_only_its_new_solves(user):
    log = (SAMPLES / "myspeedpuzzling-results.csv").read_text()
    header, first, second, third = log.splitlines(keepends=True)
    imported(user, header + first + third)
    assert counts(imported(user, header + first + third + second)) == (0, 1, 1)
    assert [len(puzzle["solves"]) for puzzle in puzzles_of(user)] == [2, 1]


def test_a_later_export_of_puzzle_tracker_updates_and_its_blanks_clear_nothing(user):
    file = (SAMPLES / "puzzle-tracker.csv").read_bytes()
    imported(user, file)
    user.puzzles.update(price=5)
    assert counts(imported(user, file.replace(b"Waiting list", b"Completed"))) == (0, 1, 2)
    assert user.puzzles.values_list("status", "price").get(title="Old map") == ("completed", 5)


@pytest.mark.parametrize(
    ("day", "expected"), [("2024-03-17", (0, 1, 0)), ("2025-01-02", (1, 0, 0))]
)
def test_a_namesake_bought_on_another_day_is_another_puzzle(day, expected, user):
    Puzzle.objects.create(owner=user, title="Sea", acquired=date(2024, 3, 17))
    assert counts(imported(user, f"title,purchase date,price\nSea,{day},9\n")) == expected
