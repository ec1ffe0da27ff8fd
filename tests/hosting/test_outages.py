"""A full disk, and a database that stops: simulated for each route, then for real."""

from datetime import timedelta
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import OperationalError, connection
from django.urls import reverse
from django.utils import timezone

from config.kit.models import User
from tests.hosting import journeys
from tests.hosting.player import Player
from tests.hosting.services import small_disk
from tests.hosting.site import POSTGRES, Site, wait_until
from tests.hosting.test_backups import contents
from tests.hosting.visitor import Visitor
from tests.routes.tables import fill_site
from tests.support import FRENCH, HTMX, PASSWORD, client_for, in_parallel

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="Run this test through .ci/with-postgres")


def full_disk():
    def refuse_writes(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    return connection.execute_wrapper(refuse_writes)


@pytest.mark.slow
def test_every_page_can_be_read_on_a_full_disk(transactional_db, user):
    pages = [route for route in fill_site(user) if route.data is None and route.owner == 200]
    User.objects.update(last_seen=timezone.localdate() - timedelta(days=1))
    client, statuses = client_for(user, raise_request_exception=False), {}
    with full_disk():
        for route in pages:
            response = client.get(reverse(route.name, args=route.args, query=route.query))
            statuses[route.name, route.args] = response.status_code
            response.getvalue()
    assert journeys.failures(statuses) == {}


def test_writing_to_a_full_disk_names_the_cause(transactional_db, user):
    client = client_for(user, raise_request_exception=False)
    with full_disk():
        page = client.post("/mastermind/games/", headers=FRENCH)
        banner = client.post("/mastermind/games/", headers=HTMX)
        client.cookies.clear()
        login = client.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
        health = client.get("/healthz")
    assert {answer.status_code for answer in (page, banner, login, health)} == {503}
    assert "<h1>Le disque du site est plein" in page.text
    assert banner.text.startswith("The site’s disk is full. Nothing can be saved")
    assert health.text == "disk full\n"


@pytest.mark.parametrize(
    ("error", "status", "title"),
    [(OperationalError, 503, "database does not answer"), (KeyError, 500, "came apart")],
)
def test_the_page_for_a_failure_needs_no_database(user, error, status, title):
    def fail(*args):
        raise error

    client = client_for(user, raise_request_exception=False)
    with connection.execute_wrapper(fail):
        response = client.get("/")
    assert response.status_code == status
    assert title in response.text


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        yield disk


@pytest.fixture
def small_site(disk, tmp_path):
    site = Site(tmp_path / "logs", CASSE_TETE_DATA_DIR=str(disk.path / "data"))
    site.program = [*disk.prefix, *site.program]
    return site


@pytest.mark.deployment
def test_a_disk_that_fills_is_read_from_even_after_a_restart(disk, small_site, tmp_path):
    def check_that_it_reads_and_tells(port):
        owner.turn_to(port)
        assert journeys.failures(journeys.walk(owner, "/", puzzle)) == {}
        assert owner.get("/healthz").text == "disk full\n"
        # SQLite's log has some room of its own.
        answers = (owner.post("/mastermind/games/") for _ in range(300))
        assert "disk is full" in next(each for each in answers if each.status != 302).text

    with small_site.serving() as server:
        owner = Visitor(server.port).sign_up("owner")
        puzzle = owner.add_puzzle("Harbour")
        owner.add_photo(puzzle, journeys.photo())
        disk.fill()
        assert "disk is full" in owner.add_photo(puzzle, journeys.photo("red")).text
        check_that_it_reads_and_tells(server.port)
        disk.make_room()
        assert owner.get("/healthz").status == 200
        assert owner.post("/mastermind/games/").status == 302
        server.process.terminate()
        server.process.wait()
    small_site.run("migrate", "--check")
    disk.fill()
    small_site.run("backup", tmp_path / "rescued.zip")
    with small_site.serving() as server:
        check_that_it_reads_and_tells(server.port)


@pytest.mark.deployment
@pytest.mark.parametrize("left", [[], ["-wal"], ["-wal", "-shm"]], ids=str)
def test_a_backup_is_taken_from_a_read_only_folder(disk, small_site, tmp_path, left):
    """After a clean stop, after a crash, and from a copy made after a crash."""
    with small_site.serving() as server:
        owner = Visitor(server.port).sign_up("owner")
        owner.add_photo(owner.add_puzzle("Harbour"), journeys.photo())
        small_site.run("backup", tmp_path / "expected.zip")
    if not left:
        small_site.run("migrate", "--check")
    for ending in {"-wal", "-shm"} - set(left):
        (disk.from_outside / f"data/db.sqlite3{ending}").unlink(missing_ok=True)
    disk.make_read_only()
    small_site.run("backup", tmp_path / "taken.zip")
    assert contents(tmp_path / "taken.zip") == contents(tmp_path / "expected.zip")
    assert "cannot write to" in small_site.run("migrate", status=1)


def as_admin(sql, *values):
    with psycopg.connect(POSTGRES, autocommit=True) as admin:
        cursor = admin.execute(sql, values)
        return cursor.fetchall() if cursor.description else None


def database_of(site):
    return urlsplit(site.environment["DATABASE_URL"]).path.strip("/")


@pytest.mark.deployment
@needs_postgres
def test_a_database_that_stops_is_named_and_found_again(ready_site):
    name = database_of(ready_site)
    with ready_site.serving() as server:
        player = Player(server.port)
        player.start()
        as_admin(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        as_admin("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", name)
        assert "database does not answer" in player.get(player.game).text
        assert player.get("/healthz").text == "database unavailable\n"
        as_admin(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert wait_until(lambda: player.move().status == 200, seconds=15)


@pytest.mark.deployment
@needs_postgres
def test_a_worker_keeps_to_eight_connections(ready_site):
    with ready_site.serving() as server:
        players = [Player(server.port, seed) for seed in range(30)]
        for _ in range(4):
            answers = in_parallel([player.play_on for player in players])
            assert all(answer.status < 400 for answer in answers)
            # PostgreSQL lists its own workers too, such as autovacuum's.
            sql = "SELECT backend_type FROM pg_stat_activity WHERE datname = %s"
            assert 0 < as_admin(sql, database_of(ready_site)).count(("client backend",)) <= 8
