from random import Random

from mastermind.levels import LEVELS
from tests.mastermind.games import make_game, play, start_game, url, wrong_guess


def tour_hints(open_page, user):
    game = start_game(user, "last_chance", "extreme", LEVELS["extreme"], Random(1))
    page = open_page(user)
    page.goto(game.get_absolute_url())
    page.click("#hint")
    page.wait_for_selector("#explain")
    yield "rows", page
    page.click("#explain")
    page.click("#take-notes")
    yield "reason", page
    page.click("#suggest")
    page.wait_for_selector("#use-suggestion")
    yield "guess", page
    page.click("#open-notes")
    yield "notes", page


def tour_looking_back(open_page, user):
    page = open_page(user)
    page.goto("/mastermind/example/")
    page.click("#show-solution summary")
    yield "example", page
    game = start_game(user, "last_chance", "hard", LEVELS["hard"], Random(1))
    page.goto(url("review", play(game, wrong_guess(game))))
    page.click("#next-step")
    yield "solution", page
    won = make_game(user, "0123", "0135", "0124", "0351", "3015", "0315")
    page.goto(url("review", won))
    page.click(".codes-left summary >> nth=0")
    yield "review", page
