"""However a list was saved as text, it gives what the clean file gives."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogue.models import Collection
from catalogue.parsing import Style
from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.problems import Cause
from catalogue.transfer.read import vocabulary
from catalogue.transfer.read.headers import meaning
from catalogue.transfer.read.text import guard_text, unguard_text
from config.kit.errors import RefusedError
from tests.catalogue.transfer.support import causes, export, imported, puzzles_of, zipped

CLEAN = "title,brand,pieces,price\nForêt d’été,Ambre,1000,14.90\nCœur de Noël,Ambre,400,1250.50\n"
FRENCH = (
    "Titre;Marque;Nb de pièces;Prix (€)\nForêt d’été;Ambre;1 000;14,90\n"
    "Cœur de Noël;Ambre;400;1.250,50\n"
)
PUZZLES = [("Forêt d’été", "Ambre", 1000, "14.90"), ("Cœur de Noël", "Ambre", 400, "1250.50")]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)

SAME_AS_CLEAN = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    **{name: CLEAN.encode(name) for name in ("utf-32", "cp1252")},
    "part UTF-8": (HEADER + FIRST).encode() + SECOND.encode("cp1252"),
    "UTF-8 saved again by Excel": CLEAN.encode().decode("cp1252"),
    "CR": CLEAN.replace("\n", "\r"),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "French": FRENCH,
    "sep line": "sep=~\n" + CLEAN.replace(",", "~"),
    "title rows": "Puzzles\n\nKept by the club, since 2021\n" + CLEAN,
    "title of two cells": "Puzzles,2024\n" + CLEAN,
    "group row": "Details,,Figures,\n" + CLEAN,
    "merged header": "title,brand,Figures,\n,,pieces,price\n" + FIRST + SECOND,
    "units row": HEADER + ",,-,€\n" + FIRST + SECOND,
    "header again": HEADER + FIRST + HEADER + SECOND,
    "blank rows": HEADER + ",,,\n" + FIRST + "  \n" + SECOND + ",,FALSE,\n",
    "trailing separators": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "a long tail of separators": CLEAN.replace("\n", "," * 300 + "\n"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "zipped": zipped({"list.csv": CLEAN, "__MACOSX/._list.csv": "x"}),
}
SAME_WITH_A_NOTICE = {
    "Mac Roman": (CLEAN.encode("mac-roman"), Cause.GUESSED_ENCODING),
    "total": (CLEAN + "Total:,,1400,1265.40\n", Cause.TOTAL_ROW),
    "total beside its sum": (CLEAN + ",TOTAL,1400,\n", Cause.TOTAL_ROW),
    "total with no label": (CLEAN + ",,1400,\n", Cause.TOTAL_ROW),
    "total on top": (HEADER + "Total,,1400,\n" + FIRST + SECOND, Cause.TOTAL_ROW),
    "subtotal": (HEADER + FIRST + "Total,,1000,\n" + SECOND, Cause.TOTAL_ROW),
    "comment": (CLEAN + "# Saved in March\n", Cause.NO_PUZZLE),
    "brand in capitals": (CLEAN.replace("Ambre", "AMBRE.", 1), Cause.SPELLINGS),
    "dollars": (CLEAN.replace("14.90", "$14.90"), Cause.OTHER_CURRENCY),
}


def summary(user):
    return [(p["title"], p["brand"], p["pieces"], p["price"]) for p in puzzles_of(user)]


def titles(user):
    return [puzzle["title"] for puzzle in puzzles_of(user)]


@pytest.mark.slow
@pytest.mark.parametrize("variant", SAME_AS_CLEAN)
def test_a_variant_reads_like_the_clean_file(variant, user):
    assert causes(imported(user, SAME_AS_CLEAN[variant])) == []
    assert summary(user) == PUZZLES


@pytest.mark.parametrize("variant", SAME_WITH_A_NOTICE)
def test_a_variant_reads_like_the_clean_file_and_says_what_was_assumed(variant, user):
    data, cause = SAME_WITH_A_NOTICE[variant]
    assert causes(imported(user, data)) == [cause]
    assert summary(user) == PUZZLES


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp850", "Forêt d'été"),
        ("iso8859-15", "Cœur de Noël"),
        ("cp1250", "Zachód słońca"),
        ("cp1250", "Krajina v zimě"),
        ("cp1251", "Закат над морем"),
        ("cp932", "夕暮れの港とさくら"),
    ],
)
def test_a_rarer_encoding_is_read_and_reported_as_a_guess(encoding, title, user):
    job = imported(user, f"title,pieces\n{title},500\n".encode(encoding))
    assert (titles(user), causes(job)) == ([title], [Cause.GUESSED_ENCODING])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Title\nRed, white; blue\nSea\n", ["Red, white; blue", "Sea"]),
        ('title,pieces\n"Big" Ben,500\nA 12" record,300\n', ['"Big" Ben', 'A 12" record']),
        ('title,pieces\n"Two\nlines, ""one"" cell",500\n', ['Two lines, "one" cell']),
        (
            "title,pieces\nSea,300\nSomme,500\nTotal eclipse,800\n",
            ["Sea", "Somme", "Total eclipse"],
        ),
        ("title,brand,pieces\nSea,Ambre,500\nTotal,Ambre,500\n", ["Sea", "Total"]),
        ("level,title,pieces\nEasy,Sea,500\nAverage,1984,500\n", ["Sea", "1984"]),
        ("pieces,title\n500,No\n", ["No"]),
    ],
)
def test_titles_that_look_like_something_else(text, expected, user):
    assert causes(imported(user, text)) == []
    assert titles(user) == expected


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (CLEAN.replace("14.90", "14,90"), Cause.SURPLUS_CELL, 2),
        (HEADER + "Red, white,Ambre,500,\n" + FIRST + SECOND, Cause.SURPLUS_CELL, 2),
        (CLEAN[:-10], Cause.SHORT_ROW, 3),
        ("title,time\nSea,1:30\n", Cause.HOURS_ASSUMED, 2),
        ("title,time\nSea,7:15\nSky,6:04:31\n", Cause.MINUTES_ASSUMED, 2),
        ("title,pieces,time (mm:ss)\nSea,1000,7:15\n", Cause.TOO_QUICK, 2),
        ("title,acquired\nSea,2024-04-03\nSky,17/03/2024\n", Cause.HALF_CONVERTED_DATES, None),
    ],
)
def test_what_may_have_been_misread_is_reported(text, cause, line, user):
    assert imported(user, text).remarks.filter(cause=cause, line=line).exists()


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("  NOMBRE DE PIECES ", (Target.PIECES, "")),
        ("# of pieces", (Target.PIECES, "")),
        ("No. of Pieces", (Target.PIECES, "")),
        ("pieces_count", (Target.BOX_PIECES, "")),
        ("Aspect_Ratio", (Target.ASPECT_RATIO, "")),
        ("Largeur en mm", (Target.WIDTH, "mm")),
        ("Time (mm:ss)", (Target.SECONDS, "mmss")),
        ("Rating /10", (Target.RATING, "10")),
        ("Date d’achat (jj/mm/aaaa)", (Target.ACQUIRED, "jj")),
        ("Pieces (missing)", (Target.MISSING_PIECES, "")),
        ("Fait ?", (Target.DONE, "")),
        ("Terminé le", (Target.FINISHED, "")),
        ("Marque / Éditeur", (Target.BRAND, "")),
        ("Brand / Artist", None),
        ("Sell price", None),
        ("Shelf colour", None),
        ("Product Name", (Target.TITLE, "")),
        ("Nom du produit", (Target.TITLE, "")),
        ("Temps total", (Target.SECONDS, "")),
        ("Date of Completion", (Target.FINISHED, "")),
        ("Artiste (si connu)", (Target.ARTIST, "")),
        ("Width (cm, approx.)", (Target.WIDTH, "cm")),
        ("Note sur 20", (Target.RATING, "20")),
        ("Dimensions (”)", (Target.SIZE, "in")),
        *((header, None) for header in ("Price (sold)", "Date (started)", "Start date")),
        *((header, None) for header in ("Rows x Columns", "Price (date)", "Place of purchase")),
    ],
)
def test_headers(header, expected):
    found = meaning(header)
    assert (found.target and (found.target, found.unit)) == expected


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_long_note_full_of_other_separators_does_not_hide_the_real_one(separator, user):
    note = "a,b;c\n" * 4000
    imported(user, f'title{separator}notes\nSea{separator}"{note}"\n')
    assert [(p["title"], p["notes"]) for p in puzzles_of(user)] == [("Sea", note.strip())]


def test_no_synonym_is_taken_for_another_fields():
    own_names = {target: target for target, field in FIELDS.items() if field.attribute}
    for target, headers in (
        *own_names.items(),
        *vocabulary.ENGLISH.items(),
        *vocabulary.FRENCH.items(),
    ):
        for header in headers.split(","):
            assert meaning(header).target is target, header


@given(st.text("'=+-@01/:ae"))
def test_the_formula_guard_comes_off_again(text):
    assert not guard_text(text).startswith(("=", "+", "-", "@"))
    assert unguard_text(guard_text(text)) == text


@given(st.text() | st.text("0123456789 .,:/-()yesno€h") | st.floats() | st.booleans())
def test_any_cell_gives_a_value_or_a_cause(cell):
    for field in FIELDS.values():
        with suppress(RefusedError):
            assert "\x00" not in str(field.read(cell, Style()))


@pytest.mark.parametrize(
    "table",
    [
        "Longueur (cm),Largeur (cm)\nMer,70,50",
        "Width,Length\nMer,50,70",
        "Length,Height\nMer,70,50",
    ],
)
def test_a_length_is_the_first_side(user, table):
    imported(user, f"Titre,{table}")
    [puzzle] = puzzles_of(user)
    assert (puzzle["width"], puzzle["height"]) == (70, 50)


def test_a_header_with_two_senses_is_settled_by_its_cells(user):
    imported(user, "Puzzle,Nom,Taille,Format,Note,État,Date,Temps\n"
                   "7,Mer,500,49 x 36,4,Bon,17/03/2024,2 h\n")  # fmt: skip
    [puzzle] = puzzles_of(user)
    read = [puzzle[name] for name in ("title", "pieces", "width", "rating", "notes", "solves")]
    solve = {"finished": "2024-03-17", "seconds": 7200, "companions": ""}
    assert read == ["Mer", 500, 49, 4, "Puzzle: 7\nÉtat: Bon", [solve]]


def test_a_bare_length_is_in_the_collections_unit_but_ours_is_in_centimetres(user):
    Collection.objects.create(owner=user, unit="in")
    imported(user, "title,width,height (cm)\nSea,27,50\n")
    imported(user, export(user, "csv"))
    assert [(p["width"], p["height"]) for p in puzzles_of(user)] == [(68.58, 50)]


def test_a_puzzle_id_groups_nothing_in_a_list_without_solves(user):
    imported(user, "Puzzle ID,title\n7,Sea\n7,Sea\n")
    assert [puzzle["notes"] for puzzle in puzzles_of(user)] == ["Puzzle ID: 7"] * 2
