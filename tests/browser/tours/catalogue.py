from datetime import timedelta

from django.utils import timezone

from catalogue import samples
from catalogue.models import Collection, Solve


def tour_calculator(open_page, user):
    page = open_page()
    states = {
        "blank": "",
        "solved": "pieces=96&aspectRatio=3:2",
        "huge": "columns=300&rows=200&width=880&height=240",
        "several": "pieces=1000&width=70&height=50",
        "contradictory": "pieces=1000&columns=36&rows=28",
        "invalid": "pieces=many&rows=4",
    }
    for state, query in states.items():
        page.goto(f"/catalogue/solve/?{query}")
        yield state, page


def tour_visitor(open_page, user):
    page = open_page()
    page.goto("/catalogue/")
    yield "no-collections", page
    sample = samples.create()
    page.reload()
    yield "collections", page
    page.goto(sample.get_absolute_url())
    yield "sample", page
    page.goto(sample.owner.puzzles.get(title="Harbour at dawn").get_absolute_url())
    yield "puzzle", page
    page.goto(f"{sample.get_absolute_url()}report/")
    yield "report", page


def tour_collection(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/")
    yield "empty", page
    _take_the_sample(user)
    page.reload()
    page.locator("[name=selected]").first.check()
    yield "cards", page
    page.click("#bulk-delete")
    page.wait_for_selector("#confirm")
    yield "bulk-delete", page
    page.go_back()
    page.click("#bulk-place")
    page.wait_for_selector("#id_new_place")
    yield "bulk-place", page
    page.goto("/catalogue/?view=table&sort=-pieces&min_pieces=100")
    yield "table", page
    page.goto("/catalogue/?q=nothing")
    yield "no-match", page
    page.goto("/catalogue/statistics/")
    yield "statistics", page
    page.goto("/catalogue/barcode/?code=2000000000015")
    yield "barcode", page
    collection = Collection.objects.create(owner=user, link_key="all", wishlist_key="wishes")
    page.goto("/catalogue/settings/")
    yield "settings", page
    page.click("#wishlist-as-visitor")
    page.wait_for_selector(".puzzle-card")
    yield "wish-list", page
    collection.hide("Its photos are someone else’s.")
    page.goto("/catalogue/settings/")
    yield "hidden", page


def tour_stopwatch(open_page, user):
    puzzle = _take_the_sample(user).get(title="Forêt d’automne")
    puzzle.start_stopwatch()
    puzzle.sittings.update(started=timezone.now() - timedelta(hours=13))
    page = open_page(user)
    page.goto("/catalogue/")
    yield "on-the-list", page
    page.goto(puzzle.get_absolute_url())
    yield "forgotten", page
    page.click(".forgotten a")
    page.fill("#id_hours", "7")
    yield "trim", page
    page.click("#save")
    page.click("#finish")
    page.wait_for_selector("#finished")
    yield "finished", page


def tour_life(open_page, user):
    puzzles = _take_the_sample(user)
    page = open_page(user)
    page.goto(puzzles.get(title="Forêt d’automne").get_absolute_url())
    yield "ordinary", page
    page.click("#status-completed")
    page.wait_for_selector("#finished")
    yield "completed", page
    page.click("#status-waiting")
    page.wait_for_selector("#kept")
    yield "kept", page
    page.click("#start")
    page.click("#finish")
    page.wait_for_selector(".doubtful")
    yield "doubtful", page
    page.goto(puzzles.get(status="wishlist").get_absolute_url())
    yield "wished-for", page
    Solve.objects.filter(pk__in=Solve.objects.order_by("pk")[:4]).update(companions="Ana and Bo")
    page.goto("/catalogue/statistics/")
    page.click("#years a")
    page.wait_for_selector("#finishes")
    yield "year", page
    page.goto("/catalogue/years/1999/")
    yield "empty-year", page


def tour_puzzle(open_page, user):
    puzzles = _take_the_sample(user)
    page = open_page(user)
    page.goto("/catalogue/puzzles/add/")
    yield "add", page
    page.click("#grid-fold summary")
    for name, text in {"boxPieces": "1000", "width": "70", "height": "50"}.items():
        page.fill(f"#id_{name}", text)
    page.wait_for_selector("#likely")
    yield "from-the-box", page
    for name, text in {"pieces": "1000", "columns": "36", "rows": "28"}.items():
        page.fill(f"#id_{name}", text)
    page.click("#details-fold summary")
    page.fill("#id_price", "cheap")
    page.click("#save")
    page.wait_for_selector("#not-saved")
    yield "refused", page
    titles = {"photos": "Alpine lake", "likely": "Forêt d’automne", "lent": "Tile garden"}
    for state, title in titles.items():
        page.goto(puzzles.get(title=title).get_absolute_url())
        for fold in page.locator(
            "#new-solve > summary, #new-check > summary, #grid > summary"
        ).all():
            fold.click()
        yield state, page
    page.click("#loans a")
    page.wait_for_selector("#id_returned")
    yield "loan", page
    page.goto(f"{puzzles.first().get_absolute_url()}delete/")
    yield "delete", page


def _take_the_sample(user):
    samples.create().owner.puzzles.update(owner=user)
    return user.puzzles.all()
