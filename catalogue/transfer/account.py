"""What the site asks of import and export."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta

from django.utils import timezone

from catalogue.transfer.export import whole_collection, write_zip
from catalogue.transfer.models import Import
from catalogue.transfer.publish import clean_up
from config.kit.models import User

ABANDONED_AFTER = timedelta(days=1)
FORGOTTEN_AFTER = timedelta(days=90)


def archive(user: User, extra: Mapping[str, bytes | Iterable[bytes]]) -> Iterator[bytes]:
    """The collection's ZIP with further members, each whole or as a stream of chunks.

    Raises PhotoStoreError at once if the photos cannot be reached.
    """
    return write_zip(whole_collection(user.pk), user.pk, extra)


def erase(user: User) -> None:
    """Deletes the imports with their staged rows, and their files once the transaction commits."""
    user.imports.all().delete()


def tidy() -> None:
    """One import at a time, so that no write lock is held for long."""
    now = timezone.now()
    for job in Import.objects.unconfirmed().filter(touched_at__lt=now - ABANDONED_AFTER):
        job.abandon()
    for job in Import.objects.filter(touched_at__lt=now - FORGOTTEN_AFTER):
        job.delete()
    # These are left when a server stops between publishing and cleaning up.
    for job in Import.objects.filter(phase__in=Import.CONFIRMED).exclude(file=""):
        clean_up(job)
