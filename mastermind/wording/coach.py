"""The coach's findings, put into sentences."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from mastermind import coach
from mastermind.coach import Fact, FactKind
from mastermind.models import Game
from mastermind.rules import Code
from mastermind.wording import COLOURS

PLACES = (
    pgettext_lazy("place", "first"),
    pgettext_lazy("place", "second"),
    pgettext_lazy("place", "third"),
    pgettext_lazy("place", "fourth"),
    pgettext_lazy("place", "fifth"),
    pgettext_lazy("place", "sixth"),
    pgettext_lazy("place", "seventh"),
    pgettext_lazy("place", "eighth"),
)
GRADES = {
    coach.Grade.BEST: gettext_lazy("Excellent guess"),
    coach.Grade.GOOD: gettext_lazy("Good guess"),
    coach.Grade.FAIR: gettext_lazy("Fair guess"),
    coach.Grade.WEAK: gettext_lazy("Weak guess"),
    coach.Grade.WASTED: gettext_lazy("Wasted guess"),
}
LUCK = {
    coach.Luck.LUCKY: gettext_lazy("Lucky"),
    coach.Luck.EVEN: gettext_lazy("Ordinary luck"),
    coach.Luck.UNLUCKY: gettext_lazy("Unlucky"),
}


def objection(game: Game, guess: Code) -> str:
    """Why the guess cannot be the code, by what the player knew before it. Empty if it can."""
    if (index := coach.ruling_row(game.clues(), guess)) is not None:
        return _("Row %(number)s rules this out.") % {"number": index + 1}
    if not game.format.allows(guess):
        return _("This repeats a colour more often than the code can.")
    return ""


def fact(certain: Fact) -> str:
    parts = {
        "colour": COLOURS[certain.colour],
        "place": PLACES[certain.position or 0],
        "count": certain.times,
    }
    return str(capfirst(_fact_pattern(certain.kind, certain.times or 0) % parts))


def _fact_pattern(kind: FactKind, times: int) -> str:
    match kind:
        case FactKind.AT:
            return _("%(colour)s is %(place)s.")
        case FactKind.NOT_AT:
            return _("%(colour)s is not %(place)s.")
        case FactKind.ABSENT:
            return _("There is no %(colour)s.")
        case FactKind.PRESENT if times == 1:
            return _("%(colour)s is in the code.")
        case FactKind.PRESENT:
            return _("At least %(count)s pegs are %(colour)s.")
    return ngettext(
        "Exactly %(count)s peg is %(colour)s.", "Exactly %(count)s pegs are %(colour)s.", times
    )
