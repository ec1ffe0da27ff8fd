"""The photo store as a bucket. Only the site reads it: no visitor is sent there."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from config.hosting.files import PhotoStore
from config.kit.outages import PhotoStoreError

READ_BYTES = 2**20


class BucketStorage(PhotoStore, S3Storage):  # type: ignore[misc]
    """Fails with an OSError, as a folder does."""

    client_config = Config(
        connect_timeout=3,
        read_timeout=20,
        retries={"mode": "standard", "total_max_attempts": 2},
        s3={"addressing_style": "path"},
        # Several stores other than Amazon's refuse the optional checksums.
        request_checksum_calculation="when_required",
        response_checksum_validation="when_required",
    )
    # Ten threads would each hold a part of a large file in memory.
    transfer_config = TransferConfig(use_threads=False)

    def check_reachable(self) -> None:
        with _as_os_errors():
            self.bucket.meta.client.head_bucket(Bucket=self.bucket_name)

    def exists(self, name: str) -> bool:
        with _as_os_errors():
            return super().exists(name)

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        with _as_os_errors():
            return super().listdir(path)

    def _open(self, name: str, mode: str = "rb") -> File[bytes]:
        with _as_os_errors():
            reader = _RangeReader(self.bucket.Object(self._normalize_name(name)))
        return File(io.BufferedReader(reader, READ_BYTES), name)

    def _save(self, name: str, content: File[Any]) -> str:
        with _as_os_errors():
            return str(super()._save(name, content))

    def _delete(self, name: str) -> None:
        with _as_os_errors():
            super()._delete(name)


class _RangeReader(io.RawIOBase):
    """Fetches only what is read. An import opens its ZIP, of up to a gigabyte, at each step."""

    def __init__(self, stored: Any) -> None:
        self.stored = stored
        self.position = 0
        self.size: int = stored.content_length

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        start = {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        if start + offset < 0:
            raise OSError("A file has nothing before its start")
        self.position = start + offset
        return self.position

    def readinto(self, buffer: Any) -> int:
        data = self._fetch(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readall(self) -> bytes:
        return self._fetch(self.size)

    def _fetch(self, most: int) -> bytes:
        end = min(self.position + most, self.size)
        if end <= self.position:
            return b""
        with _as_os_errors():
            data: bytes = self.stored.get(Range=f"bytes={self.position}-{end - 1}")["Body"].read()
        self.position += len(data)
        return data


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        is_missing = error.response["ResponseMetadata"]["HTTPStatusCode"] == HTTPStatus.NOT_FOUND
        is_read = error.operation_name in {"HeadObject", "GetObject"}
        if is_missing and is_read:
            raise FileNotFoundError(error) from error
        raise PhotoStoreError(error) from error
    except (Boto3Error, BotoCoreError) as error:
        raise PhotoStoreError(error) from error
