from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.test import Client
from django.utils import timezone

from config.kit.models import User
from config.kit.players import GUEST_KEY
from tests.support import PASSWORD

pytestmark = pytest.mark.django_db


def as_release_1_left_it(client):
    client.cookies["sessionid"] = client.cookies.pop(settings.SESSION_COOKIE_NAME).value


def test_a_guest_of_release_1_keeps_their_game_when_another_site_takes_the_cookie(client):
    game = client.post("/mastermind/games/").url
    as_release_1_left_it(client)
    carried = client.get("/").cookies[settings.SESSION_COOKIE_NAME]
    assert carried["max-age"] == 365 * 24 * 3600
    client.cookies["sessionid"] = "another-sites-session"
    assert client.get(game).status_code == 200


def test_logging_out_ends_the_login_of_release_1_too(user_client):
    as_release_1_left_it(user_client)
    old = Client()
    old.cookies["sessionid"] = user_client.cookies["sessionid"].value
    assert old.get("/accounts/download/").status_code == 200
    user_client.post("/accounts/logout/")
    assert {each.get("/accounts/download/").status_code for each in (old, user_client)} == {302}


def test_a_session_that_release_2_stored_opens_until_it_expires(client, guest):
    """Django salts a session's signature with the name of the class that stores it."""
    salt = "django.contrib.sessions.SessionStore"
    stored = Session.objects.create(
        session_key="a" * 32,
        session_data=signing.dumps({GUEST_KEY: guest.pk}, salt=salt, compress=True),
        expire_date=timezone.now() + timedelta(seconds=60),
    )
    client.cookies[settings.SESSION_COOKIE_NAME] = stored.session_key
    assert client.get("/").wsgi_request.player == guest
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        assert client.get("/").wsgi_request.player is None


@pytest.mark.parametrize("backend", settings.AUTHENTICATION_BACKENDS)
@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "another"}])
def test_a_login_of_any_release_lasts_until_the_account_changes(client, user, backend, change):
    client.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    session = client.session
    session[BACKEND_SESSION_KEY] = backend
    session.save()
    assert client.get("/").wsgi_request.player == user
    User.objects.update(**change)
    assert client.get("/").wsgi_request.player is None


def test_nobody_can_choose_a_session_s_key(client):
    client.cookies[settings.SESSION_COOKIE_NAME] = "a" * 32
    assert client.post("/mastermind/games/").cookies[settings.SESSION_COOKIE_NAME].value != "a" * 32


def test_another_sites_cookies_are_never_written_or_deleted(client, user):
    theirs = {"sessionid": "another-sites-session", "messages": "another-sites-messages"}
    client.cookies.load(theirs)
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies
    client.post("/accounts/login/", {"login": "owner", "password": PASSWORD}, follow=True)
    assert client.get("/accounts/download/").status_code == 200
    client.post("/accounts/logout/", follow=True)
    assert {name: client.cookies[name].value for name in theirs} == theirs
    assert "csrftoken" in client.cookies
