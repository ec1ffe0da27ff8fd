"""What happens to a puzzle: its stopwatch, its solves and its loans."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue.forms.solves_and_loans import LoanForm, SittingForm, SolveForm
from catalogue.models import Loan, Puzzle, Sitting, Solve, Status
from catalogue.views.access import own_part, own_puzzle
from catalogue.wording import REFUSALS
from config.kit.confirmations import ask_first
from config.kit.errors import RefusedError
from config.kit.formatting import clock
from config.kit.http import MemberRequest
from config.kit.submissions import corrected, created, has_token


@require_POST
@login_required
def stopwatch(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    match request.POST.get("action"):
        case "start":
            puzzle.start_stopwatch()
        case "pause":
            puzzle.pause_stopwatch()
        case "finish":
            return _finish(request, puzzle)
        case _unknown:
            messages.error(request, _("The stopwatch can start, pause or finish."))
    return redirect(puzzle)


def _finish(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    forgotten = [sitting.length for sitting in puzzle.sittings.all() if sitting.looks_forgotten]
    try:
        solve = puzzle.finish_stopwatch()
    except RefusedError as refusal:
        messages.error(request, refusal.sentence(REFUSALS))
        return redirect(puzzle)
    if forgotten:
        warning = _(
            "This includes a sitting of %(time)s. If it was left running, correct the time."
        )
        messages.warning(request, warning % {"time": clock(max(forgotten))})
    return redirect(reverse("catalogue:puzzle", args=[puzzle.pk], query={"finished": solve.pk}))


@login_required
def edit_sitting(request: MemberRequest, pk: int) -> HttpResponse:
    sitting = own_part(request, Sitting, pk)
    form = SittingForm(request.POST if request.method == "POST" else None, sitting=sitting)
    if not form.is_valid():
        context = {"form": form, "row": sitting, "puzzle": sitting.puzzle}
        return render(request, "catalogue/sitting.html", context)
    sitting.trim(timedelta(seconds=form.cleaned_data["seconds"]))
    messages.success(
        request, _("The sitting now lasts %(time)s.") % {"time": clock(sitting.length)}
    )
    return redirect(sitting.puzzle)


@require_POST
@login_required
def delete_sitting(request: MemberRequest, pk: int) -> HttpResponse:
    sitting = own_part(request, Sitting, pk)
    consequence = _("Its %(time)s comes off the stopwatch.") % {"time": clock(sitting.length)}
    if page := _ask(request, sitting.puzzle, _("Delete this sitting?"), consequence):
        return page
    sitting.delete()
    messages.success(request, _("The sitting is deleted."))
    return redirect(sitting.puzzle)


@login_required
def add_solve(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    return _edit_solve(request, corrected(request, puzzle.solves.all()) or Solve(puzzle=puzzle))


@login_required
def edit_solve(request: MemberRequest, pk: int) -> HttpResponse:
    return _edit_solve(request, own_part(request, Solve, pk))


def _edit_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
    puzzle = solve.puzzle
    form = SolveForm(request.POST if request.method == "POST" else None, instance=solve)
    if not form.is_valid():
        context = {"form": form, "row": solve, "puzzle": puzzle}
        return render(request, "catalogue/solve.html", context)
    with transaction.atomic():
        puzzle.lock()
        # With no token, only its values can tell that a solve was sent twice.
        same = puzzle.solves.filter(**{name: getattr(solve, name) for name in form.Meta.fields})
        if solve.pk or has_token(request) or not same.exists():
            created(request, puzzle.record_solve(solve))
    messages.success(request, _("The solve is saved."))
    return redirect(puzzle)


@require_POST
@login_required
def reopen_solve(request: MemberRequest, pk: int) -> HttpResponse:
    solve = own_part(request, Solve, pk)
    solve.puzzle.reopen_solve(solve)
    messages.success(request, _("The time is back on the stopwatch."))
    return redirect(solve.puzzle)


@require_POST
@login_required
def delete_solve(request: MemberRequest, pk: int) -> HttpResponse:
    solve = own_part(request, Solve, pk)
    puzzle = solve.puzzle
    consequence = _("This cannot be undone.")
    if puzzle.status == Status.COMPLETED and puzzle.solves.count() == 1:
        consequence = _("It is the only one, so the puzzle will no longer be completed.")
    if page := _ask(request, puzzle, _("Delete this solve?"), consequence):
        return page
    report = _("The solve is deleted.")
    if puzzle.remove_solve(solve):
        report = _("The solve is deleted, and the puzzle’s status is back to “%(status)s”.")
    messages.success(request, report % {"status": puzzle.get_status_display()})
    return redirect(puzzle)


@login_required
def add_loan(request: MemberRequest, pk: int) -> HttpResponse:
    puzzle = own_puzzle(request, pk)
    return _edit_loan(request, corrected(request, puzzle.loans.all()) or Loan(puzzle=puzzle))


@login_required
def edit_loan(request: MemberRequest, pk: int) -> HttpResponse:
    return _edit_loan(request, own_part(request, Loan, pk))


def _edit_loan(request: MemberRequest, loan: Loan) -> HttpResponse:
    form = LoanForm(request.POST if request.method == "POST" else None, instance=loan)
    if form.is_valid():
        try:
            created(request, loan.puzzle.lend(loan))
        except RefusedError as refusal:
            form.add_error(None, refusal.sentence(REFUSALS))
        else:
            messages.success(request, _("The loan is saved."))
            return redirect(loan.puzzle)
    context = {"form": form, "row": loan, "puzzle": loan.puzzle}
    return render(request, "catalogue/loan.html", context)


@require_POST
@login_required
def return_loan(request: MemberRequest, pk: int) -> HttpResponse:
    loan = own_part(request, Loan, pk)
    loan.take_back()
    messages.success(request, _("“%(title)s” is back.") % {"title": loan.puzzle})
    return redirect(loan.puzzle)


@require_POST
@login_required
def delete_loan(request: MemberRequest, pk: int) -> HttpResponse:
    loan = own_part(request, Loan, pk)
    if page := _ask(request, loan.puzzle, _("Delete this loan?"), _("This cannot be undone.")):
        return page
    loan.delete()
    messages.success(request, _("The loan is deleted."))
    return redirect(loan.puzzle)


def _ask(
    request: MemberRequest, puzzle: Puzzle, question: str, consequence: str
) -> HttpResponse | None:
    back = puzzle.get_absolute_url()
    return ask_first(
        request, question=question, consequence=consequence, button=_("Delete"), back=back
    )
