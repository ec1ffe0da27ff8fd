import pytest
from playwright.sync_api import expect

from memori.models import Game
from memori.rules import Mode, Options
from tests.browser.memori.player import SCROLL
from tests.memori.support import STANDARD, play_round, reach

NARROWEST = {"width": 320, "height": 568}
LINES_OF = """score => {
  const digits = new Range();
  digits.selectNodeContents(score.lastChild);
  return new Set([...digits.getClientRects()].map((box) => box.top)).size;
}"""


@pytest.fixture
def perfect_game(transactional_db, user):
    game = Game.objects.start(user, STANDARD, names=["W" * 20, "M" * 20])
    reach(game, 39)
    play_round(game)
    game.stop()
    return game


def test_a_score_of_forty_keeps_to_one_line_and_a_span_test_s_slip_to_one_screen(
    open_page, user, perfect_game
):
    page = open_page(user, viewport=NARROWEST)
    page.goto(perfect_game.get_absolute_url())
    for score in (page.locator(".podium-score"), page.locator(".standing-score").first):
        expect(score).to_contain_text("40")
        assert score.evaluate(LINES_OF) == 1
    span_test = Game.objects.start(user, Options(1, None, mode=Mode.SPAN))
    play_round(span_test, "Q")
    page.goto(span_test.get_absolute_url())
    expect(page.locator(".comparison")).to_be_visible()
    assert page.evaluate(SCROLL) <= 0


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_progress_does_not_scroll_sideways_with_long_names(open_page, user, perfect_game, locale):
    page = open_page(user, viewport=NARROWEST, locale=locale)
    page.goto("/memori/progress/")
    expect(page.locator(".past-games")).to_contain_text("W" * 20)
    assert page.evaluate("document.documentElement.scrollWidth") == NARROWEST["width"]
    table = page.locator(".past-games").bounding_box()
    assert table["x"] + table["width"] <= NARROWEST["width"]
    first_tab = page.locator(".tabs a").first.bounding_box()
    assert page.locator(".tabs a").last.bounding_box()["y"] == first_tab["y"]
