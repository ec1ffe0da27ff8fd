from random import Random

from mastermind.levels import LEVELS
from mastermind.models import Game
from tests.browser.mastermind.board import keys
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
    page.click("#figures summary")
    yield "review", page


def tour_training(open_page, user):
    page = open_page()
    page.goto("/mastermind/")
    page.click("#training-link")
    yield "start", page
    page.click("#next-board")
    page.click("#answer-0")
    page.wait_for_selector("#wrong")
    yield "lesson", page
    for colour in (3, 2, 0):
        page.click(f"#answer-{colour}")
        page.click("#next-question")
    page.click("#answer-1")
    page.wait_for_selector("#words")
    yield "lesson-done", page
    page.click("#practise")
    page.wait_for_selector("#hole-0[aria-label]")
    yield "board", page
    game = Game.objects.get()
    page.keyboard.type(f"{keys(wrong_guess(game))}\n")
    page.wait_for_selector("#missed-step")
    yield "missed", page
    page.click("#next-board")
    page.wait_for_selector("#hole-0[aria-label]")
    page.keyboard.type(f"{keys(Game.objects.latest('pk').secret)}\n")
    page.wait_for_selector("#rating")
    page.goto("/mastermind/statistics/")
    yield "statistics", page


def tour_real_board(open_page, user):
    page = open_page()
    page.goto("/mastermind/")
    page.click("#real-board-link")
    page.click("#format summary")
    yield "empty", page
    page.click("#ask-guess")
    page.click("#use-suggestion")
    page.click("#exact-1")
    page.click("#save-row")
    page.wait_for_selector("#entered")
    page.click("#ask-guess")
    page.wait_for_selector("#suggestion")
    yield "suggestion", page
    page.goto("/mastermind/real-board/?row=5555-0-0&row=0000-2-0&row=5551-1-0")
    page.click("#ask-certain")
    page.click("#why summary")
    yield "certain", page
    page.goto("/mastermind/real-board/?row=0123-1-2&row=0011-2-1&row=0315-4-0")
    page.wait_for_selector("#suspects")
    page.click("#checking summary")
    for hole, colour in enumerate("0315", start=1):
        page.click(f"#id_code-hole_{hole}_{colour}")
    page.click("#check-rows")
    page.wait_for_selector("#correct-rows")
    yield "mistake", page
