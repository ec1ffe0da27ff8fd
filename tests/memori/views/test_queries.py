"""The number of queries of the everyday pages and moves. Two load the session and the user."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.memori.support import (
    class_of,
    finished_game,
    guests,
    homework_of,
    let_showings_end,
    live_text,
    play_round,
    reread,
    room_of,
    work_through,
)
from tests.support import HTMX


@pytest.fixture
def pages(user, game):
    finished = [finished_game(user, score) for score in (3, 4, 5)]
    play_round(game)
    homework = homework_of(user)
    pupils = [homework.join(user, name) for name in ("Léa", "Tom", "Ali")]
    for pupil in pupils:
        work_through(pupil.start_practice(), {"because": "becos"})
        work_through(pupil.start_test())
    return {
        "training": "/memori/training/",
        "teachers": "/memori/teachers/",
        "pupil": pupils[0].get_absolute_url(),
        "practice": pupils[0].start_practice().get_absolute_url(),
        "homework": homework.results_url,
        "start": "/memori/",
        "progress": "/memori/progress/",
        "game": game.get_absolute_url(),
        "results": finished[-1].get_absolute_url(),
        "room": room_of(user, *guests(3)).get_absolute_url(),
        "class": class_of(user, *guests(3)).get_absolute_url(),
    }


@pytest.mark.parametrize(
    ("page", "count"),
    [
        ("training", 3),
        ("teachers", 4),
        ("pupil", 7),
        ("practice", 3),
        ("homework", 7),
        ("start", 6),
        ("progress", 10),
        ("game", 5),
        ("results", 5),
        ("room", 5),
        ("class", 5),
    ],
)
def test_a_page(user_client, pages, page, count, django_assert_num_queries):
    with django_assert_num_queries(count):
        assert user_client.get(pages[page]).status_code == 200


def test_a_showing_and_its_answer(user_client, game, django_assert_num_queries):
    url = game.get_absolute_url()
    with django_assert_num_queries(9):
        user_client.post(f"{url}show/", {"turn": 0}, headers=HTMX)
    let_showings_end()
    answer = {"turn": 1, "answer": live_text(game)}
    with django_assert_num_queries(10):
        assert "Right!" in user_client.post(f"{url}answer/", answer, headers=HTMX).text


def test_a_class_s_moves_make_few_queries_under_the_write_lock(user, guest):
    def locked_queries(move):
        with CaptureQueriesContext(connection) as queries:
            move()
        verbs = [query["sql"].split()[0] for query in queries]
        return verbs[verbs.index("SAVEPOINT") + 1 : verbs.index("RELEASE")]

    room = class_of(user, guest)
    showing = reread(room.players[0])
    answering = reread(showing)
    reads = ["SELECT"] * 3
    assert locked_queries(lambda: room.advance(0)) == ["SELECT", "UPDATE"]
    assert locked_queries(lambda: showing.show(0)) == [*reads, "INSERT", "UPDATE"]
    assert locked_queries(lambda: answering.answer(1, "KOM")) == reads + ["UPDATE"] * 3
    assert locked_queries(lambda: room.advance(1)) == ["SELECT", "UPDATE", "UPDATE"]


def test_a_word_of_homework(user, user_client, django_assert_num_queries):
    visit = homework_of(user).join(user, "Léa").start_practice()
    url = f"{visit.get_absolute_url()}answer/"
    with django_assert_num_queries(8):
        assert "Right!" in user_client.post(url, {"turn": 0, "answer": "it's"}, headers=HTMX).text
