import re
from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from config.kit.models import User
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Game
from tests.mastermind.games import fresh, make_game, play, send, start_daily, start_game, url
from tests.support import HTMX, client_for, confirm, in_parallel, submit

OWN_CODE = {"level": "easy", "hole_1": 0, "hole_2": 3, "hole_3": 1, "hole_4": 5}


@pytest.fixture
def challenge(user):
    return Challenge.objects.from_game(make_game(user, "0123", "1234", "0315"), "Maker")


def accept(client, challenge, **fields):
    return client.post(challenge.get_absolute_url(), fields, follow=True).context["game"]


def set_code(client, values, **options):
    return submit(client, reverse("mastermind:challenges"), values, form_id="own-code", **options)


def try_by(name, challenge, *guesses):
    return play(challenge.try_of(User.objects.create_guest(), name), *guesses)


def standings(client, challenge):
    return client.get(challenge.get_absolute_url()).context["standings"]


def name_of(game):
    return game.challenge.entry_of(game.player).name


def at(name, challenge, *args):
    return reverse(f"mastermind:{name}", args=[challenge.slug, *args])


@pytest.mark.parametrize("mode", ["classic", "last_chance"])
def test_a_finished_game_becomes_a_link_to_the_same_deal(user, user_client, client, mode):
    game = start_game(user, mode, "easy", LEVELS["easy"], Random(1))
    link = user_client.post(f"/mastermind/games/{play(game, game.secret).pk}/challenge/").url
    assert re.fullmatch(r"/mastermind/challenges/\w{12}/", link)
    assert user_client.post(url("make_challenge", game)).url == link
    assert "owner challenges you" in client.get(link).text
    assert User.objects.count() == 1
    attempt = client.post(link, {"name": " Sam  Lee "}, follow=True).context["game"]
    assert (attempt.deal, name_of(attempt), attempt.player.is_guest) == (game.deal, "Sam Lee", True)
    assert (attempt.guesses, attempt.is_over) == (0, False)


def test_a_game_in_progress_makes_no_challenge(user, user_client):
    page = user_client.post(url("make_challenge", make_game(user)), {"name": "x" * 99}, follow=True)
    assert "Finish this game first" in page.text
    assert 'id="secret"' not in page.text
    assert not Challenge.objects.exists()


def test_a_daily_makes_a_challenge_only_after_its_day(user, time_machine):
    time_machine.move_to("2027-01-01 09:00Z")
    game = start_daily(user)
    page = client_for(user).post(url("make_challenge", play(game, game.secret)), follow=True).text
    assert "stays secret until tomorrow" in page
    assert not Challenge.objects.exists()
    time_machine.shift(timedelta(days=1, hours=1))
    client_for(user).post(url("make_challenge", game))
    attempt = try_by("Sam", Challenge.objects.get())
    assert (attempt.mode, attempt.daily_id, attempt.secret) == ("classic", None, game.secret)
    history = client_for(user).get("/mastermind/history/").text
    assert "Daily challenge #731" in history
    assert "Challenge · Daily" not in history


def test_everybody_gets_one_try_and_the_maker_s_is_their_game(challenge, user_client, client):
    first = accept(client, challenge, name="Sam")
    assert accept(client, challenge) == first
    first.give_up()
    assert (accept(client, challenge), name_of(first)) == (first, "Sam")
    assert accept(user_client, challenge).is_won
    assert Game.objects.count() == 2


def test_parallel_starts_make_one_try(transactional_db, challenge, stranger):
    calls = [partial(client_for(stranger).post, challenge.get_absolute_url()) for _ in range(6)]
    assert len({response.url for response in in_parallel(calls)}) == 1
    assert challenge.tries().count() == 2


@pytest.mark.parametrize(("name", "cause"), [("x" * 31, "at most 30"), ("a\0", "Null characters")])
def test_a_bad_name_is_refused_by_its_cause(user, user_client, challenge, client, name, cause):
    assert cause in client.post(challenge.get_absolute_url(), {"name": name}).text
    other = make_game(user, "0315")
    assert cause in user_client.post(url("make_challenge", other), {"name": name}).text
    assert (User.objects.count(), Challenge.objects.count()) == (1, 1)


def test_an_empty_name_keeps_a_member_anonymous(challenge, stranger, stranger_client, client):
    play(accept(stranger_client, challenge, name=""), "0315")
    page = client.get(challenge.get_absolute_url()).text
    assert "Anonymous" in page
    assert stranger.username not in page


def test_standings_rank_unaided_wins_by_guesses_and_then_by_time(challenge, client):
    def finish(name, seconds, *guesses, **changes):
        game = try_by(name, challenge, *guesses)
        Game.objects.filter(pk=game.pk).update(elapsed=timedelta(seconds=seconds), **changes)

    finish("Quitter", 1, status="given_up")
    finish("Helped", 1, "0315", assisted=True)
    finish("Slow", 90, "0123", "0315", skill=71)
    finish("Quick", 20, "0123", "0315")
    finish("Playing", 1, "0123")
    lines = standings(client, challenge)
    assert [line.name for line in lines] == ["Quick", "Slow", "Maker", "Helped", "Quitter"]
    assert [line.place for line in lines] == [1, 2, 3, 4, None]
    assert (lines[1].guesses, lines[1].time.seconds, lines[1].skill) == (2, 90, 71)


@pytest.mark.parametrize("claim", [0, 1, 300, 5000])
def test_a_false_stopwatch_does_not_top_the_standings(challenge, time_machine, claim):
    time_machine.move_to("2027-01-01 09:00Z", tick=False)
    for name, seconds, thinking_ms in [("Liar", 40, claim), ("Honest", 20, 19_500)]:
        client = Client()
        game = accept(client, challenge, name=name)
        time_machine.shift(seconds)
        send(client, game, "0315", thinking_ms=thinking_ms)
    lines = [(line.name, line.time.total_seconds()) for line in standings(client, challenge)]
    assert lines[:2] == [("Honest", 19.5), ("Liar", 40)]


def test_the_page_never_shows_a_peg_and_its_queries_do_not_grow(challenge, stranger):
    client = client_for(play(challenge.try_of(stranger, ""), "0315").player)

    def queries_after(tries):
        for _ in range(tries):
            try_by("Sam", challenge, "0123", "0315")
        with CaptureQueriesContext(connection) as queries:
            page = client.get(challenge.get_absolute_url()).text
        assert "data-colour" not in page
        return len(queries)

    assert queries_after(1) == queries_after(8)


def test_rows_are_replayed_only_to_those_who_have_finished(challenge, user_client, stranger_client):
    done, playing = try_by("Sam", challenge, "4444", "0315"), try_by("Kim", challenge, "2222")
    replay = at("replay", challenge, done.pk)
    assert stranger_client.get(replay).url == challenge.get_absolute_url()
    own = accept(stranger_client, challenge)
    assert stranger_client.get(replay).url == challenge.get_absolute_url()
    own.give_up()
    assert "Row 1, white, white, white, white" in stranger_client.get(replay).text
    elsewhere = make_game(done.player, "0315")
    for hidden in (playing, elsewhere):
        assert user_client.get(at("replay", challenge, hidden.pk)).status_code == 404


def test_the_maker_removes_a_name_after_confirming(challenge, user_client, stranger_client):
    game = play(accept(stranger_client, challenge, name="Rude"), "0315")
    remove = at("remove", challenge, game.pk)
    assert stranger_client.post(remove).status_code == 404
    question = submit(user_client, challenge.get_absolute_url(), action=remove)
    assert "Remove Rude" in question.text
    assert len(standings(user_client, challenge)) == 2
    confirm(user_client, question)
    assert accept(stranger_client, challenge, name="Rude again") == game
    assert "Rude" not in user_client.get(challenge.get_absolute_url()).text
    assert user_client.get(at("replay", challenge, game.pk)).status_code == 404


def test_a_closed_challenge_lets_only_begun_tries_go_on(challenge, user_client, stranger_client):
    begun, link = accept(stranger_client, challenge), challenge.get_absolute_url()
    submit(user_client, link, action=at("close", challenge))
    latecomers = [Client(), client_for(User.objects.create_guest())]
    assert [client.post(link).url for client in latecomers] == [link, link]
    assert (User.objects.count(), accept(stranger_client, challenge)) == (3, begun)
    submit(user_client, link, {"reopen": "on"}, action=at("close", challenge))
    assert accept(latecomers[0], challenge).challenge == challenge


def test_whoever_sets_a_code_neither_plays_it_nor_is_ranked(user_client, client):
    set_code(user_client, OWN_CODE | {"name": "Ann"})
    challenge = Challenge.objects.get()
    assert "You know this code" in user_client.post(challenge.get_absolute_url(), follow=True).text
    game = play(accept(client, challenge, name="Sam"), "0315")
    assert [(line.name, line.is_won) for line in standings(client, challenge)] == [("Sam", True)]
    assert user_client.get(at("replay", challenge, game.pk)).status_code == 200
    assert "1 reply" in user_client.get(reverse("mastermind:challenges")).text
    assert "1 reply" not in client.get(reverse("mastermind:challenges")).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hole_2": ""}, "Fill all 4 holes"),
        ({"hole_2": 6}, "Fill all 4 holes"),
        ({"hole_2": 0}, "at most 1 peg of each colour"),
    ],
)
def test_a_code_outside_its_level_is_refused_and_kept(client, db, change, cause):
    page = set_code(client, OWN_CODE | change, headers=HTMX).text
    assert cause in page
    assert re.search(r'name="hole_4" value="5"[^>]* checked', page)
    assert not User.objects.exists()


def test_an_unknown_level_is_named(client, db):
    page = client.get(reverse("mastermind:challenges"), {"level": "custom"}, follow=True)
    assert "no such level" in page.text


def test_a_code_corrected_after_a_lost_reply_leaves_one_challenge(user_client):
    page = user_client.get(reverse("mastermind:challenges"))
    for last_peg in (5, 4):
        submit(user_client, page, OWN_CODE | {"hole_4": last_peg}, form_id="own-code")
    assert Challenge.objects.get().secret == "0314"


def test_friends_keep_their_games_when_the_maker_leaves(challenge, user):
    game = try_by("Sam", challenge, "0123")
    user.delete()
    assert play(fresh(game), "0315").is_won
    assert not Challenge.objects.exists()


def test_a_maker_sees_each_code_and_can_delete_a_challenge(user_client, stranger_client):
    link = set_code(user_client, OWN_CODE).url
    set_code(user_client, OWN_CODE | {"hole_4": 4})
    listing = user_client.get(reverse("mastermind:challenges")).text
    assert "red, green, blue, purple" in listing
    assert "red, green, blue, white" in listing
    assert "red, green, blue, purple" in user_client.get(link).text
    game = submit(stranger_client, link, follow=True).context["game"]
    confirm(user_client, submit(user_client, link, action=f"{link}delete/"))
    assert stranger_client.get(link).status_code == 404
    assert play(fresh(game), "0315").is_won


def test_a_suspended_maker_s_link_closes_and_opens_again(challenge, user, stranger_client, client):
    link = challenge.get_absolute_url()
    game = play(accept(stranger_client, challenge), "0315")
    User.objects.filter(pk=user.pk).update(is_active=False)
    for path in (link, at("replay", challenge, game.pk)):
        assert stranger_client.get(path).status_code == 404
    for path in (link, at("standings_skills", challenge)):
        assert client.post(path).status_code == 404
    result = stranger_client.get(game.get_absolute_url())
    assert link not in result.text
    assert submit(stranger_client, result, action=url("make_challenge", game)).url != link
    User.objects.update(is_active=True)
    assert client.get(link).status_code == 200


def test_a_challenge_deleted_while_friends_take_it_gives_no_error(transactional_db, challenge):
    link = challenge.get_absolute_url()
    friends = [client_for(User.objects.create_guest()) for _ in range(5)]
    deleting = partial(client_for(challenge.maker).post, f"{link}delete/", {"confirmed": "on"})
    answers = in_parallel([deleting, *(partial(friend.post, link) for friend in friends)])
    assert {answer.status_code for answer in answers} <= {302, 404}
    assert not Challenge.objects.exists()
