"""Training: the next board, and the lessons. The boards themselves are played as games."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.players import ensure_player
from config.kit.workload import heavy_work
from mastermind.coach import TECHNIQUES, DeductionKind
from mastermind.forms.training import LessonForm
from mastermind.models import Introduction, Technique, training
from mastermind.models.games import SYSTEM_RANDOM
from mastermind.pages import training as page


@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("reviews")
def index(request: Request) -> HttpResponse:
    """A POST leads to the board in progress, to a lesson that is due, or to a new board.

    With `learnt`, it first notes that the lesson on that technique is over.
    """
    if request.method != "POST":
        return render(request, "mastermind/training/index.html", page.index(request.player))
    player = ensure_player(request)
    learnt = request.POST.get("learnt")
    if learnt in Technique.values:
        Introduction.objects.get_or_create(player=player, technique=learnt)
    if game := training.board_in_progress(player):
        return redirect(game)

    progress = training.progress_of(player)
    with heavy_work():
        technique = training.next_technique(progress, SYSTEM_RANDOM)
        if due := training.lesson_due(player, technique):
            return redirect("mastermind:lesson", due)
        game = training.start_board(player, progress.rating, technique, SYSTEM_RANDOM)
    return redirect(game)


@require_safe
def lesson(request: Request, technique: str) -> HttpResponse:
    if technique not in TECHNIQUES:
        raise Http404
    form = LessonForm(request.GET)
    form.full_clean()
    step = form.cleaned_data.get("step") or 1
    context = page.lesson(DeductionKind(technique), step, form.cleaned_data.get("answer"))
    return render_page(request, "mastermind/training/lesson.html", context, partial="work")
