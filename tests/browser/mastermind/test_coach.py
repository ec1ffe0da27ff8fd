import re
from random import Random

import pytest
from playwright.sync_api import expect

from mastermind.levels import LEVELS
from mastermind.models import Challenge
from mastermind.rules import to_digits
from tests.browser.mastermind.board import draft, open_game
from tests.browser.network import intercept
from tests.chromium import PHONE
from tests.mastermind.games import make_game, play, start_game, url

ROWS_IN_VIEW = """rows => rows.filter(row => {
  const { x, y, width, height } = row.getBoundingClientRect();
  const shows = top => row.contains(document.elementFromPoint(x + width / 2, top));
  return shows(y + 3) && shows(y + height - 3);
}).length"""
STORED_NOTES = "JSON.parse(localStorage.getItem('mastermind-notes'))"
IS_STRUCK = "peg => getComputedStyle(peg, '::before').content !== 'none'"


def note(page, colour, hole):
    return page.locator("#notes tbody tr").nth(colour).locator(".note").nth(hole)


def test_hints_climb_and_their_notes_join_the_players_own(open_page, user):
    game = make_game(user, "0123", "4444")
    page = open_game(open_page, game)
    page.click("#open-notes")
    note(page, 1, 0).click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect(note(page, 1, 1)).to_have_accessible_name("Hole 2: blue, certain")
    expect(note(page, 0, 1)).to_have_accessible_name("Hole 2: red, ruled out")
    page.click("#hint")
    expect(page.locator("#rows .lit .row-number")).to_have_text(["2"])
    page.click("#hint")
    expect(page.locator("#hint-text")).to_contain_text("Row 2 has no mark, so there is no white.")
    page.click("#take-notes")
    page.click("#hint")
    page.click("#use-suggestion")
    expect(page.locator("#rows .lit")).to_have_count(0)
    assert "-" not in draft(page)

    page.reload()
    page.click("#open-notes")
    page.click("#clear-notes")
    expect(page.locator("#notes .out")).to_have_count(0)
    page.click("#clear-notes")
    expect(note(page, 1, 0)).to_have_accessible_name("Hole 1: blue, ruled out")
    expect(page.get_by_label("Pegs in all: white")).to_have_value("0-0")

    # A finished game's notes must not crowd out those of games in progress.
    assert len(page.evaluate(STORED_NOTES)) == 2
    game.give_up()
    page.reload()
    assert page.evaluate(STORED_NOTES) == {}


def test_a_small_phone_keeps_rows_in_view_beside_a_suggestion_or_the_notes(open_page, user):
    rng = Random(1)
    rows = [to_digits(LEVELS["extreme"].draw(rng)) for _ in range(6)]
    game = make_game(user, *rows, level="extreme")
    page = open_game(open_page, game, viewport=PHONE | {"height": 560}, locale="fr-FR")
    for button in ("#hint", "#explain", "#suggest"):
        page.click(button)
    expect(page.locator("#use-suggestion")).to_be_in_viewport(ratio=1)
    expect(page.locator("#check")).to_be_in_viewport(ratio=1)
    assert page.locator("#rows li").evaluate_all(ROWS_IN_VIEW) >= 4
    page.click("#open-notes")
    expect(page.locator("#close-notes")).to_be_in_viewport(ratio=1)
    assert page.locator("#rows li").evaluate_all(ROWS_IN_VIEW) >= 3


def test_a_solution_is_read_step_by_step_and_keeps_its_place(open_page, user):
    game = make_game(user, "2244", "3051", "0153", "0315", mode="last_chance", rows=4)
    page = open_page(user)
    page.goto(url("review", game))
    expect(page.locator(".step:visible")).to_have_count(1)
    expect(page.locator("#whole-board .lit .row-number")).to_have_text(["1"])
    for peg in (".step:visible .peg-row .peg", "#whole-board .lit .peg"):
        assert page.locator(peg).first.evaluate(IS_STRUCK)
    page.click("#next-step")
    page.reload()
    expect(page.locator(".step:visible h2")).to_have_text(re.compile("Step 2 of"))
    expect(page.locator("#whole-board .lit .row-number")).to_have_text(["2"])
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#step-1")).to_be_visible()


def test_skills_arrive_without_closing_what_the_reader_opened(open_page, user):
    game = make_game(user, "0123", "1234", "0315")
    challenge = Challenge.objects.from_game(game, "Sam")
    page, held = open_page(user), []
    intercept(page, "**/skills/", lambda route: held.append(route))
    with page.expect_request("**/skills/"):
        page.goto(challenge.get_absolute_url())
    page.click("#manage summary")
    held[0].continue_()
    expect(page.locator("#measuring")).to_have_count(0)
    game.refresh_from_db()
    expect(page.locator(".standings td").last).to_have_text(str(game.skill))
    expect(page.locator("#close")).to_be_visible()


@pytest.mark.parametrize(("level", "mode"), [("easy", "classic"), ("extreme", "last_chance")])
def test_no_hint_pushes_check_row_off_the_smallest_screen(open_page, guest, level, mode):
    game = start_game(guest, mode, level, LEVELS[level], Random(1))
    if mode == "classic":
        play(game, "0123", "4444").switch_aids({"shows_count": True})
    page = open_game(open_page, game, viewport={"width": 320, "height": 568}, locale="fr-FR")
    rungs = {"#hint": "#explain", "#explain": "#take-notes", "#suggest": "#use-suggestion"}
    for button, next_button in rungs.items():
        page.click(button)
        expect(page.locator(next_button)).to_be_in_viewport(ratio=1)
        expect(page.locator("#check")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollHeight") <= 568
