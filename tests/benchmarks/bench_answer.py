"""The processor time of a Memori answer and of its pages, against release 1 in the same run."""

import json
import statistics
import sys
import time
from collections import defaultdict

from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

PAST_GAMES = 100
TIMED_GAMES = 3
TURNS = 3
SCORES = (5, 7, 4, 6, 8)
ANSWER = "An answer"


def measure():
    """Whole solo games through all the middleware. It uses only what both versions have."""
    set_up_site()
    from config.kit.models import User
    from memori.models import Game
    from memori.rules import Options
    from tests.memori.support import finished_game, let_showings_end, live_text
    from tests.support import HTMX, client_for

    player = User.objects.create_user("player")
    client, times = client_for(player), defaultdict(list)
    for number in range(PAST_GAMES):
        finished_game(player, 3 + number % 6, Options.standard(1 + number % 4))

    def timed(name, request, *arguments, **options):
        start = time.process_time()
        assert request(*arguments, **options).status_code == 200
        times[name].append(1000 * (time.process_time() - start))

    for _ in range(TIMED_GAMES):
        game, turn = Game.objects.start(player, Options.standard(1)), 0
        url = game.get_absolute_url()
        for score in SCORES:
            for length in range(3, score + 2):
                timed("A showing", client.post, f"{url}show/", {"turn": turn}, headers=HTMX)
                let_showings_end()
                text = live_text(game)
                move = {"turn": turn + 1, "answer": text if length <= score else f"{text[:-1]}0"}
                timed(ANSWER, client.post, f"{url}answer/", move, headers=HTMX)
                turn += 2
            timed("The start page", client.get, "/memori/")
            timed("Progress", client.get, "/memori/progress/")
    print(json.dumps({name: statistics.median(each) for name, each in times.items()}))


def main():
    from tests.benchmarks import release_1

    heading(f"Memori against release 1, for a player with {PAST_GAMES} past games")
    runs = {True: [], False: []}
    # In turns, so that a change in the machine's pace meets both.
    for _ in range(TURNS):
        for released, results in runs.items():
            results.append(release_1.run(__file__, "measure", released=released))
    for name in runs[True][0]:
        before, after = (min(run[name] for run in runs[released]) for released in (True, False))
        figure(f"{name}: release 1", before, "ms")
        figure(f"{name}: this version", after, "ms")
        figure(f"{name}: times as fast", before / after, at_least=1.5 if name == ANSWER else 1)


if __name__ == "__main__":
    measure() if sys.argv[1:] else main()
