from catalogue.models import Collection
from catalogue.photos.storage import add_photo
from tests.catalogue.pictures import upload
from tests.routes import LOGIN, MARKUP, Route, members_only, owner_only, public

TEXTS = dict.fromkeys(["title", "brand", "artist", "barcode", "place", "tags", "notes"], MARKUP)


def routes(owner):
    return [*_open_routes(owner), *_member_routes(), *_owner_routes(owner)]


def _open_routes(owner):
    """A third user's public collection. The owner's own stays private."""
    sharer = type(owner).objects.create_user("sharer")
    shared = Collection.objects.create(
        owner=sharer, public=True, name=MARKUP, link_key=f"key{owner.pk}"
    )
    puzzle = sharer.puzzles.create(rows=2, columns=3, **TEXTS)
    puzzle.solves.create(finished="2024-01-01", seconds=60, companions=MARKUP)
    photo = add_photo(puzzle, upload())
    marked = dict.fromkeys(["q", "brand", "tag", "status", "sort", "view", "rows", "unit"], MARKUP)
    return [
        public("catalogue:index"),
        public("catalogue:index", query=marked),
        public("catalogue:index", query={"view": "table"}),
        public("catalogue:directory"),
        public("catalogue:solve", query=marked),
        public("catalogue:check", query=marked),
        public("catalogue:shared", shared.pk),
        public("catalogue:shared_statistics", shared.pk),
        public("catalogue:shared_year", shared.pk, 2024),
        public("catalogue:linked_year", shared.link_key, 2024),
        public("catalogue:linked", shared.link_key),
        public("catalogue:linked_statistics", shared.link_key),
        public("catalogue:report", shared.pk),
        public("catalogue:report", shared.pk, data={"reason": MARKUP}, status=302),
        public("catalogue:puzzle", puzzle.pk),
        public("catalogue:puzzle", puzzle.pk, query={"key": shared.link_key}),
        public("catalogue:photo", photo.pk),
        public("catalogue:thumbnail", photo.pk),
        Route("catalogue:edit", (puzzle.pk,), owner=404, anonymous=LOGIN),
        Route("catalogue:delete", (puzzle.pk,), data={}, owner=404, anonymous=LOGIN),
    ]


def _member_routes():
    return [
        members_only("catalogue:add", query={"barcode": MARKUP}),
        members_only("catalogue:add", data=TEXTS, status=302),
        members_only("catalogue:save", data={"pieces": "12"}, status=302),
        members_only("catalogue:barcode", query={"code": MARKUP}),
        members_only("catalogue:statistics"),
        members_only("catalogue:year", 2024),
        members_only("catalogue:settings"),
        members_only("catalogue:renew_link", data={"confirmed": "yes"}, status=302),
        members_only("catalogue:pick", query={"status": "in_progress"}, status=302),
        members_only("catalogue:remove_sample", data={}, status=403),
    ]


def _owner_routes(owner):
    def own(name, thing, **request):
        return owner_only(f"catalogue:{name}", thing.pk, anonymous=LOGIN, **request)

    private = Collection.objects.create(owner=owner, name=MARKUP)
    owner.puzzles.create(**TEXTS)
    puzzle = owner.puzzles.create(pieces=12, **TEXTS)
    photo = add_photo(puzzle, upload())
    solve = puzzle.solves.create(finished="2024-01-01", seconds=60, companions=MARKUP)
    sitting = puzzle.sittings.create()
    loan = puzzle.loans.create(borrower=MARKUP)
    deletion = {"action": "delete", "selected": puzzle.pk}
    return [
        public("catalogue:shared", private.pk, status=404),
        public("catalogue:shared_statistics", private.pk, status=404),
        Route("catalogue:bulk", data=deletion, stranger=302, anonymous=LOGIN),
        Route(
            "catalogue:bulk", query=deletion | {"action": "place"}, stranger=302, anonymous=LOGIN
        ),
        owner_only("catalogue:puzzle", puzzle.pk),
        owner_only("catalogue:puzzle", puzzle.pk, query={"finished": solve.pk, "picked": MARKUP}),
        owner_only("catalogue:photo", photo.pk),
        owner_only("catalogue:thumbnail", photo.pk),
        own("edit", puzzle),
        own("edit", puzzle, data=TEXTS, status=302),
        own("set_status", puzzle, data={"status": "gone"}, status=302),
        own("record_check", puzzle, data={"missing": "0", "method": "built"}, status=302),
        own("delete", puzzle),
        own("delete", puzzle, data={}, status=302),
        own("pick_grid", puzzle, data={"grid": "4 × 3"}, status=302),
        own("add_photos", puzzle, data={}, status=302),
        own("make_cover", photo, data={}, status=302),
        own("delete_photo", photo, data={"confirmed": "yes"}, status=302),
        own("add_solve", puzzle, data={"hours": "1"}, status=302),
        own("stopwatch", puzzle, data={"action": "finish"}, status=302),
        own("edit_sitting", sitting),
        own("delete_sitting", sitting, data={"confirmed": "yes"}, status=302),
        own("edit_solve", solve),
        own("amend_solve", solve, data={"action": "undated"}, status=302),
        own("reopen_solve", solve, data={}, status=302),
        own("delete_solve", solve, data={"confirmed": "yes"}, status=302),
        own("add_loan", puzzle, data={"borrower": MARKUP}),
        own("edit_loan", loan),
        own("return_loan", loan, data={}, status=302),
        own("delete_loan", loan, data={"confirmed": "yes"}, status=302),
    ]
