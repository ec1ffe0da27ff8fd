"""The ways to finish a puzzle, and to take that back."""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from catalogue import account
from catalogue.models import Solve
from catalogue.pages.statistics import Statistics
from tests.catalogue.pages import ask_to_delete, notices, press, shows, tap, url
from tests.support import confirm, submit


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(box_pieces=500)


@pytest.fixture
def clock():
    with time_machine.travel(datetime.now(UTC).replace(hour=9, minute=0), tick=False) as traveller:
        yield lambda **length: traveller.shift(timedelta(**length))


@pytest.fixture
def begun(clock, puzzle):
    puzzle.start_stopwatch()
    clock(hours=1)
    return puzzle


def solves(puzzle):
    return list(puzzle.solves.values_list("finished", "seconds"))


def status(puzzle):
    puzzle.refresh_from_db()
    return puzzle.status


def test_completed_records_a_solve_of_today_once(puzzle, user_client):
    for chosen in "completed", "completed", "waiting", "completed":
        tap(user_client, puzzle, chosen)
    assert solves(puzzle) == [(timezone.localdate(), None)]


def test_completed_takes_the_stopwatchs_time_and_the_next_solve_does_not(clock, begun, user_client):
    assert "Finished in 1:00:00" in tap(user_client, begun, "completed").text
    press(user_client, begun, "start")
    clock(minutes=30)
    press(user_client, begun, "finish")
    assert [seconds for _day, seconds in solves(begun)] == [3600, 1800]


@pytest.mark.parametrize(("action", "days_ago"), [("yesterday", 1), ("undated", None)])
def test_the_day_is_changed_in_one_tap(puzzle, user_client, action, days_ago):
    submit(user_client, tap(user_client, puzzle, "completed"), {"action": action}, form_id="when")
    day = days_ago and timezone.localdate() - timedelta(days=days_ago)
    assert solves(puzzle) == [(day, None)]
    edited = submit(user_client, url("edit_solve", puzzle.solves.get()), {"companions": "Ana"})
    assert edited.status_code == 302


@pytest.mark.parametrize("before", ["waiting", "in_progress", "wishlist", "gone"])
def test_a_slip_on_completed_is_taken_back(puzzle, user_client, before):
    puzzle.set_status(before)
    page = tap(user_client, puzzle, "completed")
    submit(user_client, page, action=url("reopen_solve", puzzle.solves.get()))
    assert (status(puzzle), solves(puzzle)) == (before, [])


def test_going_back_to_waiting_offers_to_drop_todays_solve(puzzle, user_client):
    tap(user_client, puzzle, "completed")
    submit(user_client, tap(user_client, puzzle, "waiting"), form_id="kept")
    assert (status(puzzle), solves(puzzle)) == ("waiting", [])


def test_a_solved_puzzle_that_comes_back_from_gone_is_not_solved_again(puzzle, user_client):
    puzzle.record_solve(Solve(finished=date(2020, 1, 1)))
    tap(user_client, puzzle, "gone")
    tap(user_client, puzzle, "completed")
    assert (status(puzzle), solves(puzzle)) == ("completed", [(date(2020, 1, 1), None)])


def test_a_time_added_after_completed_goes_into_the_same_solve(puzzle, user_client):
    page = tap(user_client, puzzle, "completed")
    submit(user_client, page, {"hours": "2"}, form_id="new-solve form")
    assert solves(puzzle) == [(timezone.localdate(), 7200)]


@pytest.mark.parametrize(("typed", "seconds"), [({"hours": "2"}, 7200), ({}, 3600)])
def test_adding_a_time_empties_the_stopwatch(begun, user_client, typed, seconds):
    page = submit(user_client, url("puzzle", begun), typed, form_id="new-solve form", follow=True)
    assert notices(page) == ["The solve is saved, and the stopwatch is back at zero from 1:00:00."]
    assert (solves(begun), begun.sittings.count()) == ([(timezone.localdate(), seconds)], 0)


def test_a_solve_from_years_ago_leaves_the_stopwatch_running(begun, user_client):
    submit(user_client, url("add_solve", begun), {"finished": "2020-01-01", "hours": "2"})
    assert (status(begun), begun.sittings.get().ended) == ("in_progress", None)


def test_the_form_invents_no_date_and_loses_no_time(begun, user, user_client):
    untimed = user.puzzles.create(box_pieces=100)
    for one in begun, untimed:
        submit(user_client, url("edit", one), {"status": "completed"})
    assert (solves(begun), solves(untimed)) == ([(None, 3600)], [])
    before = Statistics(user.pk).totals
    assert (before.solves, before.undated_solves, before.pieces_solved) == (2, 2, 600)
    tap(user_client, untimed, "gone")
    assert Statistics(user.pk).totals.pieces_solved == 600


@pytest.mark.parametrize(
    ("stored", "kept"),
    [([], [3600]), ([None], [3600]), ([5000], [5000])],
    ids=["no solve", "an untimed solve", "a typed time"],
)
def test_sittings_stored_on_a_completed_puzzle_stay_out_of_its_next_solve(
    clock, user, user_client, stored, kept
):
    puzzle = user.puzzles.create(status="completed")
    puzzle.sittings.create(started=timezone.now() - timedelta(hours=1), ended=timezone.now())
    for seconds in stored:
        puzzle.solves.create(finished=timezone.localdate(), seconds=seconds)
    press(user_client, puzzle, "start")
    clock(minutes=1)
    press(user_client, puzzle, "finish")
    assert [seconds for _day, seconds in solves(puzzle)] == [*kept, 60]


def test_deleting_a_sitting_started_by_mistake_puts_the_wish_back(puzzle, user_client):
    stale = user_client.get(url("puzzle", puzzle))
    puzzle.set_status("wishlist")
    submit(user_client, stale, {"action": "start"}, action=url("stopwatch", puzzle))
    question = ask_to_delete(user_client, puzzle.sittings.get())
    assert "back to “Wish list”" in notices(confirm(user_client, question, follow=True))[0]
    assert status(puzzle) == "wishlist"


@pytest.mark.parametrize("where", ["puzzle", "home"])
def test_resume_after_a_finish_elsewhere_starts_nothing(begun, user_client, where):
    begun.pause_stopwatch()
    stale = user_client.get("/" if where == "home" else url("puzzle", begun))
    button = BeautifulSoup(stale.text, "html.parser").select_one("[data-stopwatch] .primary")
    begun.finish_stopwatch()
    pressed = {"action": button["value"]}
    reply = submit(user_client, stale, pressed, action=url("stopwatch", begun), follow=True)
    assert "finished or cleared elsewhere" in notices(reply)[0]
    assert (status(begun), begun.sittings.count()) == ("completed", 0)


def test_a_time_that_nobody_could_make_counts_only_once_confirmed(clock, user, user_client):
    puzzle = user.puzzles.create(box_pieces=2000)
    puzzle.solves.create(finished=date(2020, 1, 1), seconds=90_000)
    puzzle.start_stopwatch()
    clock(seconds=3)

    def bests():
        card = user_client.get(url("index")).context["listing"].found.cards[0]
        progress = user_client.get(url("statistics")).context["progress"]
        return {card.best_seconds, progress.bests[0].result.seconds}

    page = press(user_client, puzzle, "finish")
    assert "Was it really 2,000 pieces in 0:03?" in page.text
    assert "personal best" not in page.text
    assert bests() == {90_000}
    submit(
        user_client,
        page,
        {"action": "confirm_time"},
        action=url("amend_solve", puzzle.solves.last()),
    )
    assert bests() == {3}
    submit(user_client, url("edit_solve", puzzle.solves.last()), {"seconds": "4"})
    assert bests() == {90_000}


@pytest.mark.parametrize("status", ["wishlist", "gone"])
def test_a_puzzle_that_is_not_owned_has_no_stopwatch_and_no_overdue_loan(
    puzzle, user, user_client, status
):
    puzzle.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    page = tap(user_client, puzzle, status)
    assert not shows(page, "#elapsed, #new-loan, .overdue")
    assert not shows(user_client.get(url("index")), ".overdue")
    assert not account.overview(user)
    assert shows(tap(user_client, puzzle, "waiting"), ".overdue")


def test_a_puzzle_that_is_gone_cannot_be_lent(puzzle, user_client):
    stale = user_client.get(url("add_loan", puzzle))
    puzzle.set_status("gone")
    reply = submit(user_client, stale, {"borrower": "Club"})
    assert "cannot be lent" in reply.text
    assert not puzzle.loans.exists()


def test_the_home_page_puts_running_stopwatches_first_and_counts_the_rest(
    clock, begun, user, user_client
):
    for _ in range(4):
        clock(minutes=1)
        paused = user.puzzles.create()
        paused.start_stopwatch()
        paused.pause_stopwatch()
        paused.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    overview = account.overview(user)
    assert [card.pk for card in overview.on_the_table][:2] == [begun.pk, paused.pk]
    page = user_client.get("/")
    assert (shows(page, "#more-on-the-table"), shows(page, "#more-overdue")) == (
        "and 2 more",
        "and 1 more",
    )
    for puzzle in user.puzzles.all():
        puzzle.start_stopwatch()
    assert len(account.overview(user).on_the_table) == 5
