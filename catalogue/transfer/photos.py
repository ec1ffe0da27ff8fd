"""Takes an import's photos out of its ZIP, through the same checks as any upload."""

import io
from collections.abc import Callable
from itertools import islice

from django.db.models import Sum

from catalogue.models import Photo
from catalogue.photos.images import MAX_BYTES, Prepared, prepare
from catalogue.photos.refusals import PhotoRefusedError, Reason
from catalogue.photos.storage import check_quota, write_files
from catalogue.transfer import limits
from catalogue.transfer.models import Action, Change, Import, StagedPhoto
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.archives import Archive
from catalogue.transfer.staging import show_preview
from config.kit.workload import photo_work


def stage_photos(job: Import, has_time: Callable[[], bool]) -> None:
    """Stages at least one photo, and more while there is time. Each has its own transaction."""
    folder = job.layout.photo_folder
    with job.open_file() as file:
        archive = None if folder is None else Archive(file)
        while photo := StagedPhoto.objects.filter(job=job, image="").order_by("pk").first():
            name = f"{folder}{photo.member}"
            if archive and name in archive.sizes:
                _stage(job, photo, archive, name)
            else:
                _drop(job, photo, Notice(Cause.PHOTO_MISSING, photo.line, text=photo.member))
            if not has_time():
                return
    with job.taking_turn():
        show_preview(job)


def _stage(job: Import, photo: StagedPhoto, archive: Archive, name: str) -> None:
    try:
        # Entered here and not in the view, so that other uploads can go between two photos.
        with photo_work():
            # Just enough of a member that is too large for it to be refused as such.
            chunks = islice(archive.chunks(name), MAX_BYTES // limits.MEGABYTE + 1)
            prepared = prepare(io.BytesIO(b"".join(chunks)))
        if _is_there_already(job, photo, prepared):
            _drop(job, photo)
            return
        staged = StagedPhoto.objects.filter(job=job).aggregate(used=Sum("stored_bytes", default=0))
        check_quota(job.owner_id, staged["used"] + prepared.stored_bytes)
        write_files(photo, prepared)
    except PhotoRefusedError as error:
        if error.reason in (Reason.NOT_STORED, Reason.DISK_FULL) and error.__cause__:
            raise error.__cause__ from None  # The photo is sound, and the step can be taken again.
        refused = Notice(Cause.PHOTO_REFUSED, photo.line, "", photo.member, str(error))
        _drop(job, photo, refused)
        return
    try:
        with job.taking_turn():
            photo.save()
            if job.staged.filter(uuid=photo.puzzle_uuid, action=Action.UPDATE).exists():
                Change.adding("photos", photo).save()
            job.progress += 1
    except BaseException:
        photo.delete_files()
        raise


def _drop(job: Import, photo: StagedPhoto, *notices: Notice) -> None:
    with job.taking_turn():
        photo.delete()
        job.report(notices)
        job.progress += 1


def _is_there_already(job: Import, photo: StagedPhoto, prepared: Prepared) -> bool:
    stored = Photo.objects.filter(puzzle__owner=job.owner_id, puzzle__uuid=photo.puzzle_uuid)
    staged = StagedPhoto.objects.filter(job=job, puzzle_uuid=photo.puzzle_uuid)
    return any(photos.filter(digest=prepared.digest).exists() for photos in (stored, staged))
