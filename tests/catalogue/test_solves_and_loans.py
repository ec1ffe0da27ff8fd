from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.utils import timezone

from catalogue import account
from catalogue.models import Loan, Solve
from tests.catalogue.pages import ask_to_delete, notices, press, tap, url
from tests.support import client_for, confirm, in_parallel, submit


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(box_pieces=500)


def test_a_solve_completes_the_puzzle_and_counts_once(puzzle, user, user_client):
    typed = {"finished": "2024-02-04", "hours": "1", "minutes": "15", "companions": "Club"}
    form = user_client.get(url("add_solve", puzzle))
    for _ in range(2):
        page = submit(user_client, form, typed, follow=True)
    solve = puzzle.solves.get()
    assert (solve.seconds, solve.pieces_per_hour) == (4500, 400)
    assert user.puzzles.get().status == "completed"
    assert "1:15:00" in page.text


def test_a_solve_does_not_bring_back_a_puzzle_that_is_gone(user, user_client):
    puzzle = user.puzzles.create(status="gone")
    submit(user_client, url("add_solve", puzzle), {"minutes": "90"})
    assert (user.puzzles.get().status, puzzle.solves.get().seconds) == ("gone", 5400)


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"finished": ""}, "__all__"),
        ({"seconds": "8 24"}, "seconds"),
        ({"finished": "2999-01-01"}, "finished"),
        ({"minutes": "-5"}, "minutes"),
        ({"seconds": "9" * 30}, "hours"),
    ],
)
def test_a_bad_solve_is_refused_and_stays_typed(puzzle, user_client, typed, field):
    response = submit(user_client, url("add_solve", puzzle), typed | {"companions": "Club"})
    assert list(response.context["form"].errors) == [field]
    assert 'value="Club"' in response.text
    assert not puzzle.solves.exists()


def test_a_solve_can_be_corrected_and_deleted(puzzle, user_client):
    solve = puzzle.solves.create(seconds=3725)
    form = user_client.get(url("edit_solve", solve)).context["form"]
    assert [form[part].value() for part in ("hours", "minutes", "seconds")] == [1, 2, 5]
    blank = dict.fromkeys(["hours", "minutes", "seconds"], "")
    submit(user_client, url("edit_solve", solve), blank | {"finished": "2024-01-01"})
    assert (puzzle.solves.get().finished, puzzle.solves.get().seconds) == (date(2024, 1, 1), None)
    confirm(user_client, ask_to_delete(user_client, solve))
    assert not puzzle.solves.exists()


def test_an_overdue_loan_stands_out_until_it_is_back(puzzle, user_client):
    typed = {"borrower": "Club", "lent": "2020-01-01", "due": "2020-02-01"}
    submit(user_client, url("add_loan", puzzle), typed)
    assert "1 overdue loan" in user_client.get(url("index")).text
    submit(user_client, url("puzzle", puzzle), action=url("return_loan", puzzle.loans.get()))
    assert puzzle.loans.get().returned == timezone.localdate()
    assert "overdue" not in user_client.get(url("index")).text


def test_a_loan_cannot_end_before_it_starts(puzzle, user_client):
    typed = {"borrower": "Club", "lent": "2020-02-01", "due": "2020-01-01"}
    errors = submit(user_client, url("add_loan", puzzle), typed).context["form"].errors
    assert errors["due"] == ["This is before the day it was lent."]
    assert list(errors) == ["due"]


def test_an_old_loan_cannot_be_reopened_while_another_is_open(puzzle, user_client):
    old = puzzle.loans.create(borrower="Club", lent=date(2020, 1, 1), returned=date(2020, 1, 2))
    puzzle.loans.create(borrower="Neighbour")
    response = submit(user_client, url("edit_loan", old), {"returned": ""})
    assert "still with Neighbour" in response.text


def test_parallel_loans_store_one(transactional_db, puzzle, user):
    clients = [client_for(user) for _ in range(4)]
    typed = {"borrower": "Club"}
    in_parallel([lambda c=c: submit(c, url("add_loan", puzzle), typed) for c in clients])
    assert puzzle.loans.count() == 1


def test_the_same_solve_counts_twice_if_meant_and_a_correction_replaces_it(puzzle, user_client):
    for _visit in range(2):
        page = user_client.get(url("puzzle", puzzle))
        for _tap in range(2):
            submit(user_client, page, {"hours": "1"}, action=url("add_solve", puzzle))
    submit(user_client, page, {"hours": "2"}, action=url("add_solve", puzzle))
    assert [solve.seconds for solve in puzzle.solves.all()] == [3600, 7200]


def test_deleting_the_only_solve_asks_first_and_says_what_it_did(puzzle, user, user_client):
    solve = puzzle.record_solve(Solve(seconds=60))
    asked = ask_to_delete(user_client, solve)
    assert "will no longer be completed" in asked.text
    assert puzzle.solves.exists()
    done = confirm(user_client, asked, follow=True)
    assert notices(done) == ["The solve is deleted, and the puzzle’s status is back to “Waiting”."]
    assert user.puzzles.get().status == "waiting"


@pytest.mark.parametrize(
    ("model", "values", "field"),
    [
        (Solve, {"finished": date(26, 1, 1)}, "finished"),
        (Solve, {"finished": date(2999, 1, 1)}, "finished"),
        (Loan, {"borrower": "Club", "returned": date(2999, 1, 1)}, "returned"),
        (Loan, {"borrower": "Club", "lent": date(2999, 1, 1)}, "lent"),
        (Loan, {"borrower": "Club", "lent": date(26, 1, 1)}, "lent"),
    ],
)
def test_an_impossible_day_is_refused_unless_it_is_stored_already(puzzle, model, values, field):
    row = model(puzzle=puzzle, **values)
    with pytest.raises(ValidationError) as refusal:
        row.full_clean()
    assert list(refusal.value.error_dict) == [field]
    row.save()
    row.full_clean()


def test_only_ones_own_borrowers_are_suggested(puzzle, user, stranger, user_client):
    user.puzzles.create().loans.create(borrower="Club")
    stranger.puzzles.create().loans.create(borrower="Secret")
    page = user_client.get(url("add_loan", puzzle)).text
    assert ('<option value="Club">' in page, "Secret" in page) == (True, False)


@pytest.fixture
def clock():
    with time_machine.travel(datetime.now(UTC).replace(hour=19, minute=0), tick=False) as traveller:
        yield lambda **length: traveller.shift(timedelta(**length))


def test_sittings_on_two_devices_add_up_to_a_solve(clock, puzzle, user, user_client):
    assert press(user_client, puzzle, "start").context["puzzle"].status == "in_progress"
    clock(minutes=30)
    press(user_client, puzzle, "start")
    clock(minutes=30)
    assert 'data-ticks-from="3600"' in user_client.get(url("index")).text
    for _ in range(2):
        press(user_client, puzzle, "pause")
        clock(hours=11)
    other_device = client_for(user)
    press(other_device, puzzle, "start")
    clock(minutes=15)
    assert 'data-ticks-from="4500"' in user_client.get(url("index")).text
    page = press(other_device, puzzle, "finish")
    solve = puzzle.solves.get()
    assert (solve.seconds, solve.finished) == (4500, timezone.localdate())
    assert (user.puzzles.get().status, puzzle.sittings.count()) == ("completed", 0)
    assert "Finished in 1:15:00" in page.text
    assert url("edit_solve", solve) in page.text
    assert "at zero" in notices(press(user_client, puzzle, "finish"))[0]
    assert puzzle.solves.count() == 1


def finish_and_take_it_back(client, puzzle):
    finished = press(client, puzzle, "finish")
    return submit(client, finished, action=url("reopen_solve", puzzle.solves.get()), follow=True)


def test_a_finish_can_be_taken_back(clock, puzzle, user, user_client):
    puzzle.start_stopwatch()
    clock(minutes=5)
    finish_and_take_it_back(user_client, puzzle)
    puzzle = user.puzzles.get()
    assert (puzzle.stopwatch_seconds, puzzle.status) == (300, "in_progress")
    assert not puzzle.solves.exists()


def test_a_sitting_left_running_overnight_is_pointed_out_and_trimmed(clock, puzzle, user_client):
    puzzle.start_stopwatch()
    clock(hours=5)
    assert "left running" not in user_client.get(url("puzzle", puzzle)).text
    clock(hours=7)
    assert "Was it left running?" in user_client.get(url("puzzle", puzzle)).text
    address = url("edit_sitting", puzzle.sittings.get())
    assert "did not start that long ago" in submit(user_client, address, {"hours": "13"}).text
    page = submit(user_client, address, {"hours": "2", "minutes": "30"}, follow=True)
    assert "left running" not in page.text
    assert puzzle.finish_stopwatch().seconds == 9000


def test_finishing_a_forgotten_sitting_warns(clock, puzzle, user_client):
    puzzle.start_stopwatch()
    clock(hours=12)
    assert "a sitting of 12:00:00" in notices(press(user_client, puzzle, "finish"))[0]


def test_a_long_sitting_that_its_owner_vouched_for_is_not_questioned(clock, puzzle, user_client):
    puzzle.start_stopwatch()
    clock(hours=12)
    address = url("edit_sitting", puzzle.sittings.get())
    assert "left running" not in submit(user_client, address, {"hours": "12"}, follow=True).text
    assert "left running" not in finish_and_take_it_back(user_client, puzzle).text


@pytest.mark.parametrize("status", ["in_progress", "gone"])
@pytest.mark.parametrize("route", ["set_status", "edit", "bulk"])
def test_only_a_puzzle_in_progress_keeps_its_stopwatch_running(
    clock, puzzle, user, user_client, route, status
):
    other = user.puzzles.create()
    for started in puzzle, other:
        started.start_stopwatch()
    clock(minutes=1)
    if route == "set_status":
        tap(user_client, puzzle, status)
    elif route == "edit":
        submit(user_client, url("edit", puzzle), {"status": status})
    else:
        submit(
            user_client, url("bulk", action="status", selected=puzzle.pk), {"new_status": status}
        )
    clock(minutes=1)
    assert puzzle.stopwatch_seconds == (120 if status == "in_progress" else 60)
    assert other.stopwatch_seconds == 120


def test_an_unknown_action_changes_nothing(puzzle, user_client):
    assert notices(press(user_client, puzzle, "stop")) == [
        "The stopwatch can start, pause or finish."
    ]
    assert not puzzle.sittings.exists()


def test_parallel_starts_and_finishes_count_once(transactional_db, puzzle, user):
    clients = [client_for(user) for _ in range(3)]
    for action, rows in ("start", puzzle.sittings), ("finish", puzzle.solves):
        in_parallel(
            [lambda c=c, a=action: c.post(url("stopwatch", puzzle), {"action": a}) for c in clients]
        )
        assert rows.count() == 1


def test_the_home_page_gets_the_table_and_overdue_loans(
    clock, puzzle, user, stranger, django_assert_num_queries
):
    assert not account.overview(user)
    for owner in user, stranger:
        owner.puzzles.create(title="Begun", status="in_progress")
        late = owner.puzzles.create(title="Late")
        late.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    puzzle.start_stopwatch()
    clock(minutes=2)
    with django_assert_num_queries(3):
        overview = account.overview(user)
    table = [(card.title, card.stopwatch_seconds) for card in overview.on_the_table]
    assert table == [("", 120), ("Begun", 0)]
    assert [(card.title, card.borrower) for card in overview.overdue] == [("Late", "Club")]
