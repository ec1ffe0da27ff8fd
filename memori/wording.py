"""Puts what the rules decide into words."""

from collections.abc import Sequence

from django.utils.formats import localize
from django.utils.translation import gettext, ngettext_lazy, pgettext
from django.utils.translation import gettext_lazy as _

from memori.rules import LEVELS, Options, Reason
from memori.rules.ranking import tier_of

REFUSALS = {
    Reason.TOO_EARLY: ngettext_lazy(
        "The showing cannot be over yet. Answer in %(seconds_left)s second.",
        "The showing cannot be over yet. Answer in %(seconds_left)s seconds.",
        "seconds_left",
    ),
    Reason.EMPTY_ANSWER: _("Type the letters that you remember first."),
    Reason.NO_FRESH_STRING: _("This attempt has had its fresh string. Answer from what you saw."),
    Reason.NO_PHRASES: _("There is no phrase in this language yet. An admin can add some."),
    Reason.NAME_TAKEN: _("Someone in this room has that name. Choose another."),
}

TIERS = [
    _("A false start. Try saying the letters to yourself as they come."),
    _("You are warming up. Letters stick better in twos and threes."),
    _("A steady memory. Find a rhythm and it will stretch."),
    _("Sharp! That is a lot to hold at once."),
    _("Remarkable. You clearly have a method."),
    _("Astonishing. An elephant would be jealous."),
    _("All forty letters. There is nothing left to beat!"),
]


def praise(score: int, options: Options) -> str:
    return str(TIERS[tier_of(score, options)])


def faults(count: int) -> str:
    if count <= 1:
        return gettext("One letter off") if count else gettext("Flawless")
    return gettext("%(count)s letters off") % {"count": count}


def winners(names: Sequence[str]) -> str:
    if not names:
        return gettext("Nobody played")
    if len(names) == 1:
        return gettext("%(name)s wins") % {"name": names[0]}
    parts = {"names": ", ".join(names[:-1]), "last": names[-1]}
    return gettext("%(names)s and %(last)s share the win") % parts


def level_letters(level: int) -> str:
    alternates = LEVELS[level].alternates
    return gettext("Consonants and vowels in turn") if alternates else gettext("Any letters")


def pace(beat_ms: int | None) -> str:
    if beat_ms is None:
        return gettext("self-paced")
    seconds = beat_ms / 1000 if beat_ms % 1000 else beat_ms // 1000
    return gettext("%(seconds)s s a letter") % {"seconds": localize(seconds)}


def headline(options: Options) -> str:
    """Short enough for the head of a phone's screen."""
    if options.phrase_language:
        return gettext("Phrases")
    if options.is_standard:
        return f"{gettext('Level')} {options.level}"
    return pgettext("memori", "Practice") if options.beat_ms else gettext("Self-paced")


def summary(options: Options) -> str:
    """The level, and whatever departs from its standard rules."""
    is_phrase = bool(options.phrase_language)
    parts = {
        gettext("Phrases") if is_phrase else f"{gettext('Level')} {options.level}": True,
        pace(options.beat_ms): is_phrase or options.beat_ms != LEVELS[options.level].beat_ms,
        gettext("letters shown singly"): options.singly,
        gettext("letters spoken"): options.spoken,
    }
    return " · ".join(part for part, applies in parts.items() if applies)
