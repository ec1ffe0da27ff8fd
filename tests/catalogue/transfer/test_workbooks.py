import io
from datetime import date, datetime, time, timedelta

import pytest

from catalogue.transfer.problems import Cause, Reason
from catalogue.transfer.read.source import read_source
from catalogue.transfer.read.table import Choices
from config.kit.errors import RefusedError
from tests.catalogue.transfer.support import causes, imported, puzzles_of, workbook, zipped

TABLE = [["Title", "Pieces"], ["Sea", 500], ["Sky", 300]]


def ods(rows):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="List">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*cells, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    inner = "".join(map(cell.format, cells)) or "<table:table-cell/>"
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inner}</table:table-row>'


def refusal_of(data, choices=None):
    with pytest.raises(RefusedError) as raised:
        read_source(io.BytesIO(data), choices or Choices())
    return raised.value.reason, raised.value.values


def test_native_values_keep_their_meaning(user):
    rows = [
        ["Title", "Price", "Ratio", "Bought", "Completed", "Time"],
        [1984, 1.125, time(4, 3), date(2024, 4, 3), datetime(2024, 5, 6, 23, 59), time(1, 2, 5)],  # noqa: DTZ001
        ["Long", None, None, None, True, timedelta(hours=30)],
    ]
    imported(user, workbook({"List": rows}))
    first, second = puzzles_of(user)
    read = [first[name] for name in ("title", "price", "typedRatio", "acquired")]
    assert read == ["1984", "1.13", "4:3", "2024-04-03"]
    assert first["solves"] == [{"finished": "2024-05-06", "seconds": 3725, "companions": ""}]
    assert (second["status"], second["solves"][0]["seconds"]) == ("completed", 108_000)


def test_errors_formulas_and_merged_cells_in_a_table_away_from_the_corner(user):
    rows = [[], [None, "Title", "Brand", "Pieces"], [None, "=1+1", "Ambre", "#DIV/0!"]]
    rows.append([None, "Sky", None, 300])
    job = imported(user, workbook({"List": rows}, lambda book: book["List"].merge_cells("C3:C4")))
    assert [(p["title"], p["brand"]) for p in puzzles_of(user)] == [
        ("=1+1", "Ambre"),
        ("Sky", "Ambre"),
    ]
    assert [(r.line, r.column, r.text) for r in job.remarks.all()] == [(3, "Pieces", "#DIV/0!")]


def test_the_likeliest_sheet_is_read_and_another_table_is_pointed_out(user):
    sheets = {"About": [["Puzzles"], ["Kept since 2021"]], "Wishes": TABLE[:2], "Owned": TABLE}
    job = imported(user, workbook(sheets))
    assert (job.layout.found.sheet, job.added, causes(job)) == ("Owned", 2, [Cause.OTHER_SHEET])


def test_a_sheet_that_is_not_there_is_refused_with_those_that_are():
    refusal = refusal_of(workbook({"List": TABLE}), Choices(sheet="Other"))
    assert refusal == (Reason.NO_SUCH_SHEET, {"sheet": "Other", "sheets": "List"})


def test_libreoffice_workbooks_are_read(user):
    imported(user, ods(ods_row("Titre", "Pièces") + ods_row("Mer", "500")))
    assert [(p["title"], p["pieces"]) for p in puzzles_of(user)] == [("Mer", 500)]


@pytest.mark.parametrize("cell", ["A1000000", "XFD1048576", "ZZ2"])
def test_a_stray_cell_is_refused_by_name(cell):
    data = workbook({"List": TABLE}, lambda book: book["List"].__setitem__(cell, "x"))
    assert refusal_of(data) == (Reason.STRAY_CELL, {"sheet": "List", "cell": cell})


def test_a_far_cell_that_is_only_formatted_does_no_harm(user):
    def format_far_cell(book):
        book["List"]["XFD1048576"].number_format = "0.00"

    assert imported(user, workbook({"List": TABLE}, format_far_cell)).added == 2


def test_a_sheet_too_large_for_memory_costs_only_a_refusal():
    wide = ods_row(*["x"] * 90)
    refusal, _values = refusal_of(ods(wide + ods_row(repeated=1_000_000) + wide))
    assert refusal is Reason.HUGE_SHEET
