"""A game on the table: its position, one of its rows, and its code."""

from collections.abc import Iterable

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.kit.formatting import number
from mastermind.forms.holes import HolesForm
from mastermind.position import (
    BOXED_GAME,
    MOST_CODES,
    MOST_ROWS,
    ROWS_OF_THE_FORMAT,
    Position,
    row_from_text,
)
from mastermind.rules import Format, Score
from mastermind.wording import phrases

MARK_LABELS = {"exact": _("In the right place"), "misplaced": _("In the wrong place")}
TOO_MANY_ROWS = _("A board has at most %(rows)s rows. The later ones are left out.")


def _numbers(values: Iterable[int]) -> list[tuple[int, int]]:
    return [(value, value) for value in values]


class PositionForm(forms.Form):
    """Reads the URL. Whatever is refused is named and left out, so there is always a position."""

    pegs = forms.TypedChoiceField(
        label=_("Pegs"),
        choices=_numbers(range(3, 9)),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("A code has 3 to 8 pegs.")},
    )
    colours = forms.TypedChoiceField(
        label=_("Colours"),
        choices=_numbers(range(4, 11)),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("A game has 4 to 10 colours.")},
    )
    repeats = forms.TypedChoiceField(
        label=_("Pegs of one colour in the code, at most"),
        choices=[*_numbers([1, 2, 3]), ("", _("No limit"))],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _("The limit on repeats is 1, 2 or 3, or none.")},
    )

    position: Position

    def __init__(self, query: QueryDict) -> None:
        defaults = {"pegs": BOXED_GAME.pegs, "colours": BOXED_GAME.colours, "repeats": ""}
        super().__init__(defaults | query.dict())
        self.row_texts = query.getlist("row")
        self.full_clean()

    def clean(self) -> None:
        fmt = self._format()
        if len(self.row_texts) > MOST_ROWS:
            self.add_error(None, TOO_MANY_ROWS % {"rows": MOST_ROWS})
        rows = []
        unreadable = []
        for index, text in enumerate(self.row_texts[:MOST_ROWS]):
            try:
                rows.append(row_from_text(fmt, text))
            except ValueError:
                unreadable.append(index)
        if unreadable:
            message = _("Left out, for not fitting these pegs and colours: %(rows)s.")
            self.add_error(None, message % {"rows": phrases.rows(unreadable)})
        self.position = Position(fmt, tuple(rows))

    def _format(self) -> Format:
        pegs = self.cleaned_data.get("pegs") or BOXED_GAME.pegs
        colours = self.cleaned_data.get("colours") or BOXED_GAME.colours
        repeats = self.cleaned_data.get("repeats") or pegs
        if pegs > colours * repeats:
            self.add_error("repeats", _("With more pegs than colours, a colour has to repeat."))
            repeats = pegs
        fmt = Format(pegs, colours, repeats, ROWS_OF_THE_FORMAT)
        if fmt.size > MOST_CODES:
            message = _(
                "That format has %(codes)s codes, and the coach takes %(most)s here. "
                "Choose fewer pegs, colours or repeats."
            )
            self.add_error(None, message % {"codes": number(fmt.size), "most": number(MOST_CODES)})
            return BOXED_GAME
        return fmt


class RowForm(HolesForm):
    """Adds a row, or changes the one that `number` names. It is bound once `save` is sent."""

    def __init__(self, query: QueryDict, position: Position) -> None:
        super().__init__(query if "save" in query else None)
        self.position = position
        self.add_holes(position.format)
        marks = _numbers(range(position.format.pegs + 1))
        for name, label in MARK_LABELS.items():
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=marks, coerce=int, initial=0
            )

        asked = str(query.get("number"))
        self.is_change = asked in [str(index + 1) for index in range(len(position.rows))]
        if self.is_change:
            self.number = int(asked)
            guess, answer = position.rows[self.number - 1]
            self.initial = answer._asdict()
            self._start_from(guess)
        else:
            self.number = len(position.rows) + 1
            # The coach's suggestion comes as `guess`.
            self._start_from(str(query.get("guess", "")))

    def _start_from(self, colours: Iterable[object]) -> None:
        for hole, colour in zip(self.holes(), colours, strict=False):
            self.initial[hole.name] = colour

    def marks(self) -> list[forms.BoundField]:
        return [self["exact"], self["misplaced"]]

    def clean(self) -> None:
        if self.number > MOST_ROWS:
            raise ValidationError(TOO_MANY_ROWS % {"rows": MOST_ROWS})
        self.guess = self.chosen_row()
        marks = self.cleaned_data.get("exact", 0) + self.cleaned_data.get("misplaced", 0)
        if marks > self.format.pegs:
            message = _("A row of %(pegs)s pegs has at most %(pegs)s marks in all.")
            raise ValidationError(message % {"pegs": self.format.pegs})

    def new_position(self) -> Position:
        marks = Score(self.cleaned_data["exact"], self.cleaned_data["misplaced"])
        return self.position.with_row(self.number - 1, (self.guess, marks))


class CodeForm(HolesForm):
    """The secret, against which to check the marks. It is posted, so it never enters the URL."""

    prefix = "code"

    def __init__(self, data: QueryDict | None, fmt: Format) -> None:
        super().__init__(data)
        self.add_holes(fmt)

    def clean(self) -> None:
        self.code = self.chosen_code()
