"""Uploads and waiting photos are in Django's storage, which may be far away and may fail."""

import io
import os
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage, storages
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue.transfer import account
from catalogue.transfer.models import Import, StagedPhoto
from catalogue.transfer.publish import publish
from catalogue.transfer.steps import finish
from config.accounts import user_data
from config.kit.errors import RefusedError
from config.kit.outages import PhotoStoreError
from tests.catalogue.transfer.support import (
    document,
    imported,
    numbered_rows,
    picture,
    previewed,
    stored_files,
    uploaded,
    zipped,
)
from tests.support import submit


class Unreadable(io.BytesIO):
    def read(self, size=-1):
        raise PhotoStoreError


def fail(*_arguments):
    raise PhotoStoreError


def archive_of(count):
    puzzles = [{"title": f"Sea {n}", "photos": [{"file": "a.png"}]} for n in range(count)]
    return zipped({"puzzles.json": document(*puzzles), "a.png": picture()})


@pytest.mark.parametrize(
    ("method", "fault"),
    [("_open", fail), ("_open", lambda *_: Unreadable(archive_of(1))), ("_save", fail)],
    ids=["opening", "reading", "writing"],
)
def test_an_outage_of_the_store_costs_neither_the_import_nor_a_photo(
    method, fault, user, monkeypatch
):
    job = uploaded(user, archive_of(1))
    with monkeypatch.context() as patch:
        patch.setattr(storages["default"], method, fault)
        with pytest.raises(PhotoStoreError):
            finish(job)
    finish(job := Import.objects.get())
    assert (publish(job), job.photos, job.warnings) == (True, 1, 0)


def test_erasing_takes_as_many_queries_for_more_rows_and_leaves_no_file(
    user, stranger, django_capture_on_commit_callbacks
):
    def queries_to_erase(owner, count):
        for _ in range(count):
            imported(owner, numbered_rows(count))
        job = previewed(owner, archive_of(1))
        photo = StagedPhoto.objects.get(job=job)
        names = [job.file.name, photo.image.name, photo.thumbnail.name]
        assert all(map(default_storage.exists, names))
        for _ in range(count * 30):
            photo.pk = None
            photo.save()
        with (
            django_capture_on_commit_callbacks(execute=True),
            CaptureQueriesContext(connection) as queries,
        ):
            account.erase(owner)
        assert not any(map(default_storage.exists, names))
        return len(queries)

    assert queries_to_erase(user, 1) == queries_to_erase(stranger, 5)
    assert not Import.objects.exists()


def tables_holding(text):
    found = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if text in str(cursor.fetchall()).lower():
                found.append(table)
    return found


def test_a_deleted_account_leaves_no_text_or_file_of_its_imports(
    user, user_client, settings, django_capture_on_commit_callbacks
):
    table = "title,pieces,place,marker\nMarker,marker,Marker {},marker\n--- Marker ---\n"
    imported(user, table.format(1), "marker.csv")
    previewed(user, table.format(2), "marker.csv")
    previewed(user, archive_of(1), "marker.zip")
    file = io.BytesIO(table.format(3).encode())
    file.name = "marker.csv"
    submit(user_client, "/catalogue/import/", {"file": file})
    assert len(tables_holding("marker")) > 4

    with django_capture_on_commit_callbacks(execute=True):
        user_data.erase(user)
    assert (tables_holding("marker"), stored_files(settings)) == ([], [])


def test_nor_a_file_that_was_still_being_written(user, settings, monkeypatch):
    storage = storages["default"]
    save = storage.save

    def save_after_the_deletion(*arguments):
        user_data.erase(user)
        return save(*arguments)

    monkeypatch.setattr(storage, "save", save_after_the_deletion)
    with pytest.raises(RefusedError):
        uploaded(user, numbered_rows(1))
    assert stored_files(settings) == []


def test_an_archive_takes_a_member_in_chunks_and_does_not_wait_for_its_end(user):
    def chunks():
        for _ in range(50):
            sent.append(os.urandom(10_000))
            yield sent[-1]

    sent = []
    stream = account.archive(user, {"large.bin": chunks(), "small.txt": b"whole"})
    pieces = [(piece, len(sent)) for piece in stream]
    assert sum(len(piece) for piece, taken in pieces if taken < 50) > 400_000
    with ZipFile(io.BytesIO(b"".join(piece for piece, _ in pieces))) as archive:
        assert (archive.read("large.bin"), archive.read("small.txt")) == (b"".join(sent), b"whole")
