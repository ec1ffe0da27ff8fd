"""Uploads and waiting photos are in Django's storage, which may be far away and may fail."""

import io
import os
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue.transfer import account
from catalogue.transfer.models import Import, StagedPhoto
from catalogue.transfer.publish import publish
from catalogue.transfer.steps import finish
from config.kit.outages import PhotoStoreError
from tests.catalogue.transfer.support import (
    document,
    imported,
    numbered_rows,
    picture,
    previewed,
    uploaded,
    zipped,
)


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
        patch.setattr(default_storage._wrapped, method, fault)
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
