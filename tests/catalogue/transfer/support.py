"""Ways of importing and exporting, for the tests here."""

import csv
import io
import json
import zipfile
from pathlib import Path

import openpyxl
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from PIL import Image

from catalogue.transfer.export import FORMATS, whole_collection
from catalogue.transfer.publish import publish, start_undoing
from catalogue.transfer.read import workbooks
from catalogue.transfer.read.table import Choices, Grid
from catalogue.transfer.staging import start_planning
from catalogue.transfer.steps import finish, start_import
from tests.support import fields_of, form_of, submit

SAMPLES = Path(__file__).parent / "samples"


def uploaded(user, data, name="puzzles.csv"):
    data = data.encode() if isinstance(data, str) else data
    return start_import(user, io.BytesIO(data), name, Choices())


def previewed(user, data, name="puzzles.csv"):
    job = uploaded(user, data, name)
    with job.taking_turn():
        start_planning(job)
    finish(job)
    return job


def imported(user, data, name="puzzles.csv"):
    job = previewed(user, data, name)
    assert publish(job)
    return job


def send(client, data, **options):
    file = SimpleUploadedFile("list.csv", data.encode() if isinstance(data, str) else data)
    return submit(client, reverse("transfer:import"), {"file": file}, **{"follow": True} | options)


def change(puzzle, **values):
    puzzle.refresh_from_db()
    for name, value in values.items():
        setattr(puzzle, name, value)
    puzzle.save()


def exported_rows(user, file_format="csv"):
    data = export(user, file_format)
    if file_format == "csv":
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def saved(rows, file_format="csv", without=()):
    names = [name for name in rows[0] if name not in without]
    table = [names, *([row[name] for name in names] for row in rows)]
    if file_format == "xlsx":
        return workbook({"Puzzles": table})
    csv.writer(text := io.StringIO()).writerows(table)
    return text.getvalue()


def undo(job):
    start_undoing(job)
    finish(job)


def stored(user, *names):
    return list(user.puzzles.order_by("pk").values_list(*names))


def press(client, page, selector, values=None):
    """Clicks a button, which may name a form, an action and a value of its own."""
    button = BeautifulSoup(page.text, "html.parser").select(selector)[0]
    form = button.find_parent("form")
    if button.has_attr("form"):
        form = form_of(page, form_id=button["form"])
    fields = fields_of(page, form.get("action", ""), form.get("id")) | (values or {})
    if button.has_attr("name"):
        fields[button["name"]] = button["value"]
    return client.post(button.get("formaction") or form["action"], fields, follow=True)


def counts(job):
    return job.added, job.updated, job.unchanged


def causes(job):
    return [remark.cause for remark in job.remarks.all()]


def export(user, file_format):
    return b"".join(FORMATS[file_format].write(whole_collection(user.pk), user.pk))


def puzzles_of(user):
    return json.loads(export(user, "json"))["puzzles"]


def run(command, *args):
    output = io.StringIO()
    call_command(command, *map(str, args), stdout=output)
    return output.getvalue()


def document(*puzzles):
    return json.dumps({"version": 1, "puzzles": puzzles})


def numbered_rows(count):
    return "title,pieces\n" + "".join(f"Puzzle {number},500\n" for number in range(count))


def workbook(sheets, edit=None):
    """An XLSX from {name: rows}. `edit` may change the openpyxl workbook before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def read_workbook_here(data, _sheet):
    """Stands in for `read_workbook` where a process for each file would take most of the time."""
    book = workbooks._Workbook(data)
    rows, merged = book.rows(book.names[0])
    return Grid(rows, sheet=book.names[0], merged=merged)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def picture(colour="teal"):
    Image.new("RGB", (64, 48), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def stored_files(settings):
    return sorted(path for path in Path(settings.MEDIA_ROOT).rglob("*/*") if path.is_file())
