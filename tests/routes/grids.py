from tests.routes import LOGIN, MARKUP, owner_only, public

BOX = {"title": MARKUP, "brand": MARKUP, "box_pieces": 12, "width": 4, "height": 3}


def routes(owner):
    def own(name, puzzle, **request):
        return owner_only(f"catalogue:{name}", puzzle.pk, anonymous=LOGIN, **request)

    counted = owner.puzzles.create(columns=4, rows=3, barcode="77", **BOX)
    waiting = owner.puzzles.create(**BOX)
    marked = dict.fromkeys(["boxPieces", "width", "unit", "stored"], MARKUP)
    return [
        public("catalogue:count", query=marked),
        public("catalogue:count", data={"stored": MARKUP, "corners": MARKUP}),
        public("catalogue:check", query={"barcode": "77"}),
        own("count_puzzle", waiting),
        own("accept_count", waiting, data={"columns": 4, "rows": 3}, status=302),
        own("settle", counted),
        own("settle", counted, data={"grid": "4 × 3", "puzzles": waiting.pk}, status=302),
    ]
