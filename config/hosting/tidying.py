"""Clears what has expired, after a request now and then, so that no cron job is needed."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import DatabaseError
from django.utils import timezone

from catalogue.models import CountedPhoto
from catalogue.transfer import account as transfer
from config.accounts import user_data
from config.hosting import files, ownership, schema
from config.hosting.whole_files import remove_partial_files
from config.kit import submissions
from config.kit.limits import count_use
from config.kit.models import RateCounter, User
from config.kit.players import GUEST_LIFETIME
from memori import account as memori

logger = logging.getLogger(__name__)

INTERVAL = timedelta(hours=1)
LONGEST_UPLOAD = timedelta(hours=1)
# Keeps one round short. The next round takes the rest.
GUESTS_PER_ROUND = 500


def tidy() -> None:
    stale = User.objects.filter(is_guest=True, last_seen__lt=timezone.localdate() - GUEST_LIFETIME)
    # One by one, so that moves get the write lock in between.
    for guest in stale[:GUESTS_PER_ROUND]:
        user_data.erase(guest)
    SessionStore.clear_expired()
    RateCounter.objects.filter(expires__lt=timezone.now()).delete()
    submissions.tidy()
    transfer.tidy()
    CountedPhoto.objects.abandoned().delete()
    memori.tidy()
    schema.remove_old_copies()
    remove_partial_files(settings.DATA_DIR)
    user_data.flush_deleted_text()
    # Last, since the store may not answer.
    _remove_stray_files()


def _remove_stray_files() -> None:
    """Deletes the files of uploads that were cut off, and those whose deletion had to wait."""
    store = files.photo_store()
    notes = files.notes_older_than(LONGEST_UPLOAD)
    if not notes or not ownership.owns(store):
        return
    wanted = schema.file_names(apps.get_models())
    created = schema.created_at().timestamp()
    for name, note in notes.items():
        # A note that is older than this database is about another database's file.
        if name not in wanted and note.stat().st_mtime > created:
            store.delete(name)
        note.unlink()


class HourlyTidier:
    """Receives `request_finished`. Of all workers and servers, one tidies in each interval."""

    def __init__(self) -> None:
        self.next_try = 0.0

    def __call__(self, **kwargs: Any) -> None:
        if time.monotonic() < self.next_try:
            return
        self.next_try = time.monotonic() + INTERVAL.total_seconds()
        try:
            if count_use("tidying", INTERVAL) == 1:
                tidy()
        except (DatabaseError, OSError):
            logger.exception("Tidying failed, and will be tried again")
