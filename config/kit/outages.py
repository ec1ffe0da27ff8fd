"""Tells a failure of what the site stands on from a fault in the site."""

import errno
import shutil
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError

# Less than this does not hold one photo.
LEAST_FREE_BYTES = 2 * 2**20
_POSTGRESQL_DISK_FULL = "53100"

DATABASE_ERRORS = (InterfaceError, OperationalError)


class PhotoStoreError(OSError):
    """The S3 store does not answer, or refuses."""


def is_disk_full(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in {errno.ENOSPC, errno.EDQUOT}
    if not isinstance(error, OperationalError):
        return False
    return (
        getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        or "disk is full" in str(error)
        # SQLite says only this where its side files cannot grow.
        or ("disk I/O error" in str(error) and not has_room(settings.DATA_DIR))
    )


def has_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES
