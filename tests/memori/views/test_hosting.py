"""The host's controls, and the class game."""

import io
from functools import partial

import openpyxl
import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from memori.models import Room
from tests.memori.support import (
    SELF_PACED,
    class_of,
    guests,
    play_attempts,
    play_class_round,
    reach,
    reread,
    room_of,
    room_url,
    send,
)
from tests.support import HTMX, client_for, fields_of, in_parallel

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
    return client.post(room_url("advance", room), {"step": reread(room).step})


def capitals(response):
    return "".join(filter(str.isupper, response.text))


def poll(client, seat, step):
    seen = f"{seat.room.code}-{step}"
    return client.get(f"{seat.get_absolute_url()}round/", {"seen": seen}, headers=HTMX)


def test_a_host_who_only_watches_takes_no_place(user_client, stranger_client, room):
    user_client.post(room_url("watch", room), {"watches": "yes"})
    page = user_client.get(room_url("room", room))
    assert [row.name for row in page.context["standings"]] == ["Seat 2"]
    assertNotContains(page, 'id="take-turn"')
    assert "HX-Redirect" in send(user_client, "show", room.host)
    user_client.post(room_url("watch", room), {"watches": "no"})
    reach(room.host, 4)
    user_client.post(room_url("watch", room), {"watches": "yes"})
    assert len(reread(room).players) == 2


def test_a_locked_room_admits_nobody_and_ends_with_its_last_player(user_client, client, room):
    user_client.post(room_url("lock", room), {"locked": "yes"})
    assertContains(client.post(room_url("room", room), {"name": "Late"}), "room is locked")
    user_client.post(room_url("lock", room), {"locked": "no"})
    assert client.post(room_url("room", room), {"name": "Late"}).status_code == 302
    user_client.post(room_url("lock", room), {"locked": "yes"})
    for seat in reread(room).games:
        assert not reread(room).is_over
        play_attempts(seat, 3)
    assert reread(room).is_over


def test_a_removed_player_is_told_and_returns_only_under_another_name(
    user_client, stranger_client, room
):
    seat = play_attempts(room.games[1], 5)
    form = fields_of(user_client.get(room_url("room", room)), room_url("remove", room))
    question = user_client.post(room_url("remove", room), form | {"seat": seat.pk})
    assertContains(question, "Remove Seat 2?")
    user_client.post(room_url("remove", room), fields_of(question) | {"confirmed": "yes"})
    assertNotContains(user_client.get(room_url("room", room)), "Seat 2")
    assert "HX-Redirect" in stranger_client.get(room_url("rivals", room), headers=HTMX)
    assertContains(stranger_client.get(room_url("room", room)), "host removed you")
    again = partial(stranger_client.post, room_url("room", room))
    assertContains(again({"name": "seat 2"}), "removed that name")
    again({"name": "Polite"})
    assert [(g.name, g.score, g.is_over) for g in reread(room).players[1:]] == [("Polite", 5, True)]


def test_a_host_removes_nobody_from_another_room(user_client, room, stranger):
    other = room_of(*guests(2))
    for seat in (other.games[1].pk, room.host.pk, "x", "9" * 30):
        user_client.post(room_url("remove", room), {"seat": seat})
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
    data = {"company": "room", "name": "Host", "is_class": "on", "from_length": 4, "to_length": 6}
    assertContains(client.post("/memori/games/", data | {"to_length": 3}), "below the first")
    assertContains(client.post("/memori/games/", data | {"to_length": 41}), "from 2 to 40")
    assertContains(client.post("/memori/games/", data, follow=True), "3 rounds")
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
    for _ in range(2):
        user_client.post(room_url("advance", lesson), {"step": 0})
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
    assert sheet_of(user_client, lesson)[0] == ("Rank", "Name", "Score")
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
    page = late.post(room_url("room", lesson), {"name": "Late", "self_paced": "on"}, follow=True)
    assertContains(page, "Round 2 of 3")
    (seat,) = reread(lesson).players
    assertContains(send(late, "show", seat), 'id="step"')
    assertContains(late.get(seat.get_absolute_url()), 'id="answer"')
    send(late, "answer", seat, answer="qzxjw")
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
    response = user_client.post(room_url("rematch", lesson))
    rematch = reread(lesson).rematch
    assertRedirects(response, rematch.get_absolute_url())
    assert (list(map(len, rematch.strings)), len(rematch.players)) == ([4, 5, 6], 5)
    followed = user_client.get(room_url("projector", lesson), headers=HTMX)
    assert followed["HX-Redirect"] == room_url("projector", rematch)


def sheet_of(client, room):
    file = io.BytesIO(client.get(room_url("spreadsheet", room)).getvalue())
    sheet = openpyxl.load_workbook(file).active
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
    return list(sheet.values)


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
    calls = [partial(advance, client_for(user), lesson)]
    for seat in seats:
        seat.show(0)
        calls.append(partial(send, client_for(seat.player), "answer", reread(seat), answer="qzxj"))
    _closed, *replies = in_parallel(calls)
    outcomes = {
        (reply.status_code, reread(seat).score) for reply, seat in zip(replies, seats, strict=True)
    }
    assert outcomes <= {(200, 4), (409, 0)}
    assert reread(lesson).step == 2
