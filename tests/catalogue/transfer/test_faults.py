"""Processes that die, and requests that race."""

import itertools
import multiprocessing
import os
import signal

import pytest
from django.db import connection, connections
from django.urls import reverse

from catalogue.models import Photo, Puzzle
from catalogue.transfer import steps
from catalogue.transfer.models import Phase
from catalogue.transfer.publish import publish
from catalogue.transfer.staging import start_planning
from tests.catalogue.transfer.support import (
    document,
    numbered_rows,
    picture,
    previewed,
    run,
    uploaded,
    zipped,
)
from tests.support import client_for, in_parallel

pytestmark = pytest.mark.django_db(transaction=True)

STORED_ID = "0b6f7c1e-1111-4a55-9c01-000000000001"
ARCHIVE = {
    "puzzles.json": document(
        {"id": STORED_ID, "title": "After", "solves": [{"seconds": 60}]},
        {"title": "New", "loans": [{"borrower": "Club"}], "photos": [{"file": "a.png"}]},
    ),
    "a.png": picture(),
}
BEFORE = [("Before", None, None, None)]
AFTER = [("After", 60, None, None), ("New", None, "Club", 64)]


def collection():
    fields = "title", "solves__seconds", "loans__borrower", "photos__width"
    return list(Puzzle.objects.order_by("title").values_list(*fields))


def import_until_killed(path, last_write):
    writes = itertools.count(1)

    def kill_after(execute, sql, *rest):
        result = execute(sql, *rest)
        if sql.startswith(("INSERT", "UPDATE")) and next(writes) == last_write:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    with connection.execute_wrapper(kill_after):
        run("import_puzzles", path, "--user", "owner")


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_killed_after_any_write_leaves_all_or_nothing_and_can_go_on(user, tmp_path):
    (path := tmp_path / "export.zip").write_bytes(zipped(ARCHIVE))
    seen = set()
    for last_write in itertools.count(2):
        user.imports.all().delete()
        user.puzzles.all().delete()
        Puzzle.objects.create(owner=user, uuid=STORED_ID, title="Before")
        connections.close_all()
        fork = multiprocessing.get_context("fork")
        process = fork.Process(target=import_until_killed, args=(path, last_write))
        process.start()
        process.join()
        if process.exitcode != -signal.SIGKILL:
            break
        job = user.imports.get()
        seen.add(job.phase)
        assert collection() == (AFTER if job.is_confirmed else BEFORE)

        steps.finish(job)
        assert job.is_confirmed or publish(job)
        assert collection() == AFTER
        assert (image := Photo.objects.get().image).storage.exists(image.name)
    assert process.exitcode == 0
    assert seen == {Phase.READING, Phase.PLANNING, Phase.PHOTOS, Phase.PREVIEW, Phase.DONE}


def post_in_parallel(user, requests):
    clients = [client_for(user) for _ in requests]
    calls = [lambda c=c, r=r: c.post(*r) for c, r in zip(clients, requests, strict=True)]
    assert {response.status_code for response in in_parallel(calls)} == {302}


def confirmation(job):
    return reverse("transfer:confirm", args=[job.pk]), {"turn": job.turn}


def test_parallel_steps_stage_each_row_once(user, monkeypatch):
    monkeypatch.setattr(steps, "BATCH_ENTRIES", 2)
    job = uploaded(user, numbered_rows(10))
    with job.taking_turn():
        start_planning(job)
    post_in_parallel(user, [(reverse("transfer:step", args=[job.pk]),)] * 6)
    job.refresh_from_db()
    steps.finish(job)
    assert (job.added, job.staged.count()) == (10, 10)


def test_parallel_confirmations_publish_once(user):
    post_in_parallel(user, [confirmation(previewed(user, "title,time\nSea,1:00:00\n"))] * 6)
    assert collection() == [("Sea", 3600, None, None)]


def test_two_imports_of_one_file_confirmed_together_add_it_once(user):
    jobs = [previewed(user, "title,time\nSea,1:00:00\n") for _ in range(2)]
    post_in_parallel(user, list(map(confirmation, jobs)))
    assert collection() == [("Sea", 3600, None, None)]
    assert sorted(user.imports.values_list("phase", "added")) == [("done", 1), ("preview", 0)]
