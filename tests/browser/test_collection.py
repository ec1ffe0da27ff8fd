"""A collector's day on a phone: the list, the stopwatch, and changes in bulk."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from catalogue import samples
from catalogue.models import Puzzle
from tests.browser.conftest import log_in
from tests.catalogue.pages import url
from tests.support import PASSWORD

SCREEN = {"width": 360, "height": 740}


def expect_on_the_first_screen(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_pages_open_on_what_people_came_to_do(open_page, user, locale):
    samples.create().owner.puzzles.update(owner=user)
    page = open_page(user, viewport=SCREEN, locale=locale)
    page.goto(url("index"))
    expect_on_the_first_screen(page, ".puzzle-card:nth-child(5)")
    expect(page.locator("#as-table")).to_be_hidden()
    for title in ("Alpine lake", "Forêt d’automne", "Tile garden"):
        page.goto(url("puzzle", user.puzzles.get(title=title)))
        expect_on_the_first_screen(
            page,
            ".puzzle-picture, .puzzle-head .picture",
            "#status",
            "#start",
            "#new-solve summary",
        )
        expect(page.locator("#delete")).not_to_be_in_viewport()
    page.goto(url("add"))
    expect_on_the_first_screen(page, "#id_title", "#id_brand", "#id_barcode", "#save")
    page.set_viewport_size({"width": 320, "height": 568})
    assert len({tab.bounding_box()["y"] for tab in page.locator(".tabs a").all()}) == 1


def test_the_stopwatch_ticks_and_follows_another_device(open_page, user):
    puzzle = user.puzzles.create(title="Harbour", status="in_progress")
    puzzle.sittings.create(started=timezone.now() - timedelta(minutes=30))
    page = open_page(user, viewport=SCREEN)
    page.clock.install()
    page.goto(url("puzzle", puzzle))
    page.clock.fast_forward("01:00:00")
    expect(page.locator("#elapsed")).to_contain_text("1:30:")
    puzzle.pause_stopwatch()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#start")).to_have_text("Resume")
    page.click("#finish")
    expect(page.locator("#finished")).to_contain_text("Finished in 30:")


@pytest.mark.parametrize("path", ["/", "/catalogue/"])
def test_lists_stop_ticking_when_it_is_paused_elsewhere(open_page, user, path):
    puzzle = user.puzzles.create(title="Harbour")
    puzzle.start_stopwatch()
    page = open_page(user, viewport=SCREEN)
    page.clock.install()
    page.goto(path)
    expect(page.locator("[data-ticks-from]")).to_be_visible()
    puzzle.pause_stopwatch()
    page.clock.fast_forward("01:01")
    expect(page.locator("[data-ticks-from]")).to_have_count(0)
    expect(page.get_by_role("link", name="Harbour")).to_be_visible()
    if path == "/":
        return

    # A row whose puzzle has left the filter keeps its columns.
    puzzle.start_stopwatch()
    page.goto(url("index", status="in_progress", view="table"))
    puzzle.finish_stopwatch()
    page.clock.fast_forward("01:01")
    expect(page.locator("tbody .by-status")).to_have_text("")


def test_the_stopwatch_works_without_javascript(open_page, user):
    page = open_page(user, viewport=SCREEN, java_script_enabled=False)
    page.goto(url("puzzle", user.puzzles.create()))
    for button in ("#start", "#pause", "#start", "#finish", "#correct"):
        page.click(button)
    page.fill("#id_companions", "Ann")
    page.click("#save")
    expect(page.locator("#solves")).to_contain_text("Ann")
    expect(page.locator("#status-completed")).to_have_attribute("aria-pressed", "true")


@pytest.fixture
def sixty(user):
    puzzles = [Puzzle(owner=user, title=f"No. {index}") for index in range(60)]
    for puzzle in puzzles:
        puzzle.derive()
    Puzzle.objects.bulk_create(puzzles)


def tick(page, index):
    return page.get_by_label(f"Select “No. {index}”")


def test_all_sixty_but_one_is_fifty_nine(open_page, user, stranger, live_server, sixty):
    stranger.puzzles.create()
    page = open_page(stranger)
    page.goto(url("index"))
    page.get_by_label("Select all (1)").check()
    # The ticks do not pass to the next user of this tab.
    log_in(page.context, user, live_server.url)
    page.goto(url("index"))
    expect(page.locator("#selected-count")).to_have_text("Selected: 0")
    page.get_by_label("Select all (60)").check()
    tick(page, 59).uncheck()
    page.goto(url("index", page=2))
    expect(page.locator("#selected-count")).to_have_text("Selected: 59")
    page.click("#bulk-place")
    page.fill("#id_new_place", "Attic")
    page.keyboard.press("Enter")
    expect(page.get_by_text("59 puzzles changed.")).to_be_visible()
    assert user.puzzles.get(place="").title == "No. 59"


def test_ticks_last_across_pages_and_back_never_moves_them(open_page, user, sixty):
    page = open_page(user, viewport=SCREEN)
    page.goto(url("index", status="waiting", page=3))
    tick(page, 0).check()
    page.goto(url("index", status="waiting"))
    tick(page, 59).check()
    page.click("#bulk-status")
    page.select_option("#id_new_status", "gone")
    page.click("#confirm")
    expect(page.get_by_text("2 puzzles changed.")).to_be_visible()
    assert {puzzle.title for puzzle in user.puzzles.filter(status="gone")} == {"No. 0", "No. 59"}
    page.go_back()
    page.go_back()
    expect(page.locator(".puzzle-card h2").first).to_have_text("No. 58")
    expect(page.locator("#bulk :checked")).to_have_count(0)

    # The fields can still be had after a failure whose banner has gone.
    page.context.set_offline(True)
    page.click("#more-filters summary")
    page.click("#trouble-dismiss")
    page.context.set_offline(False)
    page.click("#show-filters")
    page.select_option("#id_sort", "added")
    expect(page.locator(".puzzle-card h2").first).to_have_text("No. 1")


def test_the_puzzle_form_survives_an_expired_login(open_page, user):
    page = open_page(user, viewport=SCREEN)
    page.goto(url("add"))
    page.fill("#id_title", "Harbour")
    page.click("#details-fold summary")
    page.fill("#id_notes", "A long story")
    Session.objects.all().delete()
    page.click("#save")
    page.fill("[name=login]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.locator("#id_notes")).to_have_value("A long story")
    page.click("#save")
    expect(page.get_by_role("heading", level=1)).to_have_text("Harbour")
