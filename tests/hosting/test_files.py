import os
import subprocess
import sys
from datetime import timedelta

import pytest
import time_machine
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.utils import timezone

from catalogue.photos.storage import add_photo
from config.hosting import files, ownership, schema, tidying
from config.hosting.whole_files import remove_partial_files, replacing
from tests.catalogue.pictures import stored_files, upload

DIE_WHILE_WRITING = """
import os, pathlib, sys
from config.hosting.whole_files import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write(b"half")
    os._exit(0)
"""


@pytest.fixture(autouse=True)
def _own_notes(settings, tmp_path_factory):
    settings.DATA_DIR = tmp_path_factory.mktemp("data")


def tidy_later(hours):
    with time_machine.travel(timezone.now() + timedelta(hours=hours)):
        tidying.tidy()


def test_a_dead_writer_leaves_the_old_file_and_only_its_draft_is_removed(tmp_path):
    (tmp_path / "file").write_text("whole")
    subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, tmp_path / "file"], check=True)
    assert len(list(tmp_path.iterdir())) == 2
    with replacing(tmp_path / "other") as alive:
        remove_partial_files(tmp_path)
        alive.write(b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "file": "whole",
        "other": "new",
    }


def test_a_file_whose_row_never_came_goes_after_an_hour_and_no_other_does(user, settings):
    add_photo(user.puzzles.create(), upload())
    (settings.MEDIA_ROOT / "photos/not-written-here.jpg").touch()
    kept = sorted(stored_files())
    default_storage.save("photos/no/row.jpg", ContentFile(b"whole"))
    default_storage.save("photos/cut/off.jpg", ContentFile(b"half"))
    cut_off = settings.MEDIA_ROOT / "photos/cut/off.jpg"
    cut_off.rename(cut_off.with_name(".casse-tete-1.part"))
    tidy_later(0.5)
    assert len(stored_files()) == len(kept) + 2
    tidy_later(2)
    assert sorted(stored_files()) == kept
    assert files.notes_older_than(timedelta(hours=-1)) == {}


def test_a_newer_database_deletes_none_of_the_files_that_it_finds(db, monkeypatch):
    default_storage.save("photos/of/another.jpg", ContentFile(b"whole"))
    monkeypatch.setattr(schema, "created_at", lambda: timezone.now() - timedelta(hours=1))
    ownership.claim(default_storage)
    tidy_later(2)
    assert stored_files() == ["another.jpg"]


def test_a_large_upload_has_no_name_on_disk():
    content = os.urandom(3 * 2**20)
    request = RequestFactory().post("/", {"file": SimpleUploadedFile("big.zip", content)})
    received = request.FILES["file"]
    assert os.fstat(received.fileno()).st_nlink == 0
    assert (received.name, received.size, received.read()) == ("big.zip", len(content), content)
    request.close()
