import pytest
from playwright.sync_api import expect

from memori.rules import Options
from tests.browser.network import intercept
from tests.chromium import PHONE
from tests.memori.support import SELF_PACED, let_showings_end, live_text

RECORD_SPEECH = "window.said = []; speechSynthesis.speak = ({ text }) => text && said.push(text);"


def test_letters_come_one_a_beat_and_then_leave_the_page(sit_down):
    game, player = sit_down(score=7)
    page = player.page
    player.begin()
    text = live_text(game)
    for count in range(1, 9):
        assert player.stage() == text[:count]
        assert page.locator("#answer").is_disabled()
        player.skip(1)
    expect(page.locator("#answer")).to_be_focused()
    expect(page.locator("#fresh")).to_be_hidden()
    assert text not in "".join(filter(str.isupper, page.content()))


def test_a_blank_parts_letters_shown_singly(sit_down, monkeypatch):
    monkeypatch.setattr("memori.rules.play.draw_string", lambda *_: "KKO")
    _, player = sit_down(Options(3, 400, singly=True))
    player.begin()
    seen = [player.stage()]
    for milliseconds in (150, 250, 150, 250):
        player.page.clock.run_for(milliseconds)
        seen.append(player.stage())
    assert seen == ["K", "", "K", "", "O"]


@pytest.mark.parametrize("cut", ["hidden tab", "reload", "back"])
def test_a_cut_showing_gives_one_fresh_string(sit_down, cut):
    game, player = sit_down(score=39, viewport=PHONE, has_touch=True, locale="fr-FR")
    page = player.page
    player.begin()
    first = live_text(game)
    if cut == "hidden tab":
        player.hide_tab()
    elif cut == "reload":
        page.reload()
    else:
        page.goto("/memori/")
        page.go_back()
    expect(page.locator("#answer")).to_be_focused()
    assert (player.stage(), player.fits_the_screen()) == ("", True)
    assert first not in "".join(filter(str.isupper, page.content()))

    player.begin("#fresh")
    player.hide_tab()
    expect(page.locator("#cut")).to_be_visible()
    expect(page.locator("#fresh")).to_have_count(0)
    assert live_text(game) != first
    page.fill("#answer", live_text(game))
    player.click("#check")
    expect(page.locator("#answer-error")).to_be_visible()
    assert player.fits_the_screen()
    let_showings_end()
    player.click("#check")
    expect(page.locator("#verdict")).to_contain_text("40")


def test_a_frozen_browser_counts_as_a_cut(sit_down):
    _, player = sit_down()
    player.begin()
    player.page.clock.fast_forward(5000)
    expect(player.page.locator("#fresh")).to_be_visible()


def test_a_lost_reply_to_the_fresh_string_costs_nothing(sit_down):
    game, player = sit_down()
    page = player.page
    player.begin()
    player.hide_tab()
    intercept(page, "**/show/", lambda route: (route.fetch(), route.abort()), times=1)
    player.click("#fresh")
    player.click("#trouble-retry")
    expect(page.locator("#resend")).to_be_visible()
    assert (player.stage(), game.rounds.count()) == ("", 2)
    page.reload()
    player.answer(player.watch("#resend"))
    assert game.load_play().best == 3


def test_the_leave_dialog_cuts_a_showing(sit_down):
    _, player = sit_down()
    player.begin()
    player.page.click("#leave")
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#fresh")).to_be_visible()
    assert player.stage() == ""


def test_a_second_tap_on_the_last_step_types_nothing(sit_down):
    _, player = sit_down(SELF_PACED, viewport=PHONE, has_touch=True)
    page = player.page
    player.begin(button=None)
    for _ in range(2):
        page.keyboard.press("Enter")
    player.tap_twice("#step")
    expect(page.locator("#answer")).to_be_focused()
    expect(page.locator("#answer")).to_have_value("")


def test_a_self_paced_showing_announces_each_letter_and_waits(sit_down):
    game, player = sit_down(SELF_PACED)
    page = player.page
    player.begin(button=None)
    for number, letter in enumerate(live_text(game), 1):
        page.clock.fast_forward(60_000)
        player.hide_tab()
        expect(page.locator("#announcer")).to_have_text(f"{number}: {letter}")
        page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("")
    player.answer(live_text(game))
    assert game.load_play().best == 3


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (Options(1, 1000, spoken=True), ["b", "o", "m"]),
        (Options(1, 1000, spoken=True, spelled=True), ["bravo", "o", "mike"]),
        (Options(1, 2000, spoken=True, spelled=True), ["b, bravo", "o", "m, mike"]),
    ],
)
def test_the_voice_says_one_letter_at_a_time(sit_down, monkeypatch, options, said):
    monkeypatch.setattr("memori.rules.play.draw_string", lambda *_: "BOM")
    _, player = sit_down(options)
    player.page.evaluate(f"() => {{ {RECORD_SPEECH} }}")
    assert (player.watch(), player.page.evaluate("said")) == ("BOM", said)
