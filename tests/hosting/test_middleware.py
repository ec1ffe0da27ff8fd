"""Host names and proxies. The addresses here are only ever written in headers."""

import socket
from ipaddress import ip_network

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client

from config.hosting.environment import Address
from config.kit.policy import runs_webassembly
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "host",
    ["192.168.1.20:8000", "[fe80::1]:8000", "localhost", "den.local:8000", socket.gethostname()],
)
def test_a_home_network_needs_no_setting(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["example.org", "192.168.1.20.example.org", "*", "a b"])
def test_another_name_is_told_which_setting_admits_it(client, host):
    response = client.get("/", headers={"Host": host})
    assert response.status_code == 400
    assert "CASSE_TETE_URL" in response.text


@pytest.fixture
def _public_url(settings):
    settings.PUBLIC_ADDRESS = Address("puzzles.example.org", "https://puzzles.example.org")
    settings.ALLOWED_HOSTS = ["puzzles.example.org"]


@pytest.mark.usefixtures("_public_url")
@pytest.mark.parametrize("host", ["localhost:8000", "192.168.1.20", "www.example.org"])
def test_any_other_host_name_leads_to_the_public_url(client, host):
    assert client.get("/", headers={"Host": "puzzles.example.org"}).status_code == 200
    response = client.get("/catalogue/?q=old+mill", headers={"Host": host})
    assert response.url == "https://puzzles.example.org/catalogue/?q=old+mill"


@pytest.mark.usefixtures("_public_url")
@pytest.mark.parametrize(("headers", "redirects"), [({}, 1), ({"X-Forwarded-Proto": "https"}, 0)])
def test_a_proxy_that_drops_the_host_is_named_and_causes_no_loop(client, headers, redirects):
    answers = [client.get("/", headers={"Host": "127.0.0.1:8000"} | headers) for _ in range(2)]
    assert [answer.status_code for answer in answers].count(302) == redirects
    assert answers[-1].status_code == 400
    assert '<a href="https://puzzles.example.org/">' in answers[-1].text
    assert "Host header" in answers[-1].text


def test_the_health_check_ignores_the_host(client):
    assert client.get("/healthz", headers={"Host": "monitor.example"}).text == "ok\n"


def test_the_health_check_fails_with_the_database(client):
    def fail(*args):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize(
    ("trusted", "forwarded", "visitor"),
    [
        ([], "203.0.113.5", "127.0.0.1"),
        (["127.0.0.1"], "", "127.0.0.1"),
        (["127.0.0.1"], "203.0.113.5", "203.0.113.5"),
        (["127.0.0.1"], "198.51.100.1, 203.0.113.5", "203.0.113.5"),
        (["127.0.0.1", "192.0.2.0/24"], "198.51.100.1, 203.0.113.5, 192.0.2.9", "203.0.113.5"),
    ],
)
def test_only_a_trusted_proxy_names_the_visitor(client, settings, trusted, forwarded, visitor):
    settings.TRUSTED_PROXIES = [ip_network(network) for network in trusted]
    response = client.get("/", headers={"X-Forwarded-For": forwarded})
    assert response.wsgi_request.META["REMOTE_ADDR"] == visitor


def test_an_https_site_redirects_only_what_its_proxy_calls_http(client, settings):
    settings.PUBLIC_ADDRESS = Address("testserver", "https://testserver")
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/").status_code == 200
    assert client.get("/", headers={"X-Forwarded-Proto": "http"}).url == "https://testserver/"


def test_a_page_is_never_stored_so_back_shows_nothing_stale(client):
    assert client.get("/")["Cache-Control"] == "private, no-store"


def test_behind_a_proxy_that_rewrites_the_host_a_form_names_the_setting():
    client = Client(enforce_csrf_checks=True, headers={"Host": "127.0.0.1:8000"})
    response = client.post("/theme/", headers={"Origin": "https://puzzles.example.org"})
    assert response.status_code == 403
    assert "CASSE_TETE_URL" in response.text
    assert "CASSE_TETE_URL" not in client.post("/theme/").text


def test_a_login_never_leads_off_the_site(client, user, settings):
    assert "*" in settings.ALLOWED_HOSTS
    form = {"login": "owner", "password": PASSWORD, "next": "https://elsewhere.example/"}
    assert client.post("/accounts/login/", form).url == "/"


@pytest.mark.parametrize(
    "address",
    [
        "/admin/kit/ratecounter/a%00b/change/",
        "/admin/kit/user/%00/history/",
        "/admin/kit/user/?q=a%00b",
        "/admin/kit/user/?username=%00",
        "/admin/catalogue/puzzle/?q=%00&brand=%00",
        "/admin/autocomplete/?term=%00&app_label=catalogue&model_name=puzzle&field_name=owner",
        "/catalogue/?q=%00&tag=%00",
        "/static/%00",
    ],
)
def test_a_null_character_in_an_address_never_reaches_the_database(admin_client, address):
    def refuse_as_postgresql_does(execute, sql, values, *rest):
        assert not any("\0" in str(value) for value in values or ())
        return execute(sql, values, *rest)

    with connection.execute_wrapper(refuse_as_postgresql_does):
        assert admin_client.get(address, follow=True).status_code in {200, 404}


def test_a_view_that_runs_webassembly_loosens_nothing_else(client):
    usual = client.get("/")["Content-Security-Policy"]
    loosened = runs_webassembly(HttpResponse)()["Content-Security-Policy"]
    assert "script-src 'self' 'wasm-unsafe-eval';" in loosened
    assert loosened.replace(" 'wasm-unsafe-eval'", "") == usual
