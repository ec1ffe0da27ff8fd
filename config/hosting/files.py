"""Where uploaded files go: a temporary file as they arrive, then the photo store."""

import logging
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import IO, Any, cast
from urllib.parse import quote, unquote

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, Storage, storages
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import Error

from config.hosting import environment, ownership
from config.hosting.whole_files import remove_partial_files, replacing
from config.kit.outages import PhotoStoreError

logger = logging.getLogger(__name__)


class StoreMissingError(PhotoStoreError):
    def __init__(self) -> None:
        super().__init__(
            "The photo store has none of this site's photos. Check that its disk is mounted, "
            "and that CASSE_TETE_PHOTO_DIR or CASSE_TETE_S3_URL is right."
        )


class PhotoStore(Storage):
    """What the folder and the bucket have in common.

    Only the database that owns the store deletes from it: see config.hosting.ownership.

    A name is noted in the data folder before its file is written, and when it cannot be deleted.
    The hourly tidying deletes the noted files that no row refers to. It never compares the whole
    store with the database, which would empty a store that met the wrong database.
    """

    def check(self) -> None:
        """Raises PhotoStoreError if the store does not answer, or is not this site's."""
        self.check_reachable()
        if ownership.is_missing(self):
            raise StoreMissingError

    def check_reachable(self) -> None:
        """Raises PhotoStoreError if the store does not answer. It needs no database."""

    def warning(self) -> str | None:
        """What to tell the host if the store is missing, or is not this database's."""
        claim = f"{environment.program()} claim_photos"
        try:
            if ownership.is_missing(self):
                return f"{StoreMissingError()} If the photos are lost for good, run: {claim}"
            if ownership.owns(self):
                return None
        except OSError as error:
            return f"The photo store cannot be used ({error})."
        return (
            "This database does not own the photo store, so the site will delete nothing from it. "
            f"That is right for a trial copy. If this is the live site, run: {claim}"
        )

    def save(self, name: str | None, content: IO[Any], max_length: int | None = None) -> str:
        if ownership.read_label(self) is None:
            # A file written to an unmounted disk's folder would be hidden once it is mounted.
            self.check()
            if ownership.owns(self):
                ownership.claim(self)
        _note(name or content.name)
        return super().save(name, content, max_length)

    def delete(self, name: str) -> None:
        try:
            is_owner = ownership.owns(self)
        except Error:
            # The caller may be cleaning up after this very failure of the database.
            is_owner = False
        if is_owner:
            self._delete(name)
        else:
            logger.warning("%s is kept, since this database does not own the photo store.", name)
            _note(name)

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        folders, files = super().listdir(path)
        return folders, [name for name in files if name != ownership.LABEL]

    def overwrite(self, name: str, content: "File[Any]") -> None:
        """Writes under exactly this name, in one step, whoever owns the store."""
        self._save(name, content)  # type: ignore[attr-defined]

    def is_at(self, folder: Path) -> bool:
        return False

    def _delete(self, name: str) -> None:
        super().delete(name)


class FolderStorage(PhotoStore, FileSystemStorage):
    def is_at(self, folder: Path) -> bool:
        return Path(self.location) == folder

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            for chunk in content.chunks():
                file.write(chunk)
            # The folder keeps photos private, and another server may run as another user.
            Path(file.name).chmod(settings.FILE_UPLOAD_PERMISSIONS)
        return name

    def _delete(self, name: str) -> None:
        if not self.exists(name):
            # The process that was writing it may have been killed.
            remove_partial_files(Path(self.path(name)).parent)
        super()._delete(name)


def photo_store() -> PhotoStore:
    """Django's default storage, under its own type."""
    return cast("PhotoStore", storages["default"])


def notes_older_than(age: timedelta) -> dict[str, Path]:
    """Each note, under the name of the stored file that it is about."""
    before = time.time() - age.total_seconds()
    notes = {}
    for note in _notes_folder().glob("*"):
        if note.stat().st_mtime < before:
            notes[unquote(note.name)] = note
    return notes


def _note(name: str) -> None:
    _notes_folder().mkdir(exist_ok=True)
    (_notes_folder() / quote(name, safe="")).touch()


def _notes_folder() -> Path:
    return Path(settings.DATA_DIR, "recent-files")


class NamelessFileUploadHandler(TemporaryFileUploadHandler):
    """Receives into a file with no name, which the system removes however the process ends."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        # Skips the parent's method, which would make a named file.
        super(TemporaryFileUploadHandler, self).new_file(*args, **kwargs)
        file = tempfile.TemporaryFile()  # noqa: SIM115 (the request closes it)
        self.file = UploadedFile(file, self.file_name, self.content_type, 0, self.charset)  # type: ignore[assignment]

    def upload_interrupted(self) -> None:
        if hasattr(self, "file"):
            self.file.close()
