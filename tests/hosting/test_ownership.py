"""Only the database that owns the photo store deletes from it."""

import shutil
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.utils import timezone

from catalogue.photos.refusals import PhotoRefusedError
from catalogue.photos.storage import add_photo
from config.accounts import user_data
from config.hosting import ownership, tidying
from tests.catalogue.pictures import stored_files, upload
from tests.hosting.site import Site, new_database

OLD_BACKUP = Path(__file__).parents[1] / "releases/files/backup-1.zip"


@pytest.fixture
def photo(transactional_db, user, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return add_photo(user.puzzles.create(), upload())


def relabel(**changes):
    label = ownership.read_label(default_storage)
    ownership.write_label(default_storage, replace(label, **changes))


def tidy_tomorrow():
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        tidying.tidy()


@pytest.mark.parametrize(
    "owner",
    [
        {"created": "2020-01-01T00:00:00+00:00", "data_folder": "elsewhere"},
        {"database": "/elsewhere/original.sqlite3"},
    ],
    ids=["restored from a backup", "copied as a file or dump"],
)
def test_a_copy_deletes_nothing_until_it_claims_the_store(photo, user, owner):
    relabel(**owner)
    before = stored_files()
    photo.delete()
    user_data.erase(user)
    tidy_tomorrow()
    assert stored_files() == before != []

    call_command("claim_photos")
    tidy_tomorrow()
    assert stored_files() == []


def test_a_store_with_no_label_outside_the_data_folder_waits_to_be_claimed(photo, settings):
    (settings.MEDIA_ROOT / ownership.LABEL).unlink()
    before = stored_files()
    photo.delete()
    assert stored_files() == before != []
    assert "claim_photos" in default_storage.warning()

    call_command("claim_photos")
    tidy_tomorrow()
    assert stored_files() == []


def test_a_database_of_the_same_name_on_another_server_is_a_copy(photo):
    name = Path(ownership.read_label(default_storage).database).name
    relabel(database=name)
    assert not ownership.owns(default_storage)


def test_an_unmounted_store_is_reported_and_not_written_to(photo, user, client, settings, tmp_path):
    mounted = settings.MEDIA_ROOT
    settings.MEDIA_ROOT = tmp_path / "unmounted"
    settings.MEDIA_ROOT.mkdir()
    assert client.get("/healthz").text == "photo store unavailable\n"
    with pytest.raises(PhotoRefusedError):
        add_photo(user.puzzles.create(), upload("red"))
    photo.delete()
    assert list(settings.MEDIA_ROOT.iterdir()) == []

    settings.MEDIA_ROOT = mounted
    assert client.get("/healthz").text == "ok\n"
    tidy_tomorrow()
    assert stored_files() == []


def test_a_store_that_lost_its_only_photo_is_still_there(photo, client):
    photo.delete_files()
    assert client.get("/healthz").text == "ok\n"


def delete_photos(site):
    command = "from catalogue.models import Photo; Photo.objects.all().delete()"
    site.run("shell", "--no-imports", "--command", command)


def count_photos(folder):
    return len(list(folder.rglob("*.jpg")))


@pytest.mark.deployment
def test_a_restore_leaves_the_live_photos_until_it_claims_them(site, tmp_path):
    photos = site.folder / "media"
    site.run("restore", OLD_BACKUP)
    count = count_photos(photos)

    trial = Site(tmp_path / "trial", CASSE_TETE_PHOTO_DIR=str(photos))
    assert "claim_photos" in trial.run("restore", OLD_BACKUP)
    delete_photos(trial)
    assert count_photos(photos) == count

    moved = Site(site.folder, DATABASE_URL=new_database() or f"sqlite:///{tmp_path}/new.sqlite3")
    assert "claim_photos" in moved.run("restore", OLD_BACKUP)
    moved.run("claim_photos")
    delete_photos(moved)
    assert count_photos(photos) < count


@pytest.mark.deployment
def test_a_trial_takes_nothing_from_a_site_that_is_not_upgraded_yet(tmp_path):
    live = Site(tmp_path / "live")
    photos = live.folder / "media"
    live.run("restore", OLD_BACKUP)
    count = count_photos(photos)
    (photos / ownership.LABEL).unlink()

    early = Site(tmp_path / "early", CASSE_TETE_PHOTO_DIR=str(photos))
    early.run("restore", OLD_BACKUP)
    with early.serving() as server:
        assert "claim_photos" in server.printed
    delete_photos(early)

    with live.serving() as server:
        assert "claim_photos" not in server.printed
    assert count_photos(photos) == count
    delete_photos(live)
    assert count_photos(photos) < count


@pytest.mark.deployment
def test_a_data_folder_that_is_copied_whole_owns_its_own_photos(tmp_path):
    Site(tmp_path / "first").run("restore", OLD_BACKUP)
    shutil.copytree(tmp_path / "first", tmp_path / "second")
    delete_photos(Site(tmp_path / "second"))
    assert count_photos(tmp_path / "second") < count_photos(tmp_path / "first")
