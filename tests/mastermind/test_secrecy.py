"""Whatever is shown of a live game must come out the same for any code that gives its clues."""

import re
from functools import partial

import pytest
from django.db import transaction
from django.urls import reverse

from mastermind.models import Challenge, DailyCode, Game, Move
from tests.mastermind.games import exported, fresh, make_game, play, send, start_daily, url
from tests.support import HTMX

TWINS = ("36051", "63051")  # No row played here tells them apart.
TOKEN = re.compile(r'\b[A-Za-z0-9]{64}\b|"form_token" value="\w+"')


@pytest.fixture(autouse=True)
def _stop_the_clock(time_machine):
    time_machine.move_to("2027-01-01 12:00Z", tick=False)


def seen_with(secret, look):
    with transaction.atomic():
        Game.objects.update(secret=secret)
        DailyCode.objects.update(secret=secret)
        Challenge.objects.update(secret=secret)
        Move.objects.filter(exact=5).update(guess=secret)
        seen = look()
        transaction.set_rollback(True)
    return seen


def tells_the_code(look):
    first, second = (seen_with(secret, look) for secret in TWINS)
    return first != second


def shown(response):
    assert response.status_code < 500
    headers = {name: value for name, value in response.items() if name != "Content-Length"}
    return TOKEN.sub("", response.text), headers


def admin_tells_the_code(client, game):
    """Stops at the first page that does."""
    pages = []
    for row in filter(None, [game, game.moves.last(), game.daily, game.challenge]):
        prefix = f"admin:mastermind_{row._meta.model_name}"
        pages += [reverse(f"{prefix}_{view}", args=[row.pk]) for view in ("change", "delete")]
    for model in ("game", "move", "dailycode", "challenge"):
        pages.append(reverse(f"admin:mastermind_{model}_changelist"))

    def look_at(page):
        return shown(client.get(page))

    return any(tells_the_code(partial(look_at, page)) for page in pages)


@pytest.mark.slow
@pytest.mark.parametrize("is_daily", [False, True])
def test_nothing_that_the_player_gets_depends_on_the_code(user, user_client, is_daily):
    game = start_daily(user) if is_daily else make_game(user, level="intermediate")
    game.switch_aids({"shows_count": True})

    def look():
        responses = [
            send(user_client, game, "22051"),
            send(user_client, game, "44444"),
            send(user_client, fresh(game), "1"),
            user_client.post(url("hint", game), {"turn": 1, "rung": "guess"}, headers=HTMX),
            user_client.post(url("review", game)),
            user_client.get(url("game", game)),
            *(
                user_client.get(reverse(f"mastermind:{name}"))
                for name in ("index", "history", "daily")
            ),
        ]
        return [*map(shown, responses), exported(user)]

    assert not tells_the_code(look)
    game.give_up()
    assert tells_the_code(look)


@pytest.mark.slow
def test_the_admin_shows_a_code_once_its_game_is_over(user, admin_client):
    game = make_game(user, "22051", level="intermediate")
    assert not admin_tells_the_code(admin_client, game)
    game.give_up()
    assert admin_tells_the_code(admin_client, game)


@pytest.mark.slow
def test_the_admin_hides_a_daily_code_until_nobody_can_play_it(
    user, stranger, admin_client, time_machine
):
    won = start_daily(user)
    play(won, won.secret)
    assert not admin_tells_the_code(admin_client, won)
    straggler = start_daily(stranger)
    time_machine.shift(24 * 3600)
    assert not admin_tells_the_code(admin_client, won)
    straggler.give_up()
    assert admin_tells_the_code(admin_client, won)


def test_a_challenge_tells_its_code_only_to_those_who_have_finished(
    user, stranger, stranger_client
):
    sent = make_game(user, "36051", level="intermediate")
    challenge = Challenge.objects.from_game(sent, "Ann")
    game = challenge.try_of(stranger, "Sam")
    replay = reverse("mastermind:replay", args=[challenge.slug, sent.pk])
    pages = [challenge.get_absolute_url(), replay, game.get_absolute_url()]

    def look():
        responses = [stranger_client.get(page, follow=True) for page in pages]
        return [*map(shown, responses), exported(stranger)]

    look()  # Sets the cookies that later visits bring.
    assert not tells_the_code(look)
    game.give_up()
    assert tells_the_code(look)


@pytest.mark.slow
def test_the_admin_hides_a_challenge_s_code_until_nobody_can_play_it(user, stranger, admin_client):
    sent = make_game(user, "36051", level="intermediate")
    challenge = Challenge.objects.from_game(sent, "Ann")
    sent = fresh(sent)
    assert not admin_tells_the_code(admin_client, sent)
    straggler = challenge.try_of(stranger, "Sam")
    challenge.set_closed(True)
    assert not admin_tells_the_code(admin_client, sent)
    straggler.give_up()
    assert admin_tells_the_code(admin_client, sent)


@pytest.mark.slow
def test_the_admin_hides_a_past_daily_while_a_challenge_plays_it(
    user, stranger, admin_client, time_machine
):
    other = play(start_daily(stranger), start_daily(stranger).secret)
    sent = play(start_daily(user), other.secret)
    time_machine.shift(24 * 3600)
    challenge = Challenge.objects.from_game(sent, "Ann")
    assert not admin_tells_the_code(admin_client, other)
    challenge.set_closed(True)
    assert admin_tells_the_code(admin_client, other)


@pytest.mark.slow
def test_the_admin_hides_a_deleted_challenge_s_code_until_its_games_are_over(
    user, stranger, admin_client
):
    sent = make_game(user, "36051", level="intermediate")
    straggler = Challenge.objects.from_game(sent, "Ann").try_of(stranger, "Sam")
    Challenge.objects.all().delete()
    sent = fresh(sent)
    assert not admin_tells_the_code(admin_client, sent)
    straggler.give_up()
    assert admin_tells_the_code(admin_client, sent)


@pytest.mark.parametrize(
    "query",
    [
        "game/?secret__startswith=3",
        "game/?daily__secret__gt=3",
        "game/?hints__0__guess__guess__0=3",
        "move/?guess__startswith=3",
        "move/?game__secret__lt=4",
        "dailycode/?secret__contains=3",
        "challenge/?secret__contains=3",
        "game/?challenge__secret__gt=3",
        "entry/?challenge__secret__gt=3",
    ],
)
def test_admin_lists_cannot_be_filtered_by_a_code(admin_client, query):
    assert admin_client.get(f"/admin/mastermind/{query}").status_code == 400
