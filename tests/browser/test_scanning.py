"""Live scanning and the shelf loop, filmed by Chromium's fake camera."""

import pytest
from playwright.sync_api import expect
from zxingcpp import BarcodeFormat

from catalogue.models import Collection
from tests.browser.camera import browser, camera  # noqa: F401 (fixtures)
from tests.catalogue.pages import url
from tests.catalogue.pictures import as_file, barcode_photo, upload
from tests.chromium import PHONE

# ruff: noqa: F811
FOX, HARE, OWL = "4006381333931", "4006381333948", "5010993611850"
# Counted in the page, so that a tap which a test makes anywhere is seen.
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
NO_STREAM = "Object.defineProperty(navigator, 'mediaDevices', { value: undefined })"
DENIED = "navigator.mediaDevices.getUserMedia = async () => { throw new DOMException('No') }"
# The decoder's first start is slow on a busy machine.
SLOWLY = {"timeout": 20_000}


@pytest.fixture
def phone(open_page, user, camera):
    camera.show_lid()
    return open_page(user, viewport=PHONE, has_touch=True)


def test_a_box_like_the_last_costs_two_taps_and_a_known_one_one(phone, camera, user, stranger):
    Collection.objects.create(owner=stranger, public=True)
    stranger.puzzles.create(title="Owl", brand="Lac", box_pieces=500, barcode=OWL)
    phone.set_viewport_size({"width": 320, "height": 568})
    phone.goto(url("shelf"))
    phone.tap("#scan")

    def scan(code):
        camera.show_barcode(code)
        expect(phone.locator("#id_barcode")).to_have_value(code, **SLOWLY)
        phone.evaluate("window.taps = 0")

    def save(title):
        """Returns the taps since the scan. A reload would lose the count, and fail."""
        expect(phone.locator("#save-and-add")).to_be_in_viewport()
        phone.tap("#save-and-add")
        expect(phone.locator("#added li").first).to_contain_text(title, **SLOWLY)
        return phone.evaluate("window.taps")

    phone.evaluate(COUNT_TAPS)
    scan(FOX)
    typed = {"title": "Fox", "brand": "Ambre", "boxPieces": "1000", "place": "Attic"}
    for name, text in typed.items():
        phone.fill(f"#id_{name}", text)
    save("Fox")
    # That box is still in front of the camera.
    phone.wait_for_timeout(600)
    expect(phone.locator("#id_barcode")).to_have_value("")

    scan(HARE)
    # A neighbour passes through the viewfinder.
    camera.show_barcode(OWL)
    phone.wait_for_timeout(600)
    camera.show_lid()
    expect(phone.locator("#shutter")).to_be_in_viewport()
    phone.tap("#shutter")
    phone.keyboard.type("Hare")
    expect(phone.locator(".chosen-photos img")).to_have_count(1)
    title = phone.locator("#id_title").bounding_box()
    assert title["y"] + title["height"] <= phone.locator(".next-box").bounding_box()["y"]
    assert save("Hare") == 2

    scan(OWL)
    expect(phone.locator("#id_title")).to_have_value("Owl")
    assert save("Owl") == 1

    scan(FOX)
    expect(phone.locator("#twin")).to_contain_text("You already have this one: Fox")
    boxes = user.puzzles.order_by("pk")
    assert list(boxes.values_list("title", "barcode", "brand", "box_pieces", "place")) == [
        ("Fox", FOX, "Ambre", 1000, "Attic"),
        ("Hare", HARE, "Ambre", 1000, "Attic"),
        ("Owl", OWL, "Lac", 500, "Attic"),
    ]
    assert [box.photos.count() for box in boxes.all()] == [0, 1, 0]

    # Moving on to the next box leaves nothing of the skipped one, but keeps a new place.
    phone.fill("#id_place", "Cellar")
    phone.tap("#shutter")
    expect(phone.locator(".chosen-photos img")).to_have_count(1)
    scan("4006381333955")
    expect(phone.locator("#id_title")).to_have_value("")
    expect(phone.locator(".chosen-photos img")).to_have_count(0)
    expect(phone.locator("#carried-summary")).to_have_text("Lac · 500 · Cellar · Waiting")
    expect(phone.locator("#carried-summary")).to_be_in_viewport()

    phone.get_by_role("button", name="Undo adding “Hare”").tap()
    expect(phone.locator("#added li")).to_have_count(2)
    assert user.puzzles.count() == 2


def test_the_decoder_loads_from_our_own_host_and_only_when_asked(phone, camera, live_server):
    requested = []
    phone.on("request", lambda request: requested.append(request.url))
    phone.goto(url("add"))
    assert not [one for one in requested if "barcode-detector" in one]
    camera.show_barcode(FOX)
    phone.tap("#scan")
    expect(phone.locator("#id_barcode")).to_have_value(FOX, **SLOWLY)
    expect(phone.locator("video")).to_be_hidden()
    assert all(one.startswith(live_server.url) for one in requested)


@pytest.mark.parametrize(
    ("code", "symbology"), [("96385074", BarcodeFormat.EAN8), ("04252614", BarcodeFormat.UPCE)]
)
def test_a_live_scan_answers_do_i_have_this_one(phone, camera, user, code, symbology):
    user.puzzles.create(title="Fox", barcode=code)
    camera.show_barcode(code, symbology)
    phone.goto(url("barcode"))
    phone.tap("#scan")
    expect(phone.locator("#finding")).to_contain_text("Yes, you have it.", **SLOWLY)


def test_a_code_is_taken_only_when_two_frames_agree_and_its_check_digit_holds(phone):
    frames = [HARE, OWL, HARE, "4006381333932", "4006381333932", "4006381333932", FOX, FOX]
    decoder = f"""
      const frames = {frames};
      export const prepareZXingModule = () => {{}};
      export class BarcodeDetector {{
        detect = async () => [{{ rawValue: frames.shift() ?? "", format: "ean_13" }}];
      }}"""
    phone.route(
        "**/ponyfill.js", lambda route: route.fulfill(body=decoder, content_type="text/javascript")
    )
    phone.goto(url("add"))
    phone.tap("#scan")
    expect(phone.locator("#id_barcode")).to_have_value(FOX, **SLOWLY)


@pytest.mark.parametrize("browser_quirk", [NO_STREAM, DENIED], ids=["plain HTTP", "denied"])
def test_with_no_stream_the_same_button_takes_a_photo(phone, browser_quirk):
    phone.add_init_script(browser_quirk)
    phone.goto(url("add"))
    with phone.expect_file_chooser() as chooser:
        phone.tap("#scan")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(as_file(upload()))
    expect(phone.locator("#scanner-status")).to_contain_text("No barcode is legible", **SLOWLY)
    phone.set_input_files("#scanner-photo", as_file(barcode_photo(FOX, tilt=40)))
    expect(phone.locator("#id_barcode")).to_have_value(FOX, **SLOWLY)


def test_photos_from_camera_and_gallery_add_up_and_fill_the_barcode(phone, user):
    phone.goto(url("add"))
    phone.set_input_files("#id_photos_camera", as_file(upload("red")))
    phone.set_input_files("#id_photos_camera", as_file(upload("blue")))
    phone.set_input_files("#id_photos", as_file(barcode_photo(FOX)))
    expect(phone.locator("#id_barcode")).to_have_value(FOX, **SLOWLY)
    phone.get_by_role("button", name="Leave out this photo").first.tap()
    phone.tap("#save")
    expect(phone.locator(".notice.success")).to_be_visible(**SLOWLY)
    assert (user.puzzles.get().barcode, user.puzzles.get().photos.count()) == (FOX, 2)
