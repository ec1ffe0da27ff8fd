"""Puts what the rules decide into words."""

from collections.abc import Sequence

from django.utils.formats import localize
from django.utils.translation import gettext, ngettext_lazy, pgettext
from django.utils.translation import gettext_lazy as _

from memori.rules import FIRST_LENGTH, LAST_LENGTH, LEVELS, Mode, Options, Reason
from memori.rules.comparison import Pair, count_slips
from memori.rules.ranking import tier_of

REFUSALS = {
    Reason.OUT_OF_TURN: _(
        "The game had moved on, perhaps in another tab. That answer did not count."
    ),
    Reason.TOO_EARLY: ngettext_lazy(
        "The showing cannot be over yet. Answer in %(seconds_left)s second.",
        "The showing cannot be over yet. Answer in %(seconds_left)s seconds.",
        "seconds_left",
    ),
    Reason.EMPTY_ANSWER: _("Type the letters that you remember first."),
    Reason.NO_FRESH_STRING: _("This attempt has had its fresh string. Answer from what you saw."),
    Reason.NO_SECOND_LOOK: _("Only a showing that was cut short can be seen again."),
    Reason.NO_PHRASES: _("There is no phrase in this language yet. An admin can add some."),
    Reason.NO_LIST: _("The list that this game used has been deleted."),
    Reason.NONE_OF_THAT_LENGTH: _("No word or phrase has such a length. Widen the range."),
    Reason.NAME_TAKEN: _("Someone in this room has that name. Choose another."),
    Reason.NAME_REMOVED: _("The host has removed that name. Choose another."),
    Reason.ROOM_OVER: _("This game is over, so nobody else can join it."),
    Reason.ROOM_FULL: _("This room is full: all 40 seats are taken."),
    Reason.ROOM_LOCKED: _("This room is locked. Ask its host to unlock it."),
    Reason.ROUND_CLOSED: _("The round was closed before your answer arrived."),
    Reason.EMPTY_WORD: _("Type the word first."),
    Reason.HOMEWORK_OVER: _("This homework has ended."),
    Reason.HOMEWORK_FULL: _("This homework already has %(most)s pupils. Tell your teacher."),
    Reason.PUPIL_NAME_TAKEN: _(
        "That name is in use on another device. Go on there, or add a letter of your surname."
    ),
    Reason.PUPIL_NAME_OF_A_GUEST: _(
        "That name was typed by someone who was not logged in. If it was on this device, "
        "log out to go on. If it is not you, add a letter of your surname."
    ),
    Reason.PUPIL_NAME_IN_AN_ACCOUNT: _(
        "That name is kept in an account, perhaps a parent’s. Log in to it to go on. "
        "If it is not you, add a letter of your surname."
    ),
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

# For the letters that each language's voice makes hard to tell apart. Each word stands for
# its first letter.
SPELLING_WORDS = {
    "en": "bravo charlie delta echo foxtrot golf juliet kilo mike november papa sierra tango "
    "victor x-ray zulu",
    "fr": "bravo cécile daniel françois gaston joseph kilo maman nicolas papa quentin sophie "
    "tango victor",
}


def praise(score: int, options: Options) -> str:
    if options.mode == Mode.SPAN:
        return gettext("A score in a game, not a medical test. It varies from day to day.")
    # The tiers rate the length of one string, and a list's score is a sum of lengths.
    if options.mode == Mode.LIST:
        return ""
    tier = tier_of(score, options)
    speaks_of_letters = tier < 2 or score == LAST_LENGTH
    if options.digits and speaks_of_letters:
        return ""
    return str(TIERS[tier])


def slips(words: Sequence[Sequence[Pair]], options: Options) -> str:
    count = count_slips(words)
    has_swap = any(pair.ends_swap for word in words for pair in word)
    if count == 0:
        return gettext("Flawless")
    if count == 1 and options.digits:
        return gettext("Two digits swapped") if has_swap else gettext("One digit off")
    if count == 1:
        return gettext("Two letters swapped") if has_swap else gettext("One letter off")
    if has_swap or options.digits:
        return gettext("%(count)s slips") % {"count": count}
    return gettext("%(count)s letters off") % {"count": count}


def length(count: int, options: Options) -> str:
    if options.digits:
        words = gettext("%(length)s digits") % {"length": count}
    elif count == 1:
        words = gettext("1 letter")
    else:
        words = gettext("%(length)s letters") % {"length": count}
    if options.backwards:
        return gettext("%(length)s, to type backwards") % {"length": words}
    return words


def earlier_answer_counts(answer: str) -> str:
    message = gettext("Your earlier answer, %(answer)s, had arrived. It is the one that counts.")
    return message % {"answer": answer}


def winners(names: Sequence[str]) -> str:
    if len(names) == 1:
        return gettext("%(name)s wins") % {"name": names[0]}
    if len(names) > 4:
        return gettext("%(count)s players share the win") % {"count": len(names)}
    parts = {"names": ", ".join(names[:-1]), "last": names[-1]}
    return gettext("%(names)s and %(last)s share the win") % parts


def level_letters(level: int) -> str:
    alternates = LEVELS[level].alternates
    return gettext("Consonants and vowels in turn") if alternates else gettext("Any letters")


def pace(beat_ms: int | None, *, digits: bool = False) -> str:
    if beat_ms is None:
        return gettext("self-paced")
    seconds = beat_ms / 1000 if beat_ms % 1000 else beat_ms // 1000
    if digits:
        return gettext("%(seconds)s s a digit") % {"seconds": localize(seconds)}
    return gettext("%(seconds)s s a letter") % {"seconds": localize(seconds)}


def headline(options: Options) -> str:
    """Short enough for the head of a phone's screen."""
    match options.mode:
        case Mode.STANDARD:
            return _level(options)
        case Mode.PHRASES:
            return gettext("Phrases")
        case Mode.LIST:
            return gettext("Word list")
        case Mode.SPAN:
            return gettext("Span test")
        case Mode.SELF_PACED:
            return gettext("Self-paced")
    return pgettext("memori", "Practice")


def kind(options: Options) -> str:
    """Names what `Options.kind` tells apart."""
    if options.is_standard:
        return _level(options)
    parts = [headline(options)]
    if options.digits:
        parts.append(gettext("digits"))
    elif not options.phrase_language:
        parts.append(_level(options))
    if options.backwards:
        parts.append(gettext("backwards"))
    if options.dictation:
        parts.append(gettext("dictation"))
    elif _names_pace(options):
        parts.append(pace(options.beat_ms, digits=options.digits))
    return " · ".join(parts)


def _names_pace(options: Options) -> bool:
    """False where the mode or the level already tells the pace."""
    if options.mode == Mode.SELF_PACED:
        return False
    if options.digits or options.phrase_language:
        return True
    return options.beat_ms != LEVELS[options.level].beat_ms


def summary(options: Options) -> str:
    """The kind of game, and whatever else departs from the standard rules."""
    parts = [kind(options)]
    if options.first_length != FIRST_LENGTH:
        parts.append(gettext("starting at %(length)s") % {"length": options.first_length})
    if options.marks_count:
        parts.append(gettext("spelling counts"))
    elif options.accents_count:
        parts.append(gettext("accents count"))
    if options.singly:
        parts.append(gettext("letters shown singly"))
    if options.spoken:
        parts.append(gettext("letters spoken"))
    return " · ".join(parts)


def _level(options: Options) -> str:
    return f"{gettext('Level')} {options.level}"
