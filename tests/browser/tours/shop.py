from catalogue.models import Collection
from tests.catalogue.pictures import as_file, upload

OWNED, WISHED, KNOWN, NEW = "4006381333931", "4006381333948", "5010993611850", "96385074"


def tour_look_up(open_page, user):
    sharer = type(user).objects.create_user("sharer")
    Collection.objects.create(owner=sharer, public=True)
    sharer.puzzles.create(title="Night train", brand="Northlight", barcode=KNOWN, box_pieces=500)
    user.puzzles.create(title="Harbour at dawn", brand="Northlight", barcode=OWNED, box_pieces=1000)
    user.puzzles.create(title="Map of the stars", barcode=WISHED, status="wishlist")
    user.puzzles.create(title="Alpine lake", columns=40, rows=25)
    page = open_page(user)
    states = {
        "blank": "",
        "owned": f"code={OWNED}",
        "wished-for": f"code={WISHED}",
        "known-elsewhere": f"code={KNOWN}",
        "by-title": f"code={NEW}&title=lake",
        "mistyped": "code=4006381333932",
        "new": f"code={NEW}&title=Owl",
    }
    for state, query in states.items():
        page.goto(f"/catalogue/barcode/?{query}")
        yield state, page


def tour_shelf(open_page, user):
    user.puzzles.create(title="Map of the stars", barcode=WISHED, status="wishlist")
    page = open_page(user)
    page.goto("/catalogue/puzzles/add/")
    yield "one-puzzle", page
    page.click("#shelf")
    page.wait_for_url("**/shelf/")
    yield "first-box", page
    typed = {"title": "Harbour at dawn", "brand": "Northlight", "boxPieces": "1000"}
    for name, text in typed.items():
        page.fill(f"#id_{name}", text)
    page.set_input_files("#id_photos", as_file(upload()))
    page.click("#save-and-add")
    page.wait_for_selector("#added li")
    page.set_input_files("#id_photos", as_file(upload()))
    page.fill("#id_barcode", WISHED)
    page.wait_for_selector("#twin")
    yield "next-box", page
