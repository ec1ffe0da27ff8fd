import codecs
import csv
import io
import json
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pytest
from django.urls import reverse

from catalogue.models import Puzzle
from tests.catalogue.transfer.support import export, imported, numbered_rows
from tests.support import FRENCH


@pytest.fixture
def puzzle(user):
    details = {"barcode": "0012345678905", "price": Decimal("14.9"), "acquired": date(2024, 3, 17)}
    facts = {"pieces": 12, "aspect_ratio": "4:3"}
    return Puzzle.objects.create(owner=user, title="=1+1", tags="sea, gift", **facts, **details)


def download(client, extension, query=None, **options):
    return client.get(reverse("transfer:download", args=[extension]), query, **options)


def test_json_has_the_public_names(user, puzzle):
    puzzle.solves.create(finished=date(2024, 4, 1), seconds=60)
    puzzle.loans.create(borrower="Book club", lent=date(2024, 5, 1))
    puzzle.refresh_from_db()
    moments = {"createdAt": puzzle.created_at, "updatedAt": puzzle.updated_at}
    expected = {
        "id": str(puzzle.uuid),
        "title": "=1+1",
        "brand": "",
        "artist": "",
        "irregular": False,
        "pieces": 12,
        "border": 10,
        "inside": 2,
        "rows": 3,
        "columns": 4,
        "aspectRatio": 4 / 3,
        "format": "landscape",
        "given": ["pieces", "aspectRatio"],
        "typedRatio": "4:3",
        **dict.fromkeys(
            ["boxPieces", "width", "height", "missingPieces", "rating", "checkedOn", "checkMethod"]
        ),
        "barcode": "0012345678905",
        "status": "waiting",
        "acquired": "2024-03-17",
        "price": "14.90",
        "place": "",
        "tags": ["sea", "gift"],
        "notes": "",
        **{name: moment.isoformat() for name, moment in moments.items()},
        "gridSource": "typed",
        "sittings": [],
        "solves": [{"finished": "2024-04-01", "seconds": 60, "companions": ""}],
        "loans": [{"borrower": "Book club", "lent": "2024-05-01", "due": None, "returned": None}],
    }
    assert json.loads(export(user, "json")) == {"version": 3, "puzzles": [expected]}


@pytest.mark.parametrize(
    ("headers", "separator", "price"), [({}, ",", "14.90"), (FRENCH, ";", "14,90")]
)
def test_csv_suits_the_excel_of_the_readers_language(
    headers, separator, price, user_client, puzzle
):
    data = download(user_client, "csv", headers=headers).getvalue()
    assert data.startswith(codecs.BOM_UTF8)
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
    assert (row["title"], row["typedRatio"], row["price"]) == ("'=1+1", "'4:3", price)


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(user, puzzle):
    header, row = openpyxl.load_workbook(io.BytesIO(export(user, "xlsx"))).active.rows
    cells = {
        name.value: (cell.value, cell.data_type) for name, cell in zip(header, row, strict=True)
    }
    assert cells["title"] == ("=1+1", "s")
    assert cells["barcode"] == ("0012345678905", "s")
    assert cells["price"] == (14.9, "n")
    assert cells["acquired"] == (datetime.fromisoformat("2024-03-17"), "d")


def test_a_download_follows_the_filter_and_holds_only_ones_own(user, stranger, user_client):
    for owner, title in ((user, "Sea"), (user, "Sky"), (user, "Sea wall"), (stranger, "Sea too")):
        Puzzle.objects.create(owner=owner, title=title)
    query = {"q": "sea", "sort": "-title"}
    page = user_client.get(reverse("transfer:export"), query).text
    assert "2 puzzles match your filter." in page
    assert "puzzles.json?q=sea&amp;sort=-title" in page

    response = download(user_client, "json", query)
    assert response["Content-Disposition"].startswith('attachment; filename="puzzles-')
    assert [p["title"] for p in json.loads(response.getvalue())["puzzles"]] == ["Sea wall", "Sea"]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json", "zip"])
def test_an_empty_collection_exports_and_imports(extension, user, user_client):
    job = imported(user, download(user_client, extension).getvalue())
    assert (job.added, job.warnings) == (0, 0)


def test_an_unknown_format_is_not_found_and_downloads_are_rate_limited(user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"exports": (1, 60)}
    statuses = [download(user_client, name).status_code for name in ("pdf", "csv", "csv")]
    assert statuses == [404, 200, 429]


def test_queries_do_not_grow_with_each_puzzle(user, django_assert_num_queries):
    imported(user, numbered_rows(500))
    with django_assert_num_queries(9):
        export(user, "zip")
