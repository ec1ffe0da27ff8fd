from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from config.kit.models import User
from memori import account
from memori.models import Game, Preferences, Room, Round
from memori.models.rematch import start_rematch
from memori.rules import Options
from tests.memori.support import (
    class_of,
    exported,
    finished_game,
    guests,
    play_attempts,
    play_round,
    reach,
    reread,
    room_of,
    room_url,
    stored_text,
)
from tests.support import PASSWORD, client_for, submit


def log_in(client, user):
    submit(client, "/accounts/login/", {"login": user.username, "password": PASSWORD})


def test_games_and_choices_follow_a_guest_into_an_account(guest, guest_client, user):
    finished_game(guest, 7)
    Preferences.remember(guest, level=3)
    log_in(guest_client, user)
    assert user.memori_games.best_by_level() == {1: 7}
    assert Preferences.of(user).level == 3


def test_a_guest_s_games_are_named_unless_they_were_never_begun(guest):
    Game.objects.start(guest, Options.standard(1))
    assert account.describe(guest) == []
    finished_game(guest, 3)
    room_of(guest)
    assert account.describe(guest) == ["2 games of Memori"]


def test_the_account_s_choices_win(guest, user):
    Preferences.remember(guest, level=3)
    Preferences.remember(user, level=2)
    account.adopt(guest, user)
    assert Preferences.of(user).level == 2


def test_a_guest_host_logs_in_and_plays_on(guest, guest_client, user, stranger):
    room = room_of(guest, stranger)
    reach(room.host, 5)
    log_in(guest_client, user)
    assert reread(room).host.player == user
    assertContains(guest_client.get(room.host.get_absolute_url()), "6 letters")


@pytest.mark.parametrize("first", [0, 1])
def test_both_seats_of_one_person_are_kept_and_the_account_s_counts(
    guest, guest_client, user, first
):
    room = room_of(guest, user)
    spare, counting = room.games
    play_round(room.games[first])
    play_round(room.games[1 - first])
    log_in(guest_client, user)
    assert user.memori_games.count() == 2
    assert reread(room).seat_of(user) == reread(room).host == counting
    rows = guest_client.get(room.get_absolute_url()).context["standings"]
    assert [(row.game, row.rank) for row in rows] == [(counting, 1), (spare, None)]
    assertContains(guest_client.get(spare.get_absolute_url()), "4 letters")
    room.set_locked(True)
    play_attempts(counting, 4)
    assert reread(room).is_over


def test_a_teacher_who_logs_in_on_a_pupil_s_device_keeps_their_own_seat(guest, guest_client, user):
    lesson = class_of(user, guest)
    lesson.advance(0)
    play_round(lesson.players[0])
    log_in(guest_client, user)
    assert reread(lesson).host.name == "Teacher"


def test_a_class_follows_its_host_into_an_account_and_never_passes_to_a_pupil(
    guest, guest_client, user, stranger, stranger_client
):
    lesson = class_of(guest, stranger)
    log_in(guest_client, user)
    assert (reread(lesson).host.player, reread(lesson).is_over) == (user, False)
    user.delete()
    assert (reread(lesson).host, reread(lesson).is_over) == (None, True)
    assert stranger_client.get(lesson.get_absolute_url()).context["standings"] == []


def test_deleting_a_player_makes_no_query_for_each_game(db):
    counts = []
    for games, player in zip((1, 8), guests(2), strict=True):
        for _ in range(games):
            finished_game(player, 3)
            play_round(room_of(player).host)
            class_of(player)
        with CaptureQueriesContext(connection) as queries:
            player.delete()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_what_can_be_resumed_takes_two_queries(user, stranger, game, django_assert_num_queries):
    play_round(game)
    finished_game(user, 3)
    room, lesson, ended, left = (
        room_of(user),
        class_of(user),
        room_of(user),
        room_of(stranger, user),
    )
    ended.end()
    left.remove(left.games[1])
    with django_assert_num_queries(2):
        listed = account.resumable(user)
    assert [row.url for row in listed] == [row.get_absolute_url() for row in (lesson, game, room)]
    assert account.count_resumable(user) == 3


def test_a_room_left_for_a_day_loses_its_code_and_ends_if_all_have_finished(db):
    finished, playing = room_of(*guests(2)), room_of(*guests(2))
    for seat in (*finished.games, playing.host):
        play_attempts(seat, 3)
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        fresh = room_of(*guests(1))
        account.tidy()
    states = [
        (room.is_over, bool(room.join_code)) for room in map(reread, (finished, playing, fresh))
    ]
    assert states == [(True, False), (False, False), (False, True)]
    host = client_for(playing.host.player)
    page = host.get(playing.get_absolute_url())
    assertContains(page, "Get a code")
    submit(host, page, {"locked": "no"}, action=room_url("lock", playing))
    assert reread(playing).join_code


def test_the_export_reads_no_game_until_asked(user, game):
    games = account.export(user)["games"]
    finished_game(user, 3)
    assert len(list(games)) == 2


@pytest.mark.parametrize("list_is_deleted_first", [False, True])
@pytest.mark.parametrize("lengths", [None, range(2, 41)])
def test_nothing_that_a_deleted_account_typed_remains(
    user, stranger, stranger_client, lengths, list_is_deleted_first
):
    words = user.memori_lists.create(title="Zqz title", text="zqzone\nzqzthree", language="en")
    options = Options(1, None, phrase_language="en", mode="list")
    hosted = Room.objects.open(user, "Zqz host", options, words, lengths)
    pupil = hosted.join(stranger, "Pupil", options)
    hosted.advance(0)
    play_round(pupil)
    joined = room_of(stranger)
    play_round(joined.host)
    play_round(joined.join(user, "Zqz player", joined.options), "zqz answer")
    if list_is_deleted_first:
        words.delete()
    user.delete()
    assert "zqz" not in stored_text()
    assert (reread(pupil).score, joined.host.rounds.count()) == (6, 1)
    assertContains(stranger_client.get(hosted.get_absolute_url()), "Pupil wins")


def test_a_pupil_who_deletes_their_account_leaves_the_list_s_room_open(user, stranger):
    words = user.memori_lists.create(title="Week 3", text="cat", language="en")
    options = Options(1, None, phrase_language="en", mode="list")
    room = Room.objects.open(user, "Host", options, words, range(2, 41))
    room.join(stranger, "Pupil", options)
    stranger.delete()
    assert (reread(room).is_over, reread(room).strings) == (False, ["cat"])


def test_a_suspended_host_s_link_and_code_close_and_open_again(
    user, stranger, stranger_client, client
):
    room = room_of(user, stranger)
    link = room.get_absolute_url()
    join_page = client.get(link)
    User.objects.filter(pk=user.pk).update(is_active=False)
    assert submit(client, join_page, {"name": "Late"}).status_code == 404
    assert [client.get(url).status_code for url in (link, f"{link}scores/")] == [404, 404]
    assert submit(client, "/memori/join/", {"code": room.join_code}).status_code == 200
    assertContains(stranger_client.get(link), "Play my attempt")
    User.objects.filter(pk=user.pk).update(is_active=True)
    assert client.get(link).status_code == 200


def test_deleting_an_account_removes_its_games(user):
    finished_game(user, 5)
    finished_game(user, 5, names=["Left", "Right"])
    user.delete()
    assert (Game.objects.count(), Round.objects.count()) == (0, 0)


def test_a_deleted_winner_keeps_the_rank_but_not_the_name(user, stranger, stranger_client):
    room = room_of(user, stranger)
    for game, score in zip(room.games, (8, 5), strict=True):
        play_attempts(game, score)
    room.end()
    user.delete()
    page = stranger_client.get(room.get_absolute_url())
    assertContains(page, "A former player wins")
    assertNotContains(page, "Seat 1")
    rematch = start_rematch(reread(room), room.games[1])
    assert [game.player for game in rematch.games] == [stranger]


def test_the_next_player_takes_over_from_a_deleted_host(user, stranger, stranger_client):
    room = room_of(user, stranger)
    user.delete()
    assertContains(stranger_client.get(room.get_absolute_url()), 'id="end"')
    play_attempts(room.games[1], 4)
    submit(stranger_client, room.get_absolute_url(), form_id="ending-form")
    assertContains(stranger_client.get(room.get_absolute_url()), "Seat 2 wins")


def test_a_room_goes_once_all_its_players_have(user, stranger, guest):
    kept = room_of(user, stranger)
    room_of(user, guest)
    type(user).objects.exclude(pk=stranger.pk).delete()
    account.tidy()
    assert list(Room.objects.all()) == [kept]


def test_the_export_has_answered_strings_only(user, game):
    text = play_round(game).rounds[-1].text
    game.show(2)
    (row,) = exported(user)["games"]
    assert (row["level"], row["score"], row["finished"]) == (1, 3, None)
    assert [(r["shown"], r["typed"]) for r in row["rounds"]] == [(text, text), (None, None)]
