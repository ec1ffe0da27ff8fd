"""The number of queries of each everyday page, the session's and the user's included."""

import pytest

from tests.mastermind.games import make_game, send, start_daily, url


@pytest.fixture
def won(user):
    for _ in range(4):
        make_game(user, "0123")
    start_daily(user).give_up()
    return make_game(user, "0123", "0315", skill=80)


@pytest.mark.parametrize(
    ("page", "queries"),
    [
        ("", 7),
        ("daily/", 7),
        ("history/", 5),
        ("statistics/", 6),
        ("training/", 5),
        ("real-board/", 3),
        ("settings/", 3),
    ],
)
def test_a_page(user_client, won, django_assert_num_queries, page, queries):
    with django_assert_num_queries(queries):
        user_client.get(f"/mastermind/{page}")


def test_a_result(user_client, won, django_assert_num_queries):
    with django_assert_num_queries(9):
        user_client.get(url("game", won))


def test_a_board_and_a_move(user, user_client, django_assert_num_queries):
    game = make_game(user, "0123")
    with django_assert_num_queries(5):
        user_client.get(url("game", game))
    # The move's transaction adds a savepoint and its release, inside the test's own.
    with django_assert_num_queries(7):
        send(user_client, game, "0124")
