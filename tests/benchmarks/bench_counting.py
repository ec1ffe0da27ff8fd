"""How often a photo is counted, how often wrongly, and how quickly.

    python -m tests.benchmarks.bench_counting [FOLDER]

With FOLDER, real photos are measured in place of generated ones. It holds them and a
`labels.json`, as docs/counting.md describes.
"""

import json
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from catalogue.jigsaw.counting import Outline, count_grid
from catalogue.jigsaw.counting.outline import shrunk
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.mock_photos import Shot, mock_photo
from catalogue.photos.images import LONGEST_SIDE
from tests.benchmarks import report
from tests.catalogue.jigsaw.photos import PATTERNS, moved, patterned, recompressed, trimmed

LARGE = [(20, 15), (25, 20), (19, 27), (36, 28), (25, 40), (42, 27), (50, 30), (50, 40)]
SMALL = [(4, 3), (6, 4), (5, 7), (8, 6), (10, 6), (10, 10), (13, 8), (15, 10), (18, 14)]


@dataclass(frozen=True)
class Case:
    """A photo, the corners to give with it, and its true grid. None is no corners, or no grid."""

    photo: Image.Image
    outline: Outline | None
    grid: Grid | None


def generated(random):
    for seed, sides in enumerate(LARGE * 2 + SMALL):
        shot = Shot(
            tilt=0.06,
            blur=random.uniform(0.5, 1.2),
            cut_depth=random.uniform(0.2, 0.5),
            hidden=random.choice([0, 0, 0.25, 0.5]) if sides in LARGE else 0,
        )
        photo, outline = mock_photo(Grid(*sides), seed, shot)
        yield Case(recompressed(photo, 80), outline, Grid(*sides))
    for name in PATTERNS:
        yield Case(patterned(name), None, None)


def labelled(folder):
    for label in json.loads((folder / "labels.json").read_text())["photos"]:
        photo = ImageOps.exif_transpose(Image.open(folder / label["file"])).convert("RGB")
        factor = min(LONGEST_SIDE / max(photo.size), 1)
        if label["columns"]:
            outline = Outline.of(np.array(label["corners"]) * factor)
            yield Case(shrunk(photo, factor), outline, Grid(label["columns"], label["rows"]))
        else:
            yield Case(shrunk(photo, factor), None, None)


def part_of(case, random, margin):
    """The puzzle with `margin` around it, less some whole lines of pieces on one or two sides."""
    lines = np.array([case.grid.columns, case.grid.rows] * 2)
    lost = np.full(4, -margin)
    for side in random.permutation(4)[: random.integers(1, 3)]:
        lost[side] = np.ceil(random.uniform(0.05, 0.25) * lines[side]) / lines[side]
    return case.outline.part(lost[0], lost[1], 1 - lost[2], 1 - lost[3])


def measure(label, cases, *, first=None, counted=None):
    counts = []
    seconds = []
    for case in cases:
        start = time.process_time()
        counts.append(count_grid(case.photo, case.outline))
        seconds.append(time.process_time() - start)
    if not counts:
        return []
    pairs = list(zip(counts, cases, strict=True))
    right = [count for count, case in pairs if case.grid and count.grid == case.grid]
    right_and_sure = sum(count.doubt is None for count in right)
    wrong = sum(count.doubt is None for count in counts) - right_and_sure
    report.figure(f"{label} ({len(counts)}): counted wrongly", wrong, at_most=0)
    report.figure("  counted rightly", 100 * right_and_sure / len(counts), "%", at_least=counted)
    report.figure("  first guess right", 100 * len(right) / len(counts), "%", at_least=first)
    report.figure("  processor time, median", float(np.median(seconds)), "s", at_most=1)
    report.figure("  processor time, longest", max(seconds), "s")
    return counts


def run(cases, random):
    puzzles = [case for case in cases if case.grid]
    bare = [replace(case, outline=None) for case in puzzles]
    counts = measure("No corners", bare, first=85, counted=70)
    unsure = [
        replace(case, outline=count.outline)
        for case, count in zip(puzzles, counts, strict=True)
        if count.doubt
    ]
    measure("Those not counted, with the proposed corners", unsure)

    large = [case for case in puzzles if case.grid.pieces >= 300]
    for error, counted in ((0.005, 85), (0.02, 60)):
        rough = [replace(case, outline=moved(case.outline, error, random)) for case in large]
        measure(f"300 pieces or more, corners {error:.1%} off", rough, counted=counted)

    inside = [replace(case, outline=part_of(case, random, 0.0)) for case in puzzles]
    measure("Corners well inside the puzzle", inside)
    cropped = [trimmed(case.photo, part_of(case, random, 0.05)) for case in puzzles]
    measure("Cropped by the photo", [Case(photo, None, None) for photo in cropped])
    measure("No whole grid to count", [case for case in cases if not case.grid])


def main(folder=None):
    random = np.random.default_rng(1)
    if folder:
        report.heading("Counting real photos")
        run(list(labelled(Path(folder))), random)
    else:
        report.heading("Counting generated photos")
        run(list(generated(random)), random)


if __name__ == "__main__":
    main(*sys.argv[1:])
