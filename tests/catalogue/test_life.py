"""Any order of actions from the site, a bulk change and the admin keeps a puzzle's life coherent.

The site's forms are posted without loading their page first, as a tab that is out of date would.
"""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
import time_machine
from django.forms import model_to_dict
from django.http import QueryDict
from django.test import RequestFactory
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from catalogue import account
from catalogue.filters import OwnerFilter
from catalogue.models import Collection, Loan, Puzzle, Sitting, Solve, Status
from catalogue.pages.collection import Listing
from catalogue.pages.statistics import Statistics
from catalogue.serializers import Audience
from config.kit.models import User
from tests.catalogue.admin.pages import admin_url, choose, edit, page_of, send
from tests.catalogue.pages import url
from tests.support import client_for

which = st.integers(0, 1)
statuses = st.sampled_from(Status.values)
days = st.sampled_from([-400, 0, 0, 1])
names = (f"collector{number}" for number in count())


def day(offset):
    return timezone.localdate() + timedelta(days=offset)


def minutes_on_stopwatch(puzzle):
    return puzzle.stopwatch_seconds // 60


def state_of(puzzles):
    state = [timezone.now()]
    for puzzle in puzzles:
        rows = [puzzle, *puzzle.sittings.all(), *puzzle.solves.all(), *puzzle.loans.all()]
        state += [model_to_dict(row) for row in rows]
    return state


class Life(RuleBasedStateMachine):
    def __init__(self, admin):
        super().__init__()
        self.travel = time_machine.travel(datetime.now(UTC).replace(hour=9), tick=False)
        self.clock = self.travel.start()
        self.owner = User.objects.create_user(next(names))
        self.site = client_for(self.owner)
        self.admin = admin
        made = [self.owner.puzzles.create(box_pieces=12, status=one) for one in ("waiting", "gone")]
        self.ids = [puzzle.pk for puzzle in made]
        # The minutes that each puzzle's sittings and solves must add up to.
        self.minutes = dict.fromkeys(self.ids, 0)
        # The solves that may have a date, since the owner gave it or said "now".
        self.dated = set()
        self.checked_state = None

    def teardown(self):
        self.travel.stop()

    def puzzle(self, index):
        return Puzzle.objects.get(pk=self.ids[index])

    def rows(self, model):
        return model.objects.filter(puzzle__owner=self.owner).order_by("pk")

    def pick(self, model, index):
        return [self.rows(model).first(), self.rows(model).last()][index]

    def post(self, route, row, **values):
        assert self.site.post(url(route, row), values).status_code in (200, 302)

    def allow_dates(self, puzzle):
        self.dated |= set(puzzle.solves.values_list("pk", flat=True))

    # The stopwatch

    @rule(index=which, action=st.sampled_from(["start", "start", "resume", "pause", "finish"]))
    def press(self, index, action):
        before = self.puzzle(index)
        had_time = before.sittings.exists()
        self.post("stopwatch", before, action=action)
        self.allow_dates(before)
        if action in ("resume", "finish") and not had_time:
            assert self.puzzle(index).status == before.status
            assert not before.sittings.exists()

    @rule(minutes=st.sampled_from([5, 90]))
    def wait(self, minutes):
        self.clock.shift(timedelta(minutes=minutes))
        for sitting in self.rows(Sitting).filter(ended=None):
            self.minutes[sitting.puzzle_id] += minutes

    @precondition(lambda self: self.rows(Sitting).exists())
    @rule(index=which, way=st.sampled_from(["site", "admin", "selection"]))
    def delete_sitting(self, index, way):
        sitting = self.pick(Sitting, index)
        self.minutes[sitting.puzzle_id] -= sitting.length // timedelta(minutes=1)
        self.delete(sitting, way)

    @precondition(lambda self: self.rows(Sitting).exists())
    @rule(index=which)
    def trim_sitting(self, index):
        sitting = self.pick(Sitting, index)
        length = sitting.length // timedelta(minutes=1)
        self.post("edit_sitting", sitting, minutes=1)
        if timezone.now() - sitting.started >= timedelta(minutes=1):
            self.minutes[sitting.puzzle_id] += 1 - length

    @rule(index=which)
    def start_by_mistake(self, index):
        before = self.puzzle(index)
        if not before.sittings.exists():
            self.post("stopwatch", before, action="start")
            self.delete(before.sittings.get(), "site")
            assert self.puzzle(index).status == before.status

    @rule(index=which, is_running=st.booleans())
    def add_sitting_in_the_admin(self, index, is_running):
        now = timezone.localtime().replace(microsecond=0, tzinfo=None)
        typed = {"started": now - timedelta(minutes=10), "ended": "" if is_running else now}
        reply = self.admin.post(admin_url("sitting", "add"), typed | {"puzzle": self.ids[index]})
        if reply.status_code == 302:
            self.minutes[self.ids[index]] += 10

    # The status

    @rule(index=which, status=st.sampled_from([*Status.values, "completed"]))
    def tap_status(self, index, status):
        before = self.puzzle(index)
        self.post("set_status", before, status=status)
        assert self.puzzle(index).status == status
        if status == "completed":
            self.allow_dates(before)
            if before.status in ("waiting", "in_progress"):
                assert before.solves.filter(finished=day(0)).exists()

    @rule(index=which, status=statuses, way=st.sampled_from(["form", "bulk", "admin", "action"]))
    def change_status(self, index, status, way):
        puzzle = self.puzzle(index)
        if way == "form":
            self.post("edit", puzzle, status=status, boxPieces=12)
        elif way == "bulk":
            chosen = {"action": "status", "selected": puzzle.pk, "confirmed": 1}
            self.site.post(url("bulk"), chosen | {"new_status": status})
        elif way == "admin":
            edit(self.admin, puzzle, status=status)
        else:
            preview = send(self.admin, choose(self.admin, "set_status", [puzzle]), status=status)
            send(self.admin, preview, apply="yes")
        assert self.puzzle(index).status == status

    # Solves

    @rule(index=which, offset=days, minutes=st.sampled_from([0, 40]), in_admin=st.booleans())
    def add_solve(self, index, offset, minutes, in_admin):
        puzzle = self.puzzle(index)
        if minutes and offset <= 0:
            self.minutes[puzzle.pk] += minutes
            if offset == 0:
                self.minutes[puzzle.pk] -= minutes_on_stopwatch(puzzle)
        typed = {"finished": day(offset), "seconds": minutes * 60 or ""}
        if in_admin:
            self.admin.post(admin_url("solve", "add"), typed | {"puzzle": puzzle.pk})
        else:
            self.post("add_solve", puzzle, **typed)
        self.allow_dates(puzzle)

    @precondition(lambda self: self.rows(Solve).exists())
    @rule(index=which, way=st.sampled_from(["site", "admin", "selection"]))
    def delete_solve(self, index, way):
        solve = self.pick(Solve, index)
        self.minutes[solve.puzzle_id] -= (solve.seconds or 0) // 60
        self.delete(solve, way)
        assert not Puzzle.objects.filter(pk=solve.puzzle_id).completed_without_solve().exists()

    @precondition(lambda self: self.rows(Solve).exists())
    @rule(index=which)
    def reopen_solve(self, index):
        self.post("reopen_solve", self.pick(Solve, index))

    @precondition(lambda self: self.rows(Solve).exists())
    @rule(index=which, action=st.sampled_from(["yesterday", "undated", "forget_time"]))
    def amend_solve(self, index, action):
        solve = self.pick(Solve, index)
        if action == "forget_time":
            self.minutes[solve.puzzle_id] -= (solve.seconds or 0) // 60
        self.post("amend_solve", solve, action=action)
        self.dated.add(solve.pk)

    @precondition(lambda self: self.rows(Solve).exists())
    @rule(index=which)
    def move_solve_in_the_admin(self, index):
        solve = self.rows(Solve).last()
        self.minutes[solve.puzzle_id] -= (solve.seconds or 0) // 60
        self.minutes[self.ids[index]] += (solve.seconds or 0) // 60
        edit(self.admin, solve, puzzle=self.ids[index])

    # Loans

    @rule(index=which, offset=days, in_admin=st.booleans())
    def lend(self, index, offset, in_admin):
        puzzle = self.puzzle(index)
        before = puzzle.loans.count()
        typed = {"borrower": "Club", "lent": day(offset), "due": day(offset + 7)}
        if in_admin:
            self.admin.post(admin_url("loan", "add"), typed | {"puzzle": puzzle.pk})
        else:
            self.post("add_loan", puzzle, **typed)
        assert puzzle.is_owned or puzzle.loans.count() == before

    @precondition(lambda self: self.rows(Loan).exists())
    @rule(index=which, way=st.sampled_from(["returned", "site", "admin"]))
    def end_loan(self, index, way):
        if way == "returned":
            self.post("return_loan", self.pick(Loan, index))
        else:
            self.delete(self.pick(Loan, index), way)

    def delete(self, row, way):
        if way == "site":
            self.post(f"delete_{row._meta.model_name}", row, confirmed="yes")
        elif way == "admin":
            self.admin.post(page_of(row, "delete"), {"post": "yes"})
        else:
            send(self.admin, choose(self.admin, "delete_selected", [row]))
        assert not type(row).objects.filter(pk=row.pk).exists()

    # What must always hold

    @invariant()
    def everything_agrees(self):
        puzzles = self.owner.puzzles.order_by("pk").prefetch_related("sittings", "solves", "loans")
        self.check_rows(puzzles)
        # The pages are slow to work out, and many steps change nothing that they depend on.
        state = state_of(puzzles)
        if state != self.checked_state:
            self.check_list_statistics_and_home()
            self.checked_state = state

    def check_rows(self, puzzles):
        for puzzle in puzzles:
            in_solves = sum(solve.seconds or 0 for solve in puzzle.solves.all()) // 60
            assert in_solves + minutes_on_stopwatch(puzzle) == self.minutes[puzzle.pk], (
                "time was lost, or counted twice"
            )
            assert puzzle.status == "in_progress" or not puzzle.running_sitting
            assert puzzle.status != "completed" or not puzzle.sittings.all()
            for solve in puzzle.solves.all():
                assert not solve.finished or (solve.pk in self.dated and solve.finished <= day(0))
            assert all(loan.lent <= day(0) for loan in puzzle.loans.all())

    def check_list_statistics_and_home(self):
        matching = OwnerFilter(QueryDict(), self.owner.pk).qs
        audience = Audience(Collection(owner=self.owner), is_owner=True)
        found = Listing(RequestFactory().get("/"), audience, matching, QueryDict(), ()).found
        totals = Statistics(self.owner.pk).totals
        home = account.overview(self.owner)

        owned = [card for card in found.cards if card.status not in ("gone", "wishlist")]
        assert totals.puzzles == len(owned)
        if owned:
            assert (found.puzzles, found.pieces) == (totals.puzzles, totals.pieces)
        assert totals.solves >= sum(card.status == "completed" for card in found.cards)

        begun = {card.pk: card.stopwatch_seconds for card in owned if card.status == "in_progress"}
        assert {card.pk: card.stopwatch_seconds for card in home.on_the_table} == begun
        overdue = {card.pk for card in found.cards if card.is_overdue}
        filtered = OwnerFilter(QueryDict("loan=overdue"), self.owner.pk).qs
        assert overdue == {card.pk for card in home.overdue} == {one.pk for one in filtered}
        assert overdue <= {card.pk for card in owned}


@pytest.mark.slow
def test_any_order_of_actions_keeps_a_puzzle_coherent(admin_client):
    # Shrinking a failure would take minutes, and its steps are few enough to read.
    options = settings(
        max_examples=10,
        stateful_step_count=30,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Life(admin_client), settings=options)
