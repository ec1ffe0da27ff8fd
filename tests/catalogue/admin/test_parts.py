from datetime import date, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone
from django.utils.translation import gettext

from catalogue.models import Puzzle, Solve
from tests.catalogue.admin.pages import admin_url, choose, edit, history, page_of, send, shown
from tests.support import FRENCH


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(title="Owl")


@pytest.fixture
def solve(puzzle):
    return puzzle.record_solve(Solve(seconds=3725))


def status_of(puzzle):
    return Puzzle.objects.get(pk=puzzle.pk).status


def test_a_time_reads_as_a_clock_everywhere(admin_client, stranger, stranger_client, solve):
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    for client in admin_client, stranger_client:
        for address in page_of(solve), page_of(solve.puzzle), admin_url("solve", "changelist"):
            text = client.get(address).text
            assert "1:02:05" in text
            assert ">3725<" not in text


@pytest.mark.parametrize(("typed", "seconds"), [("2:00:01", 7201), ("45 min", 2700), ("90", 90)])
def test_a_time_is_typed_as_on_the_site(admin_client, solve, typed, seconds):
    edit(admin_client, solve, seconds=typed)
    assert edit(admin_client, solve, companions="Ana").status_code == 302
    assert Solve.objects.get().seconds == seconds


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("finished", "9999-01-01", "still to come"),
        ("finished", "0026-01-01", "before 1900"),
        ("seconds", "0:00:00", "from 1 second"),
        ("seconds", "1:30", "hours or with minutes"),
    ],
)
def test_a_bad_solve_is_refused_on_both_pages(admin_client, solve, field, typed, error):
    assert error in edit(admin_client, solve, **{field: typed}).text
    assert error in edit(admin_client, solve.puzzle, **{f"solves-0-{field}": typed}).text


def test_a_typed_grid_and_check_have_their_own_french(admin_client, user):
    puzzle = user.puzzles.create(columns=4, rows=3, missing_pieces=0)
    page = admin_client.get(page_of(puzzle), headers=FRENCH).text
    assert ">Saisie<" in page
    assert ">Saisi<" in page


def test_deleting_loans_counts_as_a_change_to_their_puzzle(admin_client, puzzle):
    loan = puzzle.loans.create(borrower="Club")
    before = Puzzle.objects.get().updated_at
    send(admin_client, choose(admin_client, "delete_selected", [loan]))
    assert not puzzle.loans.exists()
    assert Puzzle.objects.get().updated_at > before


def test_a_stored_solve_that_breaks_a_rule_can_still_be_changed(admin_client, puzzle):
    solve = puzzle.solves.create(finished=date(26, 1, 1))
    edit(admin_client, solve, companions="Ana")
    edit(admin_client, puzzle, **{"solves-0-seconds": "1:00:00"})
    assert Solve.objects.values_list().get()[1:4] == (date(26, 1, 1), 3600, "Ana")


def test_a_loan_cannot_come_back_in_the_future(admin_client, puzzle):
    loan = puzzle.loans.create(borrower="Club")
    assert "still to come" in edit(admin_client, loan, returned="9999-01-01").text


def test_a_new_solve_completes_its_puzzle(admin_client, user, puzzle):
    other = user.puzzles.create()
    send(admin_client, admin_client.get(admin_url("solve", "add")), puzzle=other.pk, seconds="60")
    edit(admin_client, puzzle, **{"solves-TOTAL_FORMS": 1, "solves-0-seconds": "60"})
    assert (status_of(puzzle), status_of(other)) == ("completed", "completed")


def test_a_solve_moved_to_another_puzzle_takes_the_status_along(admin_client, user, solve):
    other = user.puzzles.create()
    edit(admin_client, solve, puzzle=other.pk)
    assert (status_of(solve.puzzle), status_of(other)) == ("waiting", "completed")
    assert other.solves.get() == solve


@pytest.mark.parametrize(
    "delete",
    [
        lambda client, solve: send(client, client.get(page_of(solve, "delete"))),
        lambda client, solve: send(client, choose(client, "delete_selected", [solve])),
        lambda client, solve: edit(client, solve.puzzle, **{"solves-0-DELETE": "on"}),
    ],
)
def test_deleting_the_only_solve_reopens_its_puzzle_and_says_so(admin_client, solve, delete):
    assert "No longer completed" in admin_client.get(delete(admin_client, solve).url).text
    assert status_of(solve.puzzle) == "waiting"


def test_an_older_page_changes_only_what_was_changed_on_it(admin_client, puzzle, solve):
    older = shown(admin_client.get(page_of(puzzle)))
    edit(admin_client, puzzle, notes="Damp", **{"solves-0-seconds": "2:00:00"})
    admin_client.post(page_of(puzzle), older | {"title": "Fox", "solves-0-companions": "Ana"})
    assert Puzzle.objects.values_list("title", "notes").get() == ("Fox", "Damp")
    assert Solve.objects.values_list("seconds", "companions").get() == (7200, "Ana")


def test_a_time_changed_on_both_sides_shows_both(admin_client, solve):
    older = shown(admin_client.get(page_of(solve)))
    edit(admin_client, solve, seconds="2:00:00")
    conflict = admin_client.post(page_of(solve), older | {"seconds": "3:00:00"})
    assert "“2:00:00” while you were changing it to “3:00:00”" in conflict.text
    send(admin_client, conflict)
    assert Solve.objects.get().seconds == 3 * 3600


def test_an_older_page_does_not_bring_back_what_was_deleted(admin_client, puzzle):
    puzzle.start_stopwatch()
    older = shown(admin_client.get(page_of(puzzle)))
    puzzle.finish_stopwatch()
    assert admin_client.post(page_of(puzzle), older | {"title": "Fox"}).status_code == 302
    assert Puzzle.objects.values_list("title", "status").get() == ("Fox", "completed")
    assert (puzzle.sittings.count(), puzzle.solves.count()) == (0, 1)


def test_only_one_sitting_runs(admin_client, puzzle):
    older = shown(admin_client.get(page_of(puzzle)))
    puzzle.start_stopwatch()
    second = {"sittings-TOTAL_FORMS": 1, "sittings-0-started": "2024-01-01T10:00"}
    assert "Only one sitting" in admin_client.post(page_of(puzzle), older | second).text
    page = admin_client.get(admin_url("sitting", "add"))
    refused = send(admin_client, page, puzzle=puzzle.pk, started="2024-01-01T10:00")
    assert "already running" in refused.text


@pytest.mark.parametrize("headers", [{}, FRENCH])
def test_saving_an_untouched_page_changes_nothing(admin_client, user, headers):
    puzzle = user.puzzles.create(pieces=1000, price="12.5", width="49.5", acquired=date(2024, 3, 4))
    puzzle.solves.create(finished=date(2024, 3, 5), seconds=59)
    puzzle.loans.create(borrower="Club", lent=date(2024, 4, 3))
    puzzle.sittings.create(started=timezone.now() - timedelta(hours=2), ended=timezone.now())
    address = page_of(puzzle)
    admin_client.post(address, shown(admin_client.get(address, headers=headers)), headers=headers)
    assert history(puzzle) == [gettext("No fields changed.")]


def test_deleting_puzzles_counts_what_goes_with_them(admin_client, user, solve):
    kept = user.puzzles.create()
    question = choose(admin_client, "delete_selected", [solve.puzzle])
    assert "Solves: 1" in question.text
    send(admin_client, question)
    assert (list(Puzzle.objects.all()), Solve.objects.count()) == ([kept], 0)


def test_completing_a_puzzle_while_correcting_its_sitting_gives_one_solve(admin_client, puzzle):
    started = timezone.localtime().replace(microsecond=0) - timedelta(hours=5)
    puzzle.sittings.create(started=started)
    ended = (started + timedelta(hours=2)).strftime("%Y-%m-%dT%H:%M:%S")
    edit(admin_client, puzzle, status="completed", **{"sittings-0-ended": ended})
    assert list(puzzle.solves.values_list("finished", "seconds")) == [(None, 7200)]
    assert (status_of(puzzle), puzzle.sittings.count()) == ("completed", 0)


def test_an_old_sitting_cannot_be_restarted_while_another_runs(admin_client, puzzle):
    old = puzzle.sittings.create(started=timezone.now() - timedelta(hours=1), ended=timezone.now())
    puzzle.start_stopwatch()
    assert "already running" in edit(admin_client, old, ended="").text
