"""Opens ZIP files, which workbooks are too, without trusting what they say of themselves."""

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
_DIRECTORY_BYTES = 16 * limits.MEGABYTE
_ENCRYPTED = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


class _StoreError(Exception):
    """Carries a failure of the store past `zipfile`, which would blame the file for it."""


class _ShortReads(io.RawIOBase):
    """`zipfile` reads the list of members in one go, however long the archive says it is."""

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
            raise OSError(error) from error
        return self.file.tell()

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.file.tell()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _StoreError as error:
        raise error.args[0] from None
    except (*_DAMAGE, OSError):
        raise RefusedError(Reason.DAMAGED) from None


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        with _refusing_damage():
            self._zip = zipfile.ZipFile(_ShortReads(file))
        self.sizes = {member.filename: member.file_size for member in self._zip.infolist()}
        for member in self._zip.infolist():
            _check(member)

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
                by_content.setdefault((self._zip.getinfo(name).CRC, self.sizes[name]), name)
        return list(by_content.values())

    def _files(self) -> list[str]:
        return [name for name in self.sizes if not name.startswith("__MACOSX/")]

    def chunks(self, name: str) -> Iterator[bytes]:
        """Never more than the size that the member declares: `zipfile` stops there."""
        with _refusing_damage(), self._zip.open(name) as member:
            while chunk := member.read(limits.MEGABYTE):
                yield chunk

    def read(self, name: str) -> bytes:
        return b"".join(self.chunks(name))


def _check(member: zipfile.ZipInfo) -> None:
    if _POINTS_OUTSIDE.search(member.filename):
        raise RefusedError(Reason.UNSAFE_NAME, name=member.filename[:100])
    if member.flag_bits & _ENCRYPTED:
        raise RefusedError(Reason.PASSWORD)
    # `zipfile` cannot bound what the other methods unpack at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise RefusedError(Reason.ODD_COMPRESSION)
