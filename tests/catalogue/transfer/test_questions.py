"""Header and cells decide together, and a close call is a question."""

import io

import pytest
from django.core.management import CommandError

from catalogue.models import Collection
from catalogue.transfer.problems import Cause, Reason
from catalogue.transfer.read.questions import Kind
from catalogue.transfer.read.source import read_source
from catalogue.transfer.read.table import Choices
from config.kit.errors import RefusedError
from tests.catalogue.transfer.support import (
    SAMPLES,
    causes,
    imported,
    press,
    puzzles_of,
    run,
    send,
    stored,
    workbook,
    zipped,
)
from tests.support import FRENCH, form_of

RIVALS = "Title,Pieces,Cost,Price\nSea,500,4.50,12.00\nSky,1000,6.00,15.00\n"
INCHES = "Title,Pieces,Width,Height\nSea,1000,24,30\n"
MINUTES = "Title,Pieces,Time\nSea,500,58:12:00\nSky,500,1:02:05\n"


def layout_of(data, choices=None):
    data = data.encode() if isinstance(data, str) else data
    return read_source(io.BytesIO(data), choices or Choices()).layout


@pytest.mark.parametrize(
    ("table", "targets"),
    [
        ("Name,Progress\nSea,40%\nSky,100%", "title extra"),
        ("Name,Puzzle\nAda,Sea\nAda,Sky", "extra title"),
        ("Titre;Note;Ma note\nMer;4,6;2\nCiel;3,1;5", "title extra rating"),
        ("Title,Price,Purchase price,Retail price\nSea,9.50,4.00,20.00", "title extra price extra"),
        ("Title,UPC,EAN\nSea,712345678904,\nSky,,4006381333931", "title barcode barcode"),
        ("Title,Date,Done\nSea,2024-03-17,yes\nSky,2024-03-18,no", "title acquired done"),
        ("Title,Date,Done\nSea,2024-03-17,yes\nSky,,no", "title finished done"),
        ("#,Title\n1,Sea\n2,Sky", "extra title"),
        ("Title,Pieces\n1984,500", "title pieces"),
        ("Title,Status\nSea,yes\nSky,no", "title done"),
        ("Title,Completed,Finished\nSea,2024-03-17,yes", "title finished done"),
        ("Title,Box size,Size\nSea,37 x 27 cm,70 x 50 cm", "title extra size"),
        ("Titre;Nom de l’artiste;Statut actuel\nMer;Ada;fini", "title artist status"),
        ("puzzleName,purchaseDate,PIECECOUNT\nSea,2024-03-17,500", "title acquired pieces"),
    ],
)
def test_what_is_sure_is_not_asked(table, targets):
    layout = layout_of(table)
    assert " ".join(column.target for column in layout.columns) == targets
    assert layout.questions == []


@pytest.mark.parametrize("name", ["clean", "excel-french", "untidy", "puzzle-tracker"])
def test_a_clean_file_raises_no_question(name):
    assert layout_of((SAMPLES / f"{name}.csv").read_bytes()).questions == []


@pytest.mark.parametrize(
    ("table", "kind", "columns", "guess"),
    [
        (RIVALS, Kind.WHICH_COLUMN, [2, 3], "2"),
        ("Name,Puzzle\nAda,Sea\nBob,Sea", Kind.WHICH_COLUMN, [0, 1], "0"),
        ("Title,Date\nSea,2024-03-17", Kind.WHICH_FIELD, [1], "acquired"),
        ("Bild,Pieces\nMeer,500\nHimmel,1000", Kind.WHICH_FIELD, [0], "title"),
        ("Description,Pieces\nSea,500\nSky,1000", Kind.WHICH_FIELD, [0], "title"),
        ("Puzzle #,Description\n7,Sea\n9,Sky", Kind.WHICH_COLUMN, [0, 1], "1"),
        ("ID,Picture\n,Sea\n,Sky", Kind.WHICH_FIELD, [1], "title"),
        (
            "Title,Date,End date,Time\nSea,2024-03-17,2024-04-17,9 h",
            Kind.WHICH_FIELD,
            [1],
            "acquired",
        ),
        (
            "Title,Date,Time\nA,2024-03-17,9 h\nB,2024-03-18,8 h\nC,2024-03-19,",
            Kind.WHICH_FIELD,
            [1],
            "finished",
        ),
        ("Title,Verlag,Pieces\nSea,Ravensburger,500", Kind.WHICH_FIELD, [1], "brand"),
        ("Title,Pieces,Spass\nSea,500,4\nSky,500,5", Kind.WHICH_FIELD, [2], "extra"),
        (INCHES, Kind.WHICH_READING, [2, 3], "in"),
        ("Title,Pieces,Size (cm)\nSea,1000,24 x 30", Kind.WHICH_READING, [2], "cm"),
        (MINUTES, Kind.WHICH_READING, [2], "count"),
        ("Title,Pieces,Time\nSea,500,95\nSky,1000,410", Kind.WHICH_READING, [2], "min"),
        ("Title,Rating\nA,4\nB,3\nC,5\nD,2\nE,6\nF,4", Kind.WHICH_READING, [1], "10"),
        ("Title,Price\nSea,1.250", Kind.WHICH_READING, [1], ""),
    ],
)
def test_a_close_call_is_one_question_with_a_guess(table, kind, columns, guess):
    layout = layout_of(table)
    [question] = layout.questions
    assert (question.kind, question.columns) == (kind, columns)
    assert question.current(layout.columns, "cm") == guess


def test_a_size_is_judged_in_the_collections_unit(user, user_client):
    Collection.objects.create(owner=user, unit="in")
    assert not send(user_client, INCHES).context["form"].questions()


def test_the_page_asks_above_the_folded_columns_and_takes_the_answer(user, user_client):
    page = send(user_client, RIVALS)
    question, fold = form_of(page, form_id="columns").select(".import-question, details")
    assert "Which column is “Price”?" in question.text
    assert "Cost (4.50 · 6.00)" in question.text
    assert not fold.has_attr("open")

    preview = press(user_client, page, "#preview", {"answer_0": "3"})
    press(user_client, preview, "#confirm")
    assert stored(user, "price", "notes")[0] == (12, "Cost: 4.50")


def test_a_column_changed_in_the_fold_beats_a_question_left_as_it_was(user, user_client):
    changes = {"column_2": "drop", "column_3": "price"}
    press(
        user_client, press(user_client, send(user_client, RIVALS), "#preview", changes), "#confirm"
    )
    assert stored(user, "price", "notes")[0] == (12, "")


def test_an_error_opens_the_fold(user_client):
    page = press(user_client, send(user_client, RIVALS), "#preview", {"column_3": "price"})
    assert form_of(page, form_id="columns").details.has_attr("open")


def test_a_reading_is_asked_with_the_cells_that_raise_the_doubt(user, user_client):
    page = send(user_client, MINUTES, headers=FRENCH)
    [question] = form_of(page, form_id="columns").select(".import-question")
    assert "Comment lire" in question.text
    assert "heures et minutes (58\xa0h 12\xa0min)" in question.text
    assert ("58:12:00" in question.text, "1:02:05" in question.text) == (True, False)
    press(user_client, press(user_client, page, "#preview", {"answer_0": "hmm"}), "#confirm")
    assert puzzles_of(user)[0]["solves"][0]["seconds"] == 58 * 3600 + 12 * 60


@pytest.mark.parametrize(
    ("table", "flags", "name", "guessed", "chosen"),
    [
        (RIVALS, "--column Price=price", "price", "4.50", "12.00"),
        (INCHES, "--reading Width=cm --reading Height=cm", "width", 60.96, 24),
    ],
)
def test_the_command_warns_and_names_the_flag_that_chooses(
    table, flags, name, guessed, chosen, user, stranger, tmp_path
):
    path = tmp_path / "list.csv"
    path.write_text(table)
    report = run("import_puzzles", path, "--user", user)
    assert f"Otherwise, add {flags}." in report
    assert report.endswith("Warnings: 1.\n")
    assert "Assumed" not in run("import_puzzles", path, "--user", stranger, *flags.split())
    assert [puzzles_of(owner)[0][name] for owner in (user, stranger)] == [guessed, chosen]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--column Worth=price", "The columns are: Title, Pieces, Cost, Price"),
        ("--column Cost=money", "The fields are: title, brand"),
        ("--column Cost=price --column Price=price", "Only one column"),
        ("--reading Title=in", "in only one way"),
    ],
)
def test_a_bad_flag_imports_nothing(flags, message, user, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(RIVALS)
    with pytest.raises(CommandError, match=message):
        run("import_puzzles", path, "--user", user, *flags.split())
    assert (user.puzzles.count(), user.imports.count()) == (0, 0)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Title,Pieces,Size\nSea,1000,24 x 30 cm", Cause.ODD_SIZE),
        ("Title,Pieces,Time\nSea,500,58 h", Cause.TOO_SLOW),
        ("Title,Box count,Rows,Columns\nSea,500,28,36", Cause.FAR_FROM_BOX),
        ("Title,Pieces,Keeper\nSea,500,Ada", Cause.UNKNOWN_COLUMN),
        ("Title,Checked on\nSea,2024-03-17", Cause.NO_RESULT),
    ],
)
def test_what_no_other_reading_would_mend_is_a_warning(table, cause, user):
    assert causes(imported(user, table)) == [cause]


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("Pieces", "500 pcs (wooden)", {"pieces": 500}),
        ("Pieces", "1000 (2 missing)", {"pieces": 1000}),
        ("Price", "€3 at the market", {"price": "3.00"}),
        ("Size", "about 50 cm high by 70 cm wide", {"width": 70, "height": 50}),
        ("Rating", "4 - loved it", {"rating": 4}),
        ("Status", "Done (twice)", {"status": "completed"}),
        ("Bought", "2024-03-17 (birthday)", {"acquired": "2024-03-17"}),
    ],
)
def test_the_words_around_a_value_are_kept_in_the_notes(column, cell, expected, user):
    assert causes(imported(user, f"Title,{column}\nSea,{cell}\n")) == []
    assert puzzles_of(user)[0].items() >= (expected | {"notes": f"{column}: {cell}"}).items()


TABLES = {
    "read me.txt": 'Dear all, "hello\n',
    "wishes.csv": "Title,Pieces\nSun,300\n",
    "export/owned.xlsx": workbook({"List": [["Title", "Pieces"], ["Sea", 500], ["Sky", 300]]}),
}


def test_a_zip_of_tables_is_like_a_workbook(user, user_client):
    page = send(user_client, zipped(TABLES))
    layout = page.context["job"].layout
    assert layout.found.sheet == "export/owned.xlsx › List"
    assert [(n.cause, n.text) for n in layout.notices] == [(Cause.OTHER_SHEET, "wishes.csv")]
    page = press(user_client, page, "#read-again", {"sheet": "wishes.csv"})
    press(user_client, press(user_client, page, "#preview"), "#confirm")
    assert user.puzzles.get().title == "Sun"

    with pytest.raises(RefusedError) as raised:
        layout_of(zipped(TABLES), Choices(sheet="other.csv"))
    assert raised.value.reason is Reason.NO_SUCH_SHEET


def test_a_named_encoding_is_used_despite_a_bad_byte_whose_line_is_reported(user, tmp_path):
    path = tmp_path / "list.csv"
    path.write_bytes("title,pieces\nForêt,500\n".encode() + b"Caf\xe9,300\n")
    report = run("import_puzzles", path, "--user", user, "--encoding", "utf-8")
    assert "Line 3: A character is not valid UTF-8" in report
    assert [puzzle["title"] for puzzle in puzzles_of(user)] == ["Forêt", "Caf\ufffd"]
