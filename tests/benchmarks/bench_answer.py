"""The processor time of a Memori answer and of its pages, against release 1 in the same run."""

import json
import statistics
import sys
import time
from collections import defaultdict

from tests.benchmarks.report import heading
from tests.benchmarks.scratch import set_up_site

PAST_GAMES = 100
TIMED_GAMES = 3
SCORES = (5, 7, 4, 6, 8)
SEATS = 8
ANSWER = "An answer"


def measure():
    """Whole solo games through all the middleware. It uses only what both versions have."""
    set_up_site()
    from config.kit.models import User
    from memori.models import Game
    from memori.rules import Options
    from tests.memori.support import finished_game, let_showings_end, live_text, reach, room_of
    from tests.support import HTMX, client_for

    player = User.objects.create_user("player")
    client, times = client_for(player), defaultdict(list)
    for number in range(PAST_GAMES):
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
    }

    def timed(name, request, *arguments, **options):
        start = time.process_time()
        assert request(*arguments, **options).status_code == 200
        times[name].append(1000 * (time.process_time() - start))

    for _ in range(TIMED_GAMES):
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
            for name, address in pages.items():
                timed(name, client.get, address)
    print(json.dumps({name: statistics.median(each) for name, each in times.items()}))


def main():
    # Release 1 runs this file too, and has no such module.
    from tests.benchmarks.release_1 import compare

    heading(f"Memori against release 1, for a player with {PAST_GAMES} past games")
    compare(__file__, "measure", targets={ANSWER: 1.5})


if __name__ == "__main__":
    measure() if sys.argv[1:] else main()
