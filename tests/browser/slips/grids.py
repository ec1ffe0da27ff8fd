from catalogue.photos.storage import add_photo
from tests.browser.slips import Form, form_for
from tests.catalogue.pictures import upload

BOX = {"brand": "Lac", "box_pieces": 1000, "width": 70, "height": 50}


def opened(page, address):
    page.goto(address)
    return page


def settled(user, source):
    return user.puzzles.filter(grid_source=source).all


@form_for("catalogue:save")
def save(open_page, user):
    page = opened(open_page(user), "/catalogue/solve/?pieces=96&aspectRatio=3:2")
    return Form(page, "#save", user.puzzles.all)


@form_for("catalogue:pick_grid")
def pick_grid(open_page, user):
    page = opened(open_page(user), user.puzzles.create(**BOX).get_absolute_url())
    page.click("#grid > summary")
    return Form(page, "#likely li:first-child button", settled(user, "estimate"))


@form_for("catalogue:settle")
def settle(open_page, user):
    user.puzzles.create(**BOX)
    counted = user.puzzles.create(columns=36, rows=28, **BOX)
    page = opened(open_page(user), f"/catalogue/puzzles/{counted.pk}/grid/others/")
    return Form(page, "#settle", settled(user, "copied"))


@form_for("catalogue:accept_count")
def accept_count(open_page, user):
    puzzle = user.puzzles.create(**BOX)
    address = f"/catalogue/puzzles/{puzzle.pk}/count/?stored={add_photo(puzzle, upload()).pk}"
    return Form(opened(open_page(user), address), "#accept", settled(user, "estimate"))


def counting(page):
    """Counting stores nothing, so its one effect is an answer on the page."""
    answers = set()
    page.on("response", lambda reply: reply.request.method == "POST" and answers.add(reply.status))
    file = {"name": "done.jpg", "mimeType": "image/jpeg", "buffer": upload().read()}
    page.set_input_files("#id_photo", file)
    page.wait_for_selector("#result")
    answers.clear()
    return Form(page, "#count-again", lambda: answers)


@form_for("catalogue:count")
def count(open_page, user):
    return counting(opened(open_page(), "/catalogue/count/"))


@form_for("catalogue:count_puzzle")
def count_puzzle(open_page, user):
    return counting(
        opened(open_page(user), f"/catalogue/puzzles/{user.puzzles.create().pk}/count/")
    )
