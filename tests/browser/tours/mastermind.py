from random import Random

from mastermind.levels import LEVELS
from mastermind.models import Game, Preferences
from mastermind.rules import Format, to_digits
from tests.mastermind.games import make_game, play, start_daily, url, wrong_guess


def tour_newcomer(open_page, user):
    page = open_page()
    page.goto("/mastermind/")
    yield "menu", page
    page.click("#mode-last_chance")
    page.click("#level-extreme")
    page.wait_for_selector("#triples", state="attached")
    page.click("#level-custom")
    page.click("#colours-4")
    page.wait_for_selector("#duplicates:disabled")
    yield "advanced", page
    for name in ("example", "history", "statistics", "settings"):
        page.goto(f"/mastermind/{name}/")
        yield name, page


def tour_board(open_page, user):
    game = make_game(
        user, "01234", "10567", "56102", level="intermediate", shows_count=True, warns=True
    )
    page = open_page(user)
    page.goto(game.get_absolute_url())
    page.keyboard.type("4l")
    page.click("#hold")
    page.click("#hole-0")
    page.click("#colour-6")
    page.click("#strike")
    page.click("#colour-4")
    yield "notes", page
    page.click("#strike")
    page.keyboard.type("123\n")
    page.wait_for_selector("#insist")
    yield "warning", page
    page.click("#hint")
    page.click("#suggest")
    page.wait_for_selector("#use-suggestion")
    yield "hint", page
    page.click("#open-options")
    yield "options", page
    page.click("#give-up")
    yield "giving-up", page
    page.click("#confirm-give-up")
    page.wait_for_selector("#outcome")
    yield "given-up", page


def tour_large_boards(open_page, user):
    page, rng = open_page(user), Random(1)
    Preferences.remember(user, accessible=True, marking="shape")
    rows = [to_digits(LEVELS["extreme"].draw(rng)) for _ in range(24)]
    page.goto(make_game(user, *rows, level="extreme").get_absolute_url())
    yield "extreme", page
    Preferences.remember(user, accessible=False, newest="top", spacing="compact", palette="deep")
    Preferences.remember(user, clue_form="numbers", clue_colours="green", peg_style="tile")
    game = Game.objects.start(user, "last_chance", "custom", Format(8, 8, 2, rows=4), rng)
    page.goto(game.get_absolute_url())
    yield "last-chance", page
    page.goto(url("review", play(game, wrong_guess(game))))
    page.wait_for_selector("#verdict")
    yield "solution", page


def tour_afterwards(open_page, user):
    page = open_page(user)
    make_game(user, "0123")
    page.goto(make_game(user, *["1234"] * 10).get_absolute_url())
    yield "lost", page
    won = make_game(user, "01234", "10567", "56102", "56102", "36051", level="intermediate")
    page.goto(url("review", won))
    page.wait_for_selector("#verdict")
    yield "review", page
    daily = start_daily(user, Random(1))
    page.goto(play(daily, "01234", "10567", daily.secret).get_absolute_url())
    yield "daily-won", page
    for name, path in {"menu": "", "history": "history/", "statistics": "statistics/"}.items():
        page.goto(f"/mastermind/{path}")
        yield name, page
