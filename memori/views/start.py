"""The tabs: the pages that start a game, and the one that looks back on those played."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import submissions
from config.kit.http import Request
from config.kit.lists import page_of
from config.kit.models import User
from config.kit.players import ensure_player
from memori.forms.start import ClassForm, GameForm, StartForm, TrainingForm
from memori.models import Game, Mode, Preferences, Room
from memori.pages.progress import score_chart, slip_charts
from memori.pages.start import homework_to_resume, level_cards, things_to_resume
from memori.rules import LEVELS
from memori.views.access import own_game, own_games, own_list
from memori.views.lists import practise_list

MOST_TO_RESUME = 2
GAMES_A_PAGE = 10


@require_safe
def index(request: Request) -> HttpResponse:
    return _page_of(request, GameForm(None, request.player))


@require_safe
def training(request: Request) -> HttpResponse:
    return _page_of(request, TrainingForm(None, request.player))


@require_safe
def class_game(request: Request, pk: int | None = None) -> HttpResponse:
    word_list = None if pk is None else own_list(request, pk)
    return _page_of(request, ClassForm(None, request.player, word_list=word_list))


@require_safe
def teachers(request: Request) -> HttpResponse:
    context = {}
    if request.user.is_authenticated:
        context = {
            "lists": request.user.memori_lists.all(),
            "set_homework": request.user.memori_homework.with_pupil_count(),
        }
    return render(request, "memori/teachers.html", context)


@require_http_methods(["GET", "POST"])
def start(request: Request) -> HttpResponse:
    """Takes the forms of `index`, `training` and `class_game`."""
    if request.method == "GET":
        # Changing the language on a form with errors comes back to this URL.
        return redirect("memori:index")
    form = _form_for(request.POST, request.player)
    if not form.is_valid():
        return _page_of(request, form)
    player = ensure_player(request)
    Preferences.remember(player, **form.to_remember)
    mistaken = submissions.corrected(request, own_games(request))
    if mistaken:
        mistaken.discard_if_unused()
    chosen = form.cleaned_data
    if form.opens_room:
        room = Room.objects.open(
            player, chosen["name"], form.options, chosen.get("word_list"), form.class_lengths
        )
        submissions.created(request, room.games[0])
        return redirect(room)
    game = Game.objects.start(player, form.options, names=chosen.get("names", []))
    submissions.created(request, game)
    return redirect(game)


@require_POST
def again(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if game.room:
        return redirect(game.room)
    if game.mode == Mode.LIST:
        return practise_list(request, game.word_list)
    return redirect(game.start_again())


@require_safe
def progress(request: Request) -> HttpResponse:
    games = own_games(request)
    bests = games.best_by_level()
    context = {
        "bests": {level: bests.get(level) for level in LEVELS},
        "scores": score_chart(games, request.GET.get("chart", "")),
        "slip_charts": slip_charts(games),
        "page": page_of(request, games.history(), GAMES_A_PAGE),
        "homework": homework_to_resume(request.player) if request.player else [],
    }
    return render(request, "memori/progress.html", context)


def _form_for(data: QueryDict, player: User | None) -> StartForm:
    if data.get("is_class"):
        return ClassForm(data, player)
    if data.get("mode") in (None, "", Mode.STANDARD):
        return GameForm(data, player)
    return TrainingForm(data, player)


def _page_of(request: Request, form: StartForm) -> HttpResponse:
    if isinstance(form, ClassForm):
        context = {"form": form, "levels": LEVELS, "list": form.chosen_list}
        return render(request, "memori/class_game.html", context)
    if isinstance(form, TrainingForm):
        return render(request, "memori/training.html", {"form": form, "levels": LEVELS})
    context = {
        "form": form,
        "levels": level_cards(form["level"], own_games(request).best_by_level()),
        "unfinished": things_to_resume(request.player, MOST_TO_RESUME) if request.player else [],
    }
    return render(request, "memori/index.html", context)
