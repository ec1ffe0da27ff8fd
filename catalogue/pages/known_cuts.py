"""What the user or a public collection has counted already, so that nobody counts a cut twice."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, Max, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalogue.jigsaw.box import Size, way_that_fits
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.labels import barcode_key
from catalogue.models import Collection, GridSource, Puzzle, PuzzleQuerySet
from config.kit.formatting import number
from config.kit.prepared import prepared, prepared_values
from config.kit.text import fold

# A picked estimate is no witness, and a copy would be the same witness twice.
COUNTED = (GridSource.TYPED, GridSource.PHOTO)
MOST_SETTLED = 100
_MOST_WITNESSES = 1000


@dataclass(frozen=True)
class KnownGrid:
    """`own_title` is None unless the user counted it, and blank if that puzzle has no title."""

    grid: Grid
    collectors: int
    own_title: str | None

    @property
    def source(self) -> str:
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
        return Size(float(self.width), float(self.height)) if self.width and self.height else None


@dataclass(frozen=True)
class Sibling:
    """A puzzle that may have the same cut as another, with that grid its own way up."""

    puzzle: Puzzle
    grid: Grid
    size_differs: bool


def known_grids(
    user_id: int | None, *, barcode: str, brand: str, count: int | None, size: Size | None
) -> tuple[KnownGrid, ...]:
    """The grids counted for this barcode, or this brand, count and size. The user's own first."""
    code, maker = barcode_key(barcode) or None, fold(brand) or None
    if not (code or (maker and count and size)):
        return ()
    rows = _counted(user_id, code, maker, count, *_bounds(size))
    owners: dict[Grid, set[int]] = defaultdict(set)
    own_titles: dict[Grid, str] = {}
    for owner, across, down, width, height, title in rows:
        theirs = Size(float(width), float(height)) if width and height else None
        grid = _same_way_up(Grid(across, down), theirs, size)
        owners[grid].add(owner)
        if owner == user_id:
            own_titles[grid] = title
    known = (KnownGrid(grid, len(who), own_titles.get(grid)) for grid, who in owners.items())
    return tuple(sorted(known, key=lambda one: (one.own_title is None, -one.collectors)))


def known_box(user_id: int | None, barcode: str) -> KnownBox | None:
    """What most puzzles with this barcode say of their box. The user's own outweigh the rest."""
    if not (code := barcode_key(barcode)):
        return None
    votes: list[Counter[Any]] = [Counter() for _part in range(4)]
    for title, brand, marked, pieces, *sides, own, others in _boxes(user_id, code):
        parts = title, brand, marked or pieces, tuple(sides) if all(sides) else None
        for tally, part in zip(votes, parts, strict=True):
            if part:
                tally[part] += others + _MOST_WITNESSES * own
    if not any(votes):
        return None
    title, brand, count, size = (max(tally, key=tally.__getitem__, default=None) for tally in votes)
    width, height = size or (None, None)
    return KnownBox(title or "", brand or "", count, width, height)


def siblings(puzzle: Puzzle) -> list[Sibling]:
    """The owner's puzzles of this brand and count whose open grid this one's could settle."""
    count = puzzle.box_pieces or puzzle.known_pieces
    if not (puzzle.grid and count and puzzle.brand_key and puzzle.grid_source in COUNTED):
        return []
    found = []
    for other in _unsettled(puzzle.owner_id, puzzle.brand_key, count):
        upright = _same_way_up(puzzle.grid, puzzle.size, other.size)
        if grid := way_that_fits(upright, other.facts, other.box_pieces):
            differs = bool(puzzle.size and other.size and not puzzle.size.is_near(other.size))
            found.append(Sibling(other, grid, differs))
    return found


@prepared_values
def _counted(
    user_id: int | None, code: str | None, brand: str | None, count: int | None, *bounds: Any
) -> QuerySet[Puzzle, Any]:
    wide, high = bounds[:2], bounds[2:]
    sized = Q(width__range=wide, height__range=high) | Q(width__range=high, height__range=wide)
    same = Q(barcode_key=code) | (Q(brand_key=brand) & _marked(count) & sized)
    witnesses = _readable_by(user_id).filter(same, grid_source__in=COUNTED)
    columns = ("owner", "known_columns", "known_rows", "width", "height")
    rows = witnesses.values_list(*columns).annotate(Max("title"))
    return rows.order_by(*columns)[:_MOST_WITNESSES]


@prepared_values
def _boxes(user_id: int | None, code: str) -> QuerySet[Puzzle, Any]:
    columns = ("title", "brand", "box_pieces", "shown_pieces", "width", "height")
    votes = {"own": Count("pk", filter=Q(owner=user_id)), "others": Count("owner", distinct=True)}
    rows = _readable_by(user_id).filter(barcode_key=code).values_list(*columns).annotate(**votes)
    return rows.order_by(*columns)[:_MOST_WITNESSES]


@prepared
def _unsettled(owner: int, brand: str, count: int) -> PuzzleQuerySet:
    alike = Puzzle.objects.filter(_marked(count), owner=owner, brand_key=brand, missing_facts=True)
    return alike.order_by("title_key", "pk")[:MOST_SETTLED]


def _readable_by(user_id: int | None) -> PuzzleQuerySet:
    listed = Collection.objects.shared().filter(is_sample=False).values("owner")
    return Puzzle.objects.filter(Q(owner__in=listed) | Q(owner=user_id))


def _marked(count: int | None) -> Q:
    """Where no count on the box is given, the pieces stand in for it."""
    return Q(box_pieces=count) | Q(box_pieces=None, known_pieces=count)


def _bounds(size: Size | None) -> list[float | None]:
    """The least and greatest width, then height, that pass for this size."""
    if size is None:
        return [None] * 4
    return [side + way * Size.TOLERANCE for side in (size.width, size.height) for way in (-1, 1)]


def _same_way_up(grid: Grid, its_size: Size | None, size: Size | None) -> Grid:
    if size is None or size.width == size.height:
        return grid
    is_wide = its_size.width > its_size.height if its_size else grid.columns > grid.rows
    return grid if is_wide == (size.width > size.height) else grid.turned()
