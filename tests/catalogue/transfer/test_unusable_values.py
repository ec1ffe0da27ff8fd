"""A value that cannot be used never costs its puzzle."""

import pytest

from catalogue.models import MAX_NOTES, Solve
from catalogue.parsing import Problem
from catalogue.transfer.problems import Cause
from tests.catalogue.transfer.support import causes, document, imported, puzzles_of


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("pieces", "0", Problem.ZERO),
        ("pieces", "1e+30", Problem.TOO_LARGE),
        ("missing pieces", "a few", Problem.NOT_A_COUNT),
        ("width", "0", Cause.INVALID),
        ("size", "100000 x 50", Cause.INVALID),
        ("aspect ratio", "0", Problem.NOT_A_RATIO),
        ("grid", "2000 x 2000", Cause.CONTRADICTION),
        ("time", "99999:00:00", Cause.INVALID),
        ("done", "half", Problem.NOT_A_DATE),
        ("end date", "0026-03-17", Cause.INVALID),
        ("end date", "2099-03-17", Cause.INVALID),
        ("acquired", "0026-03-17", Cause.INVALID),
        ("brand", "b" * 101, Cause.TOO_LONG),
        ("barcode", "1" * 41, Cause.TOO_LONG),
        ("tags", ";".join(map(str, range(200))), Cause.TOO_LONG),
    ],
    ids=lambda value: value[:16],
)
def test_the_cell_goes_to_the_notes_and_the_report(column, cell, cause, user):
    job = imported(user, f"title,{column}\nSea,{cell}\n")
    assert [(r.cause, r.line, r.column) for r in job.remarks.all()] == [(cause, 2, column)]
    assert [(p["title"], p["notes"]) for p in puzzles_of(user)] == [("Sea", f"{column}: {cell}")]
    assert not Solve.objects.exists()


def test_facts_outside_a_contradiction_are_kept(user):
    imported(user, "rows,columns,format,box count\n10,20,portrait,200\n")
    [puzzle] = puzzles_of(user)
    assert (puzzle["given"], puzzle["boxPieces"]) == ([], 200)
    assert puzzle["notes"] == "rows: 10\ncolumns: 20\nformat: portrait"


def test_notes_are_cut_to_their_limit(user):
    assert causes(imported(user, "title,notes\nSea," + "n" * 40_000)) == [Cause.NOTES_CUT]
    assert len(user.puzzles.get().notes) == MAX_NOTES


@pytest.mark.parametrize(
    ("values", "cause", "noted"),
    [
        ({"id": 7}, Cause.NOT_AN_ID, "id: 7"),
        ({"pieces": {"a": 1}}, Problem.NOT_A_COUNT, 'pieces: {"a": 1}'),
        ({"price": float("inf")}, Problem.NOT_A_NUMBER, "price: Infinity"),
        ({"price": float("nan"), "notes": 'a": NaN'}, Problem.NOT_A_NUMBER, 'a": NaN\nprice: NaN'),
        ({"price": -1.5}, Problem.NOT_A_NUMBER, "price: -1.5"),
        ({"acquired": "03/04/2024"}, Problem.AMBIGUOUS_DATE, "acquired: 03/04/2024"),
        ({"solves": "twice"}, Cause.NOT_A_LIST, "solves: twice"),
        ({"solves": [{"seconds": -1}]}, Problem.NOT_A_DURATION, "solves.seconds: -1"),
        (
            {"loans": [{"borrower": "Club", "lent": "2024-03-17", "returned": "2099-01-01"}]},
            Cause.INVALID,
            "loans: Club, 2024-03-17, 2099-01-01",
        ),
        ({"sittings": [{"started": "2099-03-17"}]}, Cause.INVALID, "sittings: 2099-03-17"),
        ({"loans": [{"lent": "2024-03-17"}]}, Cause.INVALID, "loans: 2024-03-17"),
        (
            {"loans": [{"borrower": "Club", "lent": "2024-03-17", "due": "2024-01-01"}]},
            Cause.INVALID,
            "loans: Club, 2024-03-17, 2024-01-01",
        ),
        (
            {"loans": [{"borrower": name, "lent": "2024-03-17"} for name in ("Club", "School")]},
            Cause.INVALID,
            "loans: School, 2024-03-17",
        ),
    ],
)
def test_so_does_a_bad_value_in_json(values, cause, noted, user):
    assert causes(imported(user, document({"title": "Sea", **values}))) == [cause]
    assert user.puzzles.get(title="Sea").notes == noted


def test_characters_that_no_database_holds_are_dropped(user):
    imported(user, document({"title": "S\x00ea", "k\x00": "\x00v"}))
    assert user.puzzles.values_list("title", "notes").get() == ("Sea", "k: v")
