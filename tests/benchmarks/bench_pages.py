"""What each everyday request costs, in bare views that only load the user.

Requests go through all the middleware. A bare view is timed right before each one, so that a
change in the machine's pace affects both alike. Name parts as arguments to run only those.
"""

import statistics
import sys
import time
from collections import defaultdict
from datetime import date
from functools import cache

from tests.benchmarks.bench_catalogue import SMALL, collector
from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

ROUNDS = 21
MASTERMIND_GAMES = 200
ROWS = ("0123", "1234", "2345", "3450", "0315")
MEMORI_GAMES = 100
SCORES = (5, 7, 4, 6, 8)
SEATS = 8

PAGE_BUDGET = 15
MOVE = "A move"
ANSWER = "An answer"
ADMIN_LIST = "The admin’s puzzles"
ADMIN_FORM = "A puzzle in the admin"
BUDGETS = {MOVE: 4, ANSWER: 4, ADMIN_LIST: None, ADMIN_FORM: None}

# For each request, the pairs of its time and the bare view's, in milliseconds.
timings = defaultdict(list)


@cache
def bare_client():
    from config.kit.models import User
    from tests.support import client_for

    return client_for(User.objects.create_user("bare"))


def processor_ms(request, *arguments, **options):
    start = time.process_time()
    reply = request(*arguments, **options, HTTP_ACCEPT_ENCODING="gzip")
    return 1000 * (time.process_time() - start), reply


def timed(name, request, *arguments, **options):
    bare_ms, bare_reply = processor_ms(bare_client().get, "/bare/user/")
    assert bare_reply.content == b"bare"
    ms, reply = processor_ms(request, *arguments, **options)
    is_post = len(arguments) > 1
    assert reply.status_code == 200 or (is_post and reply.status_code == 302), name
    timings[name].append((ms, bare_ms))
    return reply


def report():
    for name, pairs in timings.items():
        ms = statistics.median(ms for ms, _bare_ms in pairs)
        ratio = statistics.median(ms / bare_ms for ms, bare_ms in pairs)
        figure(f"{name}: {ms:.1f} ms", ratio, "×", at_most=BUDGETS.get(name, PAGE_BUDGET))
    timings.clear()


def visit(client, pages):
    for name, url in pages.items():
        timed(name, client.get, url)


def catalogue():
    from django.db.models import F, Value
    from django.db.models.functions import Concat, Left
    from django.test import Client

    from catalogue.models import Collection, Puzzle

    client, newcomer = collector(SMALL), Client()
    for puzzle in Puzzle.objects.filter(status="completed"):
        puzzle.solves.create(finished=date(2024, 3, 1), seconds=20_000 + puzzle.pk)
    Puzzle.objects.last().loans.create(borrower="Club")
    done, waiting = (
        Puzzle.objects.filter(status=status, missing_facts=status == "waiting").first()
        for status in ("completed", "waiting")
    )
    shared = Collection.objects.create(owner=done.owner, public=True)
    pages = {
        "First page": "/catalogue/",
        "Search": "/catalogue/?q=brand",
        "Table": "/catalogue/?view=table",
        "A shared collection": shared.get_absolute_url(),
        "The directory": "/catalogue/collections/",
        "A completed puzzle": done.get_absolute_url(),
        "A waiting puzzle": waiting.get_absolute_url(),
        "Adding a puzzle": "/catalogue/puzzles/add/",
        "Editing a puzzle": f"{done.get_absolute_url()}edit/",
        "Statistics": "/catalogue/statistics/",
        "A year": "/catalogue/years/2024/",
        "The calculator": "/catalogue/solve/",
        "The calculator’s answer": "/catalogue/solve/?pieces=1000&aspectRatio=1.6",
        "The home page": "/",
    }
    for _ in range(ROUNDS):
        visit(client, pages)
        visit(newcomer, {"A newcomer’s home page": "/"})
    for number in range(ROUNDS):
        Puzzle.objects.update(title=Concat(Left(F("title"), 12), Value(str(number))))
        timed("First page, every puzzle just changed", client.get, "/catalogue/")


def player_with(games):
    """Copies of one Easy game of Mastermind, won in five rows."""
    from config.kit.models import User
    from mastermind.models import Game, Move
    from tests.mastermind.games import make_game

    player = User.objects.create_user("player")
    make_game(player, *ROWS)
    game = Game.objects.values().get()
    moves = list(Move.objects.values())
    del game["id"], game["code_key"]
    copies = Game.objects.bulk_create(Game(**game) for _ in range(games - 1))
    Move.objects.bulk_create(
        Move(**move | {"id": None, "game_id": copy.pk}) for copy in copies for move in moves
    )
    return player


def mastermind():
    from django.db.models import F

    from mastermind.models import Game
    from tests.support import HTMX, client_for

    client = client_for(player_with(MASTERMIND_GAMES))
    pages = {
        "The menu": "/mastermind/",
        "Games": "/mastermind/history/",
        "Statistics": "/mastermind/statistics/",
        "Settings": "/mastermind/settings/",
        "The home page": "/",
    }
    for _ in range(ROUNDS):
        url = timed("Starting a game", client.post, "/mastermind/games/", {"level": "easy"}).url
        Game.objects.in_progress().update(secret=ROWS[-1])
        for turn, guess in enumerate(ROWS):
            timed("The board", client.get, url)
            row = {"turn": turn, "guess": guess, "thinking_ms": 900}
            timed(MOVE, client.post, f"{url}moves/", row, headers=HTMX)
        # So that Statistics has a new trend to show.
        Game.objects.update(skill=F("pk") % 100)
        visit(client, {"The result": url, **pages})


def memori():
    from config.kit.models import User
    from memori.models import Game
    from memori.rules import Options
    from tests.memori.support import finished_game, let_showings_end, live_text, reach, room_of
    from tests.support import HTMX, client_for

    player = User.objects.create_user("memoriser")
    client = client_for(player)
    for number in range(MEMORI_GAMES):
        past = finished_game(player, 3 + number % 6, Options.standard(1 + number % 4))
    room = room_of(player, *(User.objects.create_guest() for _ in range(SEATS - 1)))
    for seat in room.games:
        for score in range(3, 7):
            reach(seat, score)
    pages = {
        "The start page": "/memori/",
        "Progress": "/memori/progress/",
        "Results": past.get_absolute_url(),
        f"A room of {SEATS}": room.get_absolute_url(),
        "Its scores, when they change": f"{room.get_absolute_url()}scores/",
        "The home page": "/",
    }
    for _ in range(ROUNDS // len(SCORES)):
        game, turn = Game.objects.start(player, Options.standard(1)), 0
        url = game.get_absolute_url()
        for score in SCORES:
            timed("The game’s page", client.get, url)
            for length in range(3, score + 2):
                timed("A showing", client.post, f"{url}show/", {"turn": turn}, headers=HTMX)
                let_showings_end()
                text = live_text(game)
                move = {"turn": turn + 1, "answer": text if length <= score else f"{text[:-1]}0"}
                timed(ANSWER, client.post, f"{url}answer/", move, headers=HTMX)
                turn += 2
            visit(client, pages)


def account():
    from django.test import Client

    from catalogue.models import Puzzle

    # Not the catalogue's collector, who is named after their number of puzzles.
    member = collector(SMALL + 1)
    visitor = Client()
    puzzle = Puzzle.objects.latest("pk")
    puzzle.owner.is_staff = puzzle.owner.is_superuser = True
    puzzle.owner.save()
    pages = {
        "The account": "/accounts/",
        "The collection’s settings": "/catalogue/settings/",
        "Import": "/catalogue/import/",
        "Export": "/catalogue/export/",
        ADMIN_LIST: "/admin/catalogue/puzzle/",
        ADMIN_FORM: f"/admin/catalogue/puzzle/{puzzle.pk}/change/",
    }
    for _ in range(ROUNDS):
        visit(visitor, {"Logging in": "/accounts/login/", "Signing up": "/accounts/signup/"})
        visit(member, pages)


def main():
    from django.conf import settings

    settings.ROOT_URLCONF = "tests.benchmarks.bare_urls"
    parts = {
        catalogue: f"The catalogue, with {SMALL} puzzles",
        mastermind: f"Mastermind, with {MASTERMIND_GAMES} past games",
        memori: f"Memori, with {MEMORI_GAMES} past games",
        account: "The account and the admin",
    }
    for part, title in parts.items():
        if sys.argv[1:] and part.__name__ not in sys.argv[1:]:
            continue
        heading(f"{title}: median processor time, and the same in bare views")
        part()
        report()


if __name__ == "__main__":
    set_up_site()
    main()
