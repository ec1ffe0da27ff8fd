"""Counts a finished jigsaw's columns and rows in a photo.

docs/counting.md says what each module does. They share these words:

- A *cut* is the line between two pieces. An *upright* one runs down, and a *level* one across.
- A *knob* is the tab on a cut. Its round end is its *head*.
- An *outline* is four corners in the photo.
- *Strokes* are the thin lines of the photo, whether they are cuts or not.
- A *lattice* is a regular pattern of cuts, without ends.
- *Evidence* is a z-score: how many standard errors a measure is above what chance gives.
- *Odds* are natural logarithms of odds, so they add up, and 3 means 20 to 1.
"""

from PIL import Image

from catalogue.jigsaw.box import Size
from catalogue.jigsaw.counting.outline import Outline
from catalogue.jigsaw.counting.results import Count, Doubt, Guess

__all__ = ["Count", "Doubt", "Guess", "Outline", "count_grid"]


def count_grid(
    photo: Image.Image,
    outline: Outline | None = None,
    box_pieces: int | None = None,
    size: Size | None = None,
) -> Count:
    """Counts the puzzle near `outline`, or wherever it is. The box's count and size are hints."""
    # On first use, because it loads OpenCV, which most requests do not need.
    from catalogue.jigsaw.counting.count import Counter

    return Counter(photo.convert("RGB"), box_pieces, size).count(outline)
