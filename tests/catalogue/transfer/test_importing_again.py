"""A file that comes back, edited or not, does what its owner meant."""

import json
from datetime import date

import pytest
from django.utils import timezone

from catalogue.models import Puzzle, Solve
from catalogue.transfer.problems import Cause
from catalogue.transfer.publish import publish
from catalogue.transfer.steps import finish
from tests.catalogue.transfer.support import (
    causes,
    change,
    counts,
    export,
    exported_rows,
    imported,
    press,
    previewed,
    puzzles_of,
    run,
    saved,
    stored,
    undo,
)


@pytest.fixture
def sea(user):
    return Puzzle.objects.create(owner=user, title="Sea", price=10, pieces=12, aspect_ratio="4:3")


def solves(user):
    return [(s["finished"], s["seconds"]) for puzzle in puzzles_of(user) for s in puzzle["solves"]]


@pytest.mark.parametrize("file_format", ["csv", "zip"])
def test_a_deleted_puzzle_comes_back_only_when_ticked(
    file_format, user, user_client, stranger, sea
):
    Puzzle.objects.create(owner=user, title="Sky")
    data = export(user, file_format)
    sea.delete()
    job = imported(user, data)
    assert (counts(job), job.left_out, stored(user, "title")) == ((0, 0, 1), 1, [("Sky",)])
    assert counts(imported(stranger, data)) == (2, 0, 0)

    page = user_client.get(previewed(user, data).get_absolute_url())
    assert "1 puzzle in this file has been deleted on the site" in page.text
    press(user_client, press(user_client, page, "[aria-label='Import Sea']"), "#confirm")
    assert stored(user, "title") == [("Sky",), ("Sea",)]


def test_a_whole_collection_is_brought_back_by_a_button_or_a_flag(user, user_client, sea, tmp_path):
    Puzzle.objects.create(owner=user, title="Sky")
    path = tmp_path / "all.zip"
    path.write_bytes(export(user, "zip"))
    user.puzzles.all().delete()
    assert "--include-deleted" in run("import_puzzles", path, "--user", user)
    page = user_client.get(previewed(user, path.read_bytes()).get_absolute_url())
    assert press(user_client, page, "#all-deleted").context["job"].added == 2
    assert "2 added" in run("import_puzzles", path, "--user", user, "--include-deleted")


def test_a_puzzle_from_another_site_stays_deleted_but_an_undone_one_does_not(user, stranger, sea):
    data = export(user, "json")
    undo(imported(stranger, data))
    assert imported(stranger, data).added == 1
    stranger.puzzles.all().delete()
    assert imported(stranger, data).left_out == 1


def editors(user):
    """For each kind of file, a function that gives it with some cells changed."""
    [row] = exported_rows(user)
    [puzzle] = json.loads(export(user, "json"))["puzzles"]
    return {
        "csv": lambda **cells: saved([row | cells]),
        "json": lambda **cells: json.dumps([puzzle | cells]),
        "own sheet": lambda **cells: saved([{"title": "Sea", "price": 10, "notes": ""} | cells]),
    }


@pytest.mark.parametrize("kind", ["csv", "json", "own sheet"])
def test_a_cell_can_be_edited_again_and_put_back(kind, user, sea):
    file = editors(user)[kind]
    imported(user, file(notes="Gift"))
    for price in (12, 14, 10, 12):
        job = imported(user, file(price=price, notes=f"Paid {price}"))
        assert (counts(job), causes(job)) == ((0, 1, 0), [])
        assert stored(user, "price", "notes") == [(price, f"Paid {price}")]


def test_a_row_that_made_its_puzzle_can_be_edited_and_put_back(user):
    for price in (10, 12, 10):
        imported(user, f"title,price\nSea,{price}\n")
        assert stored(user, "price") == [(price,)]


def test_another_sheet_does_not_overwrite(user):
    imported(user, "title,price\nSea,10\n")
    assert causes(imported(user, "name,cost\nSea,12\n")) == [Cause.DIFFERS]
    assert stored(user, "price") == [(10,)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["csv", "json", "own sheet"])
def test_an_edit_on_the_site_still_stands_against_an_edited_file(kind, user, user_client, sea):
    file = editors(user)[kind]
    imported(user, file(notes="Gift"))
    imported(user, file(price=12))
    change(sea, price=3)
    assert causes(imported(user, file(price=12))) == []
    assert causes(imported(user, file(price=14))) == [Cause.DIFFERS]
    assert stored(user, "price") == [(3,)]

    page = user_client.get(previewed(user, file(price=14)).get_absolute_url())
    press(user_client, press(user_client, page, "[name=file]"), "#confirm")
    assert causes(imported(user, file(price=16))) == []
    assert stored(user, "price") == [(16,)]


def test_an_undone_edit_can_be_made_again(user, sea):
    file = editors(user)["csv"]
    undo(imported(user, file(price=12)))
    assert counts(imported(user, file(price=12))) == (0, 1, 0)


def test_a_later_export_starts_afresh(user, sea):
    imported(user, editors(user)["csv"](price=12))
    change(sea, price=10)
    imported(user, editors(user)["csv"](price=12))
    assert stored(user, "price") == [(12,)]


@pytest.mark.parametrize("day", ["2024-03-17", ""])
def test_a_corrected_time_corrects_its_solve(day, user):
    sheet = f"title,end date,time\nSea,{day},%s\n"
    imported(user, sheet % "1:00:05")
    job = imported(user, sheet % "1:10:05")
    assert (counts(job), causes(job), solves(user)) == ((0, 1, 0), [], [(day or None, 4205)])
    undo(job)
    assert solves(user) == [(day or None, 3605)]


@pytest.mark.parametrize("first", ["2024-03-17,", ",1:00:05"])
def test_a_day_or_a_time_that_is_filled_in_later_completes_its_solve(first, user):
    imported(user, f"title,end date,time\nSea,{first}\n")
    imported(user, "name,finished on,duration\nSea,2024-03-17,1:00:05\n")
    assert causes(imported(user, f"puzzle,date done,time\nSea,{first}\n")) == []
    assert solves(user) == [("2024-03-17", 3605)]


def test_another_day_or_one_more_row_is_another_solve(user):
    header = "title,end date,time\n"
    imported(user, header + "Sea,2024-03-17,1:00:05\n")
    imported(user, header + "Sea,2024-03-17,1:00:05\nSea,2024-03-17,0:50:05\n")
    imported(user, header + "Sea,2024-04-01,0:45:05\n")
    assert [seconds for _day, seconds in solves(user)] == [3605, 3005, 2705]


def test_a_solve_corrected_on_the_site_is_not_added_again(user):
    imported(user, "title,end date,time,price\nSea,2024-03-17,1:00:05,\n")
    user.puzzles.get().solves.update(seconds=4000)
    assert causes(imported(user, "title,end date,time,price\nSea,2024-03-17,1:00:05,9\n")) == []
    assert solves(user) == [("2024-03-17", 4000)]


def test_another_time_for_a_solve_typed_on_the_site_is_a_conflict(user, user_client, sea):
    sea.solves.create(finished=date(2024, 3, 17), seconds=600)
    sheet = "title,end date,time\nSea,2024-03-17,0:11:05\n"
    assert causes(imported(user, sheet)) == [Cause.DIFFERS]
    assert solves(user) == [("2024-03-17", 600)]
    page = user_client.get(previewed(user, sheet).get_absolute_url())
    press(user_client, press(user_client, page, "[name=file]"), "#confirm")
    assert solves(user) == [("2024-03-17", 665)]


@pytest.fixture
def lent_on_both_sites(user, stranger, sea):
    """Gives the older ZIP. On the first site, the puzzle has since come back and gone out again."""
    loan = sea.loans.create(borrower="Club", lent=date(2024, 3, 1))
    older = export(user, "zip")
    imported(stranger, older)
    loan.returned = date(2024, 4, 1)
    loan.save()
    sea.loans.create(borrower="School", lent=date(2024, 5, 1))
    return older


def loans(user):
    return [(loan["borrower"], loan["returned"]) for loan in puzzles_of(user)[0]["loans"]]


def test_a_newer_zip_closes_a_loan_and_an_older_one_reopens_none(
    user, stranger, lent_on_both_sites
):
    job = imported(stranger, export(user, "zip"))
    assert (causes(job), loans(stranger)) == ([], [("Club", "2024-04-01"), ("School", None)])
    assert counts(imported(stranger, lent_on_both_sites)) == (0, 0, 1)
    undo(job)
    assert loans(stranger) == [("Club", None)]


def test_a_loan_edited_after_the_preview_is_planned_again(user, stranger, lent_on_both_sites):
    job = previewed(stranger, export(user, "zip"))
    stranger.puzzles.get().loans.update(due=date(2024, 6, 1))
    assert not publish(job)
    finish(job)
    assert publish(job)
    assert loans(stranger) == [("Club", "2024-04-01"), ("School", None)]


@pytest.mark.parametrize("text", ["007", "3-4", "1e5", "1.50", "50%", "Mar 3", "true", "2 pm"])
def test_our_csv_guards_text_that_excel_would_convert(text, user):
    Puzzle.objects.create(owner=user, title=text, place="1984", notes="3 cats")
    [row] = exported_rows(user)
    assert (row["title"], row["place"], row["notes"]) == (f"'{text}", "1984", "3 cats")
    assert counts(imported(user, saved([row]))) == (0, 0, 1)


@pytest.mark.parametrize("without", [(), ("checkedOn", "checkMethod")])
def test_another_number_of_missing_pieces_loses_the_old_checks_day(without, user, sea):
    sea.record_check(0, "counted")
    [row] = exported_rows(user)
    job = imported(user, saved([row | {"missingPieces": 2}], without=without))
    columns = ("missing_pieces", "checked_on", "check_method")
    assert stored(user, *columns) == [(2, None, "typed")]
    undo(job)
    assert stored(user, *columns) == [(0, timezone.localdate(), "counted")]


def test_a_file_that_completes_a_puzzle_stops_its_stopwatch(user, sea):
    sea.start_stopwatch()
    imported(user, "title,done,end date\nSea,yes,2024-03-17\n")
    assert not sea.sittings.filter(ended=None).exists()


def test_a_sheet_may_give_a_check_in_french(user):
    imported(user, "Titre;Manquantes;Vérifié le;Méthode de vérification\nMer;1;17/03/2024;Compté")
    assert stored(user, "checked_on", "check_method") == [(date(2024, 3, 17), "counted")]


@pytest.mark.parametrize("seconds", [None, 3605])
@pytest.mark.parametrize("day", [date(2024, 3, 16), None])
def test_an_older_export_neither_doubles_nor_redates_a_solve(day, seconds, user):
    puzzle = user.puzzles.create(title="Sea", status="completed")
    solve = puzzle.solves.create(finished=date(2024, 3, 17), seconds=seconds)
    older = export(user, "json")
    solve.finished = day
    puzzle.record_solve(solve)
    job = imported(user, older)
    assert causes(job) == ["differs"]
    assert list(puzzle.solves.values_list("finished", "seconds")) == [(day, seconds)]


@pytest.mark.parametrize("is_edited_since", [False, True])
def test_a_deleted_solve_comes_back_only_when_picked(is_edited_since, user, user_client, sea):
    change(sea, status="completed")
    kept, *deleted = (sea.solves.create(finished=date(2024, 3, day)) for day in (1, 2, 3))
    older = export(user, "json")
    for solve in deleted:
        sea.remove_solve(solve)
    if is_edited_since:
        sea.record_solve(kept)
    assert counts(imported(user, older)) == (0, 0, 1)
    assert solves(user) == [("2024-03-01", None)]

    job = previewed(user, older)
    page = user_client.get(job.get_absolute_url())
    assert page.text.count("may have been deleted since this export") == 2
    second, third = job.changes.order_by("pk")
    for side, conflict in (("file", second), ("file", third), ("file", third), ("site", second)):
        page = press(user_client, page, f"[name={side}][value='{conflict.pk}']")
    job = press(user_client, page, "#confirm").context["job"]
    assert solves(user) == [("2024-03-01", None), ("2024-03-03", None)]
    undo(job)
    assert solves(user) == [("2024-03-01", None)]


def test_the_preview_strikes_out_only_a_value_that_was_there(user, user_client, sea):
    job = previewed(user, editors(user)["csv"](price=12, place="Attic"))
    page = user_client.get(job.get_absolute_url()).text
    assert (page.count("<del>"), page.count("<ins>")) == (1, 2)


def test_a_picked_solve_comes_back_confirmed(user, user_client, sea):
    solve = sea.record_solve(Solve(seconds=5, checked_seconds=5))
    older = export(user, "json")
    sea.remove_solve(solve)
    job = previewed(user, older)
    page = user_client.get(job.get_absolute_url())
    conflict = job.changes.get(field="solves")
    press(user_client, press(user_client, page, f"[name=file][value='{conflict.pk}']"), "#confirm")
    assert list(sea.solves.values_list("seconds", "checked_seconds")) == [(5, 5)]


def test_a_deleted_loan_comes_back_only_when_picked(user, user_client, sea):
    sea.loans.create(borrower="Club", lent=date(2024, 3, 1), returned=date(2024, 4, 1))
    sea.loans.create(borrower="School", lent=date(2024, 5, 1), due=date(2024, 6, 1))
    older = export(user, "json")
    for loan in sea.loans.all():
        loan.delete()
    assert (counts(imported(user, older)), loans(user)) == ((0, 0, 1), [])

    job = previewed(user, older)
    page = user_client.get(job.get_absolute_url())
    assert page.text.count("Loan that may have been deleted") == 2
    assert "School, 1 May 2024, due back 1 Jun 2024" in page.text
    school = job.changes.get(new__borrower="School")
    page = press(user_client, page, f"[name=file][value='{school.pk}']")
    job = press(user_client, page, "#confirm").context["job"]
    assert loans(user) == [("School", None)]
    undo(job)
    assert loans(user) == []


def test_an_older_export_leaves_a_corrected_loan_and_the_notes_alone(user, sea):
    loan = sea.loans.create(borrower="Ana", lent=date(2024, 3, 1))
    older = export(user, "json")
    loan.borrower = "Anna"
    sea.lend(loan)
    assert causes(imported(user, older)) == [Cause.LENT_ALREADY]
    assert (loans(user), stored(user, "notes")) == ([("Anna", None)], [("",)])


def test_a_solve_written_into_an_export_is_added_without_a_question(user, sea):
    document = json.loads(export(user, "json"))
    document["puzzles"][0]["solves"] = [{"finished": "2024-03-17"}]
    job = imported(user, json.dumps(document).encode())
    assert causes(job) == []
    assert solves(user) == [("2024-03-17", None)]


def test_a_newer_export_adds_its_solve_and_the_flag_brings_one_back(user, stranger, sea, tmp_path):
    imported(stranger, export(user, "json"))
    sea.record_solve(Solve(finished=date(2024, 3, 17)))
    path = tmp_path / "newer.json"
    path.write_bytes(export(user, "json"))
    imported(stranger, path.read_bytes())
    sea.remove_solve(sea.solves.get())
    run("import_puzzles", path, "--user", user, "--prefer-file")
    assert solves(stranger) == solves(user) == [("2024-03-17", None)]
