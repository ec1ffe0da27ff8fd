"""Two servers with data folders of their own behind nginx, on one database and one S3 store."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from config.hosting.ownership import LABEL
from tests.hosting import journeys
from tests.hosting.player import MOVES_A_GAME, Player, stored_moves
from tests.hosting.services import nginx, s3_server
from tests.hosting.site import POSTGRES, Server, Site, free_port, new_database, wait_until
from tests.hosting.test_backups import contents
from tests.hosting.test_ownership import OLD_BACKUP, delete_photos
from tests.hosting.visitor import Visitor

pytestmark = [
    pytest.mark.deployment,
    pytest.mark.skipif(not POSTGRES, reason="Run this test through .ci/with-postgres"),
]


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with s3_server(tmp_path_factory.mktemp("s3")) as store:
        yield store


@dataclass
class Cluster:
    folder: Path
    site: Site
    bucket: str
    front: int
    east: Server
    west: Server

    def visitor(self, server=None, kind=Visitor):
        """Straight to one server, as nginx would call it, or else through nginx."""
        host = f"localhost:{self.front}"
        visitor = kind(server.port if server else self.front)
        visitor.headers = {"Host": host, "Origin": f"https://{host}"}
        return visitor if server else visitor.over_tls(self.folder)


@contextmanager
def two_servers(ready_sites, folder, s3):
    front, bucket = free_port(), s3.new_bucket()
    shared = {
        "DATABASE_URL": new_database(copy_of=ready_sites.database_url),
        "CASSE_TETE_S3_URL": s3.url(bucket),
        "CASSE_TETE_SECRET_KEY": "shared-by-both-servers",
        "CASSE_TETE_URL": f"https://localhost:{front}",
        "CASSE_TETE_PROXIES": "127.0.0.1",
    }
    sites = [ready_sites.new(folder / name, **shared) for name in ("east", "west")]
    with (
        sites[0].serving() as east,
        sites[1].serving() as west,
        nginx(folder, front, east.port, west.port),
    ):
        yield Cluster(folder, sites[1], bucket, front, east, west)


@pytest.fixture(scope="module")
def cluster(ready_sites, tmp_path_factory, s3):
    with two_servers(ready_sites, tmp_path_factory.mktemp("cluster"), s3) as cluster:
        yield cluster


def test_a_photo_sent_to_one_is_read_on_the_other_by_its_owner_alone(cluster, s3):
    owner = cluster.visitor(cluster.east).sign_up("photographer")
    (photo,) = journeys.photos_on(owner.add_photo(owner.add_puzzle("Harbour"), journeys.photo()))
    sent = owner.get(photo).body
    owner.turn_to(cluster.west.port)
    assert owner.get(photo).body == sent
    assert sent.startswith(b"\xff\xd8")
    assert cluster.visitor().sign_up("onlooker").get(photo).status == 404
    assert cluster.visitor().get(photo).status == 404
    assert not list(cluster.folder.glob("*/media/*"))

    stored = s3.names(cluster.bucket)
    assert Visitor(s3.port).get(f"/{cluster.bucket}/{stored[-1]}").status == 403
    owner.post(photo.replace(".jpg", "/delete/"), {"confirmed": "1"})
    assert len(s3.names(cluster.bucket)) == len(stored) - 2


def photos_in(export):
    with ZipFile(export) as archive:
        return [archive.read(name) for name in archive.namelist() if name.endswith(".jpg")]


def test_an_import_with_photos_goes_on_from_either_server(cluster):
    first = cluster.visitor().sign_up("exporter")
    first.add_photo(first.add_puzzle("Lighthouse"), journeys.photo("red"))
    export = BytesIO(first.get("/catalogue/export/puzzles.zip").body)
    with ZipFile(export, "a") as archive:
        archive.writestr("padding.bin", os.urandom(10 * 2**20))  # More than one part, and one read.

    second = cluster.visitor(cluster.east).sign_up("importer")
    job = journeys.start_import(second, "puzzles.zip", export.getvalue())
    second.turn_to(cluster.west.port)
    journeys.advance_import(second, job, until="confirm")
    second.turn_to(cluster.east.port)
    journeys.advance_import(second, job)
    again = BytesIO(second.get("/catalogue/export/puzzles.zip").body)
    assert photos_in(again) == photos_in(export) != []


def test_a_room_spans_both_servers(cluster):
    host, friend = cluster.visitor(cluster.east), cluster.visitor(cluster.west)
    room = journeys.open_room(host, "Annabel")
    assert friend.post(room, {"name": "Bertrand"}).status == 302
    assert "Bertrand" in host.get(f"{room}scores/").text
    assert friend.get(f"{room}scores/").status == 200
    host.post(f"{room}end/")
    assert friend.get(f"{room}scores/").status == 302


def test_one_server_killed_under_load_loses_nothing_and_play_goes_on(ready_sites, tmp_path, s3):
    stop = threading.Event()

    def play(player):
        for _ in range(2000):
            if stop.is_set():
                return
            if player.turn == MOVES_A_GAME:
                assert any(player.start().status == 302 for _ in range(3))
            # A move that met the kill is sent again, as the page's "Try again" does.
            guess = player.next_guess()
            assert any(player.move(guess).status == 200 for _ in range(3))

    def send_photos(owner, puzzle):
        for shade in range(0, 250, 5):
            if not stop.is_set():
                page = owner.add_photo(puzzle, journeys.photo((shade, 0, 0)))
                kept.update(journeys.photos_on(page))

    def moves():
        return set().union(*(player.acknowledged.copy() for player in players))

    with two_servers(ready_sites, tmp_path, s3) as cluster, ThreadPoolExecutor(7) as pool:
        players, kept = [cluster.visitor(kind=Player) for _ in range(6)], set()
        owner = cluster.visitor().sign_up("owner")
        work = [pool.submit(send_photos, owner, owner.add_puzzle("Harbour"))]
        work += [pool.submit(play, player) for player in players]
        try:
            assert wait_until(lambda: len(moves()) > 60 and kept)
            cluster.east.kill()
            at_the_kill = len(moves())
            assert wait_until(lambda: len(moves()) > at_the_kill + 60)
        finally:
            stop.set()
        for done in work:
            done.result()
        assert moves() == stored_moves(cluster.site)
        assert {owner.get(photo).status for photo in kept} == {200}


def test_a_backup_goes_from_a_disk_to_s3_and_back(tmp_path, s3):
    bucket = s3.new_bucket()
    url = f"{s3.url(bucket)}/under/here"
    hosted = Site(tmp_path / "hosted", DATABASE_URL=new_database(), CASSE_TETE_S3_URL=url)
    source, saved = OLD_BACKUP, []
    for number, site in enumerate([Site(tmp_path / "before"), hosted, Site(tmp_path / "after")]):
        site.run("restore", source)
        site.run("backup", source := tmp_path / f"{number}.zip")
        saved.append(contents(source))
    assert saved[0] == saved[1] == saved[2]
    files = sorted(name for name in saved[0] if name.startswith("files/"))
    assert files
    stored = [f"under/here/{name.removeprefix('files/')}" for name in [LABEL, *files]]
    assert s3.names(bucket) == stored


def test_a_trial_copy_deletes_nothing_from_a_bucket_and_a_wrong_prefix_is_named(tmp_path, s3):
    bucket = s3.new_bucket()
    live = Site(tmp_path / "live", DATABASE_URL=new_database(), CASSE_TETE_S3_URL=s3.url(bucket))
    trial = Site(tmp_path / "trial", CASSE_TETE_S3_URL=s3.url(bucket))
    live.run("restore", OLD_BACKUP)
    # As release 2 left it.
    s3.client.delete_object(Bucket=bucket, Key=LABEL)
    assert "claim_photos" in trial.run("restore", OLD_BACKUP)
    stored = s3.names(bucket)
    delete_photos(trial)
    assert s3.names(bucket) == stored

    prefixed = {"CASSE_TETE_S3_URL": f"{s3.url(bucket)}/typo"}
    mistyped = Site(live.folder, DATABASE_URL=live.environment["DATABASE_URL"], **prefixed)
    assert "CASSE_TETE_S3_URL" in mistyped.run("backup", tmp_path / "backup.zip", status=1)
    live.run("claim_photos")
    delete_photos(live)
    assert len(s3.names(bucket)) < len(stored)


@pytest.mark.parametrize("mistake", [("scratch%2F", "wrong"), ("/bucket-", "/absent-")])
def test_a_store_that_refuses_is_named_at_the_start(tmp_path, s3, mistake):
    site = Site(tmp_path / "data", CASSE_TETE_S3_URL=s3.url(s3.new_bucket()).replace(*mistake))
    (line,) = site.run("serve", "--port", free_port(), status=1).splitlines()
    assert "Check CASSE_TETE_S3_URL" in line


def test_a_store_that_stops_is_named_and_the_rest_goes_on(ready_sites, tmp_path):
    with s3_server(tmp_path) as s3:
        site = ready_sites.new(tmp_path / "data", CASSE_TETE_S3_URL=s3.url(s3.new_bucket()))
        with site.serving() as server:
            owner = Visitor(server.port).sign_up("owner")
            puzzle = owner.add_puzzle("Harbour")
            (photo,) = journeys.photos_on(owner.add_photo(puzzle, journeys.photo()))
            s3.process.kill()
            assert "photo store does not answer" in owner.get(photo).text
            page = owner.add_photo(puzzle, journeys.photo("red"))
            assert "could not store the photo" in page.text
            assert owner.get("/healthz").text == "photo store unavailable\n"
