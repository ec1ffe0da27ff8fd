"""The game's data, put into sentences."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import (
    gettext_lazy,
    ngettext,
    ngettext_lazy,
    pgettext_lazy,
)

from config.kit.formatting import number
from mastermind.board import Reason
from mastermind.models import Move
from mastermind.rules import Format, Score

# Every palette is a shade of these ten, in this order.
COLOURS = (
    pgettext_lazy("peg", "red"),
    pgettext_lazy("peg", "blue"),
    pgettext_lazy("peg", "yellow"),
    pgettext_lazy("peg", "green"),
    pgettext_lazy("peg", "white"),
    pgettext_lazy("peg", "purple"),
    pgettext_lazy("peg", "orange"),
    pgettext_lazy("peg", "sky blue"),
    pgettext_lazy("peg", "pink"),
    pgettext_lazy("peg", "brown"),
)
REFUSALS = {
    Reason.GAME_OVER: gettext_lazy("This game is over."),
    Reason.GAME_MOVED_ON: gettext_lazy("This game went on in another tab."),
    Reason.TOO_MANY_PEGS: gettext_lazy("A row has only %(pegs)s holes."),
    Reason.EMPTY_HOLE: gettext_lazy("Fill all %(pegs)s holes first."),
    Reason.UNKNOWN_COLOUR: gettext_lazy("One peg is not among this game’s %(colours)s colours."),
    Reason.TOO_MANY_REPEATS: ngettext_lazy(
        "At this level, a code has at most %(times)s peg of each colour.",
        "At this level, a code has at most %(times)s pegs of each colour.",
        "times",
    ),
    Reason.NOT_FINISHED: gettext_lazy("Finish this game first."),
    Reason.NOT_DISCARDABLE: gettext_lazy(
        "Only a Classic game of your own, with no guess and no hint, can be discarded."
    ),
    Reason.NOT_A_PUZZLE: gettext_lazy(
        "A puzzle needs rows that leave a single code, and do not show it."
    ),
    Reason.TODAYS_CODE: gettext_lazy(
        "Today’s code stays secret until tomorrow. Send your friends the daily challenge itself."
    ),
    Reason.OWN_CHALLENGE: gettext_lazy("You know this code. Send the link to a friend."),
    Reason.CHALLENGE_CLOSED: gettext_lazy("This challenge is closed to new players."),
}


def colours(code: Iterable[int]) -> str:
    return ", ".join(str(COLOURS[colour]) for colour in code)


def row(move: Move) -> str:
    parts = {"number": move.number, "colours": colours(move.code), "clue": clue(move.answer)}
    return _("Row %(number)s, %(colours)s: %(clue)s.") % parts


def clue(answer: Score) -> str:
    exact = ngettext("%(count)s exact", "%(count)s exact", answer.exact)
    misplaced = ngettext("%(count)s misplaced", "%(count)s misplaced", answer.misplaced)
    return ", ".join([exact % {"count": answer.exact}, misplaced % {"count": answer.misplaced}])


def cap(fmt: Format) -> str:
    max_repeats = fmt.max_repeats
    if max_repeats >= fmt.pegs:
        return _("any repeats")
    if max_repeats == 1:
        return _("no repeats")
    if max_repeats == 2:
        return _("a colour twice at most")
    return _("a colour %(times)s times at most") % {"times": max_repeats}


def shape(fmt: Format) -> str:
    sizes = _("%(pegs)s pegs · %(colours)s colours") % {"pegs": fmt.pegs, "colours": fmt.colours}
    return f"{sizes} · {cap(fmt)}"


def whole_format(fmt: Format) -> str:
    rows = _("%(rows)s rows") % {"rows": fmt.rows}
    return f"{shape(fmt)} · {rows}"


def codes_fit(count: int) -> str:
    sentence = ngettext("%(count)s code still fits", "%(count)s codes still fit", count)
    return sentence % {"count": number(count)}
