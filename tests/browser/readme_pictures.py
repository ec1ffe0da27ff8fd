"""`make screenshots`: photographs a new site for the README."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.catalogue.loose_photos import box_of, tableful
from tests.catalogue.pictures import encoded
from tests.hosting.site import ROOT, Site

PICTURE = ROOT / "docs/casse-tete.png"
HEIGHT, MARGIN, CORNER = 720, 16, 18


def loose_pieces(page):
    photo = encoded(tableful(box_of(8, 6), side=70), quality=90)
    page.goto("/catalogue/pieces/")
    page.set_input_files(
        "#id_photo", {"name": "box.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    page.wait_for_selector("#finding:focus")
    page.wait_for_load_state("networkidle")
    page.evaluate("scrollTo(0, 0)")


def deduction(page):
    page.goto("/mastermind/example/")
    page.click("#show-solution summary")
    page.click("#next-step")
    page.locator("#show-solution").evaluate("solution => solution.scrollIntoView()")


def memori(page):
    page.goto("/memori/")
    page.click("#start")
    page.click("#show")
    page.wait_for_selector("#stage .tile:nth-child(3).lit")


SCENES = [
    (loose_pieces, {"width": 960, "height": HEIGHT}, "light"),
    (deduction, {"width": 360, "height": HEIGHT}, "dark"),
    (memori, {"width": 360, "height": HEIGHT}, "light"),
]


def photograph(browser, url, scene, viewport, scheme):
    looks = {"viewport": viewport, "color_scheme": scheme, "reduced_motion": "reduce"}
    page = browser.new_page(base_url=url, locale="en-GB", has_touch=True, **looks)
    scene(page)
    return Image.open(io.BytesIO(page.screenshot()))


def side_by_side(shots):
    width = sum(shot.width + MARGIN for shot in shots) + MARGIN
    sheet, left = Image.new("RGB", (width, HEIGHT + 2 * MARGIN), "#0f766e"), MARGIN
    for shot in shots:
        outline = Image.new("L", shot.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, *shot.size), CORNER, fill=255)
        sheet.paste(shot, (left, MARGIN), outline)
        left += shot.width + MARGIN
    return sheet


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder, "data")).serving("--demo") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(**chromium.LAUNCH)
        url = f"http://127.0.0.1:{server.port}"
        shots = [photograph(browser, url, *scene) for scene in SCENES]
    side_by_side(shots).save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
