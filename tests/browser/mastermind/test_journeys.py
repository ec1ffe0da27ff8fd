import pytest
from playwright.sync_api import expect

from mastermind.models import Game, Preferences
from tests.browser.mastermind.board import draft, expect_rows, keys, open_game, tap_in
from tests.browser.network import intercept
from tests.chromium import DESKTOP, PHONE
from tests.mastermind.games import make_game, wrong_guess


def game_on(page):
    page.wait_for_selector("#hole-0[aria-label]")
    return Game.objects.latest("pk")


def test_a_visitor_wins_by_touch_and_plays_again(open_page):
    page = open_page(viewport=PHONE, has_touch=True)
    page.goto("/")
    page.tap("#play-mastermind")
    game = game_on(page)
    tap_in(page, wrong_guess(game))
    page.tap("#check")
    expect_rows(page, wrong_guess(game))
    expect(page.locator("#announcer")).to_contain_text("Row 1, ")
    tap_in(page, game.secret)
    page.tap("#check")
    expect(page.locator("h1")).to_have_text("Cracked in 2 guesses")
    page.tap("#play-again")
    assert game_on(page) != game


def test_a_game_is_lost_by_keyboard_typing_ahead_of_the_server(open_page, user):
    page = open_game(open_page, make_game(user))
    guesses = [f"44{n // 5}{n % 5}" for n in range(10)]
    page.keyboard.type("".join(f"{keys(guess)}\n" for guess in guesses))
    expect(page.locator("h1")).to_have_text("The code held out")
    expect(page.locator("h1")).to_be_focused()
    expect(page.locator("#secret").get_by_role("img")).to_have_accessible_name(
        "red, green, blue, purple"
    )
    assert [move.guess for move in Game.objects.get().moves.all()] == guesses


def test_last_chance_from_the_menu_to_its_result(page):
    page.goto("/mastermind/")
    page.get_by_label("Last chance").click()
    page.click("#level-intermediate")
    page.click("#start")
    page.keyboard.type(f"{keys(game_on(page).secret)}\n")
    expect(page.locator("h1")).to_have_text("Cracked")
    expect(page.locator("#review")).to_have_text("Solution")


def test_the_advanced_panel_moves_only_what_the_player_moves(page):
    size = page.locator("#panel-size")
    page.goto("/mastermind/")
    page.click("#level-custom")
    expect(size).to_have_text("6,720 possible codes")
    page.click("#colours-4")
    expect(page.locator("#duplicates")).to_be_disabled()
    page.click("#pegs-3")
    expect(size).to_have_text("24 possible codes")
    expect(page.locator("#pegs-3")).to_be_focused()
    page.click("#level-extreme")
    expect(size).to_have_text("9,727,200 possible codes")
    page.click("#pegs-4")
    expect(size).to_have_text("9,990 possible codes")
    expect(page.locator("#level-custom")).to_be_checked()
    page.click("#start-custom")
    game = game_on(page)
    assert (game.pegs, game.colours, game.max_repeats, game.rows) == (4, 10, 3, 30)


def test_settings_show_at_once_and_are_kept(open_page, user):
    page = open_game(open_page, make_game(user))
    page.click("#open-options")
    page.click("#settings-link")
    page.click("#palette-deep")
    expect(page.locator(".look-preview .peg").first).to_have_css(
        "background-color", "rgb(199, 48, 44)"
    )
    expect(page.locator("#outcome")).to_have_text("Settings saved")
    with page.expect_response("**/settings/*"):
        page.click("#marking-letter")
    assert Preferences.of(user).accessible
    page.click("#back-to-game")
    game_on(page)
    page.keyboard.type("bf")
    assert draft(page) == "15--"


def test_aids_lead_to_a_marked_win(open_page, user):
    page = open_game(open_page, make_game(user, "0351", "3015", "1305"))
    page.click("#open-options")
    page.get_by_label("Count the codes").check()
    page.get_by_label("Warn me").check()
    page.click("#apply-aids")
    expect(page.locator("#fitting")).to_have_text("1 code still fits")
    page.wait_for_selector("#hole-0:focus")
    page.keyboard.type("1234\n")
    expect(page.locator("#coaching")).to_contain_text("Row 1 rules this out.")
    page.keyboard.press("Enter")
    expect_rows(page, "0351", "3015", "1305", "0123")
    page.keyboard.type(f"{keys('0315')}\n")
    expect(page.locator("#assisted")).to_be_visible()


def test_the_daily_result_is_copied(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/mastermind/")
    page.click("#start-daily")
    page.keyboard.type(f"{keys(game_on(page).secret)}\n")
    page.click("#copy-result")
    expect(page.locator("#copy-result")).to_have_text("Copied")
    link = page.locator("#day-link").evaluate("link => link.href")
    assert page.evaluate("navigator.clipboard.readText()").endswith(f"● ● ● ● ●\n{link}")


def test_an_admin_corrects_a_game_s_time(open_page, admin_user, user):
    game = make_game(user, "0123", "0315")
    page = open_page(admin_user)
    page.goto(f"/admin/mastermind/game/{game.pk}/change/")
    page.fill("#id_elapsed", "0:02:05")
    page.click("[name=_save]")
    expect(page.locator("#result_list")).to_contain_text("2:05")


def test_the_menu_after_back_agrees_with_itself(page):
    page.goto("/mastermind/")
    page.click("#level-custom")
    page.click("#pegs-3")
    expect(page.locator("#panel-size")).to_have_text("336 possible codes")
    page.click("#daily-link")
    page.wait_for_selector("#calendar")
    page.go_back()
    expect(page.locator("#level-easy")).to_be_checked()
    expect(page.locator("#pegs-5")).to_be_checked()
    expect(page.locator("#panel-size")).to_have_text("6,720 possible codes")


def test_a_link_waits_for_the_settings_that_are_on_their_way(open_page, user):
    page, held = open_page(user), []
    page.goto(f"/mastermind/settings/?game={make_game(user).pk}")
    intercept(
        page, "**/settings/*", lambda route: route.continue_() if held else held.append(route)
    )
    page.click("#palette-deep")
    page.click("#marking-number")  # Chosen already, but signs are off.
    page.click("#back-to-game")
    held[0].continue_()
    expect(page.locator("body.palette-deep.accessible.marking-number #board")).to_be_visible()


def test_a_reload_does_not_lose_the_settings_that_are_on_their_way(open_page, user):
    page = open_page(user)
    page.goto("/mastermind/settings/")
    intercept(
        page,
        "**/settings/",
        lambda route: route.request.resource_type == "xhr" or route.continue_(),
    )
    page.click("#palette-deep")
    page.click("#spacing-compact")
    page.reload()
    expect(page.locator("body.palette-deep.spacing-compact")).to_be_visible()


def test_a_friend_takes_a_challenge_and_replays_the_maker_s_rows(open_page, user):
    maker = open_game(open_page, make_game(user, "0123", "1234", "0315"))
    maker.click("#challenging summary")
    maker.fill("#id_name", "Ann")
    maker.click("#make-challenge")
    friend = open_page(viewport=PHONE)
    friend.goto(maker.input_value("#link"))
    expect(friend.locator("h1")).to_have_text("Ann challenges you")
    friend.fill("#id_name", "Sam")
    friend.click("#accept")
    friend.keyboard.type(f"{keys(game_on(friend).secret)}\n")
    friend.click("#standings-link")
    expect(friend.locator(".standings bdi")).to_have_text(["Sam", "Ann"])
    friend.get_by_role("link", name="Ann").click()
    rows = friend.locator("#replay li").locator("visible=true")
    friend.click("#rewind")
    expect(rows).to_have_count(1)
    friend.click("#next-row")
    expect(rows).to_have_count(2)


def test_a_row_checked_while_the_page_is_still_loading_is_played(open_page, user):
    page, game = open_page(user), make_game(user)
    intercept(page, "**/coach.js", lambda route: None, times=1)
    page.goto(game.get_absolute_url(), wait_until="commit")
    page.keyboard.type(f"{keys(game_on(page).secret)}\n")
    expect(page.locator("#outcome")).to_have_text("Cracked in 1 guess")


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_play_again_stays_put_when_the_skill_arrives(open_page, user, viewport, locale):
    game = make_game(user, "0123")
    game.give_up()
    page, held = open_page(user, viewport=viewport, locale=locale), []
    intercept(page, "**/review/", lambda route: held.append(route))
    with page.expect_request("**/review/"):
        page.goto(game.get_absolute_url())
    page.evaluate("document.fonts.ready")
    before = page.locator("#play-again").bounding_box()
    held[0].continue_()
    expect(page.locator("#summary .badge")).to_be_visible()
    assert page.locator("#play-again").bounding_box() == before


def test_back_after_a_refused_own_code_sends_nothing_again(page):
    page.goto("/mastermind/challenges/")
    for hole in (1, 2, 3):
        page.click(f"#id_hole_{hole}_{hole}")
    page.click("#make-challenge")
    expect(page.locator("#own-code .error")).to_have_text("Fill all 4 holes first.")
    page.click("#id_hole_4_0")
    page.click("#make-challenge")
    page.wait_for_selector("#link")
    assert page.go_back().request.method == "GET"
    expect(page.locator("#made .row-pegs")).to_have_accessible_name("blue, yellow, green, red")
