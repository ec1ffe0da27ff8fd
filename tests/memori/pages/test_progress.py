from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from config.kit.locales import ZONE_COOKIE
from memori.models import Game
from memori.rules import Mode, Options
from tests.memori.support import STANDARD, finished_game, play_attempts, play_round, reach, room_of

PROGRESS = "/memori/progress/"


def score_charts(client):
    """The chart that Progress opens on, then those that it links to."""
    page = client.get(PROGRESS)
    links = BeautifulSoup(page.text, "html.parser").select(".other-charts a")
    pages = [page] + [client.get(PROGRESS + link["href"]) for link in links]
    return [one.context["scores"].chart for one in pages]


def test_the_best_of_five_attempts_counts(user_client, game):
    page = user_client.get(play_attempts(game, 4, 7, 0, 5, 3).get_absolute_url())
    assert [row.score for row in page.context["standings"]] == [4, 7, 0, 5, 3]
    assertContains(page, "You scored 7")
    assertContains(page, "Play again")


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        ((4, 6, 5), "Middle wins"),
        ((6, 3, 6), "Left and Right share the win"),
        ((0, 0, 0), "Nobody scored"),
        ((0,), "Nobody scored"),
        ((5, 5, 5), "Left, Middle and Right share the win"),
        ((), "Nobody played"),
    ],
)
def test_the_highest_score_wins_and_ties_share(user, user_client, scores, outcome):
    game = Game.objects.start(user, STANDARD, names=["Left", "Middle", "Right"])
    play_attempts(game, *scores).stop()
    assertContains(user_client.get(game.get_absolute_url()), f"<h1>{outcome}</h1>")


def test_only_beating_an_earlier_best_is_a_record(user, user_client):
    games = [finished_game(user, score) for score in (0, 5, 5, 6)]
    pages = [user_client.get(game.get_absolute_url()) for game in games]
    assert ["New personal best" in page.text for page in pages] == [False, True, False, True]


def test_bests_take_only_standard_solo_games_and_each_kind_has_its_chart(
    user, stranger, user_client
):
    for level, score in [(1, 4), (1, 8), (1, 6), (4, 5)]:
        finished_game(user, score, Options.standard(level))
    for options in (
        Options(1, 1000, mode=Mode.PRACTICE),
        Options(1, 1000, digits=True),
        Options(1, 2000),
        Options(1, 500),
        Options(1, None),
        Options(1, 1000, singly=True),
        Options(1, 1000, spoken=True),
    ):
        finished_game(user, 20, options)
    finished_game(user, 20, names=["Left", "Right"])
    play_attempts(room_of(user).host, 20)
    finished_game(stranger, 20)
    context = user_client.get(PROGRESS).context
    assert context["bests"] == {1: 8, 2: None, 3: None, 4: 5}
    charts = score_charts(user_client)
    assert len(charts) == 7
    assert {chart.title: [p.value for p in chart.points] for chart in charts} == {
        "Level 1, game by game": [4, 8, 6],
        "Level 4, game by game": [5],
        "Practice · Level 1, game by game": [20] * 3,
        "Practice · Level 1 · 2 s a letter, game by game": [20],
        "Practice · Level 1 · 0.5 s a letter, game by game": [20],
        "Practice · digits · 1 s a digit, game by game": [20],
        "Self-paced · Level 1, game by game": [20],
    }
    assert context["page"].paginator.count == 13


def test_progress_opens_on_the_last_games_of_the_kind_played_last(
    user, stranger, user_client, monkeypatch
):
    monkeypatch.setattr("memori.pages.progress.GAMES_A_CHART", 2)
    for level, score in [(2, 3), (1, 9), (2, 4), (2, 5)]:
        finished_game(user, score, Options.standard(level))
    for asked in ("", "x", "9" * 40, finished_game(stranger, 7).pk):
        chart = user_client.get(PROGRESS, {"chart": asked}).context["scores"].chart
        assert [point.value for point in chart.points] == [4, 5]


def test_a_visitor_sees_nobody_s_games(client, user):
    play_attempts(room_of(user).host, 5)
    user.delete()
    page = client.get(PROGRESS)
    assertContains(page, "Nothing to remember yet")
    assertNotContains(page, "Past games")


def test_more_games_cost_no_more_queries(user, user_client, django_assert_num_queries):
    finished_game(user, 4)
    with CaptureQueriesContext(connection) as few:
        user_client.get(PROGRESS)
    count = len(few)
    for _ in range(11):
        finished_game(user, 4)
    with django_assert_num_queries(count):
        assertContains(user_client.get(PROGRESS), "Page 1 of 2")
    assertContains(user_client.get(PROGRESS, {"page": "9" * 40}), "Page 2 of 2")


@pytest.mark.parametrize(("score", "is_record"), [(3, False), (6, True)])
def test_a_resumed_older_game_must_beat_the_newer_ones(user, user_client, game, score, is_record):
    finished_game(user, 5)
    play_attempts(game, score).stop()
    assert ("New personal best" in user_client.get(game.get_absolute_url()).text) is is_record


def test_a_span_test_is_scored_and_charted_only_when_whole(user, user_client):
    stopped, whole = (Game.objects.start(user, Options(1, None, mode=Mode.SPAN)) for _ in range(2))
    play_round(stopped)
    assertContains(user_client.get(stopped.get_absolute_url()), "stopped has no score")
    stopped.stop()
    for outcome in "+++--+-+--+---":
        play_round(whole, None if outcome == "+" else "0")
    assertContains(user_client.get(stopped.get_absolute_url()), "Stopped before")
    page = user_client.get(whole.get_absolute_url())
    assertContains(page, "You scored 5.8")
    assertContains(page, "not a medical test")
    tab = BeautifulSoup(page.text, "html.parser").select_one(".tabs [aria-current]")
    assert tab.text == "Training"
    context = user_client.get(PROGRESS).context
    (chart,) = score_charts(user_client)
    assert [point.shown for point in chart.points] == ["5.8"]
    assert context["bests"][1] is None


def test_progress_shows_where_one_s_own_slips_fall(user, stranger, user_client):
    answers = {user: ["KOMUX", "KOMUX", "KOXUR", "KOMU", "KOMUR"], stranger: ["XOMUR"] * 3}
    for player, typed in answers.items():
        game = Game.objects.start(player, STANDARD)
        for number, answer in enumerate(typed, 1):
            game.rounds.create(
                number=number, attempt=number, text="KOMUR", answer=answer, shown_at=game.started_at
            )
    (chart,) = user_client.get(PROGRESS).context["slip_charts"]
    assert [point.shown for point in chart.points] == ["0%", "0%", "25%", "0%", "75%"]


def test_dates_follow_the_player_s_zone(user, user_client):
    game = finished_game(user, 4, started_at=datetime(2026, 3, 10, 2, tzinfo=UTC))
    user_client.cookies[ZONE_COOKIE] = "America/Montreal"
    assert score_charts(user_client)[0].points[0].label == "9 Mar"
    assertContains(user_client.get(game.get_absolute_url()), "9 Mar 2026")


def test_the_meter_aims_at_the_player_s_own_record(user, stranger, user_client, game):
    def meter():
        return user_client.get(game.get_absolute_url()).context["screen"].meter

    finished_game(stranger, 20)
    finished_game(user, 15, Options(1, 2000))
    assert meter().label == "No score yet"
    finished_game(user, 7)
    reach(game, 4)
    assert (meter().value, meter().goal, meter().label) == (4, 7, "4 of 7")
    reach(game, 8)
    assert meter().label == "8, the best so far"


def test_span_tests_at_different_paces_have_a_curve_each(user, user_client):
    for beat_ms in (None, 1000, 2000, 1000):
        game = finished_game(user, 3, Options(1, beat_ms, mode=Mode.SPAN))
        Game.objects.filter(pk=game.pk).update(span=4.5)
    charts = score_charts(user_client)
    assert {chart.title: len(chart.points) for chart in charts} == {
        "Span test · Level 1, game by game": 2,
        "Span test · Level 1 · 2 s a letter, game by game": 1,
        "Span test · Level 1 · self-paced, game by game": 1,
    }


def test_backwards_digits_that_were_typed_forwards_are_slips_of_digits(user, user_client):
    game = Game.objects.start(user, Options(1, None, digits=True, backwards=True))
    for number, answer in enumerate(["12345", "12345", "54321", "12345"], 1):
        game.rounds.create(
            number=number, attempt=number, text="12345", answer=answer, shown_at=game.started_at
        )
    (chart,) = user_client.get(PROGRESS).context["slip_charts"]
    assert (chart.points[0].label, chart.points[0].shown) == ("First digit", "100%")
    assert "letter" not in str(chart).lower()
