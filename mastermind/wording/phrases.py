"""The pieces of the coach's sentences. French inflects a colour, so each form has its table."""

from collections.abc import Iterable, Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from mastermind.coach.notes import Note
from mastermind.wording import COLOURS

THE_COLOUR = (
    pgettext_lazy("the colour", "red"),
    pgettext_lazy("the colour", "blue"),
    pgettext_lazy("the colour", "yellow"),
    pgettext_lazy("the colour", "green"),
    pgettext_lazy("the colour", "white"),
    pgettext_lazy("the colour", "purple"),
    pgettext_lazy("the colour", "orange"),
    pgettext_lazy("the colour", "sky blue"),
    pgettext_lazy("the colour", "pink"),
    pgettext_lazy("the colour", "brown"),
)
SEVERAL = (
    pgettext_lazy("pegs", "reds"),
    pgettext_lazy("pegs", "blues"),
    pgettext_lazy("pegs", "yellows"),
    pgettext_lazy("pegs", "greens"),
    pgettext_lazy("pegs", "whites"),
    pgettext_lazy("pegs", "purples"),
    pgettext_lazy("pegs", "oranges"),
    pgettext_lazy("pegs", "sky blues"),
    pgettext_lazy("pegs", "pinks"),
    pgettext_lazy("pegs", "browns"),
)
ABSENT = (
    gettext_lazy("there is no red"),
    gettext_lazy("there is no blue"),
    gettext_lazy("there is no yellow"),
    gettext_lazy("there is no green"),
    gettext_lazy("there is no white"),
    gettext_lazy("there is no purple"),
    gettext_lazy("there is no orange"),
    gettext_lazy("there is no sky blue"),
    gettext_lazy("there is no pink"),
    gettext_lazy("there is no brown"),
)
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
NUMBERS = (
    pgettext_lazy("number", "one"),
    pgettext_lazy("number", "two"),
    pgettext_lazy("number", "three"),
    pgettext_lazy("number", "four"),
    pgettext_lazy("number", "five"),
    pgettext_lazy("number", "six"),
    pgettext_lazy("number", "seven"),
    pgettext_lazy("number", "eight"),
)


def spelt(count: int) -> str:
    return str(NUMBERS[count - 1] if 0 < count <= len(NUMBERS) else count)


def listed(items: Iterable[object]) -> str:
    return str(get_text_list([str(item) for item in items], _("and")))


def rows(indexes: Sequence[int]) -> str:
    numbers = listed(sorted(index + 1 for index in indexes))
    return ngettext("row %(numbers)s", "rows %(numbers)s", len(indexes)) % {"numbers": numbers}


def hole_numbers(notes: Iterable[Note]) -> str:
    return listed(sorted(note.hole + 1 for note in notes if note.hole is not None))


def marks(row: int, count: int) -> str:
    clause = ngettext("row %(row)s has %(count)s mark", "row %(row)s has %(count)s marks", count)
    if not count:
        clause = _("row %(row)s has no mark")
    return clause % {"row": row + 1, "count": spelt(count)}


def exact_marks(row: int, count: int) -> str:
    clause = ngettext(
        "row %(row)s has %(count)s peg in the right place",
        "row %(row)s has %(count)s pegs in the right place",
        count,
    )
    if not count:
        clause = _("row %(row)s has no peg in the right place")
    return clause % {"row": row + 1, "count": spelt(count)}


def pegs(notes: Sequence[Note]) -> str:
    """As in "red, two blues and a second green", or "red in hole 1 and blue in hole 4"."""
    named = [_("%(colour)s in hole %(hole)s") % place(note) for note in notes if not note.nth]
    # "A second red and blue" could be read as a second blue, so those come last.
    further = []
    for colour, nths in _by_colour(notes):
        if nths[0] > 1:
            further += [_("a %(nth)s %(colour)s") % _nth(colour, nth) for nth in nths]
        elif nths[-1] > 1:
            named.append(f"{spelt(nths[-1])} {SEVERAL[colour]}")
        else:
            named.append(str(THE_COLOUR[colour]))
    return listed(named + further)


def statement(notes: Sequence[Note]) -> str:
    """As in "the code has red, and there is no green and no white"."""
    true = [note for note in notes if note.holds]
    false = [note for note in notes if not note.holds]
    clauses = [_places(true), _presences(true), _places(false), _absences(false)]
    return _(", and ").join(filter(None, clauses))


def _places(notes: Sequence[Note]) -> str:
    by_colour: dict[int, list[Note]] = {}
    for note in notes:
        if note.hole is not None:
            by_colour.setdefault(note.colour, []).append(note)
    return listed(_in_or_out(alike) % place(*alike) for alike in by_colour.values())


def _in_or_out(notes: Sequence[Note]) -> str:
    if notes[0].holds:
        return ngettext(
            "%(colour)s goes in hole %(hole)s", "%(colour)s goes in holes %(hole)s", len(notes)
        )
    return ngettext(
        "%(colour)s is not in hole %(hole)s",
        "%(colour)s is ruled out of holes %(hole)s",
        len(notes),
    )


def _presences(notes: Sequence[Note]) -> str:
    """A second red and a third are simply three reds."""
    present = []
    for colour, nths in _by_colour(notes):
        first = 1 if len(nths) > 1 else nths[0]
        present += [Note(colour, None, nth, holds=True) for nth in range(first, nths[-1] + 1)]
    if not present:
        return ""
    return _("the code has %(pegs)s") % {"pegs": pegs(present)}


def _absences(notes: Sequence[Note]) -> str:
    first_absent = [(colour, nths[0]) for colour, nths in _by_colour(notes)]
    if not first_absent:
        return ""
    names = []
    for colour, nth in first_absent:
        if nth > 1:
            names.append(_("%(nth)s %(colour)s") % _nth(colour, nth))
        else:
            names.append(str(COLOURS[colour]))
    if len(names) > 1:
        words = {"others": _(", no ").join(names[:-1]), "last": names[-1]}
        return _("there is no %(others)s and no %(last)s") % words
    colour, nth = first_absent[0]
    if nth > 1:
        return _("there is no %(peg)s") % {"peg": names[0]}
    return str(ABSENT[colour])


def _by_colour(notes: Iterable[Note]) -> list[tuple[int, list[int]]]:
    """For each colour, which of its pegs (first, second…) the notes speak of."""
    nths_by_colour: dict[int, list[int]] = {}
    for colour, nth in sorted((note.colour, note.nth) for note in notes if note.nth):
        nths_by_colour.setdefault(colour, []).append(nth)
    return list(nths_by_colour.items())


def place(*notes: Note) -> dict[str, object]:
    """The words for one colour in one or more holes."""
    return {"colour": THE_COLOUR[notes[0].colour], "hole": hole_numbers(notes)}


def _nth(colour: int, nth: int) -> dict[str, object]:
    return {"nth": PLACES[nth - 1], "colour": COLOURS[colour]}
