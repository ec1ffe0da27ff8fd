from datetime import UTC, date, datetime

import pytest
import time_machine
from django.contrib.staticfiles import finders
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from config.kit.models import User
from config.pages.models import AboutPage
from tests.site.steps import choose_language, choose_theme, start_game
from tests.support import FRENCH, HTMX, client_for, submit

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
    choose_language(client, "en")
    assert '<html lang="en"' in client.get("/", headers=FRENCH).text


def test_a_theme_is_served_with_the_page_and_makes_no_guest(client):
    assert 'data-theme="device"' in client.get("/").text
    choose_theme(client, "dark")
    assert 'data-theme="dark"' in client.get("/").text
    assert not User.objects.exists()


def test_a_theme_follows_its_user_to_another_device(user_client, user):
    choose_theme(user_client, "dark")
    user.refresh_from_db()
    assert 'data-theme="dark"' in client_for(user).get("/").text


def test_a_language_follows_its_user_to_another_device(client, user):
    client.force_login(user)
    choose_language(client, "fr")
    elsewhere = client_for(user)
    assert '<html lang="fr"' in elsewhere.get("/").text
    choose_language(elsewhere, "en")
    assert '<html lang="en"' in client.get("/", headers=FRENCH).text


@pytest.mark.parametrize(("zone", "day"), [("Asia/Tokyo", "02"), ("../etc", "01"), ("", "01")])
def test_today_is_the_readers(user_client, zone, day):
    user_client.cookies["casse_tete_zone"] = zone
    with time_machine.travel(datetime(2020, 3, 1, 20, tzinfo=UTC)):
        assert f"2020-03-{day}" in user_client.get("/accounts/download/")["Content-Disposition"]


def test_a_get_of_a_post_route_leads_to_the_nearest_page(client):
    game = start_game(client).url
    assert client.get(f"{game}moves/").url == game
    assert client.get("/theme/").url == "/"


def test_a_missing_page_offers_a_visitor_to_log_in(client, user_client):
    game = start_game(user_client).url
    assert f"/accounts/login/?next={game}" in client.get(game).text.partition("<main")[2]
    assert "log in" not in user_client.get("/nowhere/").text


def test_the_about_page_shows_once_published_in_the_nearest_language(client):
    page = AboutPage.objects.create(language="fr", contact="a@b.example", is_published=False)
    assert client.get("/about/").status_code == 404
    assert "/about/" not in client.get("/").text
    AboutPage.objects.filter(pk=page.pk).update(is_published=True)
    assert "/about/" in client.get("/").text
    assert 'href="mailto:a@b.example"' in client.get("/about/").text
    AboutPage.objects.create(language="en", legal_notice="Hosted at home")
    assert "Hosted at home" in client.get("/about/").text
    assert "a@b.example" in client.get("/about/").text
    AboutPage.objects.filter(pk=page.pk).update(legal_notice="Hébergé chez soi")
    assert "Hosted at home" not in client.get("/about/", headers=FRENCH).text


def test_an_about_page_cannot_be_published_empty(admin_client):
    values = {"language": "en", "contact": " "}
    reply = submit(admin_client, "/admin/pages/aboutpage/add/", values, form_id="aboutpage_form")
    assert "at least one section" in reply.text
    AboutPage.objects.create(language="fr")
    assert admin_client.get("/about/").status_code == 404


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


def test_home_leads_with_what_is_the_players_in_a_constant_number_of_queries(user_client, user):
    def look():
        with CaptureQueriesContext(connection) as queries:
            return user_client.get("/").text, len(queries)

    def get_busy():
        puzzle = user.puzzles.create(title="On my table")
        user_client.post(f"/catalogue/puzzles/{puzzle.pk}/stopwatch/", {"action": "start"})
        lent = user.puzzles.create(title="Lent")
        lent.loans.create(borrower="Neighbour", lent=date(2020, 1, 1), due=date(2020, 2, 1))
        game = start_game(user_client).url
        user_client.post(f"{game}moves/", {"turn": 0, "guess": "0000"})
        memori_game = start_game(user_client, "/memori/games/").url
        user_client.post(f"{memori_game}show/", {"turn": 0}, headers=HTMX)

    sections = ["On the table", "Overdue loans", "Daily challenge", "Games to resume"]
    page, _ = look()
    assert "stored=sample" in page
    assert [name for name in sections if name in page] == []
    get_busy()
    page, _ = look()
    assert [name for name in sections if name in page] == sections
    assert "Challenges answered" not in page
    for _ in range(4):
        get_busy()
    page, queries = look()
    assert "2 more games of Mastermind" in page
    assert "2 more games of Memori" in page
    get_busy()
    assert look()[1] == queries
