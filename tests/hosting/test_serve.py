import re

import pytest

from tests.hosting.site import Site, free_port, new_database
from tests.hosting.visitor import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("first-run") / "data", DATABASE_URL=new_database())
    with site.serving("--demo", "--host", "0.0.0.0", workers=2) as server:
        yield server


def test_it_prints_its_addresses_and_how_to_make_an_admin(server):
    assert f"http://127.0.0.1:{server.port}/" in server.printed
    assert "createsuperuser" in server.printed
    assert "Traceback" not in server.printed


def test_a_phone_can_play_at_the_printed_address(server):
    host = re.search(r"this network: http://(\S+)/", server.printed)[1]
    phone = Visitor(server.port, Host=host, Origin=f"http://{host}")
    game = phone.post("/mastermind/games/").headers["Location"]
    assert phone.get(game).status == 200


def test_the_demo_gives_something_to_browse(server):
    assert "Sample" in Visitor(server.port).get("/catalogue/").text


def test_static_files_are_compressed_and_cached_by_hashed_name(server):
    visitor = Visitor(server.port)
    script = re.search(r"/static/js/site\.\w{12}\.js", visitor.get("/").text)[0]
    assert re.search(r'"\./\w+\.\w{12}\.js"', visitor.get(script).text)
    htmx = re.search(r'/static/django_htmx/[^"]+', visitor.get("/").text)[0]
    answer = visitor.get(htmx, {"Accept-Encoding": "gzip"})
    assert answer.headers["Content-Encoding"] == "gzip"
    assert "immutable" in answer.headers["Cache-Control"]


def one_line(printed):
    (line,) = printed.splitlines()
    return line


def test_a_busy_port_gets_one_line(server, site):
    assert "--port" in one_line(site.run("serve", "--port", server.port, status=1))


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"CASSE_TETE_URL": "example.org"}, "CASSE_TETE_URL"),
        ({"CASSE_TETE_DATA_DIR": "/dev/null/data"}, "cannot write to"),
        ({"DATABASE_URL": f"postgres://nobody@127.0.0.1:{free_port()}/none"}, "cannot be opened"),
    ],
)
def test_a_wrong_setting_gets_one_line(tmp_path, variables, cause):
    site = Site(tmp_path / "data", **variables)
    assert cause in one_line(site.run("serve", "--port", free_port(), status=1))


def test_with_an_https_address_the_deploy_check_is_clean(tmp_path):
    site = Site(tmp_path / "data", CASSE_TETE_URL="https://puzzles.example.org:8443")
    assert "no issues" in site.run("check", "--deploy")
