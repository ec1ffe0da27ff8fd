"""Writes a file so that it appears whole or not at all, even if the process is killed."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.files import locks

_PREFIX = ".casse-tete-"
_SUFFIX = ".part"


@contextmanager
def replacing(destination: Path) -> Iterator[IO[bytes]]:
    """Yields a private temporary file, which replaces the destination once it is all on disk."""
    descriptor, name = tempfile.mkstemp(_SUFFIX, _PREFIX, destination.parent)
    os.close(descriptor)
    partial = Path(name)
    try:
        with partial.open("r+b") as file:
            locks.lock(file, locks.LOCK_EX)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def remove_partial_files(folder: Path) -> None:
    """Removes what killed processes left. A file that is still being written is locked."""
    for partial in folder.glob(f"{_PREFIX}*{_SUFFIX}"):
        with suppress(OSError):
            if not _is_locked(partial):
                partial.unlink()


def _is_locked(path: Path) -> bool:
    """Whether a running process holds a lock on this file."""
    with path.open("r+b") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
