"""How often loose pieces are counted, how often wrongly, and how quickly.

    python -m tests.benchmarks.bench_loose_pieces [FOLDER]

FOLDER holds real photos and a `labels.json`, as docs/loose-pieces.md describes.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

import cv2
from PIL import Image, ImageOps

from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.loose import find_pieces
from catalogue.jigsaw.loose.marks import LONGEST_SIDE
from catalogue.jigsaw.loose.totals import added_up, fitting_grids
from tests.benchmarks import report
from tests.catalogue.loose_photos import GREEN, box_of, tableful

SURFACES = [GREEN, (15, 15, 18), (240, 238, 232)]


def generated(grid, surface):
    pieces = box_of(grid.columns, grid.rows)
    for start in range(0, len(pieces), 250):
        some = pieces[start : start + 250]
        yield tableful(some, side=40, surface=surface, seed=start), len(some)


def labelled(folder, photos):
    for label in photos:
        photo = ImageOps.exif_transpose(Image.open(folder / label["file"])).convert("RGB")
        photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        yield photo, label["pieces"]


def measure(title, boxes, *, counted=None, right=None, grid_first=None):
    """Each box is its grid or None, and its photos, each with its true number of pieces."""
    # For each photo: whether it has no doubt, and whether its number of pieces is right.
    outcomes = []
    seconds = []
    grids = []
    for grid, photos in boxes:
        parts = []
        for photo, pieces in photos:
            start = time.process_time()
            totals = find_pieces(photo).totals
            seconds.append(time.process_time() - start)
            outcomes.append((not totals.open_doubts, totals.pieces == pieces))
            parts.append(totals)
        if grid:
            fits = fitting_grids(added_up(parts), Facts())
            grids.append(bool(fits) and fits[0].grid == grid)
    if not outcomes:
        return
    report.heading(f"{title} ({len(outcomes)} photos)")
    exact = outcomes.count((True, True))
    right_but_unsure = outcomes.count((False, True))
    share = 100 / len(outcomes)
    report.figure("Counted and exact", share * exact, "%", at_least=counted)
    report.figure("Exact, counted or not", share * (exact + right_but_unsure), "%", at_least=right)
    report.figure("Counted and wrong", outcomes.count((True, False)), at_most=0)
    if grids:
        label = f"The right grid first ({len(grids)} puzzles)"
        report.figure(label, 100 * sum(grids) / len(grids), "%", at_least=grid_first)
    report.figure("Processor time, median", median(seconds), "s", at_most=2)
    report.figure("Processor time, longest", max(seconds), "s", at_most=2)


def main(folder=None):
    cv2.setNumThreads(1)
    boxes = [(Grid(25, 20), generated(Grid(25, 20), surface)) for surface in SURFACES]
    measure("Loose pieces, 250 to a generated photo", boxes, counted=95, grid_first=90)
    if folder is None:
        return
    plain = []
    hard = []
    for box in json.loads(Path(folder, "labels.json").read_text())["sets"]:
        grid = Grid(*box["grid"]) if box["grid"] else None
        group = hard if box.get("note", "").startswith("hard") else plain
        group.append((grid, labelled(Path(folder), box["photos"])))
    measure("Loose pieces on a plain surface", plain, counted=95, grid_first=90)
    measure("Loose pieces in hard photos", hard, right=50)


if __name__ == "__main__":
    main(*sys.argv[1:])
