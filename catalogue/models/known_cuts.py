"""What the user and the public collections already know of a box and of its grid."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalogue.jigsaw.box import Size, is_far_from_box, way_that_fits
from catalogue.jigsaw.grid import Grid
from catalogue.matching import barcode_key, name_key
from catalogue.models.collection import Collection
from catalogue.models.grid import GridSource
from catalogue.models.puzzle import Puzzle
from catalogue.models.queries import PuzzleQuerySet
from config.kit.formatting import number

# An estimate is no evidence, and a copied grid would count the same evidence twice.
COUNTED = (GridSource.TYPED, GridSource.PHOTO)
MOST_SETTLED = 100
_MOST_ROWS = 1000
# A subquery. The sample is left out, because its puzzles are made up.
_PUBLIC_OWNERS = Collection.objects.shared().filter(is_sample=False).values("owner")


@dataclass(frozen=True)
class KnownGrid:
    grid: Grid
    collectors: int
    # None unless the user counted it, and blank if that puzzle has no title.
    own_title: str | None
    # False when only the brand and the count match, because one of the two has no size.
    is_same_size: bool = True

    @property
    def source(self) -> str:
        if self.is_same_size:
            return self._who_counted()
        return _("%(source)s (same brand and count, size not compared)") % {
            "source": self._who_counted()
        }

    def _who_counted(self) -> str:
        if self.own_title:
            return _("You counted this on %(title)s") % {"title": self.own_title}
        if self.own_title is not None:
            return _("You counted this on another puzzle")
        sentence = ngettext(
            "%(count)s collector counted %(grid)s",
            "%(count)s collectors counted %(grid)s",
            self.collectors,
        )
        return sentence % {"count": number(self.collectors), "grid": self.grid}


@dataclass(frozen=True)
class KnownBox:
    title: str
    brand: str
    box_pieces: int | None
    width: Decimal | None
    height: Decimal | None

    @property
    def size(self) -> Size | None:
        return _size(self.width, self.height)


@dataclass(frozen=True)
class Sibling:
    """A puzzle that may have the same cut as another. The grid is turned to fit this one."""

    puzzle: Puzzle
    grid: Grid
    size_differs: bool


def known_grids(
    user_id: int | None, *, barcode: str, brand: str, count: int | None, size: Size | None
) -> tuple[KnownGrid, ...]:
    """Returns the grids counted for this barcode, or this brand and count unless sizes disagree.

    Those of the same barcode or size come first, then the user's own, then the most counted.
    """
    code = barcode_key(barcode)
    alike = Q()
    if code:
        alike |= Q(barcode_key=code)
    if brand.strip() and count:
        alike |= Q(brand_key=name_key(brand)) & _marked(count) & _not_of_another_size(size)
    if not alike:
        return ()

    columns = ("owner", "known_columns", "known_rows", "width", "height")
    counted = _readable_by(user_id).filter(alike, grid_source__in=COUNTED)
    rows = counted.values(*columns).annotate(
        a_title=Max("title"),
        with_code=Count("pk", filter=Q(barcode_key=code) & ~Q(barcode_key="")),
    )

    owners: dict[Grid, set[int]] = defaultdict(set)
    own_titles: dict[Grid, str] = {}
    of_same_size: set[Grid] = set()
    for row in rows.order_by(*columns)[:_MOST_ROWS]:
        its_size = _size(row["width"], row["height"])
        grid = _same_way_up(Grid(row["known_columns"], row["known_rows"]), its_size, size)
        owners[grid].add(row["owner"])
        if row["owner"] == user_id:
            own_titles[grid] = row["a_title"]
        if row["with_code"] or (size and its_size):
            of_same_size.add(grid)

    known = [
        KnownGrid(grid, len(owners[grid]), own_titles.get(grid), grid in of_same_size)
        for grid in owners
    ]
    known.sort(key=lambda one: (not one.is_same_size, one.own_title is None, -one.collectors))
    return tuple(known)


def known_box(user_id: int | None, barcode: str) -> KnownBox | None:
    """Returns what most puzzles with this barcode say of it. The user's own outweigh the rest."""
    code = barcode_key(barcode)
    if not code:
        return None
    columns = ("title", "brand", "box_pieces", "shown_pieces", "width", "height")
    with_code = _readable_by(user_id).filter(barcode_key=code)
    rows = with_code.values(*columns).annotate(
        own=Count("pk", filter=Q(owner=user_id)), owners=Count("owner", distinct=True)
    )

    votes: dict[str, Counter[Any]] = defaultdict(Counter)
    for row in rows.order_by(*columns)[:_MOST_ROWS]:
        weight = row["owners"] + _MOST_ROWS * row["own"]
        if row["title"]:
            votes["title"][row["title"]] += weight
        if row["brand"]:
            votes["brand"][row["brand"]] += weight
        count = row["box_pieces"] or row["shown_pieces"]
        if count:
            votes["count"][count] += weight
        if row["width"] and row["height"]:
            votes["size"][row["width"], row["height"]] += weight
    if not votes:
        return None

    winners = {name: tally.most_common(1)[0][0] for name, tally in votes.items()}
    width, height = winners.get("size", (None, None))
    return KnownBox(
        title=winners.get("title", ""),
        brand=winners.get("brand", ""),
        box_pieces=winners.get("count"),
        width=width,
        height=height,
    )


def siblings(puzzle: Puzzle) -> list[Sibling]:
    """Returns the owner's puzzles of this brand and count that could take this one's grid."""
    count = puzzle.box_pieces or puzzle.known_pieces
    if not (puzzle.grid and count and puzzle.brand_key and puzzle.grid_source in COUNTED):
        return []
    if is_far_from_box(puzzle.grid, count):
        return []
    unsettled = Puzzle.objects.filter(
        _marked(count), owner=puzzle.owner_id, brand_key=puzzle.brand_key, missing_facts=True
    )
    found = []
    for other in unsettled.order_by("title_key", "pk")[:MOST_SETTLED]:
        upright = _same_way_up(puzzle.grid, puzzle.size, other.size)
        grid = way_that_fits(upright, other.facts, other.box_pieces)
        if grid:
            differs = bool(puzzle.size and other.size and not puzzle.size.is_near(other.size))
            found.append(Sibling(other, grid, differs))
    return found


def _readable_by(user_id: int | None) -> PuzzleQuerySet:
    return Puzzle.objects.filter(Q(owner__in=_PUBLIC_OWNERS) | Q(owner=user_id))


def _marked(count: int) -> Q:
    """A puzzle with no count on the box is matched by its number of pieces."""
    return Q(box_pieces=count) | Q(box_pieces=None, known_pieces=count)


def _not_of_another_size(size: Size | None) -> Q:
    if size is None:
        return Q()
    wide = (size.width - Size.TOLERANCE, size.width + Size.TOLERANCE)
    high = (size.height - Size.TOLERANCE, size.height + Size.TOLERANCE)
    same = Q(width__range=wide, height__range=high)
    turned = Q(width__range=high, height__range=wide)
    return same | turned | Q(width=None) | Q(height=None)


def _size(width: Decimal | None, height: Decimal | None) -> Size | None:
    if width and height:
        return Size(float(width), float(height))
    return None


def _same_way_up(grid: Grid, its_size: Size | None, size: Size | None) -> Grid:
    """Turns a grid, counted on a puzzle of `its_size`, to lie like a puzzle of `size`."""
    if size is None or size.width == size.height:
        return grid
    is_wide = grid.columns > grid.rows
    if its_size:
        is_wide = its_size.width > its_size.height
    if is_wide == (size.width > size.height):
        return grid
    return grid.turned()
