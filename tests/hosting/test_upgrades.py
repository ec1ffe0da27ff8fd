import os
import sqlite3
import sys
import time
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from django.db.migrations.loader import MigrationLoader

from config.hosting import tidying
from tests.hosting import journeys
from tests.hosting.services import pgbouncer
from tests.hosting.site import POSTGRES, ROOT, Site, free_port, new_database
from tests.hosting.test_ownership import OLD_BACKUP
from tests.hosting.test_serve import one_line
from tests.hosting.visitor import Visitor

KILLED = 137
# The command line, in a process that dies just before a migration that creates tables is recorded.
DYING_PROGRAM = f"""
import os
from django.db.migrations.recorder import MigrationRecorder
from config.cli import main

def record_or_die(recorder, app, name, record=MigrationRecorder.record_applied):
    if (app, name) == ("memori", "0001_initial"):
        os._exit({KILLED})
    record(recorder, app, name)

MigrationRecorder.record_applied = record_or_die
main()
"""


def run_until_killed(site, *arguments):
    dying = Site(site.folder, [sys.executable, "-c", DYING_PROGRAM])
    dying.environment = site.environment | {"PYTHONPATH": str(ROOT)}
    dying.run(*arguments, status=KILLED)


def migrations_in(path):
    with closing(sqlite3.connect(path)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


@pytest.mark.exhaustive
def test_an_upgrade_that_is_killed_is_taken_up_again_and_leaves_one_copy(site):
    site.run("migrate", "contenttypes")
    run_until_killed(site, "serve", "--port", free_port())
    with site.serving("--demo") as server:
        page = Visitor(server.port).get("/catalogue/")
    assert page.status == 200
    assert "Sample" not in page.text
    if not POSTGRES:
        (copy,) = site.folder.glob("before-upgrade-*")
        assert {app for app, _name in migrations_in(copy)} == {"contenttypes"}


@pytest.mark.deployment
@pytest.mark.parametrize("command", [["migrate"], ["restore", OLD_BACKUP]], ids=lambda c: c[0])
def test_a_command_that_is_killed_while_it_migrates_can_be_run_again(site, command):
    run_until_killed(site, *command)
    assert "claim_photos" not in site.run(*command)
    site.run("migrate", "--check")


def test_every_migration_can_run_in_a_transaction():
    migrations = MigrationLoader(None).disk_migrations
    assert [key for key, migration in migrations.items() if not migration.atomic] == []


def test_a_database_of_a_newer_version_is_left_alone(tmp_path):
    site = Site(tmp_path / "data")
    site.run("migrate", "contenttypes")
    with closing(sqlite3.connect(site.folder / "db.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (99, 'kit', '9999', '2040-01-01')")
    assert "newer Casse-tête" in one_line(site.run("serve", "--port", free_port(), status=1))


def test_a_copy_from_before_an_upgrade_is_deleted_after_30_days(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    ages = {"before-upgrade-1.sqlite3": 31, "before-upgrade-2.sqlite3": 29, "mine.sqlite3": 31}
    for name, days in ages.items():
        (tmp_path / name).touch()
        then = time.time() - days * 24 * 3600
        os.utime(tmp_path / name, (then, then))
    tidying.tidy()
    left = {path.name for path in tmp_path.glob("*.sqlite3")}
    assert left == {"before-upgrade-2.sqlite3", "mine.sqlite3"}


@pytest.mark.deployment
@pytest.mark.skipif(not POSTGRES, reason="Run this test through .ci/with-postgres")
def test_behind_pgbouncer_no_lock_is_left_and_everything_works(tmp_path):
    database = new_database()
    with pgbouncer(tmp_path, database) as pooled:
        site = Site(tmp_path / "data", DATABASE_URL=pooled)
        with site.serving("--demo") as server, psycopg.connect(database) as direct:
            locks = direct.execute(
                "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            assert locks.fetchall() == []
            journeys.use_every_part(Visitor(server.port))
            site.run("backup", tmp_path / "backup.zip")
    assert "Traceback" not in server.printed
    with ZipFile(tmp_path / "backup.zip") as archive:
        assert b"Harbour" in archive.read("tables/catalogue_puzzle.jsonl")
