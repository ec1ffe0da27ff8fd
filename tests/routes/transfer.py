from catalogue.models import Puzzle
from tests.catalogue.transfer.support import imported, previewed, workbook
from tests.routes import LOGIN, MARKUP, members_only, owner_only


def routes(owner):
    Puzzle.objects.create(owner=owner, title=MARKUP, place=MARKUP)
    rows = [["Title", "Brand", "Pieces", MARKUP, "Place", f"Time ({MARKUP})"]]
    rows += [[f"{MARKUP} 2", MARKUP, MARKUP, MARKUP], [MARKUP, "", "", "", f"{MARKUP} 2", "2 h"]]
    done = imported(owner, f"title,pieces\n{MARKUP},{MARKUP}\n", MARKUP).pk
    job = previewed(owner, workbook({MARKUP: rows}), MARKUP)

    def of_import(name, pk=job.pk, **request):
        return owner_only(f"transfer:{name}", pk, anonymous=LOGIN, **request)

    return [
        members_only("transfer:import"),
        members_only("transfer:import", data={}),
        of_import("job"),
        of_import("job", done),
        of_import("columns"),
        of_import("warnings"),
        of_import("row_notes"),
        of_import("tick", data={"leave": f"puzzle-{job.staged.first().pk}"}, status=302),
        of_import("read_again", data={"sheet": f"{MARKUP}?"}),
        of_import("step", data={}, status=302),
        of_import("pick", data={"file": job.changes.get(is_conflict=True).pk}, status=302),
        of_import("confirm", data={"turn": job.turn + 1}, status=302),
        of_import("cancel", data={}, status=302),
        of_import("undo", done, data={"confirmed": "yes"}, status=302),
        members_only("transfer:export", query={"q": MARKUP}),
        members_only("transfer:download", "csv"),
    ]
