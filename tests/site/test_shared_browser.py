"""A child plays as a guest, and a parent logs in on the same computer."""

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from config.accounts import user_data
from config.kit import players
from config.kit.models import User
from tests.site.steps import choose_language, choose_theme, log_out, start_game
from tests.support import PASSWORD, confirm, submit

pytestmark = pytest.mark.django_db

LOGIN = {"login": "owner", "password": PASSWORD}
SIGNUP = {"username": "parent", "password1": PASSWORD, "password2": PASSWORD}
LEAVE = {"leave_games": "on"}


@pytest.fixture
def game(client):
    url = start_game(client).url
    client.post(f"{url}moves/", {"turn": 0, "guess": "0123"})
    return url


@pytest.mark.parametrize("url", ["/accounts/login/", "/accounts/signup/"])
def test_the_form_names_the_guests_games_and_keeps_no_draft(client, game, url):
    form = BeautifulSoup(client.get(url).text, "html.parser").select_one("main form")
    assert "Mastermind" in form.select_one("#guest-games").text
    assert form["data-draft"] == "off"
    assert "guest-games" not in Client().get(url).text


@pytest.mark.parametrize(("url", "values"), [("login", LOGIN), ("signup", SIGNUP)])
def test_games_that_were_left_are_there_after_logout(client, user, game, url, values):
    submit(client, f"/accounts/{url}/", values | LEAVE)
    assert client.get(game).status_code == 404
    assert client.session.get_expiry_age() == 90 * 24 * 3600
    submit(client, "/accounts/", action="/accounts/logout/")
    assert client.get(game).status_code == 200


def test_games_that_were_left_outlast_the_login_and_can_be_taken_later(client, user, game):
    submit(client, "/accounts/login/", LOGIN | LEAVE)
    Session.objects.all().delete()
    assert client.get(game).status_code == 200
    submit(client, "/accounts/login/", LOGIN)
    assert user.mastermind_games.count() == 1
    submit(client, "/accounts/", action="/accounts/logout/")
    assert client.get("/").wsgi_request.player is None


def test_a_wrong_password_keeps_the_choice_to_leave_them(client, user, game):
    again = submit(client, "/accounts/login/", LOGIN | LEAVE | {"password": "wrong"})
    submit(client, again, LOGIN)
    assert not user.mastermind_games.exists()


def test_a_guests_cookie_cannot_be_made_up(client, guest):
    client.cookies[players.WAITING_GUEST_COOKIE] = guest.username
    assert client.get("/").wsgi_request.player is None


@pytest.mark.parametrize(
    ("url", "values", "kept"), [("login", LOGIN, ("", "")), ("signup", SIGNUP, ("dark", "fr"))]
)
def test_theme_and_language_enter_only_a_new_account(client, user, game, url, values, kept):
    choose_theme(client, "dark")
    choose_language(client, "fr")
    submit(client, f"/accounts/{url}/", values)
    account = User.objects.get(pk=client.get("/").wsgi_request.user.pk)
    assert (account.theme, account.language) == kept


def test_a_guest_can_start_afresh_once_asked(client, game):
    assert 'id="start-afresh"' in client.get("/").text
    question = client.get("/accounts/start-afresh/")
    assert "<li>1 game of Mastermind</li>" in question.text
    assert client.get(game).status_code == 200
    reply = confirm(client, question)
    assert players.LOGOUT_COOKIE in reply.cookies
    assert not User.objects.exists()


def test_starting_afresh_never_deletes_an_account(user_client):
    user_client.post("/accounts/start-afresh/", {"confirmed": "yes"})
    assert User.objects.exists()


def test_the_header_names_who_is_logged_in_and_logs_them_out(user_client):
    header = BeautifulSoup(user_client.get("/").text, "html.parser").select_one(".site-header")
    assert header.select_one("#account .username").text == "owner"
    log_out(user_client)
    home = user_client.get("/")
    assert home.wsgi_request.player is None
    assert "You have logged out." in home.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["/mastermind/games/", "/memori/games/"])
def test_a_game_started_during_a_login_is_refused_in_words(client, user, game, action, monkeypatch):
    home = client.get("/")
    load_guest = players.guest_of

    def load_then_log_in_elsewhere(request):
        guest = load_guest(request)
        user_data.adopt(User.objects.get(pk=guest.pk), user)
        return guest

    monkeypatch.setattr(players, "guest_of", load_then_log_in_elsewhere)
    reply = submit(client, home, action=action)
    assert (reply.status_code, "in another tab" in reply.text) == (403, True)


def test_a_tab_from_before_a_login_blames_the_login_and_not_cookies(user):
    client = Client(enforce_csrf_checks=True)
    older_tab = client.get("/")
    submit(client, "/accounts/login/", LOGIN)
    assert "another tab" in submit(client, older_tab, action="/mastermind/games/").text
    client.cookies.clear()
    assert "needs its cookies" in submit(client, older_tab, action="/mastermind/games/").text
