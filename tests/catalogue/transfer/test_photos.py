import io
import zipfile
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from catalogue.models import Photo
from catalogue.photos.images import prepare
from catalogue.transfer import account
from catalogue.transfer.problems import Cause
from catalogue.transfer.publish import publish
from tests.catalogue.transfer.support import (
    causes,
    counts,
    document,
    export,
    imported,
    numbered_rows,
    picture,
    previewed,
    stored_files,
    zipped,
)

# Files are deleted when a transaction commits.
pytestmark = pytest.mark.django_db(transaction=True)


def archive(photos, folder="", listed=None):
    puzzle = {
        "id": "0b6f7c1e-1111-4a55-9c01-000000000001",
        "photos": [{"file": name} for name in listed or photos],
    }
    members = {"puzzles.json": document(puzzle), **photos}
    return zipped({folder + name: content for name, content in members.items()})


TWO_PHOTOS = {"a.png": picture("red"), "b.png": picture("navy")}


def test_photos_come_in_once_and_leave_with_their_puzzle(user, user_client, settings):
    job = imported(user, archive(TWO_PHOTOS, folder="zipped again/"))
    imported(user, archive(TWO_PHOTOS))
    assert (job.photos, Photo.objects.count(), len(stored_files(settings))) == (2, 2, 4)

    user_client.post(f"{job.get_absolute_url()}undo/")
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
    with django_assert_max_num_queries(20):
        account.erase(user)
    assert (user.imports.count(), stored_files(settings)) == (0, [])


def test_the_download_of_an_account_still_imports(user, stranger):
    imported(user, archive(TWO_PHOTOS))
    data = b"".join(account.archive(user, {"games.json": iter([b"{", b"}"]), "scores.csv": b"a,b"}))
    assert zipfile.ZipFile(io.BytesIO(data)).read("games.json") == b"{}"
    job = imported(stranger, data)
    assert (counts(job), job.photos, causes(job)) == ((1, 0, 0), 2, [])


def test_an_export_outlives_a_lost_file(user, stranger):
    imported(user, archive(TWO_PHOTOS))
    Photo.objects.first().delete_files()
    job = imported(stranger, export(user, "zip"))
    assert (job.photos, causes(job)) == (1, [Cause.PHOTO_MISSING])


def test_a_damaged_photo_refuses_the_archive(user, user_client, settings):
    members = {"puzzles.json": document({"photos": [{"file": "a.png"}]}), "a.png": b"intact"}
    data = zipped(members, zipfile.ZIP_STORED).replace(b"intact", b"broken")
    page = user_client.post("/catalogue/import/", {"file": io.BytesIO(data)}, follow=True)
    assert "The file is damaged" in page.text
    assert (user.imports.count(), stored_files(settings)) == (0, [])
