"""Plays Mastermind on a running site, and remembers each move that it acknowledged."""

import json
import random

from tests.hosting.visitor import Visitor

HTMX = {"HX-Request": "true"}
# One short of Extreme's 30, so that no move ends the game.
MOVES_A_GAME = 29


class Player(Visitor):
    def __init__(self, port, seed=0):
        super().__init__(port)
        self.random, self.acknowledged = random.Random(seed), set()
        self.game, self.turn = None, MOVES_A_GAME

    def start(self):
        answer = self.post("/mastermind/games/", {"mode": "classic", "level": "extreme"})
        if answer.status == 302:
            self.game, self.turn = answer.headers["Location"], 0
        return answer

    def next_guess(self):
        # Four of a colour is never the code.
        return f"0000{self.random.randrange(1000):03}"

    def move(self, guess=None):
        guess = guess or self.next_guess()
        answer = self.post(f"{self.game}moves/", {"turn": self.turn, "guess": guess}, HTMX)
        if answer.status == 200:
            self.turn += 1
            self.acknowledged.add((int(self.game.split("/")[-2]), self.turn, guess))
        return answer

    def play_on(self):
        return self.start() if self.turn == MOVES_A_GAME else self.move()


def stored_moves(site):
    rows = (row["fields"] for row in json.loads(site.run("dumpdata", "mastermind.Move")))
    return {(row["game"], row["number"], row["guess"]) for row in rows}
