"""How often a photo is counted, how often wrongly, and how quickly.

    python -m tests.benchmarks.bench_counting [FOLDER]

FOLDER holds real photos and a `labels.json`, as docs/counting.md describes.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from catalogue.jigsaw.counting import Outline, count_grid
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import Shot, mock_photo
from tests.benchmarks import report
from tests.catalogue.jigsaw.photos import PATTERNS, moved, patterned, recompressed

LARGE = [(20, 15), (25, 20), (19, 27), (36, 28), (25, 40), (42, 27), (50, 30), (50, 40)]
SMALL = [(6, 4), (5, 7), (8, 6), (10, 6), (10, 10), (13, 8), (15, 10), (18, 14)]
CROPS = [Grid(6, 4), Grid(8, 6), Grid(12, 9), Grid(18, 14)]
TRIES = 3


def generated(grids, random):
    for seed, sides in enumerate(grids * 2):
        shot = Shot(
            tilt=0.06,
            blur=random.uniform(0.5, 1.2),
            cut_depth=random.uniform(0.2, 0.5),
            hidden=random.choice([0, 0, 0.25, 0.5]),
        )
        photo, outline = mock_photo(Grid(*sides), seed, shot)
        yield recompressed(photo, 80), outline, Grid(*sides)


def labelled(folder):
    for label in json.loads((folder / "labels.json").read_text())["photos"]:
        photo = ImageOps.exif_transpose(Image.open(folder / label["file"])).convert("RGB")
        grid = Grid(label["columns"], label["rows"]) if label["columns"] else None
        yield photo, Outline.of(np.array(label["corners"])), grid


def cropped(cases, random):
    """Small puzzles, cut out along the lines of a large one that was counted right."""
    for photo, outline, grid in cases:
        found = count_grid(photo, outline)
        for crop in CROPS if found.grid == grid else []:
            if crop.columns > grid.columns or crop.rows > grid.rows:
                continue
            size, whole = np.array([crop.columns, crop.rows]), (grid.columns, grid.rows)
            start = random.integers(0, whole - size + 1)
            part = found.guesses[0].outline.part(*start / whole, *(start + size) / whole)
            picture = part.straighten(photo, tuple(round(side) for side in part.size))
            yield picture, Outline.around(picture), crop


def measure(label, cases, *, with_box=False, counted=None, wrong=None):
    """Each case is a photo, the corners to give or None, and the true grid."""
    results, seconds = [], []
    for photo, outline, grid in cases:
        start = time.process_time()
        results.append((count_grid(photo, outline, grid.pieces if with_box else None), grid))
        seconds.append(time.process_time() - start)
    if results:
        sure = [found.grid == grid for found, grid in results if found.doubt is None]
        label = f"{label} ({len(results)})"
        report.figure(f"{label}: counted", 100 * len(sure) / len(results), "%", at_least=counted)
        report.figure("  wrong", 100 * sure.count(False) / len(results), "%", at_most=wrong)
        report.figure("  processor time, median", float(np.median(seconds)), "s", at_most=1)
        report.figure("  processor time, longest", max(seconds), "s", at_most=1)
    return [found for found, _grid in results]


def run(title, large, small, blank, random):
    report.heading(title)
    for error, counted, wrong in ((0.005, 85, 0), (0.02, 60, 3)):
        cases = [(photo, moved(at, error, random), grid) for photo, at, grid in large * TRIES]
        measure(f"300 pieces or more, corners {error:.1%} off", cases, counted=counted, wrong=wrong)
    found = measure("300 pieces or more, no corners", [(p, None, grid) for p, _, grid in large])
    close = [
        np.abs(np.subtract(count.outline.corners, at.corners)).max() <= 0.02 * max(at.size)
        for count, (_photo, at, _grid) in zip(found, large, strict=True)
    ]
    report.figure("  proposed corners all within 2%", 100 * sum(close) / max(len(close), 1), "%")
    small = [(photo, moved(at, 0.005, random), grid) for photo, at, grid in small]
    measure("24 to 300 pieces, with the box's count", small, with_box=True, wrong=0)
    measure("24 to 300 pieces, without it", small, wrong=0)
    measure("No cuts", blank, wrong=0)


def main(folder=None):
    random = np.random.default_rng(1)
    blank = [(photo := patterned(name), Outline.around(photo), None) for name in PATTERNS]
    large, small = (list(generated(grids, random)) for grids in (LARGE, SMALL))
    run("Counting generated photos", large, small, blank, random)
    if folder:
        cases = list(labelled(Path(folder)))
        large = [case for case in cases if case[2] and case[2].pieces >= 300]
        small = [case for case in cases if case[2] and case[2].pieces < 300]
        blank = [case for case in cases if not case[2]]
        run("Counting real photos", large, [*small, *cropped(large, random)], blank, random)


if __name__ == "__main__":
    main(*sys.argv[1:])
