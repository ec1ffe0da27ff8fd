from catalogue.photos.storage import add_photo
from tests.catalogue.pictures import upload

BOX = {"brand": "Ravensburger", "box_pieces": 1000, "width": 70, "height": 50}


def tour_counter(open_page, user):
    page = open_page()
    page.goto("/catalogue/count/")
    yield "empty", page
    page.click("#try-sample")
    page.click("#corners summary")
    page.focus(".corner")
    yield "counted", page
    page.goto("/catalogue/solve/?pieces=1000&aspectRatio=1.4")
    yield "near", page


def tour_known_cuts(open_page, user):
    counted = user.puzzles.create(title="Lighthouse", barcode="4005556", columns=36, rows=28, **BOX)
    waiting = user.puzzles.create(title="Harbour", **BOX)
    user.puzzles.create(title="Panorama", **BOX | {"width": 98, "height": 37})
    photo = add_photo(waiting, upload(size=(700, 500)))
    page = open_page(user)
    addresses = {
        "known-grid": f"{waiting.pk}/",
        "known-barcode": "add/?barcode=4005556",
        "unsure": f"{waiting.pk}/count/?stored={photo.pk}",
        "settle": f"{counted.pk}/grid/others/",
    }
    for state, address in addresses.items():
        page.goto(f"/catalogue/puzzles/{address}")
        yield state, page
