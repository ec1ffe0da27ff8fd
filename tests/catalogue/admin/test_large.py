import pytest

from catalogue.models import Loan, Puzzle, Solve
from tests.catalogue.admin.pages import admin_url, choose, edit, page_of, send


def many_solves(user, count):
    puzzle = user.puzzles.create(status="completed")
    Solve.objects.bulk_create(Solve(puzzle=puzzle, seconds=60) for _ in range(count))
    return puzzle


@pytest.mark.slow
def test_a_puzzle_with_130_of_everything_can_be_saved(admin_client, user):
    puzzle = many_solves(user, 130)
    past = {"borrower": "Club", "lent": "2020-01-01", "returned": "2020-01-02"}
    Loan.objects.bulk_create(Loan(puzzle=puzzle, **past) for _ in range(130))
    assert edit(admin_client, puzzle, title="Owl", **{"solves-19-seconds": 90}).status_code == 302
    assert (Puzzle.objects.get().title, Solve.objects.last().seconds) == ("Owl", 90)
    every_solve = f"{admin_url('solve', 'changelist')}?puzzle__id__exact={puzzle.pk}"
    assert every_solve in admin_client.get(page_of(puzzle)).text
    assert admin_client.get(every_solve).context["cl"].result_count == 130


@pytest.mark.slow
def test_7000_selected_rows_are_deleted_and_no_others(admin_client, user):
    puzzle = many_solves(user, 7000)
    kept = user.puzzles.create().solves.create()
    query = f"?puzzle__id__exact={puzzle.pk}"
    send(admin_client, choose(admin_client, "delete_selected", [puzzle.solves.first()], query))
    assert list(Solve.objects.all()) == [kept]


def test_a_row_that_joined_the_list_after_the_question_stops_the_deletion(admin_client, user):
    question = choose(admin_client, "delete_selected", [user.puzzles.create()], "?q=")
    user.puzzles.create()
    assert "Nothing was deleted" in admin_client.get(send(admin_client, question).url).text
    assert Puzzle.objects.count() == 2


@pytest.mark.parametrize("text", ["abc", "²", "9" * 30])
@pytest.mark.parametrize(
    ("model", "field"),
    [("puzzle", "owner"), ("collection", "owner"), ("solve", "puzzle"), ("loan", "puzzle")],
)
def test_an_owner_or_a_puzzle_that_is_no_id_is_a_form_error(admin_client, model, field, text):
    page = admin_client.get(admin_url(model, "add"), {field: text})
    reply = send(admin_client, page, **{field: text})
    assert field in reply.context["adminform"].form.errors
