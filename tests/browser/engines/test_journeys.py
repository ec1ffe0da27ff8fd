"""One journey through each part, in the two engines that the other browser tests do not meet."""

import pytest
from selenium.webdriver import Keys

from catalogue.pages.overlay import sample_photo
from mastermind.models import Game as MastermindGame
from memori.models import Game as MemoriGame
from tests.browser.engines import drivers
from tests.browser.mastermind.board import keys
from tests.catalogue.pictures import upload
from tests.catalogue.transfer.support import SAMPLES
from tests.memori.support import live_text
from tests.support import PASSWORD

pytestmark = pytest.mark.deployment

IS_PAINTED = "getComputedStyle(element).backgroundColor !== 'rgba(0, 0, 0, 0)'"


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request, tmp_path_factory, live_server):
    start = getattr(drivers, request.param)
    with start(tmp_path_factory.mktemp(request.param), live_server.url) as tab:
        yield tab


@pytest.fixture
def tab(engine, transactional_db):
    yield engine
    engine.load("about:blank")


@pytest.fixture
def member_tab(tab, user):
    tab.goto("/accounts/login/")
    tab.type("[name=login]", user.username)
    tab.type("[name=password]", PASSWORD + Keys.RETURN)
    tab.expect("#play-mastermind")
    return tab


def test_mastermind_is_won_by_clicks_and_keys_with_clues_that_show(tab):
    tab.goto("/")
    tab.click("#play-mastermind")
    tab.expect("#hole-0[aria-label]")
    secret = MastermindGame.objects.get().secret
    for digit in secret[0] + secret[2:] + secret[1]:
        tab.click(f"#colour-{digit}")
    tab.click("#check")
    for part in ("#rows .peg", "#rows .clue .exact", "#draft .peg"):
        tab.expect_true(part, IS_PAINTED)
    tab.type("#hole-0", keys(secret))
    tab.click("#check")
    tab.expect("h1", "Cracked in 2 guesses")


def test_memori_shows_its_letters_in_time_and_takes_the_answer(tab):
    tab.goto("/")
    tab.click("#play-memori")
    tab.click("#show")
    tab.expect("#answer")
    tab.type("#answer", live_text(MemoriGame.objects.get()).lower() + Keys.RETURN)
    tab.expect_true("#announcer", "element.textContent === 'Right!'")


def test_the_calculator_answers_as_you_type(tab):
    tab.goto("/catalogue/solve/")
    tab.type("#id_pieces", "96")
    tab.expect("#verdict", "12 grids fit")
    tab.type("#id_aspectRatio", "3:2")
    tab.expect("#verdict", "One grid fits")


def test_a_photo_is_counted_and_gets_its_grid(tab, tmp_path):
    # Large enough for the page to shrink it before sending.
    (tmp_path / "jigsaw.jpg").write_bytes(sample_photo() + bytes(2_000_000))
    tab.goto("/catalogue/count/")
    tab.choose_file("#id_photo", tmp_path / "jigsaw.jpg")
    tab.expect("#finding", "27 columns × 19 rows")
    tab.expect_true(".viewer path", "element.getAttribute('d').split('M').length - 1 === 28 + 20")


def test_a_puzzle_is_added_with_its_photo_then_timed(member_tab, user, tmp_path):
    tab = member_tab
    (tmp_path / "box.jpg").write_bytes(upload().read())
    tab.goto("/catalogue/puzzles/add/")
    tab.choose_file("[name=photos]", tmp_path / "box.jpg")
    tab.type("#id_title", "Harbour" + Keys.RETURN)
    tab.expect("h1", "Harbour")
    tab.expect_true("img[src*='/photos/']", "element.naturalWidth === 60")
    tab.click("#start")
    tab.expect("#elapsed.running", "0:02")
    tab.click("#finish")
    tab.expect("#finished")
    assert user.puzzles.get().solves.get().seconds >= 2


def test_a_spreadsheet_is_imported(member_tab, user):
    tab = member_tab
    tab.goto("/catalogue/import/")
    tab.choose_file("#id_file", SAMPLES / "untidy.csv")
    for button in ("#send", "#preview", "#confirm"):
        tab.click(button)
    tab.expect("#undo")
    assert user.puzzles.exists()
