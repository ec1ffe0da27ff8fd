"""Counts the loose pieces in photos, and says what the total means for a box.

Other code uses these two functions, `marks` and `totals`. The remaining modules import OpenCV,
which is slow to load and large in memory, so a worker loads them only once a photo arrives.
"""

from PIL import Image

from catalogue.jigsaw.loose.marks import Tableful


def find_pieces(photo: Image.Image) -> Tableful:
    """Marks every piece in an upright photo."""
    from catalogue.jigsaw.loose import search

    return search.find_pieces(photo)


def shows_same_pieces(first: Tableful, second: Tableful) -> bool:
    """Whether two photos are of one tableful, perhaps resized, turned or taken again."""
    from catalogue.jigsaw.loose import repeats

    return repeats.shows_same_pieces(first, second)
