"""Files as each format version wrote them. Add one for a new version, and never remake one."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.catalogue.transfer.support import imported, puzzles_of
from tests.hosting import journeys
from tests.hosting.player import HTMX
from tests.hosting.site import Site
from tests.hosting.visitor import Visitor

FILES = Path(__file__).parent / "files"
# Migrating adds to these.
GROWING = {"tables/auth_permission.jsonl", "tables/django_content_type.jsonl"}

# Columns that a migration rewrites or moves on purpose. Each has a test with its migration.
REWRITTEN = {
    "catalogue_puzzle": {
        "title_key",
        "brand_key",
        "barcode_key",
        "tag_keys",
        "public_text",
        "private_text",
    },
    "django_session": {"session_data"},
    "kit_submission": {"values", "cookies", "location"},
    "mastermind_game": {"solution", "name", "is_removed"},
}


def versions(kind):
    return pytest.mark.parametrize(
        "path", sorted(FILES.glob(f"{kind}-*.zip")), ids=lambda p: p.stem
    )


def rows_by_table(archive):
    def rows(name):
        columns, *values = map(json.loads, archive.read(name).splitlines())
        return [dict(zip(columns, row, strict=True)) for row in values]

    tables = {name for name in archive.namelist() if name.startswith("tables/")} - GROWING
    return {name: rows(name) for name in tables}


def assert_kept(old_rows, new_rows):
    """A later version may know more of a row, but nothing else."""
    assert len(new_rows) >= len(old_rows)
    for old, new in zip(old_rows, new_rows, strict=False):
        assert {name: new.get(name, "is gone") for name in old} == old


@pytest.mark.exhaustive
@versions("backup")
def test_a_backup_restores_whole(path, site, tmp_path):
    if path.stem == "backup-1":
        # A migrated database has to step back, and so tries each later migration in reverse.
        site.run("migrate")
    site.run("restore", path)
    site.run("backup", tmp_path / "again.zip")
    assert_same_site(path, tmp_path / "again.zip")


def assert_same_site(old_backup, new_backup):
    with ZipFile(old_backup) as old, ZipFile(new_backup) as new:
        restored = rows_by_table(new)
        for table, rows in rows_by_table(old).items():
            for row in rows:
                for column in REWRITTEN.get(Path(table).stem, ()):
                    row.pop(column, None)
            assert_kept(rows, restored[table])
        files = [name for name in old.namelist() if name.startswith("files/")]
        assert files
        assert list(map(new.read, files)) == list(map(old.read, files))


def as_if_stopped_just_now(database):
    """Otherwise sessions would expire, and tidying take guests and imports, as the file ages."""
    now = datetime.now(UTC).replace(tzinfo=None)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE django_session SET expire_date = ?", [str(now + timedelta(1))])
        connection.execute("UPDATE kit_user SET last_seen = ?", [str(now.date())])
        connection.execute("UPDATE transfer_import SET touched_at = ?", [str(now)])


@pytest.mark.exhaustive
@pytest.mark.slow
@versions("site")
def test_a_data_folder_is_upgraded_whole_and_its_visitors_carry_on(path, tmp_path):
    with ZipFile(path) as archive:
        archive.extractall(tmp_path)
    site = Site(tmp_path / "data")
    as_if_stopped_just_now(site.folder / "db.sqlite3")
    site.run("backup", tmp_path / "before.zip")
    with site.serving() as server:
        site.run("backup", tmp_path / "after.zip")
        assert_same_site(tmp_path / "before.zip", tmp_path / "after.zip")
        for known in json.loads((tmp_path / "visitors.json").read_text()).values():
            visitor, pages = Visitor(server.port), known["pages"]
            visitor.cookies = known["cookies"]
            assert journeys.failures(journeys.walk(visitor, "/", *pages.values())) == {}
            # Release 1's cookie must have been carried over to today's by now.
            visitor.cookies.pop("sessionid", None)
            move = {"turn": 1, "guess": "0000124"}
            assert visitor.post(f"{pages['mastermind']}moves/", move, HTMX).status == 200
            for job in filter(None, map(pages.get, ["previewed", "uploaded"])):
                journeys.advance_import(visitor, job)
        collection = visitor.get("/catalogue/").text
    for title in ("Harbour at dusk", "Old mill", "Lighthouse", "Orchard", "Windmill"):
        assert title in collection


@versions("export")
def test_an_export_imports_whole(path, user):
    with ZipFile(path) as archive:
        puzzles = json.loads(archive.read("puzzles.json"))["puzzles"]
    photos = sum(len(puzzle.pop("photos", [])) for puzzle in puzzles)
    job = imported(user, path.read_bytes(), path.name)
    assert_kept(puzzles, puzzles_of(user))
    assert job.photos == photos > 0


@pytest.mark.parametrize(
    "path", sorted({*FILES.glob("export-*")} - {*FILES.glob("*.zip")}), ids=lambda p: p.name
)
def test_an_exported_table_that_was_not_edited_changes_nothing(path, user):
    imported(user, path.with_suffix(".zip").read_bytes())
    puzzle = user.puzzles.earliest("pk")
    puzzle.notes = "Written since"
    puzzle.save()
    job = imported(user, path.read_bytes(), path.name)
    assert (job.added, job.updated, job.unchanged) == (0, 0, user.puzzles.count())
    # Without a baseline, nothing tells who changed the notes.
    assert job.remarks.filter(cause="differs").count() == (path.stem == "export-1")
