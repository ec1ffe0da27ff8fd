"""Photos in storage: adding, serving and deleting them."""

import errno

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, connection

from catalogue import account
from catalogue.models import Photo
from catalogue.photos.images import prepare
from catalogue.photos.storage import add_photo, attach
from config.hosting.files import FolderStorage
from tests.catalogue.pages import notices, url
from tests.catalogue.pictures import stored_files, upload
from tests.support import client_for, in_parallel, submit


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(title="Harbour", columns=3, rows=3)


def send(client, puzzle, *files):
    return submit(
        client, url("puzzle", puzzle), {"photos": files}, form_id="add-photos", follow=True
    )


def test_a_bad_file_costs_only_itself(user, user_client):
    files = [upload("red"), SimpleUploadedFile("list.txt", b"milk"), upload("blue", kind="WEBP")]
    page = submit(user_client, url("add"), {"title": "Harbour", "photos": files}, follow=True)
    assert user.puzzles.get(title="Harbour").photos.count() == 2
    assert notices(page)[1].startswith("“list.txt” was not added. The file is not a JPEG")


def test_the_same_photo_twice_is_kept_once(puzzle, user_client):
    send(user_client, puzzle, upload(), upload())
    assert (puzzle.photos.count(), len(stored_files())) == (1, 2)


def test_a_card_shows_the_cover_or_else_the_drawing(puzzle, user_client):
    assert 'class="jigsaw' in user_client.get(url("index")).text
    add_photo(puzzle, upload("red"))
    second = add_photo(puzzle, upload("blue"))
    user_client.post(url("make_cover", second))
    page = user_client.get(url("index")).text
    assert url("thumbnail", second) in page
    assert 'class="jigsaw' not in page


def test_photos_work_on_a_storage_without_paths(puzzle, user_client, settings):
    in_memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": in_memory}
    send(user_client, puzzle, upload())
    response = user_client.get(url("photo", puzzle.photos.get()))
    assert response.getvalue() == prepare(upload()).image
    assert "private" in response["Cache-Control"]


def test_a_photo_whose_file_is_lost_is_not_found(puzzle, user_client):
    photo = add_photo(puzzle, upload())
    photo.delete_files()
    assert user_client.get(url("photo", photo)).status_code == 404


def test_the_quota_is_per_user(puzzle, stranger, user_client, settings):
    add_photo(stranger.puzzles.create(), upload())
    settings.PHOTO_QUOTA_BYTES = prepare(upload()).stored_bytes + 100
    page = send(user_client, puzzle, upload(), upload("red"))
    assert "of photo space is full" in notices(page)[0]
    assert (puzzle.photos.count(), len(stored_files())) == (1, 4)


def test_parallel_uploads_cannot_pass_the_quota(transactional_db, puzzle, user, settings):
    settings.PHOTO_QUOTA_BYTES = prepare(upload()).stored_bytes + 100
    senders = [(client_for(user), upload(colour)) for colour in ("red", "blue", "green", "navy")]
    in_parallel([lambda pair=pair: send(pair[0], puzzle, pair[1]) for pair in senders])
    assert (puzzle.photos.count(), len(stored_files())) == (1, 2)


def test_uploads_are_rate_limited_but_plain_edits_are_not(puzzle, user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"uploads": (1, 600)}
    assert send(user_client, puzzle, upload()).status_code == 200
    assert send(user_client, puzzle, upload("red")).status_code == 429
    assert submit(user_client, url("edit", puzzle), {"title": "Port"}).status_code == 302


def test_a_full_disk_leaves_no_row_and_no_file(puzzle, user_client, monkeypatch):
    write = FolderStorage._save

    def fill_up(storage, name, content):
        saved = write(storage, name, content)
        if "small" in name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return saved

    monkeypatch.setattr(FolderStorage, "_save", fill_up)
    assert "disk is full" in notices(send(user_client, puzzle, upload()))[0]
    assert (Photo.objects.count(), stored_files()) == (0, [])


def test_a_failed_insert_leaves_no_file(puzzle, monkeypatch):
    def fail(photo):
        raise DatabaseError

    monkeypatch.setattr(Photo, "save", fail)
    with pytest.raises(DatabaseError):
        add_photo(puzzle, upload())
    assert stored_files() == []


@pytest.mark.parametrize(
    "delete",
    [
        lambda puzzle: puzzle.photos.get().delete(),
        lambda puzzle: puzzle.delete(),
        lambda puzzle: puzzle.owner.delete(),
        lambda puzzle: account.erase(puzzle.owner),
    ],
    ids=["photo", "puzzle", "user", "account"],
)
def test_files_go_once_a_deletion_is_committed(puzzle, delete, django_capture_on_commit_callbacks):
    add_photo(puzzle, upload())
    with django_capture_on_commit_callbacks(execute=True):
        delete(puzzle)
        assert len(stored_files()) == 2
    assert stored_files() == []


@pytest.mark.parametrize("route", ["add_photos", "edit"])
def test_a_puzzle_deleted_during_an_upload_leaves_nothing(
    transactional_db, puzzle, user, user_client, monkeypatch, route
):
    def delete_then_add(puzzle, prepared):
        assert not connection.in_atomic_block
        user.puzzles.discard()
        return attach(puzzle, prepared)

    monkeypatch.setattr("catalogue.views.photos.attach", delete_then_add)
    page = user_client.post(
        url(route, puzzle), {"title": "Harbour", "photos": upload()}, follow=True
    )
    assert notices(page)[-1] == "“Harbour” was deleted while its photos were being added."
    assert (Photo.objects.count(), stored_files()) == (0, [])
