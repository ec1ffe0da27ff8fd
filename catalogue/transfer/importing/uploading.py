"""Keeps a file in the default storage, where whichever server takes the next step finds it."""

import logging
from contextlib import suppress
from typing import IO
from uuid import uuid4

from django.core.files import File

from catalogue.transfer.cells.text import one_line
from catalogue.transfer.importing.loading import load
from catalogue.transfer.models import Import, OvertakenError
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.grid import Choices
from catalogue.transfer.reading.source import check_size
from config.kit.models import User

MAX_UNCONFIRMED = 3

logger = logging.getLogger(__name__)


def start_import(owner: User, file: IO[bytes], name: str, choices: Choices) -> Import:
    """Stores and reads a file, or raises RefusedError and leaves nothing behind."""
    check_size(file)
    # The row comes first, so that no stored file is ever without one to be tidied by.
    job = Import.objects.create(owner=owner, name=one_line(name)[-200:], file=f"imports/{uuid4()}")
    try:
        _store(job, file)
        with suppress(OvertakenError):
            load(job, choices)
    except BaseException:
        job.abandon()
        raise
    for abandoned in owner.imports.unconfirmed()[MAX_UNCONFIRMED:]:
        abandoned.abandon()
    return job


def _store(job: Import, file: IO[bytes]) -> None:
    try:
        job.file.storage.save(job.file.name, File(file))
    except OSError:
        logger.exception("An upload could not be written")
        raise RefusedError(Refusal.NOT_STORED) from None
