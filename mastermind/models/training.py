"""Training. A board is an ordinary game of one guess, with a `TrainingBoard` beside it.

The rating is not stored. It is worked out from the player's finished boards.
"""

from random import Random

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from mastermind import coach, training
from mastermind.coach import DeductionKind
from mastermind.models.games import Game, Status
from mastermind.models.preferences import Level


class Technique(models.TextChoices):
    ROW = DeductionKind.ROW.value, _("Reading one row")
    PAIR = DeductionKind.PAIR.value, _("Comparing two rows")
    SUPPOSE = DeductionKind.SUPPOSE.value, _("Making a supposition")


class TrainingBoard(models.Model):
    game = models.OneToOneField(
        Game, models.CASCADE, related_name="training", verbose_name=_("game")
    )
    technique = models.CharField(_("technique"), max_length=8, choices=Technique)
    difficulty = models.PositiveSmallIntegerField(_("difficulty"))
    # False for a guest's board, brought into an account that had a rating of its own.
    counts = models.BooleanField(_("counts for the rating"), default=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("training board")
        verbose_name_plural = _("training boards")

    def __str__(self) -> str:
        return f"{self.get_technique_display()} · {self.difficulty}"


class Introduction(models.Model):
    """The player has been through the lesson on a technique, or has skipped it."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_introductions",
        db_index=False,  # The unique constraint's index starts with the player.
        verbose_name=_("player"),
    )
    technique = models.CharField(_("technique"), max_length=8, choices=Technique)
    seen_at = models.DateTimeField(_("seen on"), default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "technique"], name="one_introduction_a_technique"
            )
        ]
        verbose_name = _("training lesson")
        verbose_name_plural = _("training lessons")

    def __str__(self) -> str:
        return self.get_technique_display()


def progress_of(player: User | None) -> training.Progress:
    if player is None:
        return training.Progress([])
    games = Game.objects.filter(player=player, training__counts=True, ended_by_admin=False)
    fields = ("pk", "training__technique", "training__difficulty", "status", "assisted")
    rows = games.finished().order_by("played_at", "pk").values_list(*fields)
    attempts = []
    for pk, technique, difficulty, status, assisted in rows:
        is_won = status == Status.WON
        attempts.append(
            training.Attempt(pk, DeductionKind(technique), difficulty, is_won, assisted)
        )
    return training.Progress(attempts)


def board_in_progress(player: User | None) -> Game | None:
    if player is None:
        return None
    return Game.objects.in_progress().filter(player=player, training__counts=True).first()


def missed_step(game: Game) -> tuple[tuple[coach.Deduction, ...], int]:
    """The steps that solve a finished board which was not won, and the index of the one missed."""
    clues = game.clues()
    steps = coach.deduce(game.format, clues[: game.rows_dealt])
    guess = clues[-1][0] if game.guesses else None
    return steps, coach.missed_step(steps, guess)


def next_technique(progress: training.Progress, rng: Random) -> DeductionKind:
    missed = None
    if progress.attempts and not progress.attempts[-1].is_won:
        steps, index = missed_step(Game.objects.get(pk=progress.attempts[-1].game))
        missed = steps[index].kind
    return progress.next_technique(missed, rng)


def lesson_due(player: User, technique: DeductionKind) -> DeductionKind | None:
    """The first technique, up to that one, to which the player has not been introduced."""
    introduced = set(player.mastermind_introductions.values_list("technique", flat=True))
    for needed in coach.TECHNIQUES[: coach.TECHNIQUES.index(technique) + 1]:
        if needed not in introduced:
            return needed
    return None


def start_board(player: User, rating: int, technique: DeductionKind, rng: Random) -> Game:
    """It has no aids, whatever the player's settings, since an aid would leave it unrated."""
    deal, difficulty = training.deal_for(rating, technique, rng)
    with transaction.atomic():
        game = Game.objects.deal_to(player, deal, Level.CUSTOM, shows_count=False, warns=False)
        TrainingBoard.objects.create(game=game, technique=technique.value, difficulty=difficulty)
    return game
