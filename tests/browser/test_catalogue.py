import re

from playwright.sync_api import expect

from catalogue.photos.images import MAX_BYTES
from tests.catalogue.pictures import as_file, barcode_photo, upload
from tests.chromium import PHONE
from tests.support import PASSWORD


def test_the_calculator_answers_as_you_type_and_saves_across_a_login(page, user):
    page.goto("/catalogue/solve/")
    page.get_by_label("Pieces", exact=True).fill("96")
    expect(page.locator("#verdict")).to_have_text("12 grids fit")
    ratio = page.get_by_label("Aspect ratio")
    ratio.press_sequentially("3:")
    expect(ratio).to_have_attribute("aria-invalid", "true")
    ratio.press("2")
    expect(page.locator("#verdict")).to_have_text("One grid fits: 12 columns × 8 rows")
    expect(page.get_by_label("Border pieces")).to_have_accessible_description("36 derived")
    expect(ratio).to_be_focused()
    expect(page).to_have_url(re.compile(r"pieces=96&aspectRatio=3%3A2"))
    ratio.press("Enter")
    expect(page).to_have_url(re.compile(r"/solve/\?pieces=96"))
    page.get_by_role("button", name="Save puzzle").click()
    page.fill("[name=login]", user.username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Untitled puzzle")
    assert user.puzzles.get().border == 36


def test_adding_a_puzzle_on_a_phone_keeps_its_photo_through_a_mistake(open_page, user, tmp_path):
    page = open_page(user, viewport=PHONE)
    page.goto("/catalogue/")
    page.get_by_role("link", name="Add a puzzle").click()
    page.get_by_label("Title").fill("Harbour")
    (tmp_path / "box.jpg").write_bytes(upload().read())
    (tmp_path / "film.jpg").write_bytes(bytes(MAX_BYTES + 1))
    page.get_by_label("Photos").set_input_files([tmp_path / "box.jpg", tmp_path / "film.jpg"])
    expect(page.get_by_role("alert")).to_contain_text("larger than 25 MB: film.jpg")
    page.get_by_text("Size and grid").click()
    page.get_by_label("Columns").fill("36")
    page.get_by_label("Rows").fill("28")
    expect(page.locator("#id_pieces_notes")).to_contain_text("1,008")
    page.get_by_label("Pieces", exact=True).fill("1000")
    page.keyboard.press("Enter")
    expect(page.locator("#not-saved")).to_be_visible()
    expect(page.locator("#id_pieces")).to_be_focused()
    page.get_by_role("button", name="Save with 1,000 as the count on the box").click()
    expect(page.get_by_role("img", name="Photo 1 of “Harbour”")).to_have_js_property(
        "naturalWidth", 60
    )
    assert (user.puzzles.get().pieces, user.puzzles.get().box_pieces) == (1008, 1000)


def test_a_box_in_hand_gives_its_grid_before_saving(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/puzzles/add/")
    page.click("#grid-fold summary")
    for name, text in {"boxPieces": "1000", "width": "70", "height": "50"}.items():
        page.fill(f"#id_{name}", text)
    page.click("#likely button")
    page.wait_for_selector("#edit")
    assert user.puzzles.get().pieces == 1008


def test_search_is_live_and_back_undoes_it(open_page, user):
    for title, status in ("Forêt", "completed"), ("Fox", "completed"), ("Fort", "waiting"):
        user.puzzles.create(title=title, status=status)
    page = open_page(user)
    page.goto("/catalogue/")
    cards, search = page.locator(".puzzle-card h2"), page.get_by_role("searchbox")
    page.locator("#status-completed").click()
    expect(cards).to_have_text(["Fox", "Forêt"])
    search.fill("for")
    expect(cards).to_have_text(["Forêt"])
    search.fill("foret")
    expect(page).to_have_url(re.compile("q=foret"))
    expect(search).to_be_focused()
    page.go_back()
    expect(cards).to_have_text(["Fox", "Forêt"])
    expect(search).to_have_value("")


def test_a_photo_of_a_barcode_finds_the_puzzle(open_page, user):
    user.puzzles.create(title="Windmills", barcode="4006381333931")
    page = open_page(user, viewport=PHONE)
    page.goto("/catalogue/")
    page.get_by_role("link", name="Do I have this one?").click()
    page.wait_for_load_state()
    page.set_input_files("#id_photo", as_file(barcode_photo("4006381333931", tilt=40)))
    expect(page.locator(".puzzle-card h2")).to_have_text("Windmills")


def test_the_catalogue_works_without_javascript(open_page, user):
    page = open_page(user, java_script_enabled=False)
    page.goto("/catalogue/solve/")
    page.get_by_text("Start from the box").click()
    for name, text in {"boxPieces": "1000", "width": "70", "height": "50"}.items():
        page.fill(f"#id_{name}", text)
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#likely a").first).to_contain_text("36 × 28")
    page.get_by_role("button", name="Save puzzle").click()
    page.click("#grid > summary")
    page.get_by_role("button", name="36 × 28").click()
    page.set_input_files("#id_photos", as_file(upload()))
    page.locator("[data-send]").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Title").fill("Harbour")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="My puzzles").click()
    page.get_by_role("searchbox").fill("harb")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("q=harb"))
    page.get_by_label("Select “Harbour”").check()
    page.click("#bulk-status")
    page.select_option("#id_new_status", "gone")
    page.click("#confirm")
    expect(page.locator(".puzzle-card")).to_contain_text("Gone")
    assert (user.puzzles.get().pieces, user.puzzles.get().photos.count()) == (1008, 1)


def test_an_admin_corrects_a_puzzle(open_page, user, admin_user):
    puzzle = user.puzzles.create(title="Harbour", columns=40, rows=25)
    page = open_page(admin_user)
    page.goto("/admin/catalogue/puzzle/")
    page.get_by_role("link", name="Harbour").click()
    page.fill("#id_pieces", "999")
    page.click("[name=_continue]")
    expect(page.locator(".errorlist").first).to_have_text("No grid has 999 pieces and 25 rows.")
    page.fill("#id_pieces", "")
    page.fill("#id_rows", "30")
    page.click("[name=_continue]")
    expect(page.get_by_text("Derived: 1,200")).to_be_visible()
    puzzle.refresh_from_db()
    assert puzzle.border == 136
