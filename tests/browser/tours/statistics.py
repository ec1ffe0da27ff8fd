from datetime import timedelta

from django.utils import timezone


def tour_progress(open_page, user):
    page = open_page(user)
    page.goto("/catalogue/statistics/")
    yield "empty", page
    today = timezone.localdate()
    first = user.puzzles.create(title="Harbour at dawn", brand="Northlight", columns=36, rows=28)
    first.solves.create(finished=today)
    page.reload()
    yield "one-puzzle", page
    for week, minutes in enumerate([88, 95, 91, 104, 99, 118, 112, 131]):
        puzzle = user.puzzles.create(title=f"Lighthouse {week}", brand="Paper Kite", box_pieces=500)
        finished = today - timedelta(weeks=3 * week)
        puzzle.solves.create(finished=finished, seconds=61 * minutes)
        first.solves.create(finished=finished, seconds=250 * minutes, companions="Ana" * (week % 2))
    page.reload()
    yield "solo", page
    page.click("#times .toggles a:last-child")
    page.wait_for_url("**company=group**")
    yield "group", page
