"""Keeps photos. Files are written before their row, so that no row ever lacks its files."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Sum
from django.template.defaultfilters import filesizeformat

from catalogue.models import Photo, PhotoFields, Puzzle
from catalogue.photos.images import Prepared, prepare
from catalogue.photos.refusals import PhotoRefusedError, Reason
from config.kit.outages import is_disk_full

logger = logging.getLogger(__name__)


def add_photo(puzzle: Puzzle, file: IO[bytes]) -> Photo:
    """Store an upload, or raise PhotoRefusedError and leave nothing behind."""
    return attach(puzzle, prepare(file))


def attach(puzzle: Puzzle, prepared: Prepared) -> Photo:
    """A photo that the puzzle already has is returned as it is, so a repeated upload adds one."""
    existing = puzzle.photos.filter(digest=prepared.digest).first()
    if existing:
        return existing
    photo = Photo(puzzle=puzzle)
    write_files(photo, prepared)
    with _files_removed_on_failure(photo), transaction.atomic():
        # The lock makes one owner's uploads take turns, so together they cannot pass the quota.
        get_user_model().objects.select_for_update(no_key=True).get(pk=puzzle.owner_id)
        check_quota(puzzle.owner_id, prepared.stored_bytes)
        photo.save()
    return photo


def write_files(photo: PhotoFields, prepared: Prepared) -> None:
    """Write both files to storage and fill in `photo`, which stays unsaved."""
    name = uuid4().hex
    stem = f"photos/{name[:2]}/{name}"
    try:
        with _files_removed_on_failure(photo):
            # Named first, so that a half-written file is removed too.
            photo.image.name = f"{stem}.jpg"
            photo.thumbnail.name = f"{stem}-small.jpg"
            photo.image.save(f"{stem}.jpg", ContentFile(prepared.image), save=False)
            photo.thumbnail.save(f"{stem}-small.jpg", ContentFile(prepared.thumbnail), save=False)
    except OSError as error:
        logger.exception("A photo could not be written")
        reason = Reason.DISK_FULL if is_disk_full(error) else Reason.NOT_STORED
        raise PhotoRefusedError(reason) from error
    photo.width = prepared.width
    photo.height = prepared.height
    photo.stored_bytes = prepared.stored_bytes
    photo.digest = prepared.digest


def bytes_used(owner_id: int) -> int:
    photos = Photo.objects.filter(puzzle__owner=owner_id)
    return int(photos.aggregate(used=Sum("stored_bytes", default=0))["used"])


def bytes_left(owner_id: int) -> int:
    return max(int(settings.PHOTO_QUOTA_BYTES) - bytes_used(owner_id), 0)


def check_quota(owner_id: int, more_bytes: int) -> None:
    if more_bytes > bytes_left(owner_id):
        raise PhotoRefusedError(Reason.QUOTA_FULL, quota=filesizeformat(settings.PHOTO_QUOTA_BYTES))


@contextmanager
def _files_removed_on_failure(photo: PhotoFields) -> Iterator[None]:
    try:
        yield
    except BaseException:
        # If the store cannot delete them now, the hourly tidying will.
        with suppress(OSError):
            photo.delete_files()
        raise
