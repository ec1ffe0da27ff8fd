"""The rows of a stored game."""

from collections.abc import Iterable

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from mastermind.rules import Code, Score, from_digits, to_digits


class Move(models.Model):
    """A row of the board, played or (in Last chance) dealt."""

    # No index of its own, because the unique constraint's index starts with the game.
    game = models.ForeignKey(
        "Game", models.CASCADE, related_name="moves", db_index=False, verbose_name=_("game")
    )
    number = models.PositiveSmallIntegerField(_("row"))
    guess = models.CharField(_("guess"), max_length=8)
    exact = models.PositiveSmallIntegerField(_("exact"))
    misplaced = models.PositiveSmallIntegerField(_("misplaced"))
    # A coach.MoveReview, once the game has been reviewed.
    review = models.JSONField(null=True, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_move_a_row")]
        verbose_name = _("move")
        verbose_name_plural = _("moves")

    def __str__(self) -> str:
        return gettext("Row %(number)s") % {"number": self.number}

    @property
    def code(self) -> Code:
        return from_digits(self.guess)

    @property
    def answer(self) -> Score:
        return Score(self.exact, self.misplaced)

    @property
    def clue(self) -> tuple[Code, Score]:
        return self.code, self.answer

    @classmethod
    def unsaved(cls, clues: Iterable[tuple[Code, Score]]) -> list["Move"]:
        """Rows to show for a board that is no stored game."""
        moves = []
        for number, (guess, answer) in enumerate(clues, start=1):
            moves.append(cls(number=number, guess=to_digits(guess), **answer._asdict()))
        return moves
