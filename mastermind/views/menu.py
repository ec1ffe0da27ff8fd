"""The four tabs: choosing and starting a game, past games, statistics and settings."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.lists import page_of
from config.kit.players import ensure_player
from config.kit.submissions import corrected, created, repeatable
from config.kit.workload import heavy_work
from mastermind.board import Deal
from mastermind.forms.menu import PreferencesForm, StartForm
from mastermind.levels import LEVELS
from mastermind.models import Game, Level, Mode, Preferences, Status
from mastermind.models.games import SYSTEM_RANDOM, site_today
from mastermind.pages import daily, records
from mastermind.views.access import own_games

GAMES_A_PAGE = 20


@require_safe
def index(request: Request) -> HttpResponse:
    form = StartForm(request.GET, Preferences.of(request.player))
    if request.htmx:
        return render(request, "mastermind/menu.html#panel", {"form": form})
    return _menu(request, form)


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("mastermind:history")
    form = StartForm(request.POST, Preferences.of(request.player))
    if not form.is_valid():
        return _menu(request, form)
    player = ensure_player(request)
    if form.changes_the_choice:
        Preferences.remember(player, **form.choice())
    fmt = form.game_format(SYSTEM_RANDOM)
    if form.chosen_mode == Mode.LAST_CHANCE:
        with heavy_work():
            deal = Deal.draw(fmt, form.chosen_mode, SYSTEM_RANDOM)
    else:
        deal = Deal.draw(fmt, form.chosen_mode, SYSTEM_RANDOM)
    game = Game.objects.deal_to(player, deal, form.chosen_level)
    mistaken = corrected(request, own_games(request))
    if mistaken and mistaken.can_be_discarded:
        mistaken.discard()
    created(request, game)
    return redirect(game)


@require_safe
def history(request: Request) -> HttpResponse:
    games = own_games(request)
    only_open = request.GET.get("status") == Status.PLAYING
    if only_open:
        games = games.in_progress()
    page = page_of(request, games, GAMES_A_PAGE)
    context = {
        "page": page,
        "games": [records.listed(game) for game in page],
        "only_open": only_open,
    }
    return render(request, "mastermind/history.html", context)


@require_safe
def statistics(request: Request) -> HttpResponse:
    return render(request, "mastermind/statistics.html", records.statistics(request.player))


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: Request) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = PreferencesForm(data, instance=Preferences.of(request.player))
    saved = form.is_valid()
    if saved:
        Preferences.remember(ensure_player(request), **form.changes())
        if not request.htmx:
            return redirect(request.get_full_path())
    context = {
        "form": form,
        "saved": saved,
        "preferences": form.instance,
        "game": _game_left(request),
    }
    return render_page(request, "mastermind/settings.html", context, partial="outcome")


def _game_left(request: Request) -> Game | None:
    """The game that the player left to change the settings."""
    try:
        pk = int(request.GET.get("game", ""))
    except ValueError:
        return None
    return own_games(request).filter(pk=pk).first()


def _menu(request: Request, form: StartForm) -> HttpResponse:
    open_games, more_games = records.to_resume(request.player)
    context = {
        "form": form,
        "levels": [(level, LEVELS.get(level)) for level in Level],
        "preferences": form.last,
        "open_games": open_games,
        "more_games": more_games,
        "daily": daily.Day.of(request.player, site_today()),
    }
    return render(request, "mastermind/menu.html", context)
