"""The nginx block of docs/hosting.md, with real TLS, in front of a real server."""

from http.client import IncompleteRead

import pytest

from tests.hosting.services import nginx
from tests.hosting.site import free_port
from tests.hosting.visitor import Visitor

pytestmark = pytest.mark.deployment


@pytest.fixture
def visitor_from(ready_site, tmp_path):
    front = free_port()
    origin = f"https://localhost:{front}"
    ready_site.environment |= {"CASSE_TETE_URL": origin, "CASSE_TETE_PROXIES": "127.0.0.1"}
    ready_site.environment |= {"DJANGO_SETTINGS_MODULE": "tests.hosting.slow_settings"}
    with ready_site.serving() as server, nginx(tmp_path, front, server.port):
        yield lambda address: Visitor(front, Origin=origin).over_tls(tmp_path, address)


def test_behind_nginx_forms_work_and_each_visitor_has_their_own_limit(visitor_from):
    guesser, bystander = visitor_from("127.0.0.2"), visitor_from("127.0.0.3")
    started = bystander.post("/mastermind/games/")
    assert started.status == 302
    assert all("Secure" in cookie for cookie in started.headers.get_all("Set-Cookie"))
    assert started.headers["Strict-Transport-Security"] == f"max-age={180 * 24 * 3600}"

    login = {"login": "someone", "password": "guess"}
    disguises = [{"X-Forwarded-For": f"203.0.113.{number}"} for number in range(11)]
    statuses = [guesser.post("/accounts/login/", login, each).status for each in disguises]
    assert statuses == [200] * 10 + [429]
    assert bystander.post("/accounts/login/", login).status == 200


def test_behind_nginx_a_download_that_breaks_off_does_not_look_complete(visitor_from):
    visitor = visitor_from("127.0.0.1")
    assert len(visitor.get("/export/1/").body) == 2**20
    with pytest.raises(IncompleteRead):
        visitor.get("/export/1/?fails")
