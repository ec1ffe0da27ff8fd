"""Pairs the solves, loans and photos of a file with those that a puzzle has. Imports no Django."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from catalogue.transfer.read.records import Values

StoredPart: TypeAlias = Mapping[str, Any]

SOLVE_IDENTITY = ("finished", "seconds")

_ANY = object()


class Pair(NamedTuple):
    part: Values
    # None for a part that the puzzle lacks.
    stored: StoredPart | None = None
    # The two differ, and nothing tells which is right.
    is_conflict: bool = False


def identity_of(part: Values, names: Sequence[str]) -> tuple[Any, ...]:
    return tuple(part[name].value if name in part else None for name in names)


def solve_mark(finished: object, seconds: object) -> str:
    return f"{finished or ''}/{seconds or ''}"


def unpaired_parts(pairs: Iterable[Pair]) -> list[Values]:
    """The file's parts that the puzzle lacks."""
    return [pair.part for pair in pairs if pair.stored is None]


def pair_equals(
    parts: Sequence[Values], stored: Sequence[StoredPart], identity: Sequence[str]
) -> list[Pair]:
    """A stored part is paired once: two untimed solves on one day are two solves."""
    unpaired = defaultdict(list)
    for row in stored:
        unpaired[tuple(row[name] for name in identity)].append(row)
    pairs = []
    for part in parts:
        equals = unpaired[identity_of(part, identity)]
        pairs.append(Pair(part, equals.pop() if equals else None))
    return pairs


def pair_solves(
    parts: Sequence[Values], stored: Sequence[StoredPart], imported: Sequence[str], *, is_ours: bool
) -> list[Pair]:
    """The file's solves that are new, or that correct a stored one.

    `imported` has the marks of the solves that the same file listed last time.
    """
    equals = pair_equals(parts, stored, SOLVE_IDENTITY)
    paired = {id(pair.stored) for pair in equals}
    others = _OtherSolves([row for row in stored if id(row) not in paired])
    still_listed = Counter(imported)
    for pair in equals:
        if pair.stored:
            still_listed[solve_mark(*identity_of(pair.part, SOLVE_IDENTITY))] -= 1
    pairs = []
    for part in unpaired_parts(equals):
        day, seconds = identity_of(part, SOLVE_IDENTITY)
        if still_listed[solve_mark(day, seconds)] > 0:
            # It was imported before, and has been corrected or deleted on the site since.
            still_listed[solve_mark(day, seconds)] -= 1
            continue
        same = others.take_incomplete(day, seconds)
        if same:
            pairs.append(Pair(part, same))
            continue
        # Our own export lists every solve, so one more with no day is really another.
        if seconds and (day or not is_ours):
            same = others.take_same_day(day)
        if same:
            came_from_the_file = solve_mark(same["finished"], same["seconds"]) in still_listed
            pairs.append(Pair(part, same, is_conflict=not came_from_the_file))
        else:
            pairs.append(Pair(part))
    return pairs


def pair_redated(
    pairs: Sequence[Pair], parts: Sequence[Values], stored: Sequence[StoredPart]
) -> list[Pair]:
    """Gives a new solve of `pairs` the stored one that differs only by its day, as a conflict.

    This is for an export, whose `parts` are all the solves that the puzzle had at the time.
    """
    equals = pair_equals(parts, stored, SOLVE_IDENTITY)
    paired = {id(pair.stored) for pair in (*equals, *pairs)}
    others = _OtherSolves([row for row in stored if id(row) not in paired])
    redated = []
    for pair in pairs:
        _day, seconds = identity_of(pair.part, SOLVE_IDENTITY)
        same = None
        if pair.stored is None:
            same = others.take_same_time(seconds)
        if same:
            redated.append(Pair(pair.part, same, is_conflict=True))
        else:
            redated.append(pair)
    return redated


class _OtherSolves:
    """The stored solves that have no equal in the file. Each can be taken once."""

    def __init__(self, rows: Sequence[StoredPart]) -> None:
        # By day and time. A row is also listed with _ANY in place of each.
        self.rows: dict[tuple[object, object], list[StoredPart]] = defaultdict(list)
        self.taken: set[int] = set()
        for row in reversed(rows):
            day = row["finished"]
            seconds = row["seconds"]
            for key in ((day, seconds), (day, _ANY), (_ANY, seconds)):
                self.rows[key].append(row)

    def take_incomplete(self, day: object, seconds: object) -> StoredPart | None:
        """The same solve, where one side lacks its day or its time."""
        if day and seconds:
            same = self._take(day, None) or self._take(None, seconds)
        elif day:
            same = self._take(day, _ANY)
        else:
            same = self._take(_ANY, seconds)
        return same or self._take(None, None)

    def take_same_day(self, day: object) -> StoredPart | None:
        return self._take(day, _ANY)

    def take_same_time(self, seconds: object) -> StoredPart | None:
        return self._take(_ANY, seconds)

    def _take(self, day: object, seconds: object) -> StoredPart | None:
        rows = self.rows[day, seconds]
        while rows:
            row = rows.pop()
            if id(row) not in self.taken:
                self.taken.add(id(row))
                return row
        return None
