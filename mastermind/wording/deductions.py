"""The steps of a deduction, each with its reason."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from mastermind.coach.deduction import Reading, Reason
from mastermind.coach.notes import Count, Note, Rule
from mastermind.wording import phrases
from mastermind.wording.phrases import pegs, spelt, statement

LONGEST_LIST = 3  # More findings than this are summed up, and left to the grid.


def explain(reasons: Sequence[Reason]) -> Iterator[tuple[Reason, str]]:
    """A short paragraph for each reason. Some that follow each other share one."""
    for rule, run in groupby(reasons, key=lambda reason: reason.rule):
        alike = list(run)
        if rule is Rule.LAST_COLOUR:
            yield alike[0], _last_colours([reason.found[0] for reason in alike])
        elif rule is Rule.FEW_HOLES:
            yield alike[0], _no_holes([reason.found[0] for reason in alike])
        else:
            yield from ((reason, _paragraph(reason)) for reason in alike)


def _last_colours(notes: Sequence[Note]) -> str:
    filled = []
    for _colour, run in groupby(notes, key=lambda note: note.colour):
        alike = list(run)
        clause = ngettext(
            "%(colour)s for hole %(hole)s", "%(colour)s for holes %(hole)s", len(alike)
        )
        filled.append(clause % phrases.place(*alike))
    return _("That leaves only %(colours)s.") % {"colours": _(", then ").join(filled)}


def _no_holes(notes: Sequence[Note]) -> str:
    sentence = ngettext("No hole is left for %(pegs)s.", "%(pegs)s have no hole left.", len(notes))
    return str(capfirst(sentence % {"pegs": pegs(notes)}))


def _paragraph(reason: Reason) -> str:
    match reason.readings:
        case [reading] if not reason.found:
            sentences = _clash(reason.rule, reading)
        case [reading]:
            sentences = _one_count(reason.rule, reading, reason.found)
        case [high, low] if high.count is low.count:
            sentences = _difference(high, low, reason.found)
        case [high, low]:
            sentences = _sum(high, low, reason.found)
        case _:
            sentences = [_no_count(reason)]
    return " ".join(str(capfirst(sentence)) for sentence in sentences if sentence)


def _clue(reading: Reading) -> str:
    """What the count is, as a clause."""
    row = reading.row
    total = reading.total
    holes = len(reading.pegs)
    if row is None:
        return _("the code has %(count)s pegs") % {"count": spelt(total)}
    if reading.count is Count.EXACT:
        return phrases.exact_marks(row, total)
    if reading.count is Count.MARKS:
        return phrases.marks(row, total)
    return ngettext(
        "%(marks)s, so %(count)s of the code’s pegs is missing from that row",
        "%(marks)s, so %(count)s of the code’s pegs are missing from that row",
        total,
    ) % {"marks": phrases.marks(row, holes - total), "count": spelt(total)}


def _so(cause: str, effect: str) -> str:
    return _("%(cause)s, so %(effect)s.") % {"cause": cause, "effect": effect}


def _one_count(rule: Rule, reading: Reading, found: Sequence[Note]) -> list[str]:
    clue = _clue(reading)
    if rule is Rule.MET and reading.count is Count.PEGS:
        cause = _("all %(count)s pegs are accounted for") % {"count": spelt(reading.total)}
        return [_so(cause, _excluded(reading, found))]
    if rule is Rule.MET and not reading.total:
        return [_so(clue, _excluded(reading, found))]
    if rule is Rule.MET:
        return [f"{clue}.", _so(_accounted_for(reading), _excluded(reading, found))]
    if rule is Rule.NO_ROOM:
        return [f"{clue}.", _no_room(reading, found)]
    if rule is Rule.SOME_NEEDED:
        spare = len(reading.counted) - reading.total
        cause = ngettext(
            "at most %(count)s of those %(all)s is absent",
            "at most %(count)s of those %(all)s are absent",
            spare,
        ) % {"count": spelt(spare), "all": spelt(len(reading.counted))}
        return [f"{clue}.", f"{_only(reading, among=True)}.", _so(cause, statement(found))]
    if reading.count is Count.PEGS:
        sentence = _("Only %(pegs)s are left, so those are the code’s %(count)s pegs.")
        return [sentence % {"pegs": pegs(reading.counted), "count": spelt(reading.total)}]
    if reading.total == len(reading.pegs) and reading.count is not Count.MISSED:
        return [_so(clue, statement(found))]
    return [f"{clue}.", _so(_only(reading), _included(reading, found))]


def _accounted_for(reading: Reading) -> str:
    if reading.count is not Count.MARKS:
        clause = ngettext("that is %(pegs)s", "those are %(pegs)s", reading.total)
    elif reading.total == 2:
        clause = _("%(pegs)s account for both")
    else:
        clause = ngettext(
            "%(pegs)s accounts for it", "%(pegs)s account for them all", reading.total
        )
    return clause % {"pegs": pegs(reading.counted)}


def _only(reading: Reading, *, among: bool = False) -> str:
    total = reading.total
    if reading.count is Count.EXACT:
        clause = ngettext(
            "only the one in hole %(holes)s is still possible",
            "only those in holes %(holes)s are still possible",
            total,
        )
    elif reading.count is Count.MARKS:
        clause = ngettext("only %(pegs)s can earn it", "only %(pegs)s can earn them", total)
    elif among:
        clause = _("the choice is among %(pegs)s")
    else:
        clause = ngettext("it can only be %(pegs)s", "they can only be %(pegs)s", total)
    return clause % {"pegs": pegs(reading.counted), "holes": phrases.hole_numbers(reading.counted)}


def _included(reading: Reading, found: Sequence[Note]) -> str:
    if reading.count is Count.EXACT or len(found) < max(reading.total, 2):
        return statement(found)
    return _("the code has both") if reading.total == 2 else _("the code has them all")


def _excluded(reading: Reading, found: Sequence[Note]) -> str:
    if reading.count is Count.EXACT:
        if len(found) < LONGEST_LIST:
            return statement(found)
        if reading.total:
            return _("each of its other colours is crossed out of its hole")
        return _("each of its colours is crossed out of its hole")
    if reading.count is Count.MARKS or not _is_long(found):
        return statement(found)
    if reading.count is Count.MISSED:
        return _("the rest of the code comes from this row")
    return _("the code has nothing else")


def _no_room(reading: Reading, found: Sequence[Note]) -> str:
    needed = reading.total - len(reading.counted)
    if len({note.colour for note in found}) == 1:
        extra = [found[0]._replace(nth=found[0].nth - less) for less in range(needed + 1)]
        return _so(_would_make([*reading.counted, *extra]), statement(found))
    if reading.count is Count.MISSED and not reading.counted:
        sentence = _("So of any colour, the code has at most %(count)s more than this row.")
        return sentence % {"count": spelt(needed)}
    if reading.counted:
        cause = _("after %(pegs)s, %(count)s more of one colour would be too many")
    else:
        cause = _("%(count)s pegs of one colour would be too many")
    cause %= {"pegs": pegs(reading.counted), "count": spelt(needed + 1)}
    return _so(cause, _("several totals come down") if _is_long(found) else statement(found))


def _is_long(found: Sequence[Note]) -> bool:
    return len({note.colour for note in found}) > LONGEST_LIST


def _would_make(notes: Sequence[Note]) -> str:
    clause = ngettext("%(pegs)s would make %(count)s", "%(pegs)s would make %(count)s", len(notes))
    return clause % {"pegs": pegs(notes), "count": spelt(len(notes))}


def _clash(rule: Rule, reading: Reading) -> list[str]:
    left = reading.counted
    if rule is Rule.TOO_MANY:
        why = f"{_would_make(left)}."
    elif not left:
        is_own = reading.count in (Count.EXACT, Count.MARKS)
        why = _("All its pegs would be ruled out.") if is_own else _("Nothing would be left.")
    elif reading.count is Count.EXACT:
        why = ngettext(
            "Only the one in hole %(holes)s would be possible.",
            "Only those in holes %(holes)s would be possible.",
            len(left),
        ) % {"holes": phrases.hole_numbers(left)}
    else:
        why = _("That would leave only %(pegs)s.") % {"pegs": pegs(left)}
    return [_("But %(clue)s.") % {"clue": _clue(reading)}, why]


def _difference(high: Reading, low: Reading, found: Sequence[Note]) -> list[str]:
    """Pegs that two rows share score in both, so the difference comes from the others."""
    rows = {"high": phrases.rows([high.row or 0]), "low": phrases.rows([low.row or 0])}
    count = len(high.counted)
    if count:
        most = ngettext(
            "So %(high)s scores with %(count)s peg that %(low)s lacks, and only %(pegs)s can.",
            "So %(high)s scores with %(count)s pegs that %(low)s lacks, and only %(pegs)s can.",
            count,
        )
    else:
        most = _("%(high)s can score only with pegs that %(low)s has too.")
    least = _("%(low)s scores with %(pegs)s, which %(high)s lacks.") if low.counted else ""
    return [
        _(", and ").join([_clue(high), _clue(low)]) + ".",
        least % (rows | {"pegs": pegs(low.counted)}),
        most % (rows | {"pegs": pegs(high.counted), "count": spelt(count)}),
        _left_over(_("that leaves no mark for the other pegs of %(low)s") % rows, found),
    ]


def _sum(high: Reading, low: Reading, found: Sequence[Note]) -> list[str]:
    """Two rows' marks add up to the code's pegs, plus those in both rows, less those in neither."""
    holes = len(high.pegs)
    count = len(high.counted)
    marked, missed = (high, low) if high.count is Count.MARKS else (low, high)
    opening = _("%(rows)s have %(marks)s marks between them, for a code of %(pegs)s pegs.") % {
        "rows": phrases.rows([high.row or 0, low.row or 0]),
        "marks": spelt(marked.total + holes - missed.total),
        "pegs": spelt(holes),
    }
    if high is marked:
        least = _("The code has %(pegs)s, which neither row has.")
        most = ngettext(
            "So %(count)s peg scores in both, and it can only be %(pegs)s.",
            "So %(count)s pegs score in both, and they can only be %(pegs)s.",
            count,
        )
        nothing = _("No peg can score in both.")
        rest = _("the rest of the code then comes from these two rows")
    else:
        least = _("Both score with %(pegs)s.")
        most = ngettext(
            "So %(count)s of the code’s pegs is missing from both rows, "
            "and it can only be %(pegs)s.",
            "So %(count)s of the code’s pegs are missing from both rows, "
            "and they can only be %(pegs)s.",
            count,
        )
        nothing = _("No peg of the code can be missing from both.")
        rest = _("nothing more can then score in both")
    return [
        opening,
        least % {"pegs": pegs(low.counted)} if low.counted else "",
        most % {"count": spelt(count), "pegs": pegs(high.counted)} if count else nothing,
        _left_over(rest, found),
    ]


def _left_over(cause: str, found: Sequence[Note]) -> str:
    excluded = [note for note in found if not note.holds]
    if not excluded:
        return ""
    if _is_long(excluded):
        return f"{cause}."
    return _so(cause, statement(excluded))


def _no_count(reason: Reason) -> str:
    notes = reason.about or reason.found
    words = {
        "statement": statement(reason.found),
        "colour": phrases.THE_COLOUR[notes[0].colour],
        "colours": phrases.SEVERAL[notes[0].colour],
        "count": spelt(len(notes)),
        "holes": phrases.hole_numbers(notes),
        "pegs": pegs(notes),
    }
    return _pattern(reason.rule, len(notes)) % words


def _pattern(rule: Rule, notes: int) -> str:
    if rule is Rule.LAST_HOLES and notes > 1:
        return _("The code has %(count)s %(colours)s, which fit only in holes %(holes)s.")
    if rule is Rule.SEARCHED and notes > LONGEST_LIST:
        return _("No short argument goes further. Going through every code gives these notes.")
    return {
        Rule.LAST_HOLES: _("%(colour)s is in the code, and fits only in hole %(holes)s."),
        Rule.SUPPOSED: _("Suppose %(statement)s."),
        Rule.NO_COLOUR: _("But then no colour is left for hole %(holes)s."),
        Rule.NO_HOLE: _("But the code has %(pegs)s, and no hole is left for it."),
        Rule.PLACED_TOO_OFTEN: _("But that places %(colour)s more often than the notes allow."),
        Rule.REFUTED: _("So %(statement)s."),
        Rule.SEARCHED: _(
            "No short argument goes further. Going through every code shows that %(statement)s."
        ),
    }[rule]
