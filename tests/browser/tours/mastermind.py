from datetime import timedelta
from random import Random

from config.kit.models import User
from mastermind.levels import LEVELS
from mastermind.models import Challenge, DailyCode, Preferences
from mastermind.models.games import site_today
from mastermind.rules import Format, to_digits
from tests.mastermind.games import make_game, play, start_daily, start_game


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
    for name in ("daily", "history", "statistics", "settings"):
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
    game = start_game(user, "last_chance", "custom", Format(8, 8, 2, rows=4), rng)
    page.goto(game.get_absolute_url())
    yield "last-chance", page


def tour_afterwards(open_page, user):
    page = open_page(user)
    make_game(user, "0123")
    page.goto(make_game(user, *["1234"] * 10).get_absolute_url())
    yield "lost", page
    for skill, fields in [(55, {}), (80, {}), (72, {}), (64, {"colours": 8})]:
        make_game(user, "0123", "0315", level="custom", secret="0315", skill=skill, **fields)
    play(DailyCode.for_day(site_today() - timedelta(1), Random(2)).try_of(user), "01234").give_up()
    daily = start_daily(user, Random(1))
    page.goto(play(daily, "01234", "10567", daily.secret).get_absolute_url())
    yield "daily-won", page
    page.goto("/mastermind/")
    yield "menu", page
    for name in ("daily", "history", "statistics"):
        page.goto(f"/mastermind/{name}/")
        page.wait_for_selector("#measuring", state="detached")
        yield name, page


def tour_challenges(open_page, user):
    page, sent = open_page(user), make_game(user, "0123", "1234", "0315", skill=64)
    page.goto(sent.get_absolute_url())
    page.click("#challenging summary")
    yield "sending", page
    challenge = Challenge.objects.from_game(sent, "Anne-Sophie")
    for name, rows in [("W" * 30, ["0315"]), ("", ["4444"] * 10), ("Sam", ["0123", "0315"])]:
        game = challenge.try_of(User.objects.create_guest(), name)
        game.switch_aids({"warns": len(rows) == 1})
        play(game, *rows)
    friend = open_page()
    friend.goto(challenge.get_absolute_url())
    yield "invitation", friend
    page.goto(challenge.get_absolute_url())
    page.click("#manage summary")
    page.wait_for_selector("#measuring", state="detached")
    yield "standings", page
    page.click(".standings a")
    page.click("#rewind")
    yield "replay", page
    page.goto("/mastermind/challenges/?level=extreme")
    page.click("#id_hole_1_3")
    page.click("#make-challenge")
    page.wait_for_selector(".notice.error")
    yield "own-code", page
    page.goto(make_game(user).get_absolute_url())
    page.click("#open-options")
    yield "discarding", page
