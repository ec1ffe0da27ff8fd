"""What timed solves say: pace, bests, a trend, and how a result compares with earlier ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from catalogue.jigsaw.facts import Fact
from catalogue.models import Puzzle, Solve
from catalogue.pace import (
    ENOUGH,
    NOTABLE_PERCENT,
    RECENT,
    Result,
    percent_more,
    usual_count,
    usual_seconds,
)
from catalogue.wording import phrase
from config.kit.charts import Chart, Point
from config.kit.formatting import clock, number

MOST_BESTS = 12
MOST_IN_TREND = 30


@dataclass(frozen=True)
class Best:
    size: int
    result: Result
    title: str
    solves: int
    usual_seconds: float
    usual_pace: float


@dataclass(frozen=True)
class Progress:
    # The oldest first.
    results: Sequence[Result]

    @cached_property
    def seconds(self) -> int:
        return sum(result.seconds for result in self.results)

    @property
    def pace(self) -> float:
        """Pieces per hour, over all the time spent."""
        return sum(result.pieces for result in self.results) * 3600 / self.seconds

    @cached_property
    def by_size(self) -> dict[int, list[Result]]:
        """The results of the sizes that were solved most often, in that order."""
        groups = defaultdict(list)
        for result in self.results:
            groups[result.size].append(result)
        ranked = sorted(groups, key=lambda size: (-len(groups[size]), -size))
        return {size: groups[size] for size in ranked[:MOST_BESTS]}

    @cached_property
    def bests(self) -> list[Best]:
        fastest = {}
        for size, results in self.by_size.items():
            fastest[size] = min(results, key=lambda result: result.seconds)
        puzzles = Puzzle.objects.only("title").in_bulk(one.puzzle_id for one in fastest.values())
        return [
            Best(
                size,
                fastest[size],
                title=str(puzzles.get(fastest[size].puzzle_id, "")),
                solves=len(results),
                usual_seconds=usual_seconds(results),
                usual_pace=median(result.pace for result in results[-RECENT:]),
            )
            for size, results in sorted(self.by_size.items())
        ]

    @cached_property
    def trend_sizes(self) -> list[int]:
        """The sizes with enough dated solves for a trend of their own, the most solved first."""
        return [size for size, results in self.by_size.items() if len(_dated(results)) >= ENOUGH]

    def trend(self, size: int | None) -> Chart:
        """The pace of the latest dated solves of one size, or of any."""
        heading = _("Pieces per hour")
        title = heading
        results = self.results
        if size:
            title = f"{heading} · {phrase(Fact.PIECES, size)}"
            results = self.by_size[size]
        results = _dated(results)[-MOST_IN_TREND:]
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
        return Chart(title, _("Finished on"), heading, points)

    def direction(self, size: int) -> str:
        """Compare the latest few solves of a size with as many before them."""
        results = _dated(self.by_size[size])
        count = min(len(results) // 2, RECENT // 2)
        if count < ENOUGH:
            return ""
        before = results[-2 * count : -count]
        latest = results[-count:]
        percent = percent_more(usual_seconds(latest), usual_seconds(before))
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
    """Say how a solve compares with the owner's earlier ones. Blank without a time or a count."""
    pieces = solve.puzzle.marked_pieces
    if not (solve.seconds and pieces) or solve.is_doubtful:
        return ""
    earlier = solve.earlier_alike()
    latest = earlier.results(latest=RECENT)
    best = min((result.seconds for result in latest), default=None)
    this_puzzle = [result for result in latest if result.puzzle_id == solve.puzzle_id]
    if len(latest) == RECENT:
        # There may be older ones.
        best = earlier.best_seconds()
        this_puzzle = this_puzzle or earlier.filter(puzzle=solve.puzzle_id).results(latest=1)

    verdict = _verdict(solve.seconds, best, latest)
    if solve.companions:
        sentence = _("%(pieces)s, in a group: %(verdict)s")
    else:
        sentence = _("%(pieces)s, solo: %(verdict)s")
    said = sentence % {"pieces": phrase(Fact.PIECES, usual_count(pieces)), "verdict": verdict}
    if this_puzzle:
        time = clock(this_puzzle[-1].seconds)
        said += " " + _("The time before, this puzzle took %(time)s.") % {"time": time}
    return said


def _verdict(seconds: int, best: int | None, latest: Sequence[Result]) -> str:
    if best is None or not latest:
        return _("your first time, and the one to beat.")
    percent = percent_more(seconds, usual_seconds(latest))
    if seconds < best:
        sentence = _("a personal best, by %(gap)s.")
    elif seconds == best:
        sentence = _("level with your best.")
    elif len(latest) < ENOUGH:
        sentence = _("%(gap)s behind your best.")
    elif abs(percent) < NOTABLE_PERCENT:
        sentence = _("about your usual time, and %(gap)s behind your best.")
    elif percent < 0:
        sentence = _("%(percent)s%% under your usual time, and %(gap)s behind your best.")
    else:
        sentence = _("%(percent)s%% over your usual time, and %(gap)s behind your best.")
    return sentence % {"gap": clock(abs(seconds - best)), "percent": number(abs(percent))}


def _dated(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.finished]
