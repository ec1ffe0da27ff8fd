"""The number of queries of the everyday pages and moves. Two load the session and the user."""

import pytest

from tests.memori.support import (
    class_of,
    finished_game,
    guests,
    let_showings_end,
    live_text,
    play_round,
    room_of,
)
from tests.support import HTMX


@pytest.fixture
def pages(user, game):
    finished = [finished_game(user, score) for score in (3, 4, 5)]
    play_round(game)
    return {
        "start": "/memori/",
        "progress": "/memori/progress/",
        "game": game.get_absolute_url(),
        "results": finished[-1].get_absolute_url(),
        "room": room_of(user, *guests(3)).get_absolute_url(),
        "class": class_of(user, *guests(3)).get_absolute_url(),
    }


@pytest.mark.parametrize(
    ("page", "count"),
    [("start", 6), ("progress", 7), ("game", 5), ("results", 5), ("room", 5), ("class", 5)],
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
