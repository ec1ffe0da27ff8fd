import numpy as np
from playwright.sync_api import expect

from tests.catalogue.jigsaw.photos import small_photo
from tests.catalogue.pictures import encoded
from tests.chromium import PHONE
from tests.support import PASSWORD


def choose_photo(page, padding=0):
    content = encoded(small_photo()[0], quality=90) + bytes(padding)
    page.set_input_files(
        "#id_photo", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content}
    )


def expect_finding(page, text):
    # Counting takes longer than the usual wait allows on a busy machine.
    expect(page.locator("#finding")).to_have_text(text, timeout=30_000)


def corners(page):
    return np.array(page.input_value("[name=corners]").split(), float).reshape(4, 2)


def test_a_visitor_counts_moves_the_corners_and_adjusts_the_grid(page):
    page.goto("/catalogue/solve/")
    page.fill("#id_pieces", "70")
    page.click("#count-from-photo")
    choose_photo(page, padding=2**21)
    expect_finding(page, "Counted: 12 columns × 9 rows")
    assert page.evaluate("id_photo.files[0].size") < 2**20

    page.click("#corners summary")
    before = corners(page)
    page.locator(".corner").first.press("Shift+ArrowDown")
    expect(page.locator(".magnifier")).to_be_visible()
    assert round((corners(page) - before)[0, 1], 3) == 0.02
    photo, outline = small_photo()
    targets = np.divide(outline.part(0, 0, 8 / 12, 1).corners, photo.size)
    page.locator("#count-again").scroll_into_view_if_needed()
    for handle, (x, y) in zip(page.locator(".corner").all(), targets, strict=True):
        handle.hover()
        box = page.locator(".corner-editor img").bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.mouse.up()
    page.click("#count-again")
    expect_finding(page, "Not sure: perhaps 12 columns × 9 rows")

    page.fill("#zoom", "3")
    assert page.evaluate("Math.round(viewer.scrollWidth / viewer.clientWidth)") == 3
    page.get_by_label("One column more").click()
    expect_finding(page, "Changed to 13 × 9")
    assert page.locator(".sheet path").first.get_attribute("d").count("V") == 14
    page.check("#checked")
    page.click("#accept")
    expect(page.locator("#verdict")).to_have_text("One grid fits: 13 columns × 9 rows")
    expect(page.locator("#id_boxPieces")).to_have_value("70")
    expect(page.locator("[name=gridSource]")).to_have_value("typed 13 × 9")

    page.go_back()
    expect_finding(page, "Not sure: perhaps 12 columns × 9 rows")


def test_a_member_turns_the_grid_types_the_box_late_and_goes_back(open_page, user):
    puzzle = user.puzzles.create(width=70, height=50)
    page = open_page(user)
    page.goto(f"/catalogue/puzzles/{puzzle.pk}/count/")
    choose_photo(page)
    page.click("#turn")
    expect_finding(page, "Changed to 9 × 12")
    picture = page.locator(".sheet img").bounding_box()
    assert picture["width"] < picture["height"]
    page.fill("#id_boxPieces", "100")
    page.click("#accept")
    expect(page.locator("#grid-source")).to_have_text("Counted from a photo")
    puzzle.refresh_from_db()
    assert (puzzle.columns, puzzle.rows, puzzle.box_pieces) == (9, 12, 100)
    page.go_back()
    expect_finding(page, "Counted: 12 columns × 9 rows")


def test_the_form_leads_to_a_count_with_no_javascript(open_page, user):
    page = open_page(user, java_script_enabled=False)
    page.goto("/catalogue/puzzles/add/")
    page.click("#grid-fold summary")
    page.click("#save-and-count")
    choose_photo(page)
    page.click("#count-it")
    page.click("#accept")
    expect(page.locator("#grid-source")).to_have_text("Counted from a photo")
    assert user.puzzles.get().pieces == 108


def test_likely_grids_follow_the_count_on_the_box(open_page, user):
    page = open_page(user)
    page.goto(f"/catalogue/puzzles/{user.puzzles.create(width=70, height=50).pk}/edit/")
    for count, grid in (("1000", "36 × 28"), ("500", "25 × 20")):
        page.fill("#id_boxPieces", count)
        expect(page.locator("#likely button").first).to_contain_text(grid)


def test_on_a_phone_the_verdict_stays_in_view_and_the_facts_survive_a_login(open_page, user):
    page = open_page(viewport=PHONE | {"height": 360})
    page.goto("/catalogue/solve/")
    page.fill("#id_border", "10")
    page.locator("#id_inside").press_sequentially("2")
    expect(page.locator("#verdict")).to_have_text("2 grids fit")
    expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    page.click("#site-menu-button")
    page.click("#log-in")
    page.fill("#id_login", user.username)
    page.fill("#id_password", PASSWORD)
    page.click("#submit")
    expect(page.locator("#id_inside")).to_have_value("2")
