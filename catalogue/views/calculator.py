from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from catalogue.answers import as_json
from catalogue.forms.calculator import FactsForm
from catalogue.forms.puzzle import PuzzleForm
from catalogue.models import Collection, Puzzle
from catalogue.views.addresses import tidy_address
from catalogue.views.puzzles import save_once
from config.kit.htmx import announce, render_page
from config.kit.http import Request

PENDING_KEY = "puzzle-to-save"


@require_safe
@vary_on_headers("Accept")
def solve(request: Request) -> HttpResponse:
    form = _calculator_form(request.GET)
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        answer = as_json(form)
        return JsonResponse(answer, status=400 if answer["status"] == "invalid" else 200)
    if not request.GET and request.user.is_authenticated:
        form = FactsForm({"unit": Collection.objects.of(request.user.pk).unit})
    response = _answer(request, form, "catalogue/calculator.html")
    return replace_url(response, tidy_address(request)) if request.htmx else response


@require_safe
def check(request: Request) -> HttpResponse:
    """What the puzzle form's facts come to, while they are being typed."""
    return _answer(request, FactsForm(request.GET), "catalogue/parts/verdict.html")


@require_http_methods(["GET", "POST"])
def save(request: Request) -> HttpResponse:
    """The facts wait in the session while a visitor logs in, which leads back here by GET."""
    if request.method == "POST":
        form = _calculator_form(request.POST)
        if not form.is_valid() or form.calculation is None or form.calculation.at_fault:
            messages.error(request, _("Correct the marked fields before saving."))
            return redirect(reverse("catalogue:solve", query=dict(form.data)))
        request.session[PENDING_KEY] = {**form.data, "token": request.GET.get("token", "")}
    if not request.user.is_authenticated:
        if request.method == "POST":
            messages.info(request, _("Log in or sign up, and this puzzle joins your collection."))
        return redirect_to_login(request.path)
    typed = request.session.pop(PENDING_KEY, None)
    if typed is None:
        return redirect("catalogue:index")
    collection = Collection.objects.of(request.user.pk)
    puzzle = save_once(
        PuzzleForm(typed, instance=Puzzle(owner=request.user), collection=collection)
    )
    messages.success(request, _("Saved to your collection."))
    return redirect(puzzle)


def _calculator_form(sent: QueryDict) -> FactsForm:
    names = (field.html_name for field in FactsForm() if field.name != "irregular")
    return FactsForm({name: sent[name] for name in names if sent.get(name)})


def _answer(request: Request, form: FactsForm, template: str) -> HttpResponse:
    form.is_valid()
    context = {"form": form, "calculation": form.calculation, "token": uuid4()}
    response = render_page(request, template, context, partial="update")
    return (
        announce(response, form.calculation.verdict)
        if request.htmx and form.calculation
        else response
    )
