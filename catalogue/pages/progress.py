"""What timed solves say: pace, bests, a trend, how a result compares, and the time to expect.

Pace falls as puzzles grow, and rises with company, so times are compared within one count, and
solo apart from group.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from statistics import median
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from catalogue.jigsaw.facts import Fact
from catalogue.models import Puzzle, Solve
from catalogue.wording import phrase
from config.kit.charts import Chart, Point
from config.kit.formatting import clock, number
from config.kit.prepared import prepared_values

USUAL_COUNTS = (100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 4000, 5000, 6000, 9000)
MOST_BESTS = 12
MOST_IN_TREND = 30
# "Usual" is the median of the latest few, which follows progress and shrugs off a mistyped time.
RECENT = 10
ENOUGH = 3
# A smaller difference is chance.
NOTABLE_PERCENT = 3
# An assumption: twice the pieces take about 2.6 times as long, as each is sought among more.
GROWTH = 1.4


@cache
def usual_count(pieces: int) -> int:
    """The round count that 999 or 1,008 pieces are sold as. An odd count stands for itself."""
    near = (count for count in USUAL_COUNTS if 98 * count <= 100 * pieces < 110 * count)
    return next(near, pieces)


class Result(NamedTuple):
    """A timed solve of a puzzle whose count is known."""

    pk: int
    puzzle_id: int
    finished: date | None
    seconds: int
    pieces: int
    marked: int

    @property
    def size(self) -> int:
        return usual_count(self.marked)

    @property
    def pace(self) -> float:
        return self.pieces * 3600 / self.seconds


@dataclass(frozen=True)
class Best:
    size: int
    result: Result
    title: str
    solves: int
    usual_seconds: float
    usual_pace: float


def timed_solves(owner_id: int, *, solo: bool | None = None) -> QuerySet[Solve]:
    """Oldest first, an undated one before any other. With `solo` None, in any company."""
    solves = Solve.objects.filter(
        puzzle__owner=owner_id, seconds__isnull=False, puzzle__shown_pieces__isnull=False
    )
    if solo is not None:
        solves = solves.filter(companions="") if solo else solves.exclude(companions="")
    marked = Coalesce("puzzle__box_pieces", "puzzle__shown_pieces")
    return solves.annotate(marked=marked).order_by(F("finished").asc(nulls_first=True), "pk")


def _columns(solves: QuerySet[Solve]) -> QuerySet[Solve, Any]:
    """Those of a `Result`."""
    columns = ["pk", "puzzle", "finished", "seconds", "puzzle__shown_pieces", "marked"]
    return solves.values_list(*columns)


def _around(owner_id: int, size: int, factor: float, *, solo: bool) -> list[Result]:
    """Spares loading the solves that are far from a count."""
    rows = _between(solo=solo)(owner_id, int(size / factor), int(size * factor))
    return [Result(*row) for row in rows]


@cache
def _between(*, solo: bool) -> Callable[[int, int, int], list[tuple[Any, ...]]]:
    @prepared_values
    def solves(owner_id: int, least: int, most: int) -> QuerySet[Solve, Any]:
        return _columns(timed_solves(owner_id, solo=solo).filter(Q(marked__range=(least, most))))

    return solves


class Progress:
    def __init__(self, solves: QuerySet[Solve]) -> None:
        self.results = [Result(*row) for row in _columns(solves)]

    @cached_property
    def seconds(self) -> int:
        return sum(result.seconds for result in self.results)

    @property
    def pace(self) -> float:
        """Pieces an hour, over all the time spent."""
        return sum(result.pieces for result in self.results) * 3600 / self.seconds

    @cached_property
    def by_size(self) -> dict[int, list[Result]]:
        """The counts that were solved most often, in that order."""
        groups = defaultdict(list)
        for result in self.results:
            groups[result.size].append(result)
        ranked = sorted(groups, key=lambda size: (-len(groups[size]), -size))
        return {size: groups[size] for size in ranked[:MOST_BESTS]}

    @cached_property
    def bests(self) -> list[Best]:
        fastest = {
            size: min(results, key=lambda result: result.seconds)
            for size, results in self.by_size.items()
        }
        puzzles = Puzzle.objects.only("title").in_bulk(one.puzzle_id for one in fastest.values())
        return [
            Best(
                size,
                fastest[size],
                title=str(puzzles.get(fastest[size].puzzle_id, "")),
                solves=len(results),
                usual_seconds=_usual_seconds(results),
                usual_pace=median(result.pace for result in results[-RECENT:]),
            )
            for size, results in sorted(self.by_size.items())
        ]

    @cached_property
    def trend_sizes(self) -> list[int]:
        """The counts with enough dated solves for a trend of their own, the most solved first."""
        return [size for size, results in self.by_size.items() if len(_dated(results)) >= ENOUGH]

    def trend(self, size: int | None) -> Chart:
        """The pace of the latest dated solves of one count, or of any."""
        results = _dated(self.by_size[size] if size else self.results)[-MOST_IN_TREND:]
        best = max(results, key=lambda result: result.pace, default=None)
        points = [
            Point(
                date_format(result.finished, "M Y"),
                result.pace,
                f"{number(result.pace)} ({clock(result.seconds)})",
                highlighted=result is best,
            )
            for result in results
            if result.finished
        ]
        pace = _("Pieces per hour")
        title = f"{pace} · {phrase(Fact.PIECES, size)}" if size else pace
        return Chart(title, _("Finished on"), pace, points)

    def direction(self, size: int) -> str:
        """The latest few solves of a count against as many before them."""
        results = _dated(self.by_size[size])
        count = min(len(results) // 2, RECENT // 2)
        if count < ENOUGH:
            return ""
        before, latest = results[-2 * count : -count], results[-count:]
        percent = _percent_more(_usual_seconds(latest), _usual_seconds(before))
        if abs(percent) < NOTABLE_PERCENT:
            sentence = _("The last %(count)s took about as long as the %(count)s before.")
        elif percent < 0:
            sentence = _(
                "The last %(count)s took %(percent)s%% less time than the %(count)s before."
            )
        else:
            sentence = _(
                "The last %(count)s took %(percent)s%% more time than the %(count)s before."
            )
        return sentence % {"count": count, "percent": number(abs(percent))}


def comparison(solve: Solve) -> str:
    """How a stored solve compares with the owner's earlier ones. Blank without a time or count."""
    puzzle, solo = solve.puzzle, not solve.companions
    if not (solve.seconds and (marked := puzzle.box_pieces or puzzle.shown_pieces)):
        return ""
    size = usual_count(marked)
    near = _around(puzzle.owner_id, size, 1.1, solo=solo)
    earlier = [one for one in near if one.size == size and _order(one) < _order(solve)]
    sentence = (
        _("%(pieces)s, solo: %(verdict)s") if solo else _("%(pieces)s, in a group: %(verdict)s")
    )
    said = sentence % {
        "pieces": phrase(Fact.PIECES, size),
        "verdict": _verdict(solve.seconds, earlier),
    }
    if same := [result.seconds for result in earlier if result.puzzle_id == puzzle.pk]:
        said += " " + _("The time before, this puzzle took %(time)s.") % {"time": clock(same[-1])}
    return said


def estimate(puzzle: Puzzle) -> int | None:
    """The seconds that its owner may expect to take alone, once enough of their solves are alike.

    Solves of the same count speak first. Failing those, counts from half to double are scaled.
    """
    if not (marked := puzzle.box_pieces or puzzle.shown_pieces):
        return None
    size = usual_count(marked)
    solves = _around(puzzle.owner_id, size, 2.2, solo=True)
    near = [result for result in solves if size / 2 <= result.size <= size * 2]
    same = [result for result in near if result.size == size]
    alike = (same if len(same) >= ENOUGH else near)[-RECENT:]
    if len(alike) < ENOUGH:
        return None
    seconds = median(result.seconds * (size / result.size) ** GROWTH for result in alike)
    step = 300 if seconds > 3600 else 60
    return max(round(float(seconds) / step), 1) * step


def _verdict(seconds: int, earlier: Sequence[Result]) -> str:
    if not earlier:
        return _("your first time, and the one to beat.")
    best, usual = min(result.seconds for result in earlier), _usual_seconds(earlier)
    percent = _percent_more(seconds, usual)
    if seconds < best:
        sentence = _("a personal best, by %(gap)s.")
    elif seconds == best:
        sentence = _("level with your best.")
    elif len(earlier) < ENOUGH:
        sentence = _("%(gap)s behind your best.")
    elif abs(percent) < NOTABLE_PERCENT:
        sentence = _("about your usual time, and %(gap)s behind your best.")
    elif percent < 0:
        sentence = _("%(percent)s%% under your usual time, and %(gap)s behind your best.")
    else:
        sentence = _("%(percent)s%% over your usual time, and %(gap)s behind your best.")
    return sentence % {"gap": clock(abs(seconds - best)), "percent": number(abs(percent))}


def _order(solve: Solve | Result) -> tuple[date, int]:
    """That of `timed_solves`."""
    return solve.finished or date.min, solve.pk


def _dated(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.finished]


def _usual_seconds(results: Sequence[Result]) -> float:
    return median(result.seconds for result in results[-RECENT:])


def _percent_more(seconds: float, reference: float) -> int:
    return round(100 * (seconds / reference - 1))
