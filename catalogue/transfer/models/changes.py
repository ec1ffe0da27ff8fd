"""What an import changes in the puzzles and settings that were already there."""

from collections.abc import Mapping
from typing import Any, Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils.translation import gettext_lazy as _

from catalogue.models import (
    GIVEN,
    Puzzle,
    PuzzleFields,
)
from catalogue.transfer import wording
from catalogue.transfer.fields import CHECK_TARGETS, FIELDS, GRID_TARGETS, Target
from catalogue.transfer.models.parts import PART_KINDS, PartKind, StagedPart

# The columns that take a cell's value as it is. The facts have rules of their own.
DETAILS: dict[str, str] = {
    target: field.attribute
    for target, field in FIELDS.items()
    if field.attribute and field.label and target not in {*map(Target, GIVEN), Target.CREATED_AT}
}
GRID = "grid"
SETTINGS = "collection"
SHARING = "sharing"
# By field of a `Change`, the columns that it covers.
CHANGEABLE = {
    name: [name]
    for target, name in DETAILS.items()
    if target not in GRID_TARGETS and target not in CHECK_TARGETS
}
CHANGEABLE["missing_pieces"] = [DETAILS[target] for target in CHECK_TARGETS]
CHANGEABLE[GRID] = [*GIVEN.values(), "irregular", "grid_source"]
# The fields of a `Change` that corrects a stored solve or loan, with their key in `PART_KINDS`.
CORRECTIONS = {"solve": "solves", "loan": "loans"}


class Change(models.Model):
    """One thing that an import does to what was there: shown before, and kept to be undone."""

    job = models.ForeignKey(
        "transfer.Import", models.CASCADE, related_name="changes", db_index=False
    )
    # None for the collection's settings.
    puzzle_uuid = models.UUIDField(null=True)
    # A key of `CHANGEABLE`, `PART_KINDS` or `CORRECTIONS`, or else `SETTINGS` or `SHARING`.
    field = models.CharField(max_length=20)
    # The values before and after, by column of the database.
    old = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    new = models.JSONField(encoder=DjangoJSONEncoder)
    is_conflict = models.BooleanField(default=False)
    is_taken = models.BooleanField(default=True)

    class Meta:
        verbose_name = _("change made by an import")
        verbose_name_plural = _("changes made by an import")
        indexes = [models.Index(fields=["job", "puzzle_uuid"], name="change_by_puzzle")]

    def __str__(self) -> str:
        return wording.change_label(self.field)

    @property
    def key(self) -> str:
        """The same for this change in every preview of its import."""
        if self.field == "solve":
            return f"{self.puzzle_uuid} solve {self.old['finished']} {self.old['seconds']}"
        if self.field == "solves":
            return f"{self.puzzle_uuid} solves {self.new['finished']} {self.new['seconds']}"
        if self.field == "loans":
            return f"{self.puzzle_uuid} loans {self.new['lent']} {self.new['borrower']}"
        return f"{self.puzzle_uuid} {self.field}"

    @property
    def part_kind(self) -> PartKind | None:
        """None for a change to the puzzle itself, or to the collection."""
        return PART_KINDS.get(CORRECTIONS.get(self.field, self.field))

    @classmethod
    def adding(cls, key: str, part: StagedPart) -> Self:
        new = {name: getattr(part, name) for name in PART_KINDS[key].fields if name != "image"}
        return cls(job_id=part.job_id, puzzle_uuid=part.puzzle_uuid, field=key, new=new)

    @staticmethod
    def typed(model: type[models.Model], values: Mapping[str, object]) -> dict[str, Any]:
        """JSON holds days and amounts as text, and PostgreSQL loses the order of its keys."""
        typed = {}
        for field in model._meta.fields:
            if field.attname in values:
                typed[field.attname] = field.to_python(values[field.attname])
        return typed

    def put(self, puzzle: PuzzleFields, values: Mapping[str, Any]) -> None:
        """Gives an unsaved puzzle the `old` or the `new` values."""
        for name, value in self.typed(Puzzle, values).items():
            setattr(puzzle, name, value)
        puzzle.derive()
        # Deriving takes any other grid for a typed one.
        puzzle.grid_source = values.get("grid_source", puzzle.grid_source)
