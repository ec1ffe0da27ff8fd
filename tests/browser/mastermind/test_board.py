from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from mastermind.models import Preferences
from tests.browser.mastermind.board import draft, expect_rows, keys, open_game, tap_in
from tests.browser.network import intercept
from tests.chromium import PHONE
from tests.mastermind.games import fresh, make_game, play

TOUCH = {"viewport": PHONE, "has_touch": True}


def lose_a_row(page, reaches_server):
    def lose(route):
        if reaches_server:
            route.fetch()
        route.abort()

    intercept(page, "**/moves/", lose)
    page.keyboard.type("1234\n")
    expect(page.locator("#trouble")).to_be_visible()
    page.unroute_all()
    return page


def test_the_keyboard_edits_the_row_with_no_request(open_page, user):
    page, requests = open_game(open_page, make_game(user, "5432", "1100")), []
    page.on("request", lambda request: request.url.endswith("/moves/") and requests.append(request))
    for pressed, row in [
        ("1 2 9 3", "012-"),
        ("Enter Backspace", "01--"),
        ("ArrowLeft ArrowLeft 6", "51--"),
        ("ArrowUp", "1100"),
        ("ArrowRight l ArrowUp", "5132"),
    ]:
        for key in pressed.split():
            page.keyboard.press(key)
        assert draft(page) == row
    expect(page.locator("#hole-1")).to_have_accessible_name("Hole 2: blue, held")
    assert requests == []


def test_taps_change_copy_undo_hold_and_strike_and_a_reload_keeps_it(open_page, user):
    page = open_game(open_page, make_game(user, "5432"), **TOUCH)
    tap_in(page, "0123")
    page.tap("#hole-1")
    tap_in(page, "4")
    page.tap("#rows button")
    assert draft(page) == "5432"
    page.tap("#undo")
    assert draft(page) == "0423"
    for control in ("#hold", "#hole-0", "#hole-2", "#strike", "#colour-4", "#check"):
        page.tap(control)
    expect_rows(page, "5432", "0423")
    tap_in(page, "1")
    page.reload()
    assert draft(page) == "012-"
    expect(page.locator("#colour-4")).to_have_accessible_name("white, struck out")
    expect(page.locator("#rows .struck")).to_have_count(2)


@pytest.mark.parametrize("reaches_server", [False, True])
def test_a_lost_connection_keeps_the_row_and_a_retry_plays_it_once(open_page, user, reaches_server):
    page = lose_a_row(open_game(open_page, make_game(user)), reaches_server)
    assert draft(page) == "0123"
    page.click("#trouble-retry")
    expect_rows(page, "0123")
    assert draft(page) == "----"
    page.keyboard.type("2345\n")
    expect_rows(page, "0123", "1234")


def test_a_double_click_plays_once(open_page, user):
    page = open_game(open_page, game := make_game(user))
    page.keyboard.type("1234")
    page.dblclick("#check")
    expect_rows(page, "0123")
    assert fresh(game).turn == 1


def test_a_stale_tab_catches_up_and_keeps_its_row(open_page, user):
    page = open_game(open_page, game := make_game(user))
    other_tab = page.context.new_page()
    other_tab.goto(game.get_absolute_url())
    other_tab.keyboard.type("x5")
    expect(page.locator("#colour-4")).to_have_accessible_name("white, struck out")
    other_tab.close()
    play(game, "0000", "1111")
    page.keyboard.type("1234\n")
    expect_rows(page, "0000", "1111")
    expect(page.locator("#draft .row-number")).to_have_text("3")
    assert draft(page) == "0123"
    page.keyboard.press("Enter")
    expect_rows(page, "0000", "1111", "0123")


def test_the_clock_outlives_a_reload_and_skips_the_night(open_page, user):
    page = open_page(user)
    page.clock.install()
    page.goto(make_game(user).get_absolute_url())
    page.clock.run_for(120_000)
    page.clock.fast_forward("10:00:00")
    page.reload()
    expect(page.locator("#clock")).to_contain_text("2:")
    with page.expect_request("**/moves/") as sent:
        page.keyboard.type("1234\n")
    assert 120_000 <= int(sent.value.post_data_json["thinking_ms"]) < 180_000


@pytest.mark.parametrize(
    ("newest", "viewport"),
    [("bottom", PHONE), ("top", PHONE), ("bottom", {"width": 640, "height": 360})],
)
def test_the_largest_board_keeps_its_controls_in_reach(open_page, user, newest, viewport):
    Preferences.remember(user, newest=newest)
    game = make_game(user, *["01234567"] * 27, level="extreme", pegs=8, secret="90917338")
    page = open_game(open_page, game, viewport=viewport, has_touch=True, locale="fr-FR")
    page.keyboard.type(f"{keys('98765432')}\n")
    expect(page.locator("#rows li")).to_have_count(28)
    for part in ("#rows li:last-child", "#draft", "#palette", "#undo", "#check"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    assert page.evaluate("document.documentElement.scrollHeight") <= viewport["height"]
    assert page.locator("#hole-7").bounding_box()["width"] >= 24


def test_coming_back_shows_the_rows_played_since_the_page_loaded(open_page, user):
    page = open_game(open_page, make_game(user))
    page.keyboard.type("1234\n")
    expect_rows(page, "0123")
    page.goto("/mastermind/")
    page.go_back()
    expect_rows(page, "0123")


@pytest.mark.parametrize(("reaches_server", "played"), [(False, "0124"), (True, "0123")])
def test_a_row_corrected_before_a_retry_is_the_one_sent(open_page, user, reaches_server, played):
    page = lose_a_row(open_game(open_page, make_game(user)), reaches_server)
    page.keyboard.type("5")
    page.click("#trouble-retry")
    expect_rows(page, played)
    if reaches_server:
        expect(page.locator("#coaching")).to_contain_text("Row 1 was already played")
        assert draft(page) == "0124"


def test_thinking_on_a_phone_counts_in_a_win_on_a_desktop(open_page, user):
    game = make_game(user, played_at=timezone.now() - timedelta(hours=1))
    phone = open_page(user, **TOUCH)
    phone.clock.install()
    phone.goto(game.get_absolute_url())
    phone.clock.run_for(21_000)
    phone.goto("/mastermind/history/")
    desktop = open_game(open_page, game)
    expect(desktop.locator("#clock")).to_contain_text("0:2")
    desktop.keyboard.type(f"{keys(game.secret)}\n")
    desktop.wait_for_selector("#outcome")
    assert 21 <= fresh(game).elapsed.total_seconds() < 60


def test_typing_over_a_copied_row_moves_on_and_skips_held_pegs(open_page, user):
    page = open_game(open_page, make_game(user, "5432"))
    for key in ["ArrowUp", "ArrowRight", "l", "ArrowUp", "1", "2", "3"]:
        page.keyboard.press(key)
    assert draft(page) == "0412"


def test_strike_leaves_the_hint_and_the_rows_being_read(open_page, user):
    page = open_game(open_page, make_game(user, *["4444444"] * 25, level="extreme"), **TOUCH)
    page.tap("#hint")
    expect(page.locator("#hint-text")).to_be_visible()
    page.locator("#board").evaluate("board => board.scrollTop = 100")
    for control in ("#strike", "#colour-4"):
        page.tap(control)
    expect(page.locator("#prompt")).to_be_visible()
    page.tap("#strike")
    expect(page.locator("#rows-left")).to_be_visible()
    expect(page.locator("#hint-text")).to_be_visible()
    assert page.locator("#board").evaluate("board => board.scrollTop") == 100


def test_dismissing_the_options_unticks_them_and_gives_enter_back_to_the_row(open_page, user):
    page = open_game(open_page, make_game(user))
    page.keyboard.type("1234")
    page.click("#open-options")
    expect(page.locator("#discard")).to_be_visible()
    page.check("#id_warns")
    page.keyboard.press("Escape")
    expect(page.locator("#hole-3")).to_be_focused()
    page.keyboard.press("Enter")
    expect_rows(page, "0123")
    page.click("#open-options")
    expect(page.locator("#id_warns")).not_to_be_checked()
    expect(page.locator("#discard")).to_have_count(0)
