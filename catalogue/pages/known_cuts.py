"""What the user or a public collection has counted already, so that nobody counts a cut twice."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalogue.jigsaw.box import Size, way_that_fits
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.labels import barcode_key
from catalogue.models import Collection, GridSource, Puzzle, PuzzleQuerySet
from config.kit.formatting import number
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
    code, same = barcode_key(barcode), Q()
    if code:
        same |= Q(barcode_key=code)
    if fold(brand) and count and size:
        same |= Q(brand_key=fold(brand)) & _marked(count) & (_sized(size) | _sized(size.turned()))
    if not same:
        return ()
    witnesses = _readable_by(user_id).filter(same, grid_source__in=COUNTED)
    columns = ("owner", "known_columns", "known_rows", "width", "height")
    rows = witnesses.values_list(*columns).annotate(Max("title")).order_by(*columns)
    owners: dict[Grid, set[int]] = defaultdict(set)
    own_titles: dict[Grid, str] = {}
    for owner, across, down, width, height, title in rows[:_MOST_WITNESSES]:
        theirs = Size(float(width), float(height)) if width and height else None
        grid = _same_way_up(Grid(across, down), theirs, size)
        owners[grid].add(owner)
        if owner == user_id:
            own_titles[grid] = title
    known = (KnownGrid(grid, len(who), own_titles.get(grid)) for grid, who in owners.items())
    return tuple(sorted(known, key=lambda one: (one.own_title is None, -one.collectors)))


def known_box(user_id: int | None, barcode: str) -> KnownBox | None:
    """What most puzzles with this barcode say of their box. The user's own outweigh the rest."""
    if not barcode:
        return None
    found = _readable_by(user_id).with_barcode(barcode)
    columns = ("title", "brand", "box_pieces", "shown_pieces", "width", "height")
    rows = found.values_list(*columns).annotate(
        own=Count("pk", filter=Q(owner=user_id or 0)), others=Count("owner", distinct=True)
    )
    votes: list[Counter[Any]] = [Counter() for _part in range(4)]
    for title, brand, marked, pieces, *size, own, others in rows.order_by(*columns)[
        :_MOST_WITNESSES
    ]:
        parts = title, brand, marked or pieces, tuple(size) if all(size) else None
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
    alike = Puzzle.objects.filter(
        _marked(count), owner=puzzle.owner_id, brand_key=puzzle.brand_key, missing_facts=True
    )
    found = []
    for other in alike.order_by("title_key", "pk")[:MOST_SETTLED]:
        upright = _same_way_up(puzzle.grid, puzzle.size, other.size)
        if grid := way_that_fits(upright, other.facts, other.box_pieces):
            differs = bool(puzzle.size and other.size and not puzzle.size.is_near(other.size))
            found.append(Sibling(other, grid, differs))
    return found


def _readable_by(user_id: int | None) -> PuzzleQuerySet:
    listed = Collection.objects.shared().filter(is_sample=False).values("owner")
    return Puzzle.objects.filter(Q(owner__in=listed) | Q(owner=user_id or 0))


def _marked(count: int) -> Q:
    """Where no count on the box is given, the pieces stand in for it."""
    return Q(box_pieces=count) | Q(box_pieces=None, known_pieces=count)


def _sized(size: Size) -> Q:
    width, height = (
        (side - Size.TOLERANCE, side + Size.TOLERANCE) for side in (size.width, size.height)
    )
    return Q(width__range=width, height__range=height)


def _same_way_up(grid: Grid, its_size: Size | None, size: Size | None) -> Grid:
    if size is None or size.width == size.height:
        return grid
    is_wide = its_size.width > its_size.height if its_size else grid.columns > grid.rows
    return grid if is_wide == (size.width > size.height) else grid.turned()
