import io
import zipfile
from datetime import timedelta

import pytest
import time_machine
from django.core.files.storage import storages
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from catalogue.models import Photo
from catalogue.photos.images import prepare
from catalogue.transfer import account
from catalogue.transfer.problems import Cause
from catalogue.transfer.publish import publish
from config.kit.outages import PhotoStoreError
from tests.catalogue.transfer.support import (
    causes,
    counts,
    document,
    export,
    imported,
    numbered_rows,
    picture,
    previewed,
    run,
    stored_files,
    zipped,
)
from tests.support import confirm, submit

# Files are deleted when a transaction commits.
pytestmark = pytest.mark.django_db(transaction=True)


def archive(photos, folder="", listed=None):
    puzzle = {
        "id": "0b6f7c1e-1111-4a55-9c01-000000000001",
        "title": "Sea",
        "photos": [{"file": name} for name in listed or photos],
    }
    members = {"puzzles.json": document(puzzle), **photos}
    return zipped({folder + name: content for name, content in members.items()})


TWO_PHOTOS = {"a.png": picture("red"), "b.png": picture("navy")}


def test_photos_come_in_once_and_leave_with_their_puzzle(user, user_client, settings):
    job = imported(user, archive(TWO_PHOTOS, folder="zipped again/"))
    imported(user, archive(TWO_PHOTOS))
    assert (job.photos, Photo.objects.count(), len(stored_files(settings))) == (2, 2, 4)

    question = submit(user_client, job.get_absolute_url(), action=f"{job.get_absolute_url()}undo/")
    confirm(user_client, question)
    assert (user.puzzles.count(), stored_files(settings)) == (0, [])


def test_a_bad_photo_costs_only_itself(user):
    job = imported(
        user, archive({"a.png": picture(), "b.jpg": "text"}, listed=["b.jpg", "a.png", "../c"])
    )
    assert causes(job) == [Cause.PHOTO_REFUSED, Cause.PHOTO_MISSING]
    assert user.puzzles.get().photos.count() == 1


def test_photos_stop_at_the_quota(user, settings):
    settings.PHOTO_QUOTA_BYTES = prepare(io.BytesIO(picture("red"))).stored_bytes + 10
    job = imported(user, archive(TWO_PHOTOS))
    assert "photo space is full" in str(job.remarks.get())
    assert (Photo.objects.count(), len(stored_files(settings))) == (1, 2)


def test_two_previews_cannot_pass_the_quota_together(user, settings):
    settings.PHOTO_QUOTA_BYTES = prepare(io.BytesIO(picture("red"))).stored_bytes + 10
    first, second = (previewed(user, archive({name: TWO_PHOTOS[name]})) for name in TWO_PHOTOS)
    assert (publish(first), publish(second), Photo.objects.count()) == (True, False, 1)


def test_tidying_drops_an_abandoned_import_with_its_files_and_spares_the_rest(user, settings):
    done = imported(user, "title\nSea\n")
    waiting = previewed(user, archive(TWO_PHOTOS))
    account.tidy()
    assert (list(user.imports.all()), len(stored_files(settings))) == ([waiting, done], 5)

    with time_machine.travel(timezone.now() + timedelta(days=2)):
        account.tidy()
    assert (list(user.imports.all()), stored_files(settings)) == ([done], [])

    with time_machine.travel(timezone.now() + timedelta(days=91)):
        account.tidy()
    assert (user.imports.count(), user.puzzles.count()) == (0, 1)


def test_erasing_an_account_takes_its_uploads(user, settings, django_assert_max_num_queries):
    previewed(user, archive(TWO_PHOTOS))
    previewed(user, numbered_rows(300))
    with django_assert_max_num_queries(30):
        account.erase(user)
    assert (user.imports.count(), stored_files(settings)) == (0, [])


def test_the_download_of_an_account_still_imports(user, stranger):
    imported(user, archive(TWO_PHOTOS))
    data = b"".join(account.archive(user, {"games.json": iter([b"{", b"}"]), "scores.csv": b"a,b"}))
    assert zipfile.ZipFile(io.BytesIO(data)).read("games.json") == b"{}"
    job = imported(stranger, data)
    assert (counts(job), job.photos, causes(job)) == ((1, 0, 0), 2, [])


DOWNLOADS = [reverse("transfer:download", args=["zip"]), reverse("account_download")]


@pytest.mark.parametrize("url", DOWNLOADS)
def test_a_lost_photo_is_named_and_the_rest_is_saved(url, user, user_client, stranger):
    imported(user, archive(TWO_PHOTOS))
    Photo.objects.first().delete_files()
    data = user_client.get(url).getvalue()
    _heading, *lost = zipfile.ZipFile(io.BytesIO(data)).read("MISSING-PHOTOS.txt").splitlines()
    assert lost == [b"photos/0b6f7c1e-1111-4a55-9c01-000000000001-1.jpg\tSea"]
    job = imported(stranger, data)
    assert (job.photos, causes(job)) == (1, [Cause.PHOTO_MISSING])


def test_a_user_whose_only_photo_is_lost_can_still_export(user):
    imported(user, archive({"a.png": picture()}))
    Photo.objects.get(puzzle__owner=user).delete_files()
    assert "MISSING-PHOTOS.txt" in zipfile.ZipFile(io.BytesIO(export(user, "zip"))).namelist()


@pytest.mark.parametrize("fault", ["empty", "unreachable"])
def test_no_archive_is_made_without_the_photo_store(
    fault, user, user_client, settings, tmp_path, monkeypatch
):
    def fail(*_arguments):
        raise PhotoStoreError

    imported(user, archive(TWO_PHOTOS))
    if fault == "empty":
        settings.MEDIA_ROOT = tmp_path / "unmounted"
    else:
        monkeypatch.setattr(storages["default"], "check", fail)
    user_client.raise_request_exception = False
    for url in DOWNLOADS:
        response = user_client.get(url)
        assert (response.status_code, "photo store" in response.text) == (503, True)
    assert user_client.get(reverse("transfer:download", args=["json"])).status_code == 200

    older = tmp_path / "older.zip"
    older.write_bytes(b"whole")
    with pytest.raises(CommandError, match="photo store"):
        run("export_puzzles", "--user", user, "--format", "zip", "--output", older)
    assert older.read_bytes() == b"whole"


def test_a_damaged_photo_refuses_the_archive(user, user_client, settings):
    members = {"puzzles.json": document({"photos": [{"file": "a.png"}]}), "a.png": b"intact"}
    data = zipped(members, zipfile.ZIP_STORED).replace(b"intact", b"broken")
    page = submit(user_client, "/catalogue/import/", {"file": io.BytesIO(data)}, follow=True)
    assert "The file is damaged" in page.text
    assert (user.imports.count(), stored_files(settings)) == (0, [])
