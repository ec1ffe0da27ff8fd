"""A guest's and a member's things, across all the apps."""

import json
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from config.hosting import tidying
from config.kit.models import RateCounter, User
from tests.routes.tables import fill_site
from tests.site.steps import delete_in_the_admin, log_out, start_game
from tests.support import PASSWORD, client_for, submit

pytestmark = pytest.mark.django_db

GAMES = ["/mastermind/games/", "/memori/games/"]
SIGNUP = {"username": "owner", "password1": PASSWORD, "password2": PASSWORD}
LOGIN = {"login": "owner", "password": PASSWORD}


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_one_guest_plays_both_games_and_is_not_logged_in(client):
    for url in GAMES:
        start_game(client, url)
    assert User.objects.get().is_guest
    assert client.get("/accounts/signup/").status_code == 200


@pytest.mark.parametrize("has_account", [False, True])
def test_games_follow_a_guest_into_an_account(client, has_account):
    if has_account:
        submit(Client(), "/accounts/signup/", SIGNUP)
    pages = [start_game(client, url).url for url in GAMES]
    if has_account:
        submit(client, "/accounts/login/", LOGIN)
    else:
        submit(client, "/accounts/signup/", SIGNUP)
    assert not User.objects.get().is_guest

    elsewhere = Client()
    submit(elsewhere, "/accounts/login/", LOGIN)
    assert [elsewhere.get(page).status_code for page in pages] == [200, 200]
    log_out(client)
    assert [client.get(page).status_code for page in pages] == [404, 404]


def test_new_guests_are_rate_limited_and_known_ones_play_on(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guests": (1, 60)}
    assert start_game(client, GAMES[0]).status_code == 302
    assert [start_game(Client(), url).status_code for url in GAMES] == [429, 429]
    assert start_game(client, GAMES[1]).status_code == 302


def test_a_guest_lasts_a_year_from_the_last_visit(client, user):
    page = start_game(client, GAMES[0]).url
    for days in (300, 600):
        with days_later(days):
            tidying.tidy()
            assert client.get(page).status_code == 200
    with days_later(600 + 367):
        tidying.tidy()
    assert list(User.objects.all()) == [user]
    assert not Session.objects.exists()
    assert not RateCounter.objects.exists()


def test_a_login_lasts_ninety_days_from_the_last_visit_of_each_device(user):
    devices = [client_for(user), client_for(user)]
    for days, status in [(80, 200), (160, 200), (251, 302)]:
        with days_later(days):
            assert [device.get("/accounts/").status_code for device in devices] == [status, status]


def test_the_download_holds_every_part(user_client, user):
    fill_site(user)
    with ZipFile(BytesIO(user_client.get("/accounts/download/").getvalue())) as archive:
        names = archive.namelist()
        parts = {name: json.loads(archive.read(name)) for name in names if name.endswith(".json")}
    assert parts["account.json"]["username"] == user.username
    assert "password" not in parts["account.json"]
    assert parts["mastermind.json"]["games"]
    assert parts["memori.json"]["games"]
    assert len(parts["puzzles.json"]["puzzles"]) == user.puzzles.count()
    assert any(name.startswith("photos/") for name in names)


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_deleted_account_leaves_no_file(
    user_client, admin_client, user, settings, by_admin, django_capture_on_commit_callbacks
):
    def files():
        return [path for path in settings.MEDIA_ROOT.rglob("*/*") if path.is_file()]

    fill_site(user)
    with django_capture_on_commit_callbacks(execute=True):
        User.objects.filter(is_staff=False).exclude(pk=user.pk).delete()
    assert files()
    with django_capture_on_commit_callbacks(execute=True):
        if by_admin:
            delete_in_the_admin(admin_client, user)
        else:
            submit(user_client, "/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(pk=user.pk).exists()
    assert files() == []
