"""Removes the puzzles that an import added. Those that it updated stay as they are."""

from catalogue.models import Puzzle
from catalogue.transfer.models import Import, Phase

_BATCH_PUZZLES = 500


def start_undoing(job: Import) -> None:
    with job.taking_turn():
        job.begin(Phase.UNDOING, goal=job.additions.count())


def remove_next_batch(job: Import) -> None:
    with job.taking_turn():
        batch = list(job.additions.values_list("puzzle", flat=True)[:_BATCH_PUZZLES])
        job.progress += Puzzle.objects.filter(pk__in=batch).discard()
        if len(batch) < _BATCH_PUZZLES:
            job.phase = Phase.UNDONE
