from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit.http import Request
from config.kit.players import ensure_player
from memori import account
from memori.forms import StartForm
from memori.models import Company, Game, Preferences, Room
from memori.views.access import own_game, own_games

MOST_TO_RESUME = 2
SAMPLES = {1: "KOMURA", 2: "ETAVIL", 3: "XQEHZB", 4: "WNYJAC"}


@require_safe
def index(request: Request) -> HttpResponse:
    return _start_page(request, StartForm(None, Preferences.of(request.player)))


@require_http_methods(["GET", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method == "GET":
        # Changing the language on a form with errors comes back to this address.
        return redirect("memori:index")
    form = StartForm(request.POST, Preferences.of(request.player))
    if not form.is_valid():
        return _start_page(request, form)
    player, chosen = ensure_player(request), form.cleaned_data
    Preferences.remember(player, **chosen)
    if chosen.get("company") == Company.ROOM:
        return redirect(Room.objects.open(player, chosen["name"], form.options))
    return redirect(Game.objects.start(player, form.options, names=chosen.get("names", [])))


@require_POST
def again(request: Request, pk: int) -> HttpResponse:
    game = own_game(request, pk)
    if game.room:
        return redirect(game.room)
    return redirect(Game.objects.start(game.player, game.options, names=game.names))


def _start_page(request: Request, form: StartForm) -> HttpResponse:
    games = own_games(request)
    bests = games.best_by_level()
    levels = [
        {"radio": radio, "number": level, "sample": sample, "best": bests.get(level)}
        for radio, (level, sample) in zip(form["level"], SAMPLES.items(), strict=True)
    ]
    unfinished = account.resumable(request.player, MOST_TO_RESUME) if request.player else []
    context = {"form": form, "levels": levels, "unfinished": unfinished}
    return render(request, "memori/index.html", context)
