from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from config.kit.models import User
from memori.models import Room
from memori.models.rematch import start_rematch
from memori.rules import Options
from tests.memori.support import guests, play_attempts, reach, reread, room_of, room_url, send
from tests.support import HTMX, client_for, fields_of, in_parallel, submit

pytestmark = pytest.mark.django_db


def board(client, room):
    rows = client.get(room_url("room", room)).context["standings"]
    return [(row.rank, row.name, row.score, row.status) for row in rows]


def end(client, room):
    return submit(client, room_url("room", room), form_id="ending-form", follow=True)


def rematch_form(client, room):
    """Opens the results, and returns a call that sends their form."""
    page = client.get(room_url("room", room))
    return partial(submit, client, page, action=room_url("rematch", room))


@pytest.fixture
def room(user, stranger):
    return room_of(user, stranger)


def test_a_visitor_opens_a_room_and_another_joins_with_just_a_name(client):
    opened = submit(
        client, "/memori/", {"company": "room", "name": "Host", "level": 2}, action="/memori/games/"
    )
    room = Room.objects.get()
    assertRedirects(opened, room.get_absolute_url())
    page = submit(Client(), room.get_absolute_url(), {"name": "Neighbour"}, follow=True)
    assertContains(page, "Play my attempt")
    seats = [(game.names, game.options, game.load_play().attempts) for game in room.games]
    assert seats == [([name], Options.standard(2), 1) for name in ("Host", "Neighbour")]


def test_a_player_may_join_without_a_clock_and_the_board_says_so(client, room):
    data = {"name": "Third", "self_paced": "on", "spoken": "on"}
    assertContains(submit(client, room_url("room", room), data, follow=True), "self-paced")
    assert reread(room).games[-1].options == Options(1, None, spoken=True)


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "Type a name"), ("SÉAT 1", "has that name"), ("x" * 21, "at most 20")],
)
def test_a_bad_name_is_refused_and_makes_no_guest(client, room, name, message):
    assertContains(submit(client, room_url("room", room), {"name": name}), message)
    assert User.objects.count() == 2


def test_a_forty_first_player_is_turned_away(client):
    room = room_of(*guests(39))
    form = client.get(room_url("room", room))
    room.join(*guests(1), "Last", room.options)
    assertContains(submit(client, form, {"name": "Late"}), "room is full")
    assert (room.seats.count(), User.objects.count()) == (40, 40)


def test_joining_twice_takes_one_seat(guest_client, room):
    link = room_url("room", room)
    tabs = [guest_client.get(link) for _ in range(2)]
    for tab, name in zip(tabs, ("Third", "Again"), strict=True):
        assertRedirects(submit(guest_client, tab, {"name": name}), link)
    assert room.seats.count() == 3


def test_the_board_follows_play_and_is_sent_only_when_it_changes(user_client, room):
    seen = {"seen": user_client.get(room_url("room", room)).context["version"]}
    assert user_client.get(room_url("scores", room), seen, headers=HTMX).status_code == 204
    reach(room.games[1], 5)
    assertContains(user_client.get(room_url("scores", room), seen, headers=HTMX), "playing")
    assert board(user_client, room) == [
        (1, "Seat 2", 5, "playing"),
        (None, "Seat 1", 0, "not started"),
    ]


def test_the_board_holds_nobody_s_live_string(user_client, room, distinct_strings):
    room.games[1].show(0)
    pages = [user_client.get(room_url(name, room)) for name in ("room", "scores", "rivals")]
    pages.append(end(user_client, room))
    assert not any("QZXJ" in "".join(filter(str.isupper, page.text)) for page in pages)


def test_a_room_stays_open_for_those_still_joining(user_client, client, room):
    for seat, score in zip(room.games, (4, 6), strict=True):
        play_attempts(seat, score)
    with time_machine.travel(timezone.now() + timedelta(minutes=10)):
        assertContains(user_client.get(room_url("room", room)), "Everyone here has finished")
        assertContains(
            submit(client, room_url("room", room), {"name": "Late"}, follow=True), "Play my"
        )


def test_the_results_await_a_rematch_for_a_while_and_announce_it(
    user_client, stranger_client, room
):
    play_attempts(room.games[1], 6)
    room.end()
    page = stranger_client.get(room_url("room", room))
    assertContains(page, "Seat 2 wins")
    assertContains(page, "hx-trigger")
    poll = partial(stranger_client.get, data={"seen": page.context["version"]}, headers=HTMX)
    assert poll(room_url("scores", room)).status_code == 204
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        assert poll(room_url("scores", room)).status_code == 286
    submit(user_client, room_url("room", room), action=room_url("rematch", room))
    assert poll(room_url("scores", room))["HX-Redirect"] == room_url("room", room)
    assertContains(poll(room_url("rivals", room)), "Join the rematch", status_code=286)
    page = stranger_client.get(room_url("room", room))
    assertContains(page, "Seat 1 has started a rematch")
    assertNotContains(page, "hx-trigger")


def test_a_host_who_finishes_alone_still_waits_for_company(user, client):
    room = room_of(user)
    play_attempts(room.host, 4)
    assertRedirects(
        submit(client, room_url("room", room), {"name": "Late"}), room_url("room", room)
    )


def test_the_host_ends_the_game_and_scores_stand(user_client, stranger_client, client, room):
    reach(room.games[1], 5)
    form = client.get(room_url("room", room))
    submit(user_client, room_url("room", room), action=room_url("end", room))
    assert board(client, room) == [
        (1, "Seat 2", 5, "did not finish"),
        (None, "Seat 1", 0, "did not play"),
    ]
    assert "HX-Redirect" in send(stranger_client, "show", room.games[1])
    assert "HX-Redirect" in stranger_client.get(room_url("rivals", room), headers=HTMX)
    assertContains(submit(client, form, {"name": "Late"}), "nobody else can join")
    assert room.seats.count() == 2


def test_a_host_who_drops_out_blocks_nobody_for_long(stranger_client, room):
    seat = room.games[1]
    seat.show(0)
    with time_machine.travel(timezone.now() + timedelta(seconds=5)):
        seat.answer(1, "0")
        assertContains(end(stranger_client, room), "Only the host")
    assert not reread(room).is_over
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        end(stranger_client, room)
    assert reread(room).is_over


def test_a_player_who_has_not_finished_cannot_end_a_room(stranger_client, room):
    room.games[1].show(0)
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        assertContains(end(stranger_client, room), "Only the host")
    assert not reread(room).is_over


def test_one_click_seats_everyone_in_one_rematch(user_client, stranger_client, client, room):
    assertRedirects(stranger_client.post(room_url("rematch", room)), room_url("room", room))
    room.end()
    responses = [rematch_form(each, room)() for each in (stranger_client, user_client)]
    rematch = reread(room).rematch
    assert [response.url for response in responses] == [rematch.get_absolute_url()] * 2
    assert [game.names for game in rematch.games] == [["Seat 2"], ["Seat 1"]]
    assertContains(client.get(room_url("room", room)), rematch.get_absolute_url())


def test_more_players_cost_no_more_queries(client, room, django_assert_num_queries):
    for polled in (room, room_of(*guests(8))):
        with django_assert_num_queries(2):
            client.get(room_url("scores", polled), headers=HTMX)


def test_the_last_seat_goes_to_one_of_those_who_race_for_it(transactional_db):
    room = room_of(*guests(39))
    joins = []
    for number, guest in enumerate(guests(6)):
        racer = client_for(guest)
        form = racer.get(room_url("room", room))
        joins.append(partial(submit, racer, form, {"name": f"Racer {number}"}))
    responses = in_parallel(joins)
    assert sorted(response.status_code for response in responses) == [200] * 5 + [302]
    assert sum("room is full" in response.text for response in responses) == 5
    assert room.seats.count() == 40


def test_parallel_clicks_start_one_rematch(transactional_db):
    players = guests(6)
    room = room_of(*players)
    room.end()
    responses = in_parallel([rematch_form(client_for(player), room) for player in players])
    assert {response.url for response in responses} == {reread(room).rematch.get_absolute_url()}
    assert Room.objects.count() == 2


@pytest.mark.parametrize("name", ["scores", "rivals"])
def test_an_unchanged_poll_is_one_query(user_client, room, name, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert user_client.get(room_url(name, room), {"seen": room.stamp}).status_code == 204


def test_every_change_reaches_the_polls(room, stranger, guest):
    changes = [
        lambda: room.join(guest, "Third", room.options),
        lambda: room.set_watching(True),
        lambda: room.games[1].show(0),
        lambda: room.games[1].stop(),
        lambda: room.set_locked(True),
        stranger.delete,
        lambda: room.remove(room.games[2]),
        lambda: start_rematch(room, room.host),
    ]
    stamps = {room.stamp}
    for change in changes:
        change()
        stamps.add(reread(room).stamp)
    assert len(stamps) == len(changes) + 1


def test_nobody_but_the_host_ends_a_room_that_the_host_only_watches(stranger_client, room):
    room.set_watching(True)
    play_attempts(room.games[1], 3)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        for name in ("end", "rematch"):
            stranger_client.post(room_url(name, room))
    assert not reread(room).is_over


def test_a_name_corrected_after_a_lost_reply_is_the_one_kept(guest_client, room):
    form = guest_client.get(room_url("room", room))
    for name in ("Thrid", "Third"):
        submit(guest_client, form, {"name": name})
    assert [game.name for game in reread(room).games] == ["Seat 1", "Seat 2", "Third"]


def enter(code, client=None):
    return submit(client or Client(), reverse("memori:join"), {"code": code})


def test_a_code_is_read_however_it_is_typed_and_lapses_with_the_lock_or_the_end(room):
    code = room.join_code
    assert enter(f" {code[:3].lower()}-{code[3:]} ").url == room_url("room", room)
    room.set_locked(True)
    assertContains(enter(code), "No open room")
    room.set_locked(False)
    renewed = room.join_code
    assert (enter(code).status_code, enter(renewed).status_code) == (200, 302)
    room.end()
    for wrong in (renewed, "?", "<xss>"):
        assertContains(enter(wrong), "No open room")


def test_guessing_is_limited_and_a_hit_past_the_limit_tells_nothing(room, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"room-codes": (2, 600)}
    codes = [room.join_code] * 3 + ["BBBBBB"] * 2 + [room.join_code]
    assert [enter(code).status_code for code in codes] == [302] * 3 + [200] * 2 + [429]


@pytest.mark.slow
def test_forty_pupils_behind_one_address_get_in_despite_their_typos(user):
    room = room_of(user)
    room.set_watching(True)
    url = reverse("memori:join")
    # Read once, since parsing the page for each of the 160 codes would be slow.
    fields = fields_of(Client().get(url))
    for number in range(40):
        pupil = Client()
        for _typo in range(3):
            assert pupil.post(url, fields | {"code": "BBBBBB"}).status_code == 200
        link = pupil.post(url, fields | {"code": room.join_code}).url
        submit(pupil, link, {"name": f"Pupil {number}"})
    assert len(reread(room).players) == 40
