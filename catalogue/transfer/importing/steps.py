"""Does about a second of whatever an import is working on."""

from collections.abc import Callable
from time import monotonic

from catalogue.transfer.importing.loading import load
from catalogue.transfer.importing.photos import stage_photos
from catalogue.transfer.importing.planning import plan_next_batch
from catalogue.transfer.importing.undoing import remove_next_batch
from catalogue.transfer.models import Import, Phase

STEP_SECONDS = 1.0


def advance(job: Import) -> None:
    """Raises RefusedError for a bad file, and OvertakenError if another request got in first."""
    deadline = monotonic() + STEP_SECONDS

    def has_time() -> bool:
        return monotonic() < deadline

    work: dict[str, Callable[[], None]] = {
        Phase.READING: lambda: load(job, job.layout.found),
        Phase.PLANNING: lambda: plan_next_batch(job),
        Phase.PHOTOS: lambda: stage_photos(job, has_time),
        Phase.UNDOING: lambda: remove_next_batch(job),
    }
    while job.is_working:
        work[job.phase]()
        if not has_time():
            break


def finish(job: Import) -> None:
    """Advances until the import has a question for its owner, or nothing left to do."""
    while job.is_working:
        advance(job)
