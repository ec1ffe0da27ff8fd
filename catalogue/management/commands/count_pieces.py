import json
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from PIL import Image

from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.loose import find_pieces, shows_same_pieces
from catalogue.jigsaw.loose.marks import LONGEST_SIDE, PhotoDoubt, Tableful
from catalogue.jigsaw.loose.totals import added_up, fitting_grids
from catalogue.photos.images import open_picture, read_upload
from catalogue.photos.refusals import PhotoRefusedError


class Command(BaseCommand):
    help = "Counts the loose pieces of one jigsaw in one or more photos, and prints JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO")

    def handle(self, *args: Any, **options: Any) -> None:
        tablefuls: list[Tableful] = []
        digests = set()
        for path in options["photos"]:
            picture = _open(path)
            digest = sha256(picture.tobytes()).digest()
            if digest in digests:
                self.stderr.write(f"{path} was given twice, and is counted once.")
                tablefuls.append(Tableful(*picture.size, (), PhotoDoubt.LOOKS_REPEATED))
                continue
            digests.add(digest)
            found = find_pieces(picture)
            if any(shows_same_pieces(found, earlier) for earlier in tablefuls):
                self.stderr.write(f"{path} seems to show the pieces of an earlier photo.")
                found = found.as_repeat()
            tablefuls.append(found)
        self.stdout.write(json.dumps(_report(tablefuls)))


def _open(path: Path) -> Image.Image:
    try:
        with path.open("rb") as file:
            return open_picture(read_upload(file), LONGEST_SIDE)
    except OSError as error:
        raise CommandError(error) from error
    except PhotoRefusedError as refusal:
        raise CommandError(f"{path}: {refusal}") from refusal


def _report(tablefuls: list[Tableful]) -> dict[str, Any]:
    totals = added_up(tableful.totals for tableful in tablefuls)
    grids = [fit.grid for fit in fitting_grids(totals, Facts())]
    return {
        "status": _status(totals.open_doubts),
        "pieces": totals.pieces,
        "border": totals.border,
        "corners": totals.corners,
        "grids": [{"columns": grid.columns, "rows": grid.rows} for grid in grids],
        "photos": [{"status": _status(one.open_doubts), "pieces": one.pieces} for one in tablefuls],
    }


def _status(open_doubts: int) -> str:
    return "unsure" if open_doubts else "counted"
