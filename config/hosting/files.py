"""Files appear whole or not at all, and a process that is killed leaves none behind for long."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote, unquote

from django.conf import settings
from django.core.files import File, locks
from django.core.files.storage import FileSystemStorage, Storage
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler

_DRAFT_PREFIX, _DRAFT_SUFFIX = ".casse-tete-", ".part"


@contextmanager
def replacing(destination: Path) -> Iterator[IO[bytes]]:
    """A private draft, which takes the destination's place only once it is whole and on disk."""
    descriptor, name = tempfile.mkstemp(_DRAFT_SUFFIX, _DRAFT_PREFIX, destination.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        with draft.open("r+b") as file:
            locks.lock(file, locks.LOCK_EX)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)


def remove_dead_drafts(folder: Path) -> None:
    """A draft that is still being written is locked, and a lock ends with its process."""
    for draft in folder.glob(f"{_DRAFT_PREFIX}*{_DRAFT_SUFFIX}"):
        with suppress(OSError):
            with draft.open("r+b") as file:
                is_dead = locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
            if is_dead:
                draft.unlink()


class NotingStorage(Storage):
    """Notes each name before it writes, so that a file whose row never came can be found.

    Comparing the whole store with the database would empty a store that met the wrong database.
    """

    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        _notes_folder().mkdir(exist_ok=True)
        (_notes_folder() / quote(name or content.name, safe="")).touch()
        return super().save(name, content, max_length)


def notes_older_than(age: timedelta) -> dict[str, Path]:
    """Each note, under the name of the stored file that it is about."""
    before = time.time() - age.total_seconds()
    notes = _notes_folder().glob("*")
    return {unquote(note.name): note for note in notes if note.stat().st_mtime < before}


def _notes_folder() -> Path:
    return Path(settings.DATA_DIR, "recent-files")


class FolderStorage(NotingStorage, FileSystemStorage):
    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            for chunk in content.chunks():
                draft.write(chunk)
            # The folder keeps photos private, and another server may run as another user.
            Path(draft.name).chmod(settings.FILE_UPLOAD_PERMISSIONS)
        return name

    def delete(self, name: str) -> None:
        if not self.exists(name):
            remove_dead_drafts(Path(self.path(name)).parent)
        super().delete(name)


class NamelessFileUploadHandler(TemporaryFileUploadHandler):
    """Receives into a file with no name, which the system removes however the process ends."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super(TemporaryFileUploadHandler, self).new_file(*args, **kwargs)
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the request closes it)
        self.file = UploadedFile(file, self.file_name, self.content_type, 0, self.charset)  # type: ignore[assignment]

    def upload_interrupted(self) -> None:
        if hasattr(self, "file"):
            self.file.close()
