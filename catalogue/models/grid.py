"""The columns for a puzzle's grid. `given_*` is what was typed, `known_*` what is certain."""

from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from catalogue import wording
from catalogue.jigsaw.box import Size, adopt, could_hold
from catalogue.jigsaw.facts import MAX_COUNT, Fact, Facts, Known
from catalogue.jigsaw.grid import Grid
from catalogue.jigsaw.solver import Contradictory, TooLarge, solve
from catalogue.parsing import MAX_LENGTH, read_facts
from catalogue.wording import FORMATS, LABELS

GIVEN = {fact: f"given_{fact.attribute}" for fact in Fact}
KNOWN = {fact: f"known_{fact.attribute}" for fact in Fact}
_TEXT_FACTS = {Fact.ASPECT_RATIO, Fact.FORMAT}
_LENGTH = [MinValueValidator(Decimal("0.1"))]


class GridSource(models.TextChoices):
    TYPED = "typed", pgettext_lazy("source of a grid", "Typed")
    PHOTO = "photo", _("Counted from a photo")
    ESTIMATE = "estimate", _("Picked from estimates")
    COPIED = "copied", _("Taken from another puzzle")


def _fact(fact: Fact) -> Any:
    """`puzzle.rows` reads what is known, and `puzzle.rows = 28` gives the fact."""

    def read(puzzle: "FactFields") -> Any:
        value = getattr(puzzle, KNOWN[fact])
        return None if value == "" else value

    def give(puzzle: "FactFields", value: object) -> None:
        setattr(puzzle, GIVEN[fact], _column_value(fact, value))

    return property(read, give)


def _column_value(fact: Fact, value: object) -> object:
    if fact in _TEXT_FACTS:
        return "" if value is None else str(value)
    return value


class FactFields(models.Model):
    given_pieces = models.PositiveIntegerField(LABELS[Fact.PIECES], null=True, blank=True)
    given_border = models.PositiveIntegerField(LABELS[Fact.BORDER], null=True, blank=True)
    given_inside = models.PositiveIntegerField(LABELS[Fact.INSIDE], null=True, blank=True)
    given_rows = models.PositiveIntegerField(LABELS[Fact.ROWS], null=True, blank=True)
    given_columns = models.PositiveIntegerField(LABELS[Fact.COLUMNS], null=True, blank=True)
    given_aspect_ratio = models.CharField(
        LABELS[Fact.ASPECT_RATIO], max_length=MAX_LENGTH, blank=True
    )
    given_format = models.CharField(LABELS[Fact.FORMAT], max_length=9, choices=FORMATS, blank=True)
    irregular = models.BooleanField(_("no regular grid (round or shaped)"), default=False)

    box_pieces = models.PositiveIntegerField(
        _("count on the box"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_COUNT)],
    )
    width = models.DecimalField(
        _("width (cm)"), max_digits=6, decimal_places=2, null=True, blank=True, validators=_LENGTH
    )
    height = models.DecimalField(
        _("height (cm)"), max_digits=6, decimal_places=2, null=True, blank=True, validators=_LENGTH
    )

    known_pieces = models.PositiveIntegerField(null=True, blank=True, editable=False)
    known_border = models.PositiveIntegerField(null=True, blank=True, editable=False)
    known_inside = models.PositiveIntegerField(null=True, blank=True, editable=False)
    known_rows = models.PositiveIntegerField(null=True, blank=True, editable=False)
    known_columns = models.PositiveIntegerField(null=True, blank=True, editable=False)
    known_aspect_ratio = models.FloatField(null=True, blank=True, editable=False)
    known_format = models.CharField(
        LABELS[Fact.FORMAT], max_length=9, choices=FORMATS, blank=True, editable=False
    )
    shown_pieces = models.PositiveIntegerField(
        LABELS[Fact.PIECES], null=True, blank=True, editable=False
    )
    missing_facts = models.BooleanField(_("missing facts"), default=True, editable=False)
    # Blank where there is no grid, or nobody knows where it came from.
    grid_source = models.CharField(
        _("source of the grid"), max_length=8, choices=GridSource, blank=True, editable=False
    )

    pieces = _fact(Fact.PIECES)
    border = _fact(Fact.BORDER)
    inside = _fact(Fact.INSIDE)
    rows = _fact(Fact.ROWS)
    columns = _fact(Fact.COLUMNS)
    aspect_ratio = _fact(Fact.ASPECT_RATIO)
    format = _fact(Fact.FORMAT)

    class Meta:
        abstract = True

    @property
    def facts(self) -> Facts:
        """The typed facts."""
        facts, problems = read_facts({fact: getattr(self, GIVEN[fact]) for fact in Fact})
        if problems:
            errors = {GIVEN[fact]: wording.PROBLEMS[problem] for fact, problem in problems.items()}
            raise ValidationError(errors)
        return facts

    @facts.setter
    def facts(self, facts: Facts) -> None:
        for fact in Fact:
            setattr(self, GIVEN[fact], _column_value(fact, fact.of(facts)))

    @property
    def grid(self) -> Grid | None:
        if self.known_columns and self.known_rows:
            return Grid(self.known_columns, self.known_rows)
        return None

    @property
    def size(self) -> Size | None:
        if self.width and self.height:
            return Size(float(self.width), float(self.height))
        return None

    def derive_facts(self) -> None:
        """Work out the known facts afresh, or raise ValidationError on the facts at fault."""
        earlier_grid = self.grid
        facts = self.facts
        if self._has_outdated_estimate():
            facts = facts.without(Fact.COLUMNS, Fact.ROWS)
        # Written back, so that the columns hold each fact in its standard spelling.
        self.facts = facts
        known = _known_from(facts, self.irregular)
        for fact in Fact:
            setattr(self, KNOWN[fact], fact.of(known))
        self.known_aspect_ratio = None if known.aspect_ratio is None else float(known.aspect_ratio)
        self.known_format = str(known.format or "")
        self.shown_pieces = known.pieces or self.box_pieces
        self.missing_facts = not (self.grid or self.irregular)
        if self.grid is None:
            self.grid_source = ""
        elif earlier_grid is None:
            self.grid_source = self.grid_source or GridSource.TYPED
        elif self.grid != earlier_grid:
            self.grid_source = GridSource.TYPED

    def adopt_grid(self, grid: Grid, source: str) -> None:
        """Set the grid and its source, without saving. Any other change of grid is "typed"."""
        self.facts, self.box_pieces = adopt(grid, self.facts, self.box_pieces)
        self.grid_source = ""
        self.derive_facts()
        self.grid_source = source
        if self._has_outdated_estimate():
            # The user chose it in spite of the box, so it is kept, and the pages question it.
            self.grid_source = ""

    def _has_outdated_estimate(self) -> bool:
        """Whether the grid was estimated for another count than the box now has."""
        grid = self.grid
        if self.grid_source != GridSource.ESTIMATE or grid is None or self.box_pieces is None:
            return False
        is_retyped = (self.given_columns, self.given_rows) != (grid.columns, grid.rows)
        return not is_retyped and not could_hold(self.box_pieces, grid)


def is_gridless(facts: Facts, irregular: bool) -> bool:
    """Whether the solver is skipped: a round or shaped puzzle, with no rows or columns typed."""
    return irregular and not (facts.rows or facts.columns)


def _known_from(facts: Facts, irregular: bool) -> Known:
    if is_gridless(facts, irregular):
        ratio = facts.aspect_ratio.value if facts.aspect_ratio else None
        return Known(
            facts.pieces, facts.border, facts.inside, aspect_ratio=ratio, format=facts.format
        )
    answer = solve(facts)
    if isinstance(answer, Contradictory):
        at_fault = answer.conflict
        message = wording.contradiction(facts, answer.conflict)
    elif isinstance(answer, TooLarge):
        at_fault = facts.given
        message = wording.too_large(answer.grid)
    else:
        return answer.known
    error = ValidationError(message, code=answer.status)
    raise ValidationError({GIVEN[fact]: error for fact in at_fault})
