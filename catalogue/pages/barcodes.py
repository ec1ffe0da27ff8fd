"""The answer to “Do I have this one?”, and how far it can be trusted."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from django.db.models import Case, Count, Q, When
from django.utils.translation import gettext_lazy as _

from catalogue.models import Puzzle, PuzzleQuerySet, Status
from catalogue.models.details import NOT_OWNED
from catalogue.models.queries import MAX_SEARCH_WORDS
from catalogue.pages.cards import Card, own_cards
from catalogue.pages.known_cuts import KnownBox, known_box
from config.kit.text import fold

MOST_MATCHES = 24
# What is said of the first match, by its status: found by its barcode, and found by its title.
_OWNED = _("Yes, you have it."), _("You may have it. Is it this one?")
_VERDICTS = {
    Status.WISHLIST.value: (_("It is on your wish list."), _("It may be on your wish list.")),
    Status.GONE.value: (
        _("You had it, and it is gone."),
        _("You may have had it, but it is gone."),
    ),
}
_OWNED_FIRST = Case(
    When(status=Status.WISHLIST, then=1), When(status=Status.GONE, then=2), default=0
)


@dataclass(frozen=True)
class Finding:
    owner_id: int
    code: str
    title: str

    @property
    def puzzles(self) -> PuzzleQuerySet:
        return Puzzle.objects.filter(owner=self.owner_id)

    @cached_property
    def by_code(self) -> list[Card]:
        found = self.puzzles.with_barcode(self.code)
        return _listed(found | self.puzzles.with_barcode(_as_upc_a(self.code)))

    @cached_property
    def box(self) -> KnownBox | None:
        """What public collections know of a barcode that the user lacks."""
        return known_box(self.owner_id, self.code) if self.code and not self.by_code else None

    @cached_property
    def by_title(self) -> list[Card]:
        """A known box lends its title, which finds a copy that was entered without its barcode."""
        title = self.title or (self.box.title if self.box else "")
        if not title:
            return []
        others = self.puzzles.exclude(pk__in=[card.pk for card in self.by_code])
        return _listed(
            others.search(title, private=False) | others.filter(title_key__in=_phrases(title))
        )

    @property
    def matches(self) -> list[Card]:
        return [*self.by_code, *self.by_title][:MOST_MATCHES]

    @property
    def verdict(self) -> str:
        if self.matches:
            certain, likely = _VERDICTS.get(self.matches[0].status, _OWNED)
            return str(certain if self.by_code else likely)
        return str(
            _("No, you do not have it.") if self.is_new else _("No match, but it is not certain.")
        )

    @property
    def is_owned(self) -> bool:
        return any(card.status not in NOT_OWNED for card in self.matches)

    @property
    def is_new(self) -> bool:
        """Nothing matches, and each puzzle on the shelf could be checked one way or the other."""
        return not self.matches and not self.shelf["unchecked"]

    @property
    def wish(self) -> Card | None:
        """The wish that buying this box would grant, where there is no doubt which."""
        wishes = [one for one in self.by_code or self.by_title if one.status == Status.WISHLIST]
        return wishes[0] if len(wishes) == 1 else None

    @cached_property
    def shelf(self) -> dict[str, int]:
        no_code, no_title = Q(barcode_key=""), Q(title_key="")
        unchecked = (no_code if self.code else Q()) & (no_title if self.title else Q())
        return self.puzzles.owned().aggregate(
            without_code=Count("pk", filter=no_code),
            unchecked=Count("pk", filter=unchecked),
        )


def _listed(puzzles: PuzzleQuerySet) -> list[Card]:
    keys = list(puzzles.order_by(_OWNED_FIRST, "pk").values_list("pk", flat=True)[:MOST_MATCHES])
    return own_cards(keys)


def _phrases(title: str) -> list[str]:
    """Each run of its words, since a box says “The Owl, 500 pieces” where its owner typed “Owl”."""
    words = fold(title).split()[:MAX_SEARCH_WORDS]
    runs = (" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return [run.rstrip(",.:;") for run in runs if run.rstrip(",.:;")]


def _as_upc_a(code: str) -> str:
    """A UPC-E is a UPC-A with zeros left out, and scanners give either. Blank for another code."""
    if not (match := re.fullmatch(r"0([0-9]{5})([0-9])([0-9])", code.replace(" ", ""))):
        return ""
    body, mode, check = match.groups()
    if mode in "012":
        return f"0{body[:2]}{mode}0000{body[2:]}{check}"
    if mode in "34":
        return f"0{body[: int(mode)]}00000{body[int(mode) :]}{check}"
    return f"0{body}0000{mode}{check}"
