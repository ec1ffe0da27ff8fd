"""Opens an uploaded ZIP or workbook, and refuses one that is damaged or unsafe to unpack."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO

from catalogue.transfer import limits
from catalogue.transfer.problems import Reason
from config.kit.errors import RefusedError

DOCUMENT_NAME = "puzzles.json"
SETTINGS_NAME = "catalogue.json"

_WORKBOOK_PARTS = frozenset({"xl/workbook.xml", "xl/workbook.bin", "content.xml"})
_TABLE_SUFFIXES = frozenset({".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"})
_POINTS_OUTSIDE = re.compile(r"^[/\\]|^[A-Za-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)")
# The most that the list of members may take.
_DIRECTORY_BYTES = 16 * limits.MEGABYTE
_ENCRYPTED_FLAG = 0x1
# What `zipfile` raises for a damaged file, besides OSError.
_DAMAGE_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class _StoreError(Exception):
    """Wraps an OSError of the file storage, which `zipfile` would report as a damaged ZIP."""


class _LimitedReader(io.RawIOBase):
    """A file that refuses a very large read.

    `zipfile` loads the list of members with one read, of whatever length the archive states.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file

    def read(self, size: int = -1) -> bytes:
        if size > _DIRECTORY_BYTES:
            raise RefusedError(Reason.TOO_MANY_MEMBERS)
        try:
            return self.file.read(size)
        except OSError as error:
            raise _StoreError(error) from error

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        try:
            self.file.seek(offset, whence)
        except (ValueError, OverflowError) as error:
            # A damaged archive states impossible offsets, for which `zipfile` expects OSError.
            raise OSError(error) from error
        return self.file.tell()

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.file.tell()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turns the errors of a damaged ZIP into RefusedError, and lets those of the storage pass."""
    try:
        yield
    except _StoreError as error:
        raise error.args[0] from None
    except (*_DAMAGE_ERRORS, OSError):
        raise RefusedError(Reason.DAMAGED) from None


class Archive:
    """A ZIP whose members have been checked. `sizes` has the unpacked size of each, by name."""

    def __init__(self, file: IO[bytes]) -> None:
        with _refusing_damage():
            self._zip = zipfile.ZipFile(_LimitedReader(file))
        self.sizes = {member.filename: member.file_size for member in self._zip.infolist()}
        for member in self._zip.infolist():
            _check_member(member)

    @property
    def is_workbook(self) -> bool:
        return not _WORKBOOK_PARTS.isdisjoint(self.sizes)

    def check_unpacked_size(self, limit: int) -> None:
        if sum(self.sizes.values()) > limit:
            raise RefusedError(Reason.TOO_LARGE_UNPACKED, limit=limit)

    def documents(self) -> list[str]:
        """The names of our own puzzles.json, which may have been zipped again inside a folder."""
        return [name for name in self._files() if PurePosixPath(name).name == DOCUMENT_NAME]

    def tables(self) -> list[str]:
        """The names of the spreadsheets, without copies. Notion exports each table twice."""
        by_content: dict[tuple[int, int], str] = {}
        for name in self._files():
            if PurePosixPath(name).suffix.lower() in _TABLE_SUFFIXES:
                checksum = self._zip.getinfo(name).CRC
                by_content.setdefault((checksum, self.sizes[name]), name)
        return list(by_content.values())

    def _files(self) -> list[str]:
        """The members' names, without the metadata that macOS adds to a ZIP."""
        return [name for name in self.sizes if not name.startswith("__MACOSX/")]

    def chunks(self, name: str) -> Iterator[bytes]:
        """A member's content. `zipfile` stops at its stated size, so `sizes` can be trusted."""
        with _refusing_damage(), self._zip.open(name) as member:
            while chunk := member.read(limits.MEGABYTE):
                yield chunk

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))


def _check_member(member: zipfile.ZipInfo) -> None:
    if _POINTS_OUTSIDE.search(member.filename):
        raise RefusedError(Reason.UNSAFE_NAME, name=member.filename[:100])
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise RefusedError(Reason.PASSWORD)
    # With bzip2 or LZMA, `zipfile` cannot limit how much one read unpacks.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RefusedError(Reason.ODD_COMPRESSION)
