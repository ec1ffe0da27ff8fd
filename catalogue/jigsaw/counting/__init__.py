"""Counts a finished jigsaw's columns and rows in a photo."""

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
