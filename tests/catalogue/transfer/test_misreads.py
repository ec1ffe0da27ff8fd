"""Files that are easy to read wrongly with no warning, as text and as a spreadsheet keeps them."""

import csv
import io
import json
import re
from datetime import date, time, timedelta

import pytest

from catalogue.transfer.problems import Cause
from tests.catalogue.transfer.support import (
    SAMPLES,
    causes,
    counts,
    document,
    imported,
    puzzles_of,
    run,
    workbook,
)

MISREADS = SAMPLES / "misreads"
EXPECTED = json.loads((MISREADS / "expected.json").read_text(encoding="utf-8"))["files"]


pytestmark = pytest.mark.usefixtures("workbooks_in_this_process")


def typed_into_excel(text):
    if re.fullmatch(r"\d+(\.\d+)?|\d{1,3},\d{3}", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    if re.fullmatch(r"\d+:\d\d(:\d\d)?", text):
        hours, minutes, seconds = map(int, f"{text}:0".split(":")[:3])
        is_in_a_day = hours < 24
        return (
            time(hours, minutes, seconds)
            if is_in_a_day
            else timedelta(0, seconds, 0, 0, minutes, hours)
        )
    return text or None


def as_workbook(text):
    text = text.removeprefix("\ufeff")
    rows = csv.reader(io.StringIO(text), delimiter=";" if ";" in text.split("\n")[0] else ",")
    return workbook({"List": [list(map(typed_into_excel, row)) for row in rows]})


def assert_gives(user, expected):
    for puzzle, wanted in zip(puzzles_of(user), map(dict, expected), strict=True):
        assert wanted.pop("notesContain", "").replace(",", "") in puzzle["notes"].replace(",", "")
        solves = wanted.pop("solves", puzzle["solves"])
        for solve, listed in zip(puzzle["solves"], solves, strict=True):
            assert {name: solve[name] for name in listed} == listed
        assert {name: puzzle[name] for name in wanted} == wanted


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_puzzles_once(name, user):
    run("import_puzzles", MISREADS / name, "--user", user)
    assert_gives(user, EXPECTED[name]["puzzles"])
    assert "0 added, 0 updated" in run("import_puzzles", MISREADS / name, "--user", user)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in EXPECTED if name.endswith(".csv")])
def test_so_does_the_same_list_in_a_workbook(name, user):
    imported(user, as_workbook((MISREADS / name).read_text(encoding="utf-8")))
    assert_gives(user, EXPECTED[name]["puzzles"])


def solved(*seconds):
    return {"solves": [{"seconds": each} for each in seconds]}


def each(name, *values):
    return [{name: value} for value in values]


OTHERS = {
    "Titre;Pièces;Temps\nA;1000;7:15\nB;500;6:04:31": [solved(26_100), solved(21_871)],
    "Titre;Pièces;Temps (mm:ss)\nA;500;45:30\nB;100;9:10\nC;500;1:02:00\nD;500;0:45:30": [
        *(solved(2730), solved(550), solved(3720), solved(2730)),
    ],
    "Titre;Pièces;Temps\nA;500;environ 9 h\nB;500;2h30 env.": [solved(32_400), solved(9000)],
    "Titre;Pièces;Fait ?;Temps\nA;500;Non;2:10:00\nB;500;Oui;3:25:00": [
        {"status": "in_progress", "solves": [], "notesContain": "2:10:00"},
        {"status": "completed", **solved(12_300)},
    ],
    "Titre;Terminé\nA;en cours\nB;mars 2021\nC;2019\nD;avril\nE;Oui (23/06/2024)\nF;vendu\nG;non": [
        *each("status", "in_progress", "completed", "completed", "completed"),
        {"status": "completed", "solves": [{"finished": "2024-06-23"}]},
        *each("status", "gone", "waiting"),
    ],
    "Title,Done\nA,✓ 03/04/2024\nB,x 11/28/2023\nC,No - 2030": [
        *each("solves", [{"finished": "2024-03-04"}], [{"finished": "2023-11-28"}]),
        {"status": "waiting", "solves": []},
    ],
    "Titre;Note\nA;8\nB;4\nC;0\nD;7": each("rating", 4, 2, None, 4),
    "Titre;Note globale\nA;16\nB;10": each("rating", 4, 3),
    "Title,Rating\nA,4\nB,3\nC,45\nD,5": each("rating", 4, 3, None, 5),
    "Titre;Montant;Prix;Nombre de pièces (total)\nA;2;14.5;500": [
        {"price": "14.50", "pieces": 500}
    ],
    "Title,Amount,Price,Count\nA,2,14.5,1": [{"price": "14.50", "pieces": None}],
    "Titre;Dimensions (pouces)\nA;26 1/2 x 19 ½": [{"width": 67.31, "height": 49.53}],
    "Titre;Date d’achat\nA;11.28.2023\nB;02.07.2024": each("acquired", "2023-11-28", "2024-02-07"),
    "Titre;Acheté le\nA;03.04.2024\nB;03/17/2024": each("acquired", "2024-04-03", "2024-03-17"),
    "Titre;Marque\nPaysages :;\nMer;Ambre\n— Animaux —;\nChat;": each("title", "Mer", "Chat"),
    "Date;Puzzle;Temps\n2024-01-14;Mer;1:22:10\n2024-02-18;MER;1:09:45": [solved(4930, 4185)],
    "Title,Bought,Time\nA,2024-01-14,1:22:10\nA,2024-01-14,1:09:45": [solved(4930), solved(4185)],
    "Ambre;Mer;1000;Terminé\nAmbre;Ciel;2000;En cours": [
        {"title": "Mer", "pieces": 1000, "status": "completed", "notesContain": "Ambre"},
        {"title": "Ciel", "pieces": 2000, "status": "in_progress"},
    ],
    "1,Sea,2019,500\n2,Sky,2021,300": [{"title": "Sea", "pieces": 500}, {"title": "Sky"}],
    "Puzzles\nSea,500\nSky,300": [{"title": "Sea", "pieces": 500}, {"title": "Sky"}],
    "Windmill Lane\nOtter Creek": each("title", "Windmill Lane", "Otter Creek"),
    "Title,Pieces,Rows,Columns\nA,100000,250,400\nB,100000,,": each("pieces", 100_000, None),
    "Titre;Pièces\nA;300 grandes pièces": [{"pieces": 300, "notesContain": "grandes"}],
}


@pytest.mark.slow
@pytest.mark.parametrize("saved_as", [str, as_workbook], ids=["text", "workbook"])
@pytest.mark.parametrize("table", OTHERS, ids=lambda table: table[:30])
def test_others_of_each_kind(table, saved_as, user):
    imported(user, saved_as(table))
    assert_gives(user, OTHERS[table])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Title,Pieces,Time\nA,1000,7:15\nB,500,56:04", [solved(26_100), solved(3364)]),
        ("Title,Price\nA,1.250\nB,14.90", each("price", "1.25", "14.90")),
        ("Titre;Prix\nA;1.250\nB;14,90", each("price", "1250.00", "14.90")),
        ("Titre;Prix\nA;1.250\nB;14,90\nC;3.50", each("price", None, "14.90", "3.50")),
    ],
)
def test_a_cell_is_read_with_its_row_and_its_column(table, expected, user):
    assert Cause.HOURS_ASSUMED not in causes(imported(user, table))
    assert_gives(user, expected)


def test_a_time_of_over_a_day_in_an_hours_cell_and_a_merged_heading(user):
    def dress(book):
        book["List"]["B3"].number_format = "h:mm"
        book["List"].merge_cells("A2:B2")

    job = imported(
        user, workbook({"List": [["Title", "Time"], ["Big ones"], ["A", 26.5 / 24]]}, dress)
    )
    assert_gives(user, [{"title": "A", **solved(95_400)}])
    assert causes(job) == [Cause.HEADING]


def test_our_own_export_may_hold_a_huge_count(user):
    imported(user, document({"id": "0b6f7c1e-1111-4a55-9c01-000000000001", "pieces": 551_232}))
    assert_gives(user, [{"pieces": 551_232}])


def test_myspeedpuzzling_gives_the_same_in_each_format_and_each_later_export(user, stranger):
    results = json.loads((MISREADS / "myspeedpuzzling.json").read_text())
    imported(user, json.dumps(results[:1]))
    later = [result | {"player_rank": 11, "puzzle_total_solved": 99} for result in results]
    assert counts(imported(user, json.dumps(later))) == (1, 1, 0)

    rows = [list(later[0]), *(list(result.values()) for result in later)]
    csv.writer(text := io.StringIO()).writerows(rows)
    for data in (text.getvalue(), workbook({"List": rows})):
        assert counts(imported(user, data)) == (0, 0, 2)
    retitled = [name.replace("_", " ").title() for name in rows[0]]
    imported(stranger, workbook({"List": [retitled, *rows[1:]]}))
    for owner in (user, stranger):
        assert_gives(owner, EXPECTED["myspeedpuzzling.json"]["puzzles"])
        notes = str(owner.puzzles.values("notes")).lower()
        assert not re.search("result|rank|fastest|average|total|tracked", notes)
