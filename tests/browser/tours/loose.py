from tests.catalogue.loose_photos import small_box_photo


def choose_photo(page, name, field="#id_photo"):
    """Returns once the page shows the reply."""
    file = {"name": "pieces.jpg", "mimeType": "image/jpeg", "buffer": small_box_photo(name)}
    page.evaluate("document.getElementById('count').dataset.old = ''")
    page.set_input_files(field, file)
    page.wait_for_selector("#count:not([data-old]) #finding:focus")


def tour_loose_pieces(open_page, user):
    page = open_page()
    page.goto("/catalogue/pieces/?boxPieces=24")
    yield "empty", page
    choose_photo(page, "first")
    choose_photo(page, "second touching")
    yield "doubts", page
    page.click("#all-right button")
    page.wait_for_selector("#doubts", state="detached")
    page.reload()
    page.click("#redo summary")
    yield "outlines", page
    page.click("#finish")
    yield "grids", page

    puzzle = user.puzzles.create(title="Harbour", columns=6, rows=4)
    page = open_page(user)
    page.goto(f"/catalogue/puzzles/{puzzle.pk}/pieces/")
    choose_photo(page, "first")
    choose_photo(page, "second less two")
    page.click("#finish")
    yield "missing", page
