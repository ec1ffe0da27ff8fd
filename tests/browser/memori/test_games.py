from playwright.sync_api import expect

from memori.models import Game, Phrase
from memori.rules import Options
from tests.browser.memori.player import DOUBLE_TAP_MS, Player
from tests.chromium import PHONE
from tests.memori.support import SELF_PACED, live_text, play_attempts


def test_a_visitor_plays_a_whole_game_by_keyboard_alone(page):
    player = Player(page)
    page.goto("/")
    page.press("#play-memori", "Enter")
    page.wait_for_url("**/memori/games/*/")
    player.answer(player.watch(button=None))
    expect(page.locator("#announcer")).to_have_text("Right!")
    for _ in range(5):
        player.watch(button=None)
        player.answer("Q")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("You scored 3")
    expect(page.locator("#again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".play-head")).to_contain_text("attempt 1 of 5")
    expect(page.locator(".play-head")).to_contain_text("Best 3")


def test_two_players_pass_one_device(page):
    player = Player(page)
    page.goto("/memori/")
    page.get_by_label("Taking turns").check()
    expect(page.get_by_label("Player 3")).to_be_hidden()
    page.get_by_label("Player 1").fill("Neighbour")
    page.get_by_label("Player 2").fill("Book club")
    expect(page.get_by_label("Player 3")).to_be_visible()
    page.click("#start")
    for name, score in [("Neighbour", 0), ("Book club", 3)]:
        expect(page.locator("#next-player")).to_have_text(name)
        player.play_attempt(score)
        player.click("#continue")
    expect(page.locator("h1")).to_have_text("Book club wins")


def test_forty_letters_are_won_by_touch_on_a_small_phone_without_scrolling(sit_down):
    options = {"viewport": PHONE, "has_touch": True, "locale": "fr-FR"}
    game, player = sit_down(Options.standard(4), score=39, **options)
    page = player.page
    assert player.fits_the_screen()
    seen = player.watch()
    assert (seen, player.fits_the_screen()) == (live_text(game), True)
    expect(page.locator("#answer")).to_have_attribute("inputmode", "none")
    keys = page.eval_on_selector_all(
        "#pad button", "keys => keys.map(key => [key.value, key.getBoundingClientRect().toJSON()])"
    )
    assert "".join(value for value, _ in keys).startswith("AZERTY")
    for value in ["A", "", *seen]:
        box = dict(keys)[value]
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#echo")).to_have_text(seen)
    page.tap("#check")
    expect(page.locator("h1")).to_have_text("Sans faute")
    assert (game.load_play().best, player.fits_the_screen()) == (40, True)


def test_a_phone_on_its_side_needs_no_scrolling_either(sit_down):
    sideways = {"width": PHONE["height"], "height": PHONE["width"]}
    _, player = sit_down(Options.standard(2), score=11, viewport=sideways, has_touch=True)
    assert player.fits_the_screen()
    player.watch()
    assert player.fits_the_screen()


def test_a_phrase_is_typed_without_its_accents(sit_down):
    Phrase.objects.all().delete()
    Phrase.objects.create(language="fr", text="C’est l’été")
    _, player = sit_down(Options(1, 400, phrase_language="fr"))
    assert player.watch() == "C’ESTL’ÉTÉ"
    player.answer("cest lete")
    expect(player.page.locator("#verdict")).to_contain_text("This attempt scores 8.")


def test_an_answer_corrected_while_offline_is_the_one_sent(sit_down):
    game, player = sit_down()
    page, seen = player.page, player.watch()
    page.context.set_offline(True)
    page.keyboard.type(f"{seen}Q\n")
    expect(page.locator("#trouble")).to_be_visible()
    page.keyboard.press("Backspace")
    expect(page.locator("#answer")).to_have_value(seen)
    page.context.set_offline(False)
    page.click("#trouble-retry")
    expect(page.locator("h1")).to_have_text("Right!")
    assert game.load_play().best == 3


def test_digits_typed_on_the_pad_survive_a_reload_and_go_backwards(sit_down):
    options = Options(1, 400, digits=True, backwards=True, first_length=4)
    game, player = sit_down(options, viewport=PHONE, has_touch=True)
    page, answer = player.page, player.watch()[::-1]
    for half in (answer[:2], answer[2:]):
        for digit in half:
            page.tap(f"#pad [value='{digit}']")
        page.reload()
        page.clock.run_for(DOUBLE_TAP_MS)
    expect(page.locator("#echo")).to_have_text(answer)
    page.tap("#check")
    expect(page.locator("#coming")).to_have_text("5 digits, to type backwards")
    assert game.load_play().best == 4


def test_a_second_tap_skips_neither_a_verdict_nor_a_hand_over(open_page, user):
    game = play_attempts(Game.objects.start(user, SELF_PACED, names=["Left", "Middle", "Right"]), 3)
    game.show(game.load_play().turn)
    # With no letter pad, Check lies where the next button will.
    player = Player(open_page(user, viewport=PHONE))
    page = player.page
    page.goto(game.get_absolute_url())
    page.fill("#answer", "Q")
    for button, next_screen in [("#check", "#verdict"), ("#continue", "#next-player")]:
        player.tap_twice(button, lambda: page.wait_for_selector(next_screen))  # noqa: B023
        page.wait_for_timeout(200)
        expect(page.locator(next_screen)).to_be_visible()
    assert game.load_play().rounds_of(3) == []


def test_the_play_button_names_what_it_starts(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/memori/")
    page.check("[name=level][value='4']")
    expect(page.locator("#start")).to_have_accessible_name("Play · Level 4")
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    page.goto("/memori/training/")
    page.check("[value=span]")
    page.check("#id_self_paced")
    expect(page.locator("#start")).to_have_accessible_name("Start the span test")
    for unused in ("#id_pace", "#id_first_length", "#id_phrase_language"):
        expect(page.locator(unused)).to_be_hidden()


def test_three_letters_fill_the_width_of_a_phone(sit_down):
    _, player = sit_down(viewport=PHONE)
    player.begin()
    assert player.page.locator("#stage .word").bounding_box()["width"] > 0.8 * PHONE["width"]
