from datetime import date, timedelta
from functools import partial
from random import Random

import pytest
from django.urls import reverse

from config.kit.models import User
from mastermind import daily
from mastermind.models import DailyCode, Game
from mastermind.models.dailies import streaks_of
from mastermind.models.games import site_today
from tests.mastermind.games import play, start_daily
from tests.support import FRENCH, client_for, in_parallel

TODAY = date(2027, 3, 10)


def take(client):
    return client.post(reverse("mastermind:daily")).url


def test_everybody_gets_the_same_code_and_one_try(user_client, stranger_client):
    first = take(user_client)
    mine = Game.objects.get()
    mine.give_up()
    assert take(user_client) == first
    assert take(stranger_client) != first
    assert [game.secret for game in Game.objects.all()] == [mine.secret] * 2
    assert (mine.level, mine.format) == ("intermediate", daily.FORMAT)


def test_the_code_is_drawn_and_not_derived_from_the_date(db):
    first = DailyCode.for_day(site_today(), Random(1)).secret
    assert DailyCode.for_day(site_today(), Random(2)).secret == first
    DailyCode.objects.all().delete()
    assert DailyCode.for_day(site_today(), Random(2)).secret != first


def test_the_day_turns_at_the_site_s_midnight(user, time_machine):
    time_machine.move_to("2027-01-01 22:59Z")
    assert str(start_daily(user)) == "Daily challenge #731"
    time_machine.move_to("2027-01-01 23:01Z")
    assert str(start_daily(user)) == "Daily challenge #732"


def test_parallel_starts_make_one_code_and_one_game_each(transactional_db, user, stranger):
    pages = in_parallel([partial(take, client_for(player)) for player in [user, stranger] * 4])
    assert (len(set(pages)), Game.objects.count()) == (2, 2)
    assert {game.secret for game in Game.objects.all()} == {DailyCode.objects.get().secret}


@pytest.mark.parametrize(
    ("days", "current", "longest"),
    [("", 0, 0), ("WWW", 3, 3), ("WW-", 2, 2), ("WW--", 0, 2), ("WWL", 0, 2), ("WWW-WLWW", 2, 3)],
)
def test_streaks(days, current, longest):
    """Days run up to today: Won, Lost, or not finished."""
    won_on = {TODAY - timedelta(n): day == "W" for n, day in enumerate(days[::-1]) if day != "-"}
    assert daily.streaks(won_on, TODAY) == daily.Streaks(current, longest)


def test_the_result_shows_the_streak_and_shares_only_clues(user, time_machine):
    for day in (TODAY - timedelta(1), TODAY):
        time_machine.move_to(f"{day} 12:00Z", tick=False)
        DailyCode.objects.create(day=day, secret="36051")
        game = play(start_daily(user), "31204", "36051")
    page = client_for(user).get(game.get_absolute_url())
    assert page.context["streaks"].current == 2
    assert page.context["shared"].splitlines() == [
        "Mastermind · Daily challenge #799",
        "2/10 · 0:00",
        "● ○ ○ · ·",
        "● ● ● ● ●",
        "http://testserver/mastermind/daily/",
    ]


@pytest.fixture
def _noon(time_machine):
    time_machine.move_to(f"{TODAY} 12:00Z", tick=False)


def day_url(day):
    return reverse("mastermind:day", args=[day])


def test_the_day_is_the_site_s_whatever_the_player_s_zone(user, time_machine):
    time_machine.move_to(f"{TODAY} 20:00Z")
    client = client_for(user)
    client.cookies["casse_tete_zone"] = "Pacific/Auckland"
    take(client)
    assert Game.objects.get().daily_id == TODAY
    assert client.get(day_url(TODAY + timedelta(1))).status_code == 404


def test_looking_at_the_page_draws_no_code_and_makes_no_guest(client, db):
    assert "Nobody has finished" in client.get("/mastermind/daily/").text
    assert (DailyCode.objects.count(), User.objects.count()) == (0, 0)


@pytest.mark.usefixtures("_noon")
def test_how_everyone_did_marks_one_s_own_and_names_nobody(user, stranger, guest):
    DailyCode.objects.create(day=TODAY, secret="36051")
    play(start_daily(user), "31204", "36051")
    play(start_daily(stranger), "01234", "36051")
    start_daily(guest).give_up()
    play(start_daily(User.objects.create_guest()), "01234")
    for player, own in [(user, "2"), (guest, "Not found")]:
        page = client_for(player).get("/mastermind/daily/")
        points = page.context["chart"].points
        assert {point.label: point.value for point in points if point.value} == {
            "2": 2,
            "Not found": 1,
        }
        assert [point.label for point in points if point.highlighted] == [own]
        assert "(you)" in page.text
        assert stranger.username not in page.text


@pytest.mark.usefixtures("_noon")
def test_a_past_day_is_played_once_and_makes_no_streak(user):
    client, yesterday = client_for(user), day_url(TODAY - timedelta(1))
    first = client.post(yesterday).url
    late = Game.objects.get()
    play(late, late.secret)
    assert client.post(yesterday).url == first
    assert streaks_of(user) == daily.Streaks(0, 0)
    assert client.get(first).context["shared"].endswith(yesterday)


@pytest.mark.usefixtures("_noon")
def test_a_game_begun_on_its_day_counts_for_it_when_finished_later(user, time_machine):
    game = start_daily(user)
    time_machine.shift(timedelta(days=1))
    play(game, game.secret)
    assert streaks_of(user).longest == 1


@pytest.mark.usefixtures("_noon")
@pytest.mark.parametrize("day", ["2027-03-11", "2024-12-31", "2026-02-30", "0000-01-01"])
def test_other_days_have_no_challenge(client, db, day):
    address = f"/mastermind/daily/{day}/"
    assert (client.get(address).status_code, client.post(address).status_code) == (404, 404)
    assert not DailyCode.objects.exists()


@pytest.mark.usefixtures("_noon")
def test_the_calendar_shows_one_s_own_days_and_links_to_no_future(user, stranger):
    mine = DailyCode.for_day(date(2027, 3, 2), Random(1)).try_of(user)
    DailyCode.for_day(date(2027, 3, 3), Random(1)).try_of(stranger)
    english, french = (
        client_for(user).get("/mastermind/daily/", headers=headers).context["weeks"]
        for headers in ({}, FRENCH)
    )
    cells = [cell for week in english for cell in week]
    assert [cell["game"] for cell in cells if cell["game"]] == [mine]
    assert [cell["day"].day for cell in cells if cell["url"]] == list(range(1, 11))
    assert (english[0][1]["day"], french[0][0]["day"]) == (date(2027, 3, 1),) * 2


@pytest.mark.usefixtures("_noon")
@pytest.mark.parametrize(
    ("asked", "shown"),
    [("2026-12", "2026-12"), ("0001-01", "2025-01"), ("9999-12", "2027-03"), ("\0", "2027-03")],
)
def test_the_calendar_keeps_to_months_that_have_challenges(client, db, asked, shown):
    assert f"{client.get('/mastermind/daily/', {'month': asked}).context['month']:%Y-%m}" == shown
