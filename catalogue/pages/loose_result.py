"""The end of a count of loose pieces: a verdict on a known grid, or else the grids that fit."""

from dataclasses import astuple, dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from catalogue.calculation import Calculation
from catalogue.jigsaw.facts import Facts
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.loose.totals import (
    Outcome,
    Totals,
    Verdict,
    check,
    fitting_grids,
    settled_grid,
    ways_up,
)
from catalogue.models import GridSource
from config.kit.formatting import number

_SAVED_OUTCOMES = (Outcome.COMPLETE, Outcome.MISSING)


@dataclass(frozen=True)
class Offer:
    """A grid that fits, one way up or both. It is settled if no other comes close."""

    ways: list[Grid]
    missing: int
    is_settled: bool

    @property
    def source(self) -> GridSource:
        """Only a grid whose every piece was seen is a count, which others may then be offered."""
        if self.is_settled and not self.missing:
            return GridSource.PHOTO
        return GridSource.ESTIMATE


@dataclass(frozen=True)
class Result:
    totals: Totals
    box: Calculation
    grid_source: str | None

    @property
    def grid(self) -> Grid | None:
        """An estimate comes from the count on the box, and so cannot tell what is missing."""
        if self.grid_source == GridSource.ESTIMATE:
            return None
        return self.box.grid

    @property
    def estimate(self) -> Grid | None:
        """The estimated grid, if the pieces could be from it. Its owner may say that it is sure."""
        if self.grid or self.box.grid is None:
            return None
        if check(self.totals, self.box.grid).outcome in _SAVED_OUTCOMES:
            return self.box.grid
        return None

    @property
    def box_count(self) -> int | None:
        return self.box.box_pieces or self.box.facts.pieces

    @property
    def is_gridless(self) -> bool:
        return self.box.answer is None

    @cached_property
    def verdict(self) -> Verdict | None:
        return check(self.totals, self.grid) if self.grid else None

    @property
    def fingerprint(self) -> str:
        """Differs whenever the page would, so that a stale page cannot be saved."""
        return " ".join(str(part) for part in (*astuple(self.totals), self.grid))

    @property
    def can_be_saved(self) -> bool:
        if self.verdict is None or not self.totals.pieces:
            return False
        return self.verdict.outcome in _SAVED_OUTCOMES

    @property
    def headline(self) -> str:
        verdict = self.verdict
        if self.totals.open_doubts:
            return _("Not sure yet")
        if verdict is None:
            sentence = ngettext(
                "%(count)s piece found", "%(count)s pieces found", self.totals.pieces
            )
            return sentence % {"count": number(self.totals.pieces)}
        if verdict.outcome is Outcome.COMPLETE:
            return _("Complete")
        if verdict.outcome is Outcome.TOO_MANY:
            extra = -verdict.missing
            sentence = ngettext("%(count)s piece too many", "%(count)s pieces too many", extra)
            return sentence % {"count": number(extra)}
        if verdict.outcome is Outcome.WRONG_BORDER:
            return _("The edge pieces do not match the grid")
        return _missing_in_words(verdict.missing, verdict.missing_border)

    @cached_property
    def offers(self) -> list[Offer]:
        if self.grid or self.is_gridless or self.totals.open_doubts:
            return []
        fits = fitting_grids(self.totals, self._facts, self.box.box_pieces, self.box.size)
        settled = settled_grid(self.totals, fits)
        offers = []
        for fit in fits:
            ways = ways_up(fit.grid, self._facts, self.box.box_pieces, self.box.size)
            offers.append(Offer(ways, fit.missing, is_settled=fit.grid == settled))
        return offers

    @property
    def asks_for_format(self) -> bool:
        return any(len(offer.ways) > 1 for offer in self.offers)

    def chosen(self, written: str) -> tuple[Grid, Offer] | None:
        """The grid on a button. None if it is not offered, as on a stale page."""
        for offer in self.offers:
            for way in offer.ways:
                if str(way) == written:
                    return way, offer
        return None

    @property
    def _facts(self) -> Facts:
        """Of a grid that was only estimated, the format still holds."""
        if self.box.grid:
            return Facts(format=self.box.grid.format)
        return self.box.facts


def _missing_in_words(missing: int, border: int | None) -> str:
    if border is None:
        sentence = ngettext("%(count)s piece missing", "%(count)s pieces missing", missing)
    elif border == 0:
        sentence = ngettext(
            "%(count)s missing, an inside piece", "%(count)s missing, all inside pieces", missing
        )
    elif border == missing:
        sentence = ngettext(
            "%(count)s missing, an edge piece", "%(count)s missing, all edge pieces", missing
        )
    elif border == 1:
        sentence = _("%(count)s missing, one of them an edge piece")
    else:
        sentence = _("%(count)s missing, %(border)s of them edge pieces")
    return sentence % {"count": number(missing), "border": number(border or 0)}
