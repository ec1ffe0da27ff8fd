import json

import pytest
from playwright.sync_api import expect

from catalogue.transfer import limits, steps
from tests.browser.network import intercept
from tests.catalogue.transfer.support import SAMPLES
from tests.chromium import PHONE


@pytest.fixture
def slow_steps(monkeypatch):
    """One puzzle a step, so that a small file needs several."""
    monkeypatch.setattr(steps, "STEP_SECONDS", 0)
    monkeypatch.setattr(steps, "BATCH_ENTRIES", 1)


def ask_for_preview(page, sample):
    page.goto("/catalogue/import/")
    page.get_by_label("Your file").set_input_files(SAMPLES / sample)
    page.get_by_role("button", name="Read this file").click()
    page.get_by_role("button", name="See the preview").click()


def test_a_spreadsheet_goes_in_through_a_lost_connection_and_comes_out(open_page, user, slow_steps):
    page = open_page(user, viewport=PHONE)
    intercept(page, "**/step/", lambda route: route.abort(), times=1)
    ask_for_preview(page, "untidy.csv")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#added")).to_have_text("6")
    expect(page.get_by_role("button", name="Import now")).to_be_in_viewport()
    page.get_by_role("button", name="Import now").click()
    page.get_by_role("link", name="See my puzzles").click()
    expect(page.get_by_text("Box says less")).to_be_visible()

    page.goto("/catalogue/export/?q=multi")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download JSON").click()
    puzzles = json.loads(download.value.path().read_bytes())["puzzles"]
    assert [puzzle["title"] for puzzle in puzzles] == ["Multi-pack"]


def test_an_import_works_without_javascript(open_page, user, slow_steps):
    page = open_page(user, java_script_enabled=False)
    ask_for_preview(page, "workbook.xlsx")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Import now").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("2 new puzzles are removed")).to_be_visible()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.locator("#undone")).to_have_text("2 puzzles were removed.")


def test_a_file_past_the_limit_is_stopped_before_it_is_sent(open_page, user, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 100)
    page = open_page(user)
    page.goto("/catalogue/import/")
    page.get_by_label("Your file").set_input_files(SAMPLES / "clean.csv")
    page.get_by_role("button", name="Read this file").click()
    assert "at most" in page.get_by_label("Your file").evaluate("input => input.validationMessage")
    assert not user.imports.exists()
