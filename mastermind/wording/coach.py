"""The coach's findings, put into sentences."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from config.kit.formatting import number
from mastermind import coach
from mastermind.coach import Cause, DeductionKind
from mastermind.coach.deduction import Known
from mastermind.coach.notes import Note
from mastermind.models import Game, Move
from mastermind.models.coach import was_suggested
from mastermind.rules import Code
from mastermind.wording import phrases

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
# A board's grade and its reason, by its hardest step.
BOARD_GRADES = {
    DeductionKind.ROW: (
        gettext_lazy("Straightforward board"),
        gettext_lazy("Each step reads a single row."),
    ),
    DeductionKind.PAIR: (
        gettext_lazy("Tricky board"),
        gettext_lazy("Its hardest step compares two rows."),
    ),
    DeductionKind.SUPPOSE: (
        gettext_lazy("Tough board"),
        gettext_lazy("Its hardest step tries a supposition."),
    ),
    DeductionKind.SEARCH: (
        gettext_lazy("Fiendish board"),
        gettext_lazy("The coach had to go through the codes."),
    ),
}
OVER_THE_CAP = gettext_lazy("This repeats a colour more often than the code can.")
NOTE_STATES = {
    "open": pgettext_lazy("colour in a hole", "possible"),
    "out": pgettext_lazy("colour in a hole", "ruled out"),
    "sure": pgettext_lazy("colour in a hole", "certain"),
}
STEP_KINDS = {
    DeductionKind.ROW: gettext_lazy("One row"),
    DeductionKind.PAIR: gettext_lazy("Two rows compared"),
    DeductionKind.SUPPOSE: gettext_lazy("A supposition"),
    DeductionKind.SEARCH: gettext_lazy("A search"),
}
# Each may use the values that `advantage` gives.
ADVANTAGES = {
    Cause.ONLY_CODE: gettext_lazy("The rows before it had left only one code to play."),
    Cause.LAST_ROW: gettext_lazy(
        "On the last row, all that counts is whether the guess can be the code."
    ),
    Cause.ANSWER_KNOWN: gettext_lazy(
        "Every code that was left gives your guess the same marks, so it could teach you nothing."
    ),
    Cause.ABSENT_COLOURS: gettext_lazy(
        "Your guess spent pegs on what the rows had already ruled out: %(colours)s."
    ),
    Cause.RULED_OUT_PLACES: gettext_lazy(
        "Your guess tried places that the rows had already ruled out: %(places)s."
    ),
    Cause.UNTRIED_COLOURS: gettext_lazy(
        "The better guess tests what no row had tried yet: %(colours)s."
    ),
    Cause.FEWER_COLOURS: gettext_lazy("The better guess tests more colours at once than yours."),
    Cause.CAN_WIN: gettext_lazy("Unlike yours, the better guess could have been the code."),
    Cause.SETTLES: gettext_lazy(
        "Whatever marks the better guess got, you would then have known the code."
    ),
    Cause.MORE_ANSWERS: gettext_lazy(
        "The better guess tells more codes apart: its marks can come out in %(best)s ways, "
        "and yours in %(played)s."
    ),
    Cause.EVENER: gettext_lazy(
        "The better guess splits the codes more evenly, so fewer are likely to be left."
    ),
}
WHAT_FOLLOWS = gettext_lazy("What follows")


def objection(game: Game, guess: Code) -> str:
    """Why the guess cannot be the code, by what the player knew before it. Empty if it can.

    The coach's own suggestion gets no objection, since the hint has already said so.
    """
    if was_suggested(game, guess):
        return ""
    index = coach.ruling_row(game.clues(), guess)
    if index is not None:
        return _("Row %(number)s rules this out.") % {"number": index + 1}
    if not game.format.allows(guess):
        return str(OVER_THE_CAP)
    return ""


def contradiction(guess: Code, row: Move) -> str:
    """Why the row, which rules the guess out, would have got another clue from it."""
    shared = []
    for colour in set(guess):
        in_both = min(guess.count(colour), row.code.count(colour))
        shared += [Note(colour, None, nth, holds=True) for nth in range(1, in_both + 1)]
    if len(shared) != sum(row.answer):
        clue = phrases.marks(row.number - 1, sum(row.answer))
    else:
        clue = phrases.exact_marks(row.number - 1, row.exact)
        holes = (hole for hole, colour in enumerate(row.code) if guess[hole] == colour)
        shared = [Note(guess[hole], hole, 0, holds=True) for hole in holes]
    if shared:
        sentence = _("%(clue)s, but would have %(count)s if this were the code: %(pegs)s.")
    else:
        sentence = _("%(clue)s, but would have none if this were the code.")
    words = {"clue": clue, "count": phrases.spelt(len(shared)), "pegs": phrases.pegs(shared)}
    return str(capfirst(sentence % words))


def where_to_look(step: coach.Deduction) -> str:
    if step.kind is DeductionKind.ROW:
        sentence = _("Look at %(rows)s.")
    elif step.kind is DeductionKind.PAIR:
        sentence = _("Compare %(rows)s.")
    elif step.kind is DeductionKind.SUPPOSE:
        sentence = _("Make a supposition, and test it against %(rows)s.")
    else:
        sentence = _("More is certain from %(rows)s, though no short argument shows it.")
    return sentence % {"rows": phrases.rows(step.rows)}


def advantage(found: coach.Advantage, review: coach.MoveReview) -> str:
    """One reason why the review's best guess beats the one played."""
    colours = [phrases.THE_COLOUR[colour] for colour in found.colours]
    pegs = zip(found.colours, found.holes, strict=False)
    places = [Note(colour, hole, 0, holds=True) for colour, hole in pegs]
    values = {
        "colours": phrases.listed(colours),
        "places": phrases.pegs(places),
        "best": number(review.best.answers),
        "played": number(review.played.answers),
    }
    return ADVANTAGES[found.cause] % values


def certainties(certain: Known, blank: Known) -> str:
    """The pegs that are placed, and the colours that are in or out. Empty if there are none."""
    places, amounts = certain
    placed = []
    for hole, possible in enumerate(places):
        if len(possible) == 1:
            placed.append(Note(min(possible), hole, 0, holds=True))

    of_colours = []
    for colour, (fewest, most) in enumerate(amounts):
        already_said = sum(note.colour == colour for note in placed)
        by_the_rules, _most = blank[1][colour]
        if fewest > max(already_said, by_the_rules):
            of_colours += [Note(colour, None, nth + 1, holds=True) for nth in range(fewest)]
        elif most == 0 and len(placed) < len(places):
            of_colours.append(Note(colour, None, 1, holds=False))

    statements = [phrases.statement(notes) for notes in (placed, of_colours) if notes]
    return " ".join(f"{capfirst(statement)}." for statement in statements)
