from catalogue.models import Collection


def tour_look_up(open_page, user):
    sharer = type(user).objects.create_user("sharer")
    Collection.objects.create(owner=sharer, public=True)
    sharer.puzzles.create(title="Night train", brand="Northlight", barcode="33", box_pieces=500)
    user.puzzles.create(title="Harbour at dawn", brand="Northlight", barcode="11", box_pieces=1000)
    user.puzzles.create(title="Map of the stars", barcode="22", status="wishlist")
    user.puzzles.create(title="Alpine lake", columns=40, rows=25)
    page = open_page(user)
    states = {
        "blank": "",
        "owned": "code=11",
        "wished-for": "code=22",
        "known-elsewhere": "code=33",
        "by-title": "code=44&title=lake",
        "new": "code=44&title=Owl",
    }
    for state, query in states.items():
        page.goto(f"/catalogue/barcode/?{query}")
        yield state, page
