"""The host's controls, and the class game."""

from functools import partial

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from memori.models import Room
from tests.memori.support import (
    SELF_PACED,
    class_of,
    exported,
    guests,
    list_class_of,
    play_attempts,
    play_class_round,
    play_round,
    reach,
    reread,
    room_of,
    room_url,
    send,
    sheets_of,
)
from tests.support import HTMX, client_for, confirm, in_parallel, submit

pytestmark = pytest.mark.django_db
STRINGS = ["QZXJ", "QZXJW", "QZXJWV"]


@pytest.fixture
def room(user, stranger):
    return room_of(user, stranger)


@pytest.fixture
def lesson(user, stranger):
    """The stranger is "Pupil 1"."""
    return class_of(user, stranger, *guests(4), strings=STRINGS)


def advance(client, room):
    return press(client, room, "advance")


def press(client, room, action, **values):
    """Sends one of the forms of the room's page."""
    return submit(client, room.get_absolute_url(), values, action=room_url(action, room))


def capitals(response):
    return "".join(filter(str.isupper, response.text))


def poll(client, seat, step):
    seen = f"{seat.room.code}-{step}"
    return client.get(f"{seat.get_absolute_url()}round/", {"seen": seen}, headers=HTMX)


def test_a_host_who_only_watches_takes_no_place(user_client, stranger_client, room):
    press(user_client, room, "watch", watches="yes")
    page = user_client.get(room_url("room", room))
    assert [row.name for row in page.context["standings"]] == ["Seat 2"]
    assertNotContains(page, 'id="take-turn"')
    assert "HX-Redirect" in send(user_client, "show", room.host)
    press(user_client, room, "watch", watches="no")
    older = user_client.get(room.get_absolute_url())
    reach(room.host, 4)
    submit(user_client, older, {"watches": "yes"}, action=room_url("watch", room))
    assert len(reread(room).players) == 2


def test_a_locked_room_admits_nobody_and_ends_with_its_last_player(user_client, client, room):
    join_page = client.get(room.get_absolute_url())
    press(user_client, room, "lock", locked="yes")
    assertContains(submit(client, join_page, {"name": "Late"}), "room is locked")
    press(user_client, room, "lock", locked="no")
    assert submit(client, join_page, {"name": "Late"}).status_code == 302
    press(user_client, room, "lock", locked="yes")
    for seat in reread(room).games:
        assert not reread(room).is_over
        play_attempts(seat, 3)
    assert reread(room).is_over


def test_a_removed_player_is_told_and_returns_only_under_another_name(
    user_client, stranger_client, room
):
    seat = play_attempts(room.games[1], 5)
    question = press(user_client, room, "remove", seat=seat.pk)
    assertContains(question, "Remove Seat 2?")
    confirm(user_client, question)
    assertNotContains(user_client.get(room_url("room", room)), "Seat 2")
    assert "HX-Redirect" in stranger_client.get(room_url("rivals", room), headers=HTMX)
    assertContains(stranger_client.get(room_url("room", room)), "host removed you")
    again = partial(submit, stranger_client, room_url("room", room))
    assertContains(again({"name": "seat 2"}), "removed that name")
    again({"name": "Polite"})
    assert [(g.name, g.score, g.is_over) for g in reread(room).players[1:]] == [("Polite", 5, True)]


def test_a_host_removes_nobody_from_another_room(user_client, room, stranger):
    other = room_of(*guests(2))
    for seat in (other.games[1].pk, room.host.pk, "x", "9" * 30):
        user_client.post(room_url("remove", room), {"seat": seat, "confirmed": "yes"})
    assert (len(reread(other).players), len(reread(room).players)) == (2, 2)


def test_a_pupil_has_none_of_the_host_s_powers(stranger_client, lesson):
    data = {"step": 0, "locked": "yes", "watches": "yes", "seat": lesson.players[1].pk}
    for name in ("lock", "watch", "remove", "advance"):
        assert stranger_client.post(room_url(name, lesson), data).status_code == 404
    for name in ("projector", "spreadsheet"):
        assert stranger_client.get(room_url(name, lesson)).status_code == 404
    stranger_client.post(room_url("end", lesson))
    stranger_client.post(f"{lesson.players[0].get_absolute_url()}stop/")
    assert reread(lesson).version == lesson.version
    lesson.end()
    stranger_client.post(room_url("rematch", lesson))
    assert reread(lesson).rematch is None


def test_the_host_chooses_the_lengths(client):
    data = {"name": "Host", "from_length": 4, "to_length": 6}
    assertContains(submit(client, "/memori/class/", data | {"to_length": 3}), "below the first")
    assertContains(submit(client, "/memori/class/", data | {"to_length": 41}), "from 2 to 40")
    assertContains(submit(client, "/memori/class/", data, follow=True), "3 rounds")
    assert list(map(len, Room.objects.get().strings)) == [4, 5, 6]


def test_everyone_gets_the_same_string_and_only_once_it_is_started(user_client, lesson):
    pupils = [(client_for(seat.player), seat) for seat in lesson.players[:2]]
    for number in range(2):
        for client, seat in pupils:
            assertContains(send(client, "show", reread(seat)), "Waiting for", status_code=409)
        advance(user_client, lesson)
        for client, seat in pupils:
            assert send(client, "show", reread(seat)).context["words"] == [list(STRINGS[number])]
            send(client, "answer", reread(seat), answer="wrong")
        assertContains(user_client.get(room_url("room", lesson)), "Answers: 2 of 5")
        advance(user_client, lesson)


def test_a_second_tap_or_an_older_tab_skips_no_step(user_client, lesson):
    tabs = [user_client.get(lesson.get_absolute_url()) for _ in range(2)]
    for tab in tabs:
        submit(user_client, tab, action=room_url("advance", lesson))
    assert reread(lesson).step == 1


def test_no_page_holds_a_live_string(user_client, stranger_client, admin_client, client, lesson):
    advance(user_client, lesson)
    seat = reread(lesson.players[0])
    seat.answer(seat.show(0).turn, STRINGS[0])
    names = ("room", "scores", "rivals", "projector")
    visitors = (user_client, stranger_client, client)
    pages = [one.get(room_url(name, lesson), follow=True) for one in visitors for name in names]
    pages.append(admin_client.get(f"/admin/memori/room/{lesson.pk}/change/"))
    assert not any("QZXJ" in capitals(page) for page in pages)
    assert sheet_of(user_client, lesson)[0] == ("Rank", "Name", "Score", "Second look in round")
    assert admin_client.get("/admin/memori/room/?strings__0__startswith=Q").status_code == 400
    assertContains(stranger_client.get(seat.get_absolute_url()), "Score: 0")


def test_the_projector_shows_the_code_then_the_commonest_mistake_and_a_podium(user_client, lesson):
    projector = partial(user_client.get, room_url("projector", lesson))
    assertContains(projector(), f"{lesson.join_code[:3]} {lesson.join_code[3:]}")
    play_class_round(lesson, "QZXJ", "QXZJ", "QXZJ", "QZX", "QZXJ")
    page = projector()
    for expected in ("Q Z X J", "Q X Z J", "made 2 times", "2 of 5", "Pupil 1, Pupil 5"):
        assertContains(page, expected)
    assert not any(f"Pupil {number}" in page.text for number in (2, 3, 4))


@pytest.mark.parametrize("is_over", [False, True])
def test_only_the_host_sees_every_score(user_client, stranger_client, client, lesson, is_over):
    play_class_round(lesson, "QZXJ", "QZXJ", "Q", "Q", "Q")
    play_class_round(lesson, "Q", "QZXJW", "Q", "Q", "Q")
    if is_over:
        lesson.end()
    assertContains(user_client.get(room_url("room", lesson)), "Pupil 5")
    own = stranger_client.get(room_url("room", lesson), follow=True)
    assertContains(own, "You scored 4" if is_over else "Score: 4")
    assertContains(own, "Pupil 2")
    for visitor in (stranger_client, client):
        for name in ("room", "scores", "rivals"):
            page = visitor.get(room_url(name, lesson), follow=True)
            assert not any(f"Pupil {number}" in page.text for number in (3, 4, 5))


def test_a_latecomer_joins_the_current_round_at_their_own_pace(user, user_client):
    lesson = class_of(user, strings=STRINGS, beat_ms=1000)
    for _ in range(3):
        advance(user_client, lesson)
    late = Client()
    page = submit(late, room_url("room", lesson), {"name": "Late", "self_paced": "on"}, follow=True)
    assertContains(page, "Round 2 of 3")
    (seat,) = reread(lesson).players
    assertContains(send(late, "show", seat), 'id="step"')
    assertContains(late.get(seat.get_absolute_url()), 'id="answer"')
    send(late, "answer", seat, answer="qzxjw")
    advance(user_client, lesson)
    assert (reread(seat).score, seat.options) == (5, SELF_PACED)


def test_an_answer_that_comes_after_the_close_is_said_not_to_count(stranger_client, lesson):
    lesson.advance(0)
    seat = reread(lesson.players[0])
    seat.show(0)
    lesson.advance(1)
    reply = send(stranger_client, "answer", seat, answer=STRINGS[0])
    assertContains(reply, "closed before your answer", status_code=409)
    assert reread(seat).score == 0


def test_a_pupil_s_poll_is_one_query_until_the_host_moves(
    user_client, stranger_client, lesson, django_assert_num_queries
):
    seat = lesson.players[0]
    advance(user_client, lesson)
    assertContains(poll(stranger_client, seat, 0), 'id="show"')
    reread(lesson.players[1]).show(0)
    with django_assert_num_queries(1):
        assert poll(stranger_client, seat, 1).status_code == 204
    lesson.remove(seat)
    assert poll(stranger_client, seat, 1)["HX-Redirect"] == room_url("room", lesson)


@pytest.mark.parametrize("seen", ["0", "-0", "None-None", "bcdfghjkmn-0", ""])
def test_a_poll_without_the_room_s_code_tells_nothing_of_a_seat(client, lesson, seen):
    address = f"{lesson.players[0].get_absolute_url()}round/"
    assert client.get(address, {"seen": seen}, headers=HTMX).status_code == 404


def test_the_last_step_ends_the_game_and_a_rematch_draws_again(user_client, lesson):
    for _ in range(7):
        assert not reread(lesson).is_over
        advance(user_client, lesson)
    assertContains(user_client.get(room_url("projector", lesson)), "Nobody scored")
    response = press(user_client, lesson, "rematch")
    rematch = reread(lesson).rematch
    assertRedirects(response, rematch.get_absolute_url())
    assert (list(map(len, rematch.strings)), len(rematch.players)) == ([4, 5, 6], 5)
    followed = user_client.get(room_url("projector", lesson), headers=HTMX)
    assert followed["HX-Redirect"] == room_url("projector", rematch)


def sheet_of(client, room):
    return sheets_of(client.get(room_url("spreadsheet", room)))[0]


def test_the_spreadsheet_has_every_answer_and_keeps_text_as_text(user, user_client):
    lesson = class_of(user, *guests(2), strings=STRINGS)
    lesson.seats.filter(pk=lesson.players[0].pk).update(names=["{=1+1}"])
    play_class_round(lesson, "=1+1", "QZXJ")
    play_class_round(lesson, "QZXJW")
    assert [row[:7] for row in sheet_of(user_client, lesson)] == [
        (
            "Rank",
            "Name",
            "Score",
            "Round 1: QZXJ",
            "Round 1: points",
            "Round 2: QZXJW",
            "Round 2: points",
        ),
        (1, "{=1+1}", 5, "=1+1", 0, "QZXJW", 5),
        (2, "Pupil 2", 4, "QZXJ", 4, None, None),
    ]


def test_answers_that_race_the_close_either_count_or_say_that_they_did_not(transactional_db, user):
    lesson = class_of(user, *guests(8), strings=STRINGS)
    lesson.advance(0)
    seats = reread(lesson).players
    host = client_for(user)
    page = host.get(lesson.get_absolute_url())
    calls = [partial(submit, host, page, action=room_url("advance", lesson))]
    for seat in seats:
        seat.show(0)
        calls.append(partial(send, client_for(seat.player), "answer", reread(seat), answer="qzxj"))
    _closed, *replies = in_parallel(calls)
    outcomes = {
        (reply.status_code, reread(seat).score) for reply, seat in zip(replies, seats, strict=True)
    }
    assert outcomes <= {(200, 4), (409, 0)}
    assert reread(lesson).step == 2


def test_a_second_look_needs_a_cut_showing_and_the_host_is_told(
    user_client, stranger_client, lesson
):
    lesson.advance(0)
    seat = reread(lesson.players[0])
    seat.show(0)
    reloaded = stranger_client.get(seat.get_absolute_url())
    assertContains(reloaded, '<div id="cut" class="cut" hidden>')
    refused = send(stranger_client, "show", seat)
    assert (refused.status_code, "QZXJ" in capitals(refused)) == (422, False)
    assertNotContains(user_client.get(lesson.get_absolute_url()), "second look")
    assert "QZXJ" in capitals(send(stranger_client, "show", seat, was_cut="yes"))
    assertContains(user_client.get(lesson.get_absolute_url()), "second look in round 1", count=1)
    assert sheet_of(user_client, lesson)[1] == (1, "Pupil 1", 0, "1")


@pytest.mark.parametrize("closing", ["advance", "end"])
def test_the_open_round_counts_nowhere_until_it_is_closed(
    user_client, stranger, stranger_client, lesson, closing
):
    def scores():
        (game,) = exported(stranger)["games"]
        progress = stranger_client.get("/memori/progress/").context["page"][0]
        row = sheet_of(user_client, lesson)[1]
        points = sum(cell for cell in row[3:] if isinstance(cell, int))
        return {game["score"], progress.score, row[2], points}

    play_class_round(lesson, "QZXJ")
    lesson.advance(2)
    play_round(reread(lesson.players[0]))
    assert scores() == {4}
    assert exported(stranger)["games"][0]["rounds"][1]["shown"] is None
    press(user_client, lesson, closing)
    assert scores() == {9}


def test_a_missing_apostrophe_earns_nothing_and_shows_in_the_spreadsheet(user, user_client):
    lesson = list_class_of(user, *guests(2))
    play_class_round(lesson, "its", "it's")
    assert [row[1:5] for row in sheet_of(user_client, lesson)[1:]] == [
        ("Pupil 2", 3, "IT'S", 3),
        ("Pupil 1", 0, "ITS", 0),
    ]


@pytest.mark.parametrize("reader", ["teacher", "device"])
def test_a_dictation_gives_its_word_only_to_whoever_reads_it(user, user_client, client, reader):
    words = user.memori_lists.create(
        title="Week 3", text="qzxj", sentences="Say qzxj twice.", language="en"
    )
    submit(user_client, f"/memori/lists/{words.pk}/class/", {"name": "Host", "dictation": reader})
    room = Room.objects.get()
    join_page = client.get(room.get_absolute_url())
    assert ("has no English voice" in join_page.text) is (reader == "device")
    submit(client, join_page, {"name": "Pupil"})
    advance(user_client, room)
    (seat,) = reread(room).players
    for page in (send(client, "show", seat), client.get(seat.get_absolute_url())):
        assertContains(page, 'id="answer"')
        assert page.text.count("qzxj") == page.text.count("data-say=") == 2 * (reader == "device")
        assertContains(page, 'writingsuggestions="false"')
        assertNotContains(page, "4 letters")
    host_page = user_client.get(room.get_absolute_url())
    assert ("Say qzxj twice." in host_page.text) is (reader == "teacher")
    assert ("Play too" in host_page.text) is (reader == "device")
    assertNotContains(user_client.get(room_url("projector", room)), "qzxj")
    send(client, "answer", seat, answer="Qzxj")
    advance(user_client, room)
    assert reread(seat).score == 4
