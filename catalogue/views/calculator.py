"""The calculator, as a page and as JSON, and the same answers inside the puzzle form."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from catalogue.forms.calculator import FactsForm, OffersForm
from catalogue.forms.puzzle import PuzzleForm
from catalogue.jigsaw.facts import Fact
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import Contradictory, Insufficient, Solved
from catalogue.models import Puzzle
from catalogue.views.access import own_collection
from catalogue.views.addresses import tidy_address
from config.kit.htmx import announce, render_page
from config.kit.http import Request
from config.kit.submissions import FIELD, corrected, created, token_for

PENDING_KEY = "puzzle-to-save"


@require_safe
@vary_on_headers("Accept")
def solve(request: Request) -> HttpResponse:
    form = _calculator_form(request.GET)
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        answer = _as_json(form)
        return JsonResponse(answer, status=400 if answer["status"] == "invalid" else 200)
    if FIELD in request.GET:
        return redirect(tidy_address(request))
    if not request.GET and request.user.is_authenticated:
        form = FactsForm({"unit": own_collection(request).unit})
    response = _answer(request, form, "catalogue/calculator.html")
    if request.htmx:
        return replace_url(response, tidy_address(request))
    return response


@require_safe
def check(request: Request) -> HttpResponse:
    """What the puzzle form's facts come to, while they are being typed."""
    form = OffersForm(request.GET)
    form.user_id = request.user.pk
    return _answer(request, form, "catalogue/parts/verdict.html")


@require_http_methods(["GET", "POST"])
def save(request: Request) -> HttpResponse:
    """Add the calculator's facts to the collection as a new puzzle.

    For a visitor, the facts are kept in the session, and the login page redirects here with a GET.
    """
    if request.method == "POST":
        form = _calculator_form(request.POST)
        problem = _why_not_saved(form)
        if problem:
            messages.error(request, problem)
            return redirect(reverse("catalogue:solve", query=dict(form.data)))
        request.session[PENDING_KEY] = dict(form.data)
    if not request.user.is_authenticated:
        if request.method == "POST":
            messages.info(request, _("Log in or sign up, and this puzzle joins your collection."))
        return redirect_to_login(request.path)
    typed = request.session.pop(PENDING_KEY, None)
    if typed is None:
        return redirect("catalogue:index")
    collection = own_collection(request)
    puzzle = corrected(request, request.user.puzzles.all()) or Puzzle(owner=request.user)
    puzzle = PuzzleForm(typed, instance=puzzle, collection=collection).save()
    created(request, puzzle)
    messages.success(request, _("Saved to your collection."))
    return redirect(puzzle)


def _why_not_saved(form: FactsForm) -> str:
    if not form.is_valid() or form.calculation is None or form.calculation.at_fault:
        return _("Correct the marked fields before saving.")
    if form.calculation.is_blank:
        return _("Type what you know of the puzzle before saving.")
    return ""


def _calculator_form(sent: QueryDict) -> FactsForm:
    """The form, bound to the calculator's own parameters only."""
    names = [field.html_name for field in FactsForm() if field.name != "irregular"]
    names.append("gridSource")
    return FactsForm({name: sent[name] for name in names if sent.get(name)})


def _answer(request: Request, form: FactsForm, template: str) -> HttpResponse:
    form.is_valid()
    context = {"form": form, "calculation": form.calculation, "form_token": token_for(request)}
    response = render_page(request, template, context, partial="update")
    if request.htmx and form.calculation:
        return announce(response, form.calculation.verdict)
    return response


def _as_json(form: FactsForm) -> dict[str, Any]:
    if not form.is_valid() or form.calculation is None:
        errors = {form.add_prefix(name): list(errors) for name, errors in form.errors.items()}
        return {"status": "invalid", "errors": errors}
    calculation = form.calculation
    match calculation.answer:
        case Solved(grid):
            facts = {fact.value: fact.of(grid) for fact in Fact}
            return {"status": "solved", **facts, Fact.ASPECT_RATIO: float(grid.aspect_ratio)}
        case Insufficient(candidates=candidates):
            answer = {"status": "insufficient", "candidates": _grids(candidates)}
            if calculation.likely:
                answer["likely"] = _grids(calculation.likely)
            return answer
        case Contradictory(conflict):
            return {"status": "contradictory", "conflict": conflict}
    return {
        "status": "invalid",
        "errors": {fact: [calculation.verdict] for fact in calculation.at_fault},
    }


def _grids(grids: Iterable[Grid]) -> list[dict[str, int]]:
    return [{"rows": grid.rows, "columns": grid.columns} for grid in grids]
