"""The two tabs: starting a game, and looking back on those played."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import submissions
from config.kit.http import Request
from config.kit.lists import page_of
from config.kit.players import ensure_player
from memori import wording
from memori.forms.start import StartForm
from memori.models import Company, Game, Mode, Preferences, Room
from memori.pages.progress import score_charts, slip_charts
from memori.pages.start import games_to_resume
from memori.rules import LEVELS, Reason
from memori.views.access import own_game, own_games

MOST_TO_RESUME = 2
GAMES_A_PAGE = 20
SAMPLES = {1: "KOMURA", 2: "ETAVIL", 3: "XQEHZB", 4: "WNYJAC"}
# What a link to the start page may choose in advance.
PRESETS = ("mode", "company", "is_class", "word_list")


@require_safe
def index(request: Request) -> HttpResponse:
    asked = {name: request.GET[name] for name in PRESETS if name in request.GET}
    return _start_page(request, StartForm(None, request.player, asked))


@require_http_methods(["GET", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method == "GET":
        # Changing the language on a form with errors comes back to this address.
        return redirect("memori:index")
    form = StartForm(request.POST, request.player)
    if not form.is_valid():
        return _start_page(request, form)
    player, chosen = ensure_player(request), form.cleaned_data
    Preferences.remember(player, **form.to_remember)
    if mistaken := submissions.corrected(request, own_games(request)):
        mistaken.discard_if_unused()
    word_list = chosen.get("word_list")
    if chosen.get("company") == Company.ROOM:
        room = Room.objects.open(
            player, chosen["name"], form.options, word_list, form.class_lengths
        )
        submissions.created(request, room.games[0])
        return redirect(room)
    names = chosen.get("names", [])
    game = Game.objects.start(player, form.options, names=names, word_list=word_list)
    submissions.created(request, game)
    return redirect(game)


@require_POST
def again(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if game.room:
        return redirect(game.room)
    if game.mode == Mode.LIST and game.word_list_id is None:
        messages.warning(request, wording.REFUSALS[Reason.NO_LIST])
        return redirect("memori:index")
    return redirect(game.start_again())


@require_safe
def progress(request: Request) -> HttpResponse:
    games = own_games(request)
    page = page_of(request, games.history(), GAMES_A_PAGE)
    bests = games.best_by_level()
    context = {
        "bests": {level: bests.get(level) for level in LEVELS},
        "charts": score_charts(games),
        "slip_charts": slip_charts(games),
        "page": page,
    }
    return render(request, "memori/progress.html", context)


def _start_page(request: Request, form: StartForm) -> HttpResponse:
    bests = own_games(request).best_by_level()
    levels = [
        {"radio": radio, "number": level, "sample": sample, "best": bests.get(level)}
        for radio, (level, sample) in zip(form["level"], SAMPLES.items(), strict=True)
    ]
    unfinished = games_to_resume(request.player, MOST_TO_RESUME) if request.player else []
    context = {"form": form, "levels": levels, "unfinished": unfinished}
    return render(request, "memori/index.html", context)
