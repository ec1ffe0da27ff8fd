"""A pupil's side of homework. The practice of one's own list uses the same visits."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import submissions
from config.kit.htmx import announce, render_page
from config.kit.http import Request
from config.kit.players import ensure_player
from config.kit.refusals import refuse
from memori import wording
from memori.forms.homework import PupilForm
from memori.forms.play import LONGEST_ANSWER, AnswerForm
from memori.models import Homework, Pupil, Visit
from memori.pages.practice import Question, Summary, summary_of
from memori.rules import Reason, RefusedError
from memori.views.access import linked_homework, own_pupil, own_visit

View = Callable[..., HttpResponse]


def explains_404(view: View) -> View:
    """Words a 404 for a pupil. It is the same for deleted, suspended and someone else's work."""

    @wraps(view)
    def wrapper(request: Request, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Http404:
            title = gettext("This homework is not available")
            advice = gettext("It may have been deleted. Check your teacher’s link, or ask them.")
            if request.htmx:
                return refuse(request, 404, title, advice)
            context = {"title": title, "advice": advice}
            return render(request, "memori/homework/missing.html", context, status=404)

    return wrapper


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@explains_404
def homework(request: Request, code: str) -> HttpResponse:
    """Where the link leads: a pupil picks a name already used on this device, or types one."""
    homework = linked_homework(code)
    form = PupilForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(_join(request, homework, form.cleaned_data["name"]))
        except RefusedError as error:
            form.add_error("name", error.sentence(wording.REFUSALS))
    context = {
        "homework": homework,
        "form": form,
        "pupils": homework.pupils.filter(player=request.player).order_by("pk"),
        "is_teacher": request.player is not None and request.player.pk == homework.owner_id,
    }
    return render(request, "memori/homework/join.html", context)


@require_safe
@never_cache
@explains_404
def pupil(request: Request, pk: int) -> HttpResponse:
    pupil = own_pupil(request, pk)
    context = {
        "pupil": pupil,
        "homework": pupil.homework,
        "practice": summary_of(pupil.last_practice()),
        "test": summary_of(pupil.test()),
    }
    return render(request, "memori/homework/pupil.html", context)


@require_POST
@explains_404
def start_visit(request: Request, pk: int) -> HttpResponse:
    pupil = own_pupil(request, pk)
    try:
        if "test" in request.POST:
            return redirect(pupil.start_test())
        return redirect(pupil.start_practice())
    except RefusedError as error:
        messages.warning(request, error.sentence(wording.REFUSALS))
        return redirect(pupil)


@require_safe
@never_cache
@explains_404
def visit(request: Request, pk: int) -> HttpResponse:
    visit = own_visit(request, pk)
    if request.htmx or not _is_over(visit):
        return _ask(request, Question(visit))
    return render(request, "memori/homework/summary.html", {"summary": Summary(visit)})


@submissions.repeatable
@require_POST
@never_cache
@explains_404
def answer(request: Request, pk: int) -> HttpResponse:
    visit = own_visit(request, pk)
    form = AnswerForm(request.POST)
    if not request.htmx or form.has_error("turn"):
        return redirect(visit)
    if not form.is_valid():
        return _ask(request, Question(visit), status=422, error=str(form.errors["answer"][0]))
    turn = form.cleaned_data["turn"]
    typed = form.cleaned_data["answer"]
    try:
        stored = visit.answer(turn, typed)
    except RefusedError as error:
        if error.reason is Reason.OUT_OF_TURN:
            return _say_what_counted(request, own_visit(request, pk), turn, typed)
        return _ask(request, Question(visit), status=422, error=error.sentence(wording.REFUSALS))
    return _ask(request, Question(visit, stored))


def _join(request: Request, homework: Homework, name: str) -> Pupil:
    # Checked before a guest is made, so that a refusal makes none.
    homework.check_vacancy(request.player, name)
    player = ensure_player(request)
    pupil = homework.join(player, name)
    # If this same form was sent before with a mistyped name, and that name is still unused.
    mistaken = submissions.corrected(request, homework.pupils.filter(player=player, visits=None))
    if mistaken and mistaken != pupil:
        mistaken.delete()
    submissions.created(request, pupil)
    return pupil


def _is_over(visit: Visit) -> bool:
    return visit.finished_at is not None or visit.pupil.is_over


def _say_what_counted(request: Request, visit: Visit, turn: int, typed: str) -> HttpResponse:
    """The answer was sent again after a lost reply, or from an older tab."""
    counted = visit.answers.filter(turn=turn).first()
    notice = ""
    if counted is None:
        notice = str(wording.REFUSALS[Reason.OUT_OF_TURN])
    elif counted.typed != typed:
        notice = wording.earlier_answer_counts(counted.typed)
    return _ask(request, Question(visit, counted), status=409, notice=notice)


def _ask(
    request: Request, question: Question, status: int = 200, error: str = "", notice: str = ""
) -> HttpResponse:
    visit = question.visit
    if _is_over(visit):
        return redirect(visit)
    context = {
        "question": question,
        "visit": visit,
        "source": visit.pupil.source,
        "notice": notice,
        "error": error,
        "typed": request.POST.get("answer", "") if error else "",
        "longest_answer": LONGEST_ANSWER,
    }
    template = "memori/homework/visit.html"
    response = render_page(request, template, context, partial="visit", status=status)
    if error or visit.is_test:
        # An error announces itself, and in a test the screen reader would talk over the word.
        return response
    return announce(response, question.title)
