"""The report of an import: its warnings, and what became of the rows that made no puzzle."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from catalogue.transfer import wording
from catalogue.transfer.problems import LEFT_OUT_CAUSES, Cause


class StoredNotice(models.Model):
    """A `Notice`. It is worded when it is shown, in the reader's language."""

    cause = models.CharField(max_length=30)
    line = models.PositiveIntegerField(null=True)
    column = models.TextField(blank=True)
    text = models.TextField(blank=True)
    detail = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.place} {self.sentence}".lstrip()

    @property
    def place(self) -> str:
        return wording.place(self.line, self.column)

    @property
    def sentence(self) -> str:
        return wording.notice(self.cause, self.text, self.detail)


class Remark(StoredNotice):
    """A warning."""

    job = models.ForeignKey("transfer.Import", models.CASCADE, related_name="remarks")

    class Meta:
        verbose_name = _("warning")
        verbose_name_plural = _("warnings")
        ordering = [models.F("line").asc(nulls_first=True), "pk"]


class RowNote(StoredNotice):
    """What became of a row that is merged, skipped or left out. Each such row has exactly one."""

    job = models.ForeignKey("transfer.Import", models.CASCADE, related_name="row_notes")
    # Of the staged puzzle, for a row that was left out with all its solves.
    puzzle_uuid = models.UUIDField(null=True)

    class Meta:
        verbose_name = _("note about a row")
        verbose_name_plural = _("notes about rows")
        ordering = ["line", "pk"]

    @property
    def is_of_a_solve(self) -> bool:
        """Whether this row adds to another row's puzzle, or would if it were not left out."""
        return self.cause in (Cause.MERGED, Cause.LEFT_OUT) and self.puzzle_uuid is None

    @property
    def is_left_out(self) -> bool:
        return self.cause in LEFT_OUT_CAUSES

    @staticmethod
    def key_of(line: int | None) -> str:
        """The key in `Import.picks` of such a row."""
        return f"line {line}"
