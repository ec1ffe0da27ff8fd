from datetime import date, timedelta

import pytest

from catalogue.models import Collection, Solve
from catalogue.pace import counts_of_size, usual_count
from catalogue.pages.progress import Progress, comparison
from catalogue.pages.puzzle import OwnerPanel
from tests.catalogue.pages import url


def estimate(puzzle):
    return OwnerPanel(None, puzzle).estimate


def progress_of(user, *, solo=True):
    return Progress(Solve.objects.of(user.pk).in_company(solo=solo).results())


def solved(user, pieces, *minutes, companions="", start=date(2024, 1, 1)):
    """A puzzle for each time, solved a day apart. Gives the last solve."""
    for days, taken in enumerate(minutes):
        solve = user.puzzles.create(pieces=pieces, title=f"In {taken}").solves.create(
            seconds=60 * taken,
            checked_seconds=60 * taken,
            finished=start + timedelta(days),
            companions=companions,
        )
    return solve


@pytest.mark.parametrize(
    ("pieces", "count"), [(999, 1000), (1026, 1000), (540, 500), (550, 550), (636, 636), (24, 24)]
)
def test_a_count_near_a_round_one_is_taken_for_it(pieces, count):
    assert usual_count(pieces) == count
    alike = [other for other in range(1, 2000) if usual_count(other) == count]
    assert counts_of_size(pieces) == (alike[0], alike[-1])


def test_pace_and_bests_are_kept_by_count_and_by_company(user, stranger):
    solved(user, 1008, 400, 300)
    solved(user, 1000, 380)
    solved(user, 500, 120)
    solved(user, 1000, 100, companions="Ana")
    solved(stranger, 1000, 5)
    user.puzzles.create().solves.create(seconds=1)
    user.puzzles.create(pieces=1000).solves.create(finished="2024-01-01")

    alone = progress_of(user)
    assert alone.pace == pytest.approx(3516 / 20)
    assert [(best.size, best.title, best.solves, best.usual_seconds) for best in alone.bests] == [
        (500, "In 120", 1, 120 * 60),
        (1000, "In 300", 3, 380 * 60),
    ]
    assert progress_of(user, solo=False).pace == 600


@pytest.mark.parametrize(
    ("minutes", "said"),
    [
        ([100, 100, 100, 80, 80, 999], "The last 3 took 20% less time than the 3 before."),
        ([100, 100, 100, 125, 125, 125], "The last 3 took 25% more time than the 3 before."),
        ([100, 100, 100, 99, 99, 99], "The last 3 took about as long as the 3 before."),
        ([100, 100, 100, 50, 50], ""),
    ],
)
def test_the_trend_is_put_in_words_once_there_are_six(user, minutes, said):
    solved(user, 500, *minutes)
    assert progress_of(user).direction(500) == said


@pytest.mark.parametrize(
    ("minutes", "verdict"),
    [
        ([100], "your first time, and the one to beat."),
        ([100, 90], "a personal best, by 10:00."),
        ([100, 100], "level with your best."),
        ([100, 130], "30:00 behind your best."),
        ([80, 100, 120, 90], "10% under your usual time, and 10:00 behind your best."),
        ([80, 100, 120, 101], "about your usual time, and 21:00 behind your best."),
        ([80, 100, 120, 150], "50% over your usual time, and 1:10:00 behind your best."),
    ],
)
def test_a_result_is_compared_with_earlier_ones_like_it(user, stranger, minutes, verdict):
    solved(user, 513, 1, start=date(2025, 1, 1))
    solved(user, 513, 1, companions="Ana")
    solved(user, 550, 1)
    solved(stranger, 513, 1)
    assert comparison(solved(user, 513, *minutes)) == f"500 pieces, solo: {verdict}"


def test_a_second_go_recalls_the_first_even_undated(user):
    puzzle = user.puzzles.create(box_pieces=500)
    first = puzzle.solves.create(seconds=4000, companions="Ana")
    again = puzzle.solves.create(seconds=3900, companions="Bo", finished=date(2024, 1, 1))
    assert comparison(again) == (
        "500 pieces, in a group: a personal best, by 1:40. "
        "The time before, this puzzle took 1:06:40."
    )
    assert "your first time" in comparison(first)


def test_nothing_is_said_without_a_time_or_a_count(user):
    assert comparison(user.puzzles.create().solves.create(seconds=60)) == ""
    assert comparison(user.puzzles.create(pieces=500).solves.create()) == ""
    assert estimate(user.puzzles.create()) is None


def test_an_estimate_waits_for_three_solo_solves_of_a_near_count(user, stranger):
    waiting = user.puzzles.create(box_pieces=1000)
    solved(stranger, 1000, 5, 5, 5)
    solved(user, 1000, 5, 5, 5, companions="Ana")
    solved(user, 100, 5, 5, 5)
    solved(user, 500, 100, 100)
    assert estimate(waiting) is None
    solved(user, 500, 100)
    assert estimate(waiting) == 265 * 60
    solved(user, 1008, 400, 421, 9000)
    assert estimate(waiting) == 420 * 60


def test_an_estimate_follows_the_latest_solves(user):
    solved(user, 500, *[200] * 12, *[100] * 6)
    assert estimate(user.puzzles.create(box_pieces=500)) == 100 * 60


def test_the_page_shows_the_company_and_the_count_that_are_asked_for(user, user_client):
    solved(user, 500, 120, 100, 150, 125)
    solved(user, 1000, 300, 400, 600)
    solved(user, 1000, 60, companions="Ana")

    def paces(**asked):
        trend = user_client.get(url("statistics", **asked)).context["trend"]
        return [round(point.value) for point in trend.points]

    assert paces() == paces(pieces="7", company="?") == [250, 300, 200, 240]
    assert paces(pieces=1000) == [200, 150, 100]
    assert paces(company="group") == [1000]


def test_visitors_cannot_tell_which_solves_were_shared(user, client):
    address = url("shared_statistics", Collection.objects.create(owner=user, public=True))
    solve = solved(user, 500, 120, 100, 90)

    def times(**asked):
        page = client.get(address, asked).text
        return page[page.index('id="times"') : page.index('id="months"')]

    before = times()
    solve.companions = "Ana"
    solve.save()
    assert "1:30:00" in before
    assert before == times() == times(company="group")


def test_a_best_keeps_the_link_that_let_the_visitor_in(user, client):
    key = Collection.objects.create(owner=user, link_key="a" * 22).link_key
    puzzle = solved(user, 500, 90).puzzle
    page = client.get(f"/catalogue/link/{key}/statistics/").text
    assert f'href="{puzzle.get_absolute_url()}?key={key}"' in page


def test_the_best_and_the_time_before_may_be_older_than_the_latest_ten(user):
    first = solved(user, 500, 50, start=date(2020, 1, 1))
    solved(user, 500, *[100] * 10)
    again = first.puzzle.solves.create(seconds=100 * 60, finished=date(2025, 1, 1))
    assert comparison(again).endswith(
        "50:00 behind your best. The time before, this puzzle took 50:00."
    )
