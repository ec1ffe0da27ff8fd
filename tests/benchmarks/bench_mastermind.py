"""Mastermind's everyday pages against release 1, and an account with thousands of games."""

import json
import statistics
import sys
import time
import tracemalloc
from collections import defaultdict

from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

PAST_GAMES = 200
TIMED_GAMES = 12
LARGE_ACCOUNT = 3000
ROWS = ("0123", "1234", "2345", "3450", "0315")
PAGES = {"The menu": "", "Games": "history/", "Statistics": "statistics/", "Settings": "settings/"}


def player_with(games):
    """Copies of one Easy game, won in five rows."""
    from config.kit.models import User
    from mastermind.models import Game, Move
    from tests.mastermind.games import make_game

    player = User.objects.create_user("player")
    make_game(player, *ROWS)
    game, moves = Game.objects.values().get(), list(Move.objects.values())
    copies = Game.objects.bulk_create(Game(**game | {"id": None}) for _ in range(games - 1))
    Move.objects.bulk_create(
        Move(**move | {"id": None, "game_id": copy.pk}) for copy in copies for move in moves
    )
    return player


def everyday_pages():
    """Whole games through all the middleware. It uses only what both versions have."""
    from django.db.models import F

    from mastermind.models import Game
    from tests.support import HTMX, client_for

    client, times = client_for(player_with(PAST_GAMES)), defaultdict(list)

    def timed(name, request, *arguments, **options):
        start = time.process_time()
        reply = request(*arguments, **options)
        times[name].append(1000 * (time.process_time() - start))
        assert reply.status_code < 400
        return reply

    for _ in range(TIMED_GAMES):
        url = timed("Starting a game", client.post, "/mastermind/games/", {"level": "easy"}).url
        Game.objects.in_progress().update(secret=ROWS[-1])
        for turn, guess in enumerate(ROWS):
            timed("The board", client.get, url)
            row = {"turn": turn, "guess": guess, "thinking_ms": 900}
            timed("A move", client.post, f"{url}moves/", row, headers=HTMX)
        if hasattr(Game, "skill"):  # So that Statistics has a new trend to draw.
            Game.objects.update(skill=F("pk") % 100)
        for name, address in PAGES.items():
            timed(name, client.get, f"/mastermind/{address}")
        timed("The result", client.get, url)
    print(json.dumps({name: statistics.median(each) for name, each in times.items()}))


def large_account():
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from config.accounts import user_data

    heading(f"An account with {LARGE_ACCOUNT:,} Mastermind games")
    player = player_with(LARGE_ACCOUNT)
    tracemalloc.start()
    for _chunk in user_data.archive(player):
        pass
    figure(
        "Download my data: peak memory", tracemalloc.get_traced_memory()[1] / 1e6, "MB", at_most=10
    )
    tracemalloc.stop()
    start = time.process_time()
    with CaptureQueriesContext(connection) as queries:
        user_data.erase(player)
    figure("Deleting it: CPU time", 1000 * (time.process_time() - start), "ms")
    figure("Deleting it: queries", len(queries), at_most=100)


def main():
    from tests.benchmarks import release_1

    heading(f"Mastermind: speed over release 1, {PAST_GAMES} past games (median CPU time)")
    # Release 1 wrote a move in raw SQL. Through the ORM, its target is that of bench_load.
    release_1.compare(__file__, "pages", targets={"A move": None})
    large_account()


if __name__ == "__main__":
    set_up_site()
    everyday_pages() if sys.argv[1:] else main()
