from playwright.sync_api import expect

from tests.browser.tours.loose import choose_photo

NOTE_WHETHER_LOCKED = """
  addEventListener("htmx:beforeSend", () => {
    window.wasLocked = document.getElementById("count").inert;
  })
"""


def test_marks_are_changed_by_tap_and_by_keyboard_over_the_photo(page):
    page.goto("/catalogue/pieces/?columns=6&rows=4")
    choose_photo(page, "first")
    choose_photo(page, "second touching")
    total = page.locator("#total")
    expect(total).to_have_text("So far: 24 of 24")
    expect(page.locator(".chosen-photos li")).to_have_count(0)

    page.locator("#kind-unread").press("Enter")
    expect(page.locator(".ring")).to_have_count(1)
    expect(page.locator("#kind-inside")).to_be_focused()
    page.locator("#kind-nothing").press("Enter")
    expect(total).to_have_text("So far: 23 of 24")
    expect(page.locator("#mark-form")).to_be_hidden()
    expect(page.locator(".marks-sheet img")).to_be_visible()

    page.focus("#mark-3")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#mark-4")).to_be_focused()
    page.keyboard.press("Enter")
    page.locator("#kind-nothing").press("Enter")
    expect(total).to_have_text("So far: 22 of 24")
    expect(page.locator("#mark-4")).to_be_focused()

    page.locator("#add-piece").press("Enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(total).to_have_text("So far: 23 of 24")

    page.check("#zoom")
    sheet = page.locator("#marks").bounding_box()
    page.click("#marks", position={"x": sheet["width"] * 0.95, "y": sheet["height"] * 0.95})
    scrolled = page.evaluate("viewer.scrollLeft")
    page.click("#kind-edge")
    expect(total).to_have_text("So far: 24 of 24")
    assert page.evaluate("viewer.scrollLeft") == scrolled > 0

    page.reload()
    page.check("#zoom")
    page.click("#redo summary")
    page.evaluate(NOTE_WHETHER_LOCKED)
    choose_photo(page, "second", field="#id_retake")
    assert page.evaluate("wasLocked")
    expect(page.locator("#zoom")).not_to_be_checked()
    expect(page.locator(".counted-photos li")).to_have_count(2)
    page.click("#finish")
    expect(page.locator("#verdict")).to_have_text("Complete")
