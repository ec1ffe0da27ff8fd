"""Takes the photos out of a ZIP, through the checks that any upload goes through."""

import io
from collections.abc import Callable
from itertools import islice

from django.db.models import Sum

from catalogue.models import Photo
from catalogue.photos.opening import MAX_BYTES, PhotoRefusedError
from catalogue.photos.preparing import Prepared, prepare
from catalogue.photos.storing import check_quota, write_files
from catalogue.transfer import limits
from catalogue.transfer.models import Import, Phase, StagedPhoto
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.archives import Archive


def stage_photos(job: Import, has_time: Callable[[], bool]) -> None:
    """One turn for each photo, and at least one photo."""
    folder = job.layout.photo_folder
    with job.open_file() as file:
        archive = None if folder is None else Archive(file)
        while photo := StagedPhoto.objects.filter(job=job, image="").order_by("pk").first():
            if archive and (name := f"{folder}{photo.member}") in archive.sizes:
                _stage(job, photo, _read(archive, name))
            else:
                _drop(job, photo, Notice(Cause.PHOTO_MISSING, photo.line, text=photo.member))
            if not has_time():
                return
    with job.taking_turn():
        job.begin(Phase.PREVIEW)


def _read(archive: Archive, name: str) -> bytes:
    """Just enough of a member that is too large for it to be refused as such."""
    return b"".join(islice(archive.chunks(name), MAX_BYTES // limits.MEGABYTE + 1))


def _stage(job: Import, photo: StagedPhoto, data: bytes) -> None:
    try:
        prepared = prepare(io.BytesIO(data))
        if _is_there_already(job, photo, prepared):
            return _drop(job, photo)
        check_quota(job.owner_id, _staged_bytes(job) + prepared.stored_bytes)
        write_files(photo, prepared)
    except PhotoRefusedError as error:
        return _drop(
            job, photo, Notice(Cause.PHOTO_REFUSED, photo.line, "", photo.member, str(error))
        )
    try:
        with job.taking_turn():
            photo.save()
            job.progress, job.photos = job.progress + 1, job.photos + 1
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


def _staged_bytes(job: Import) -> int:
    staged = StagedPhoto.objects.filter(job=job).aggregate(total=Sum("stored_bytes", default=0))
    return int(staged["total"])
