from tests.browser.network import intercept
from tests.catalogue.transfer.support import SAMPLES

LONG_NAME = "A_collection_of_jigsaw_puzzles_kept_since_2021_final_version.csv"
MANY_WARNINGS = "Titre;Pièces;Date d’achat\n" + "Forêt d’été;beaucoup;03/04/2024\n" * 30
CONFLICTS = (
    "Title,Pieces,Time,Rating,Size,Price,Place,Purchase date\n"
    "Harbour at dawn,500,3:20,8,49 x 36,14.90,Shelf in the hall,17/03/2024\n"
    "Night train,1000,6:04:31,7,70 x 50,22,,02/04/2024\n"
)
DOUBTS = (
    "My puzzles\nMotif,Pieces,Cost,Price,Size,Time\n"
    "Harbour at dawn,1000,4.50,12.00,24 x 30,9:10:00\n"
    "Harbour at dawn,1000,4.50,12.00,24 x 30,8:02:05\n"
    "WISHLIST,,,,,\nNight train,500,6.00,15.00,18 x 24,58:12:00\nTotal,2500,,,,\n"
)


def send(page, content, name=LONG_NAME):
    page.set_input_files("#id_file", {"name": name, "mimeType": "text/csv", "buffer": content})
    page.click("#send")


def at_the_end(page):
    """Higher up, the bar of buttons floats over whichever tick is scrolling past."""
    page.evaluate("window.scrollTo(0, document.body.scrollHeight)")
    return page


def tour_import_doubts(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/import/")
    send(page, DOUBTS.encode())
    page.wait_for_selector(".import-question")
    yield "questions", page

    page.click("#preview")
    page.locator(".import-puzzles .import-tick").last.click()
    page.wait_for_url("**#puzzle-*")
    page.click("#row-notes summary")
    yield "ticks", at_the_end(page)

    page.goto(f"{user.imports.get().get_absolute_url()}rows/")
    yield "rows", page


def tour_import(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/import/")
    send(page, b'title\n"Never closed\n')
    page.wait_for_selector(".field-error")
    yield "refused", page

    send(page, (SAMPLES / "untidy.csv").read_bytes())
    page.click("#preview")
    page.wait_for_selector("#confirm")
    yield "preview", at_the_end(page)
    page.click("#confirm")
    page.wait_for_selector("#undo")
    yield "done", page

    user.puzzles.create(title="Harbour at dawn", notes="Gift", pieces=500, place="Attic", price=9)
    page.goto("/catalogue/import/")
    send(page, CONFLICTS.encode())
    page.click("#all-columns summary")
    yield "readings", page
    page.click("#preview")
    page.wait_for_selector("#picks")
    yield "conflicts", at_the_end(page)
    page.click("#cancel")
    page.wait_for_url("**/import/")

    page.goto("/catalogue/export/?q=pack")
    yield "export", page

    page.goto("/catalogue/import/")
    yield "upload", page
    send(page, MANY_WARNINGS.encode())
    page.click("#preview")
    page.wait_for_selector(".field-error")
    page.click("#reading summary")
    yield "columns", page

    page.check("#id_day_first_0")
    page.click("#preview")
    page.click("#all-warnings")
    page.wait_for_url("**/warnings/")
    yield "warnings", page

    first, second = user.imports.order_by("pk")
    user.imports.filter(pk=second.pk).update(phase="planning", progress=1, goal=3)
    intercept(page, "**/step/", lambda route: route.fulfill(status=204))
    page.goto(second.get_absolute_url())
    yield "progress", page

    page.goto(first.get_absolute_url())
    page.click("#undo")
    page.click("[name=confirmed]")
    page.wait_for_selector("#undone")
    yield "undone", page
