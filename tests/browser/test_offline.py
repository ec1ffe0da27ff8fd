"""The list kept on a device, and the service worker that shows it."""

import threading

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from django.templatetags.static import static
from playwright.sync_api import expect

from catalogue.models import Puzzle
from catalogue.pages import offline
from tests.browser.camera import browser, camera  # noqa: F401 (fixtures)
from tests.browser.conftest import log_in
from tests.browser.test_audit import faults_of
from tests.catalogue.pages import url
from tests.catalogue.titles import NEAR_TITLES
from tests.chromium import PHONE

# ruff: noqa: F811
FOX, HARE = "4006381333931", "4006381333948"
SLOWLY = {"timeout": 20_000}
KEPT_TEXT = "async () => (await caches.match('/list'))?.text() ?? null"
# The lock waits for a refresh that is under way.
KEPT_FILES = """navigator.locks.request("casse-tete-offline", async () => {
  const requests = await (await caches.open("casse-tete-offline")).keys();
  return requests.map((request) => request.url).join();
})"""
UPDATE_WORKER = """new Promise((resolve) => {
  navigator.serviceWorker.oncontrollerchange = () => resolve();
  navigator.serviceWorker.ready.then((registration) => registration.update());
})"""


@pytest.fixture
def network(monkeypatch):
    """Set `state` to "down" or "hanging". The server does it, so it holds for the worker too."""

    class Network:
        state = "up"

    parse_request = WSGIRequestHandler.parse_request
    test_is_over = threading.Event()

    def answer_if_up(handler):
        if Network.state == "up":
            return parse_request(handler)
        if Network.state == "hanging":
            test_is_over.wait()
        handler.close_connection = True
        return False

    monkeypatch.setattr(WSGIRequestHandler, "parse_request", answer_if_up)
    yield Network
    test_is_over.set()


@pytest.fixture
def phone(open_page, user):
    user.puzzles.create(title="Fox <b>", brand="Lac", box_pieces=1000, barcode=FOX)
    return open_page(user, viewport=PHONE)


def keep(page):
    page.goto(url("barcode"))
    page.click("#keep-offline")
    expect(page.locator("#kept-offline")).to_be_visible(**SLOWLY)


def wait_for_list(page, holds):
    for _try in range(200):
        if holds(page.evaluate(KEPT_TEXT)):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The kept list is {page.evaluate(KEPT_TEXT)}")


def ask(page, **fields):
    for name, text in fields.items():
        page.fill(f"#id_{name}", text)
    page.keyboard.press("Enter")
    expect(page.locator("#asked")).to_have_text(" · ".join(fields.values()))


def test_5000_puzzles_are_checked_with_no_network(phone, user, network, camera):
    puzzles = [Puzzle(owner=user, title=f"Meadow {number}") for number in range(5000)]
    puzzles += [Puzzle(owner=user, title=title, brand="Ambre") for title in dict(NEAR_TITLES)]
    Puzzle.objects.bulk_create(puzzles)
    keep(phone)
    network.state = "down"

    phone.goto("/mastermind/")
    assert faults_of(phone) == []
    phone.get_by_role("link", name="Do I have this one?").click()
    expect(phone.locator("#updated")).to_have_text("1 minute ago")

    camera.show_barcode(FOX)
    phone.click("#scan")
    expect(phone.locator("#matches")).to_contain_text("Fox <b>1,000 pieces · LacWaiting", **SLOWLY)
    assert faults_of(phone) == []
    for stored, typed in NEAR_TITLES:
        ask(phone, title=typed)
        expect(phone.locator("#matches")).to_contain_text(stored)
    ask(phone, code=HARE)
    expect(phone.locator("#verdict")).to_contain_text("but it is not certain")
    ask(phone, code="4006381333932")
    expect(phone.locator("#mistyped")).to_be_visible()
    expect(phone.locator("#matches li")).to_have_count(1)


def test_a_question_asked_as_the_network_hangs_is_answered(phone, network):
    keep(phone)
    network.state = "hanging"
    phone.fill("#id_title", "fox")
    phone.keyboard.press("Enter")
    expect(phone.locator("#matches")).to_contain_text("Fox", **SLOWLY)


def test_nothing_is_stale_and_the_copy_follows_even_an_upgrade(phone, user, network, monkeypatch):
    files = offline._LOADED_INDIRECTLY
    monkeypatch.setattr(offline, "_LOADED_INDIRECTLY", [*files, "css/home.css"])
    keep(phone)
    user.puzzles.create(title="Hare", barcode=HARE)
    from_worker = []
    phone.on("response", lambda reply: reply.from_service_worker and from_worker.append(reply.url))
    phone.goto(url("barcode", code=HARE))
    expect(phone.locator("#finding")).to_contain_text("Yes, you have it.")
    assert from_worker == [phone.url]
    wait_for_list(phone, lambda kept: "Hare" in kept)

    phone.goto(url("shelf"))
    phone.fill("#id_title", "Owl")
    phone.keyboard.press("Enter")
    wait_for_list(phone, lambda kept: "Owl" in kept)

    # An upgrade gives the service worker's script and the static files new names.
    monkeypatch.setattr("catalogue.views.offline.static", lambda name: f"{static(name)}?upgraded")
    monkeypatch.setattr(offline, "_LOADED_INDIRECTLY", [*files, "css/charts.css"])
    phone.evaluate(UPDATE_WORKER)
    phone.goto("/")
    kept_files = phone.evaluate(KEPT_FILES)
    assert ("charts.css" in kept_files, "home.css" in kept_files) == (True, False)
    network.state = "down"
    phone.goto(url("barcode", code=HARE))
    expect(phone.locator("#matches")).to_contain_text("Hare")


@pytest.mark.parametrize("event", ["logout", "another login", "expiry", "request"])
def test_the_list_goes(phone, stranger, live_server, event):
    keep(phone)
    if event == "logout":
        phone.goto("/accounts/logout/")
        with phone.expect_navigation():
            phone.click("main button")
    elif event == "request":
        phone.click("#forget-offline")
        expect(phone.locator("#keep-offline")).to_be_visible()
    else:
        phone.context.clear_cookies()
        if event == "another login":
            log_in(phone.context, stranger, live_server.url)
        phone.goto("/")
    wait_for_list(phone, lambda kept: kept is None)
    assert phone.evaluate("caches.keys()") == []


@pytest.mark.parametrize(
    ("quirk", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only over HTTPS"),
        ("delete Navigator.prototype.serviceWorker", "does not allow it"),
    ],
)
def test_a_browser_that_allows_no_worker_is_told_why(phone, quirk, reason):
    phone.add_init_script(quirk)
    phone.goto(url("barcode"))
    expect(phone.get_by_text(reason)).to_be_visible()
    expect(phone.locator("#keep-offline")).to_be_hidden()
