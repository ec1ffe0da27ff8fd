import pytest
from playwright.sync_api import expect

from config.kit.models import User
from tests.browser.network import intercept
from tests.chromium import PHONE
from tests.support import PASSWORD, client_for

DARK_PAGE = "rgb(20, 23, 31)"


def test_a_guest_plays_then_signs_up_and_keeps_the_game(page):
    page.goto("/")
    page.click("#play-mastermind")
    page.wait_for_url("**/mastermind/games/*/")
    game = page.url
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill("newcomer")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The same password again").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page).to_have_url(game)
    assert User.objects.get().mastermind_games.count() == 1


def test_a_phone_switches_language_and_theme_without_javascript(open_page):
    page = open_page(viewport=PHONE, java_script_enabled=False)
    page.goto("/catalogue/solve/?pieces=96")
    for choice in ("Français", "Sombre"):
        page.click("#site-menu-button")
        with page.expect_navigation():
            page.get_by_role("button", name=choice).click()
    expect(page).to_have_url("/catalogue/solve/?pieces=96")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("html")).to_have_css("background-color", DARK_PAGE)


def test_a_lost_request_can_be_sent_again(open_page, user):
    page = open_page(user)
    page.goto("/")
    intercept(page, "**/theme/", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_css("background-color", DARK_PAGE)
    with page.expect_response("**/theme/"):
        page.get_by_role("button", name="Try again").click()
    expect(page.locator("#trouble")).to_be_hidden()
    assert User.objects.get().theme == "dark"


HEADER_FAULTS = """() => {
  const header = document.querySelector(".site-header");
  const shown = [...header.querySelectorAll("a, button, summary")].filter((a) => a.offsetParent);
  const boxes = shown.map((one) => [one.innerText, one.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const spills = (box) => box.left < 0 || box.right + scrollX > innerWidth || box.top < 0;
  const isBad = (box) => spills(box) || boxes.some(([, b]) => b !== box && meet(box, b));
  return boxes.filter(([, box]) => isBad(box)).map(([name]) => name);
}"""


@pytest.mark.parametrize("width", [320, 360, 800, 1280])
def test_the_header_holds_at_twice_the_text_size(open_page, admin_user, width):
    page = open_page(admin_user, viewport={"width": width, "height": 1200}, locale="fr-FR")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(client_for(admin_user).post("/mastermind/games/").url)
    expect(page.locator("html")).to_have_css("font-size", "32px")
    # A game takes what the header leaves of the screen, on however many lines the header is.
    assert page.evaluate("document.documentElement.scrollHeight") == 1200
    page.click("#site-menu-button")
    assert page.evaluate(HEADER_FAULTS) == []


@pytest.mark.parametrize("width", [320, 1152])
def test_the_header_is_one_line_in_french(open_page, admin_user, width):
    User.objects.update(username="a-rather-long-name-for-an-admin")
    page = open_page(admin_user, viewport={"width": width, "height": 740}, locale="fr-FR")
    page.goto("/mastermind/")
    assert page.locator(".site-header").bounding_box()["height"] < 64
    assert page.evaluate(HEADER_FAULTS) == []


def test_a_failure_can_be_retried_above_an_open_dialog(page):
    page.goto("/mastermind/")
    page.click("#start")
    page.click("#open-options")
    page.context.set_offline(True)
    page.click("#apply-aids")
    page.click("#trouble-dismiss")
    expect(page.locator("#trouble")).to_be_hidden()
