import pytest
from django.contrib.staticfiles import finders
from django.test import Client

from config.kit.models import User
from tests.support import FRENCH, HTMX, PASSWORD, client_for

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("url", ["/", "/catalogue/", "/mastermind/", "/memori/"])
def test_looking_makes_no_guest(client, url):
    assert client.get(url).status_code == 200
    assert not User.objects.exists()


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize("url", ["/", "/nowhere/", "/accounts/"])
def test_every_answer_has_the_policy_and_varies_on_htmx(client, url, headers):
    response = client.get(url, headers=headers)
    assert "HX-Request" in response["Vary"]
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_an_expired_login_leads_from_a_fragment_back_to_its_page(client):
    headers = HTMX | {"HX-Current-URL": "http://testserver/catalogue/?q=fox"}
    response = client.get("/accounts/", headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=/catalogue/%3Fq%3Dfox"


def test_the_switch_overrides_the_browsers_language(client):
    assert '<html lang="fr"' in client.get("/", headers=FRENCH).text
    client.post("/language/", {"language": "en"})
    assert '<html lang="en"' in client.get("/", headers=FRENCH).text


def test_a_theme_is_served_with_the_page_and_makes_no_guest(client):
    assert 'data-theme="device"' in client.get("/").text
    client.post("/theme/", {"theme": "dark"})
    assert 'data-theme="dark"' in client.get("/").text
    assert not User.objects.exists()


def test_a_theme_follows_its_user_to_another_device(user_client, user):
    user_client.post("/theme/", {"theme": "dark"})
    user.refresh_from_db()
    assert 'data-theme="dark"' in client_for(user).get("/").text


@pytest.mark.parametrize(("own", "kept"), [("", "dark"), ("light", "light")])
def test_at_login_the_accounts_theme_wins(client, user, own, kept):
    User.objects.update(theme=own)
    client.post("/theme/", {"theme": "dark"})
    client.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert User.objects.get().theme == kept


def test_an_unknown_theme_is_refused_or_ignored(client):
    assert client.post("/theme/", {"theme": "neon"}).status_code == 400
    client.cookies["theme"] = "neon"
    assert 'data-theme="device"' in client.get("/").text


def test_the_error_pages_are_the_sites_own(user_client):
    assert "Il manque une pièce" in user_client.get("/nowhere/", headers=FRENCH).text
    assert "This one is locked" in user_client.get("/admin/login/").text
    assert "This form has expired" in Client(enforce_csrf_checks=True).post("/theme/").text


def test_the_manifest_names_icons_that_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in icons)
