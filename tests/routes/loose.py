from catalogue.jigsaw.loose.marks import Doubt, Kind, Mark, Tableful
from catalogue.models import PieceCount
from tests.routes import LOGIN, MARKUP, owner_only, public


def routes(owner):
    def own(name, **request):
        return owner_only(f"catalogue:{name}", puzzle.pk, anonymous=LOGIN, **request)

    puzzle = owner.puzzles.create(title=f"Loose {MARKUP}", columns=2, rows=2)
    marks = (Mark(20, 20, 10, Kind.CORNER), Mark(60, 20, 10, Kind.NOTHING, Doubt.SPECK))
    photo = PieceCount(puzzle, None).add(Tableful(80, 60, marks), "0", sender_id=owner.pk)
    marked = dict.fromkeys(["boxPieces", "columns", "photo", "mark"], MARKUP)
    return [
        public("catalogue:count_pieces", query=marked),
        public("catalogue:count_pieces", data={"replaces": MARKUP}),
        public("catalogue:pieces_result", query=marked, status=302),
        public("catalogue:restart_pieces", data={}, query=marked),
        own("count_puzzle_pieces", query=marked),
        own("puzzle_pieces_result"),
        own("puzzle_pieces_result", data={"grid": MARKUP}, status=302),
        own("restart_puzzle_pieces", data={"confirmed": "yes"}, status=302),
        owner_only("catalogue:mark_pieces", photo.pk, data={"mark": 1, "kind": "edge"}, status=302),
        owner_only("catalogue:drop_counted_photo", photo.pk, data={"confirmed": "yes"}, status=302),
    ]
