"""Recognizes a failure of the disk, the database or the photo store."""

import errno
import shutil
from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import InterfaceError, OperationalError

# Less than this does not hold one photo.
LEAST_FREE_BYTES = 2 * 2**20
_POSTGRESQL_DISK_FULL = "53100"

DATABASE_ERRORS = (InterfaceError, OperationalError)


class PhotoStoreError(OSError):
    """The photo store as a whole does not answer, refuses, or is not mounted."""


def check_photo_store() -> None:
    """Raises PhotoStoreError if the photos cannot be reached. One lost photo is no such case."""
    check = getattr(default_storage, "check", None)
    if check:
        check()


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in {errno.ENOSPC, errno.EDQUOT}
    if not isinstance(error, OperationalError):
        return False
    return (
        getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or "disk is full" in str(error)
        # This is all that SQLite says when its -wal or -shm file cannot grow.
        or ("disk I/O error" in str(error) and not has_room(settings.DATA_DIR))
    )


def has_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES
