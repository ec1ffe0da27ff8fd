from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from catalogue.models import Collection, Loan, Puzzle, Solve
from tests.catalogue.admin.pages import edit, page_of
from tests.catalogue.pages import shows, titles, url
from tests.support import client_for, in_parallel, submit


@pytest.fixture
def puzzle(user):
    return user.puzzles.create(title="Owl", box_pieces=500)


def test_an_ordinary_box_has_one_folded_line_about_its_grid(puzzle, user, user_client, client):
    page = user_client.get(url("puzzle", puzzle))
    assert page.text.count("Grid unknown") == 1
    assert shows(page, "details#grid:not([open]) #count-from-photo")
    Collection.objects.create(owner=user, public=True)
    assert not shows(client.get(url("puzzle", puzzle)), "#grid")


def test_only_an_admin_gets_a_link_to_the_admin(puzzle, user, user_client, admin_client):
    Collection.objects.create(owner=user, public=True)
    assert page_of(puzzle) in admin_client.get(url("puzzle", puzzle)).text
    assert page_of(puzzle) not in user_client.get(url("puzzle", puzzle)).text
    assert admin_client.get(page_of(puzzle)).text.count('name="_save"') == 2


def test_solves_and_loans_are_paged(puzzle, user_client):
    days = [date(2020, 1, 1) + timedelta(days=number) for number in range(500)]
    Solve.objects.bulk_create(Solve(puzzle=puzzle, finished=day) for day in days)
    Loan.objects.bulk_create(Loan(puzzle=puzzle, lent=day, returned=day) for day in days[:12])

    def shown(**query):
        context = user_client.get(url("puzzle", puzzle, **query)).context
        return [solve.finished for solve in context["solves"]], len(context["owner"].loans)

    assert shown() == (days[:-21:-1], 10)
    assert shown(page=25, loans="all") == (days[19::-1], 12)


@pytest.mark.parametrize("status", ["waiting", "completed"])
def test_the_page_never_reads_all_of_its_owners_solves(puzzle, user, user_client, status):
    other = user.puzzles.create(box_pieces=500)
    Solve.objects.bulk_create(Solve(puzzle=one, seconds=7200) for one in [other] * 30 + [puzzle])
    puzzle.set_status(status)
    with CaptureQueriesContext(connection) as queries:
        assert shows(user_client.get(url("puzzle", puzzle)), "#comparison")
    read = [query["sql"] for query in queries if 'FROM "catalogue_solve"' in query["sql"]]
    assert [
        sql for sql in read if not any(word in sql for word in ("LIMIT", "COUNT(", "MIN("))
    ] == []


def test_a_check_is_recorded_shown_and_can_be_filtered(puzzle, user, user_client):
    user.puzzles.create(title="Fox").complete()
    refused = submit(user_client, url("record_check", puzzle), {"missing": 501})
    assert "more pieces than the puzzle has" in refused.text
    page = submit(user_client, refused, {"missing": "2"}, follow=True)
    assert shows(page, "#last-check").startswith("2 pieces missing · built on ")
    found = {
        checked: titles(user_client.get(url("index", checked=checked)))
        for checked in ("complete", "incomplete", "never")
    }
    assert found == {"complete": [], "incomplete": ["Owl"], "never": ["Fox"]}
    assert "2 pieces missing" in shows(user_client.get(url("index")), ".puzzle-cards")


def test_a_form_dates_a_check_only_if_it_changes_the_number(puzzle, user_client, admin_client):
    def stored():
        return Puzzle.objects.values_list("missing_pieces", "check_method", "checked_on").get()

    Puzzle.objects.update(missing_pieces=0, check_method="counted", checked_on=date(2020, 1, 1))
    submit(user_client, url("edit", puzzle), {"title": "Fox"})
    assert stored() == (0, "counted", date(2020, 1, 1))
    submit(user_client, url("edit", puzzle), {"missing_pieces": "1"})
    assert stored() == (1, "typed", timezone.localdate())
    edit(admin_client, puzzle, missing_pieces="3", checked_on="2021-01-01", check_method="built")
    assert stored() == (3, "built", date(2021, 1, 1))
    submit(user_client, url("edit", puzzle), {"missing_pieces": ""})
    assert stored() == (None, "", None)


@pytest.mark.parametrize("deletion", ["puzzle", "bulk", "admin", "loan"])
def test_deleting_what_other_requests_are_using_fails_none(
    transactional_db, user, admin_user, deletion
):
    puzzle = user.puzzles.create()
    loan = puzzle.loans.create(borrower="Club")
    solve = puzzle.solves.create(seconds=60)
    deletions = {
        "puzzle": (user, url("delete", puzzle), {}),
        "bulk": (user, url("bulk"), {"action": "delete", "everything": "on", "confirmed": 1}),
        "admin": (admin_user, page_of(puzzle, "delete"), {"post": "yes"}),
        "loan": (user, url("delete_loan", loan), {"confirmed": "yes"}),
    }
    lent = {"borrower": "Ana", "lent": "2020-01-01"}
    requests = [
        (user, url("stopwatch", puzzle), {"action": "start"}),
        (user, url("set_status", puzzle), {"status": "completed"}),
        (user, url("add_solve", puzzle), {"hours": "1"}),
        deletions[deletion],
        (user, url("reopen_solve", solve), {}),
        (user, url("edit_loan", loan), lent),
        (user, url("return_loan", loan), {}),
        (admin_user, page_of(loan), lent | {"puzzle": puzzle.pk}),
    ]
    sent = [(client_for(who), path, values) for who, path, values in requests]
    replies = in_parallel([lambda one=one: one[0].post(*one[1:]) for one in sent])
    assert {reply.status_code for reply in replies} <= {200, 302, 404}
    assert not Loan.objects.exists()
    assert Puzzle.objects.exists() == (deletion == "loan")


@pytest.mark.parametrize(
    ("route", "queries"), [("index", 7), ("puzzle", 12), ("statistics", 13), ("year", 12)]
)
def test_the_number_of_queries(puzzle, user_client, django_assert_num_queries, route, queries):
    puzzle.solves.create(finished=date(2024, 1, 1), seconds=7200)
    puzzle.start_stopwatch()
    path = {"puzzle": url("puzzle", puzzle), "year": "/catalogue/years/2024/"}.get(route)
    user_client.get(path or url(route))
    with django_assert_num_queries(queries):
        user_client.get(path or url(route))
