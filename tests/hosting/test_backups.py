import json
import shutil
from zipfile import ZipFile

import pytest
from django.core import signing
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from config.accounts import user_data
from config.hosting import backups
from config.hosting.management.commands import backup as taking
from config.kit.models import User
from tests.hosting.site import Site
from tests.hosting.test_ownership import OLD_BACKUP
from tests.routes.tables import fill_site
from tests.support import in_parallel

# Migrating adds any permissions and content types that a test's flush took away.
REMADE = {"tables/auth_permission.jsonl", "tables/django_content_type.jsonl", "manifest.json"}


def contents(path):
    """Tables as data, since PostgreSQL reorders the keys of stored JSON."""

    def read(name):
        content = archive.read(name)
        return list(map(json.loads, content.splitlines())) if name.endswith(".jsonl") else content

    with ZipFile(path) as archive:
        return {name: read(name) for name in archive.namelist() if name not in REMADE}


def rewrite(path, change):
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.fixture
def backup(transactional_db, user, tmp_path):
    fill_site(user)
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_everything_survives_a_trip_through_sqlite_and_back(backup, site, tmp_path):
    """On PostgreSQL this is also the move from each database to the other."""
    original = contents(backup)
    assert any(name.startswith("files/") for name in original)
    assert "tables/kit_submission.jsonl" not in original
    for destination in (Site(tmp_path / "sqlite"), site):
        destination.run("restore", backup)
        destination.run("backup", backup)
        assert contents(backup) == original
    site.run("createsuperuser", "--noinput", "--username", "next", "--email", "next@example.org")


@pytest.mark.exhaustive
def test_a_backup_of_an_older_schema_is_migrated_forward(site, tmp_path):
    old = Site(tmp_path / "old")
    old.run("migrate", "kit")
    old.run("createsuperuser", "--noinput", "--username", "first", "--email", "first@example.org")
    old.run("backup", tmp_path / "old.zip")
    site.run("restore", tmp_path / "old.zip")
    site.run("migrate", "--check")
    assert "first@example.org" in site.run("dumpdata", "kit.User")


@pytest.mark.exhaustive
def test_a_login_in_an_old_backup_is_migrated_with_that_backup_s_key(site, tmp_path):
    salt = "django.contrib.sessions.SessionStore"
    path = shutil.copy(OLD_BACKUP, tmp_path)
    key = "the-key-of-the-old-site"

    def log_in_as_release_2_did(members):
        login = {"_auth_user_backend": "config.accounts.backends.SessionBackend"}
        row = ["a" * 32, signing.dumps(login, key=key, salt=salt), "2999-01-01 00:00:00+00:00"]
        lines = [["session_key", "session_data", "expire_date"], row]
        members["tables/django_session.jsonl"] = "\n".join(map(json.dumps, lines))
        members["secret-key"] = key
        manifest = json.loads(members["manifest.json"])
        manifest["tables"]["django_session"] = 1
        members["manifest.json"] = json.dumps(manifest)

    rewrite(path, log_in_as_release_2_did)
    site.run("restore", path)
    (session,) = json.loads(site.run("dumpdata", "sessions"))
    login = signing.loads(session["fields"]["session_data"], key=key, salt=salt)
    assert login["_auth_user_backend"] == "django.contrib.auth.backends.ModelBackend"
    assert (site.folder / "secret-key").read_text().strip() == key


@pytest.mark.exhaustive
def test_a_restore_mends_a_file_that_was_cut_short_or_altered(backup, site):
    saved = {name: data for name, data in contents(backup).items() if name.startswith("files/")}
    paths = {name: site.folder / name.replace("files/", "media/") for name in saved}
    site.run("migrate")
    site.run("claim_photos")
    for name, spoil in zip(sorted(saved), [lambda data: data[:100], bytes.swapcase], strict=False):
        paths[name].parent.mkdir(parents=True, exist_ok=True)
        paths[name].write_bytes(spoil(saved[name]))
        paths[name].with_name(".casse-tete-1.part").touch()
    site.run("restore", backup)
    found = {path: path.read_bytes() for path in site.folder.glob("media/*/**/*") if path.is_file()}
    assert found == {paths[name]: data for name, data in saved.items()}


@pytest.mark.deployment
def test_a_restore_that_fails_leaves_no_table_and_no_file(site, tmp_path):
    def repeat_a_user(members):
        lines = members["tables/kit_user.jsonl"].splitlines(True)
        members["tables/kit_user.jsonl"] = b"".join([*lines[:-1], lines[1]])

    path = shutil.copy(OLD_BACKUP, tmp_path)
    rewrite(path, repeat_a_user)
    assert "cannot be stored" in site.run("restore", path, status=1)
    assert [path for path in site.folder.glob("media/**/*") if path.is_file()] == []
    assert "There is no site" in site.run("backup", tmp_path / "none.zip", status=1)


def test_a_backup_clears_what_a_killed_one_left(backup):
    backup.with_name(".casse-tete-1.part").write_text("half")
    call_command("backup", backup)
    assert list(backup.parent.iterdir()) == [backup]


def test_a_site_that_has_data_is_refused(backup):
    with pytest.raises(CommandError, match="already has data"):
        call_command("restore", backup)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])


def flip_a_bit(path):
    with ZipFile(path) as archive:
        photo = next(info for info in archive.infolist() if info.filename.startswith("files/"))
    content = bytearray(path.read_bytes())
    content[photo.header_offset + 30 + len(photo.filename) + photo.file_size // 2] ^= 1
    path.write_bytes(content)


def lose_a_photo(path):
    rewrite(path, lambda members: members.pop(min(members)))


def lose_a_row(path):
    def change(members):
        members["tables/kit_user.jsonl"] = members["tables/kit_user.jsonl"].splitlines(True)[0]

    rewrite(path, change)


def point_outside(path):
    def change(members):
        manifest = json.loads(members["manifest.json"]) | {"files": ["../outside"]}
        members |= {"manifest.json": json.dumps(manifest), "files/../outside": b""}

    rewrite(path, change)


@pytest.mark.parametrize("damage", [cut_short, flip_a_bit, lose_a_photo, lose_a_row, point_outside])
def test_a_damaged_archive_is_refused_before_any_query(backup, damage, django_assert_num_queries):
    damage(backup)
    with django_assert_num_queries(0), pytest.raises(CommandError, match="is damaged"):
        call_command("restore", backup)


def test_a_backup_is_one_instant_and_holds_up_no_writer(backup, monkeypatch):
    before = contents(backup)

    def dump_while_someone_signs_up(model, file, dump=backups.dump_rows):
        count = dump(model, file)
        in_parallel([User.objects.create_guest])
        return count

    monkeypatch.setattr(backups, "dump_rows", dump_while_someone_signs_up)
    call_command("backup", backup)
    assert contents(backup) == before


def test_a_photo_deleted_during_a_backup_leaves_no_dangling_row(backup, user, monkeypatch):
    def add_after_the_owner_left(archive, name, add=taking._add_file):
        if User.objects.filter(pk=user.pk).exists():
            user_data.erase(User.objects.get(pk=user.pk))
        return add(archive, name)

    before = contents(backup)
    monkeypatch.setattr(taking, "_add_file", add_after_the_owner_left)
    call_command("backup", backup)
    saved = contents(backup)
    images = {f"files/{row[1]}" for row in saved["tables/catalogue_photo.jsonl"][1:]}
    assert images <= set(saved) < set(before)


def test_a_lost_photo_fails_the_backup_unless_it_is_skipped(backup, capsys):
    whole = contents(backup)
    lost = min(name for name in whole if name.endswith(".jpg"))
    name = lost.removeprefix("files/")
    default_storage.delete(name)
    with pytest.raises(CommandError, match=f"{name}.*--skip-missing"):
        call_command("backup", backup)
    assert contents(backup) == whole

    call_command("backup", backup, "--skip-missing")
    assert f"{name} is missing" in capsys.readouterr().err
    assert set(whole) - set(contents(backup)) == {lost}


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--skip-missing"]])
def test_an_empty_store_never_replaces_a_good_archive(backup, settings, tmp_path_factory, options):
    before = backup.read_bytes()
    settings.MEDIA_ROOT = tmp_path_factory.mktemp("unmounted")
    with pytest.raises(CommandError, match="disk is mounted"):
        call_command("backup", backup, *options)
    assert backup.read_bytes() == before
    call_command("backup", backup.with_name("rest.zip"), "--skip-missing")
    assert "tables/kit_user.jsonl" in contents(backup.with_name("rest.zip"))


def test_an_import_that_is_still_uploading_does_not_fail_the_backup(backup, user):
    user.imports.create(name="big.zip", file="imports/not-there-yet")
    call_command("backup", backup)
    assert "imports/not-there-yet" in str(contents(backup)["tables/transfer_import.jsonl"])


def test_a_failed_backup_keeps_the_previous_one(backup, monkeypatch):
    def fill_the_disk(*args):
        raise OSError(28, "No space left on device")

    before = backup.read_bytes()
    monkeypatch.setattr(backups, "dump_rows", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", backup)
    assert [path.read_bytes() for path in backup.parent.iterdir()] == [before]
