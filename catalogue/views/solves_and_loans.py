"""What happens to a puzzle: its stopwatch, its solves and its loans."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from catalogue.forms.solves_and_loans import LoanForm, SittingForm, SolveForm
from catalogue.models import Loan, Puzzle, Sitting, Solve, Status
from catalogue.views.access import with_own
from catalogue.wording import REFUSALS
from config.kit.confirmations import ask_first
from config.kit.errors import RefusedError
from config.kit.formatting import clock
from config.kit.http import MemberRequest
from config.kit.submissions import corrected, created

# The stopwatch


@require_POST
@login_required
@with_own(Puzzle)
def stopwatch(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    try:
        match request.POST.get("action"):
            case "start":
                puzzle.start_stopwatch()
            case "resume":
                puzzle.resume_stopwatch()
            case "pause":
                puzzle.pause_stopwatch()
            case "finish":
                warn_of_forgotten_sitting(request, puzzle)
                return _redirect_to_finish(puzzle.finish_stopwatch())
            case _unknown:
                messages.error(request, _("The stopwatch can start, pause or finish."))
    except RefusedError as refusal:
        messages.error(request, refusal.sentence(REFUSALS))
    return redirect(puzzle)


def warn_of_forgotten_sitting(request: MemberRequest, puzzle: Puzzle) -> None:
    """Call it just before the sittings become a solve."""
    lengths = [sitting.length for sitting in puzzle.sittings.all() if sitting.looks_forgotten]
    if lengths:
        warning = _(
            "This includes a sitting of %(time)s. If it was left running, correct the time."
        )
        messages.warning(request, warning % {"time": clock(max(lengths))})


def _redirect_to_finish(solve: Solve) -> HttpResponse:
    query = {"finished": solve.pk}
    return redirect(reverse("catalogue:puzzle", args=[solve.puzzle_id], query=query))


@login_required
@with_own(Sitting)
def edit_sitting(request: MemberRequest, sitting: Sitting) -> HttpResponse:
    form = SittingForm(request.POST if request.method == "POST" else None, sitting=sitting)
    if not form.is_valid():
        context = {"form": form, "row": sitting, "puzzle": sitting.puzzle}
        return render(request, "catalogue/sitting.html", context)
    sitting.trim(timedelta(seconds=form.cleaned_data["seconds"]))
    report = _("The sitting now lasts %(time)s.")
    messages.success(request, report % {"time": clock(sitting.length)})
    return redirect(sitting.puzzle)


@require_POST
@login_required
@with_own(Sitting)
def delete_sitting(request: MemberRequest, sitting: Sitting) -> HttpResponse:
    puzzle = sitting.puzzle
    consequence = _("Its %(time)s comes off the stopwatch.") % {"time": clock(sitting.length)}
    if page := _ask(request, puzzle, _("Delete this sitting?"), consequence):
        return page
    report = _("The sitting is deleted.")
    if puzzle.remove_sitting(sitting):
        report = _("The sitting is deleted, and the puzzle’s status is back to “%(status)s”.")
    messages.success(request, report % {"status": puzzle.get_status_display()})
    return redirect(puzzle)


# Solves


@login_required
@with_own(Puzzle)
def add_solve(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    solve = corrected(request, puzzle.solves.all()) or Solve(puzzle=puzzle)
    return _edit_solve(request, solve)


@login_required
@with_own(Solve)
def edit_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
    return _edit_solve(request, solve)


def _edit_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
    puzzle = solve.puzzle
    form = SolveForm(request.POST if request.method == "POST" else None, instance=solve)
    if not form.is_valid():
        context = {"form": form, "row": solve, "puzzle": puzzle}
        return render(request, "catalogue/solve.html", context)
    on_the_stopwatch = puzzle.stopwatch_seconds
    created(request, puzzle.record_solve(solve))
    report = _("The solve is saved.")
    if on_the_stopwatch and not puzzle.sittings.exists():
        report = _("The solve is saved, and the stopwatch is back at zero from %(time)s.")
    messages.success(request, report % {"time": clock(on_the_stopwatch)})
    return redirect(puzzle)


@require_POST
@login_required
@with_own(Solve)
def amend_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
    """The one-tap answers to "when was it?" and to "is this time right?"."""
    match request.POST.get("action"):
        case "yesterday":
            solve.finished = timezone.localdate() - timedelta(days=1)
            report = _("The solve is dated yesterday.")
        case "undated":
            solve.finished = None
            report = _("The solve is kept, with no date.")
        case "confirm_time":
            solve.checked_seconds = solve.seconds
            report = _("The time now counts.")
        case "forget_time":
            solve.seconds = None
            report = _("The solve is kept, with no time.")
        case _unknown:
            return redirect("catalogue:edit_solve", solve.pk)
    solve.puzzle.record_solve(solve)
    messages.success(request, report)
    return redirect(solve.puzzle)


@require_POST
@login_required
@with_own(Solve)
def reopen_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
    solve.puzzle.reopen_solve(solve)
    if solve.seconds:
        messages.success(request, _("The time is back on the stopwatch."))
    else:
        messages.success(request, _("The solve is deleted."))
    return redirect(solve.puzzle)


@require_POST
@login_required
@with_own(Solve)
def delete_solve(request: MemberRequest, solve: Solve) -> HttpResponse:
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


# Loans


@login_required
@with_own(Puzzle)
def add_loan(request: MemberRequest, puzzle: Puzzle) -> HttpResponse:
    loan = corrected(request, puzzle.loans.all()) or Loan(puzzle=puzzle)
    return _edit_loan(request, loan)


@login_required
@with_own(Loan)
def edit_loan(request: MemberRequest, loan: Loan) -> HttpResponse:
    return _edit_loan(request, loan)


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
@with_own(Loan)
def return_loan(request: MemberRequest, loan: Loan) -> HttpResponse:
    loan.take_back()
    messages.success(request, _("“%(title)s” is back.") % {"title": loan.puzzle})
    return redirect(loan.puzzle)


@require_POST
@login_required
@with_own(Loan)
def delete_loan(request: MemberRequest, loan: Loan) -> HttpResponse:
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
