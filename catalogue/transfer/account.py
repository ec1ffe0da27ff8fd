"""What the site asks of import and export."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.utils import timezone

from catalogue.transfer.exporting.documents import write_zip
from catalogue.transfer.exporting.records import whole_collection
from catalogue.transfer.importing.publishing import clean_up
from catalogue.transfer.models import Import
from config.kit.models import User

ABANDONED_AFTER = timedelta(days=1)
FORGOTTEN_AFTER = timedelta(days=90)


def archive(user: User, extra: Mapping[str, bytes]) -> Iterator[bytes]:
    """The collection's ZIP with further members, which an import passes over."""
    return write_zip(whole_collection(user.pk), extra)


def erase(user: User) -> None:
    for job in user.imports.all():
        job.delete()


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
