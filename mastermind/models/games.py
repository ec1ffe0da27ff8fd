"""Stored games, their rows, and the daily codes that they share."""

from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from random import Random, SystemRandom
from typing import Any

from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from mastermind import daily
from mastermind.board import Board, Deal, State, time_spent
from mastermind.models.preferences import Mode, Preferences, Setup
from mastermind.rules import Code, Format, Score, from_digits, score, to_digits

SYSTEM_RANDOM = SystemRandom()


class Status(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("game", "In progress")
    WON = "won", pgettext_lazy("game", "Won")
    LOST = "lost", pgettext_lazy("game", "Lost")
    GIVEN_UP = "given_up", pgettext_lazy("game", "Given up")


class DailyCode(models.Model):
    """Drawn when the day's first player starts, so that nothing can foretell it."""

    day = models.DateField(_("day"), primary_key=True)
    secret = models.CharField(_("secret code"), max_length=8, editable=False)

    class Meta:
        ordering = ["-day"]
        verbose_name = _("daily challenge")
        verbose_name_plural = _("daily challenges")

    def __str__(self) -> str:
        return gettext("Daily challenge #%(number)s") % {"number": daily.number_of(self.day)}

    @property
    def deal(self) -> Deal:
        return Deal(daily.FORMAT, Mode.DAILY, from_digits(self.secret))

    @classmethod
    def for_today(cls, rng: Random) -> "DailyCode":
        drawn = {"secret": to_digits(daily.FORMAT.draw(rng))}
        return cls.objects.get_or_create(day=timezone.localdate(), defaults=drawn)[0]


class Move(models.Model):
    """A row of the board, played or (in Last chance) dealt."""

    # The unique constraint's index serves lookups by game, and a move then writes one less.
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


class GameQuerySet(models.QuerySet["Game"]):
    def in_progress(self) -> "GameQuerySet":
        return self.filter(status=Status.PLAYING)

    def finished(self) -> "GameQuerySet":
        return self.exclude(status=Status.PLAYING)

    def won_unaided(self) -> "GameQuerySet":
        return self.filter(status=Status.WON, assisted=False)

    def deal_to(self, player: User, deal: Deal, level: str, **fields: Any) -> "Game":
        """A new game, with the player's aids and any dealt rows."""
        setup = {"mode": deal.mode, "level": level, **asdict(deal.format)}
        setup |= Preferences.of(player).aids
        game = Game(player=player, secret=to_digits(deal.secret), **setup, **fields)
        game.turn = Board.of(deal).turn
        with transaction.atomic():
            game.save()
            rows = enumerate(deal.dealt, start=1)
            Move.objects.bulk_create(game.row_for(row, number) for number, row in rows)
        return game

    def start(
        self, player: User, mode: str, level: str, fmt: Format, rng: Random = SYSTEM_RANDOM
    ) -> "Game":
        return self.deal_to(player, Deal.draw(fmt, mode, rng), level)

    def start_daily(self, player: User, rng: Random = SYSTEM_RANDOM) -> "Game":
        """The player's one game of today's challenge, new or not."""
        code = DailyCode.for_today(rng)
        return self.one_try(player, code.deal, daily.LEVEL, {"daily": code})

    def one_try(
        self, player: User, deal: Deal, level: str, of: Mapping[str, Any], **fields: Any
    ) -> "Game":
        """The player's game of a deal that others play too, made if there is none."""
        tries = self.filter(player=player, **of)
        try:
            return tries.first() or self.deal_to(player, deal, level, **of, **fields)
        except IntegrityError:  # Another request has just made it.
            return tries.get()

    def streaks(self) -> daily.Streaks:
        days = self.finished().filter(mode=Mode.DAILY).values_list("daily", "status")
        won_on = {day: status == Status.WON for day, status in days}
        return daily.streaks(won_on, timezone.localdate())


class Game(Setup):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_games",
        verbose_name=_("player"),
    )
    daily = models.ForeignKey(
        DailyCode,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="games",
        verbose_name=_("daily challenge"),
    )
    secret = models.CharField(_("secret code"), max_length=8, editable=False)
    status = models.CharField(_("state"), max_length=8, choices=Status, default=Status.PLAYING)
    turn = models.PositiveSmallIntegerField(_("rows filled"), default=0)
    assisted = models.BooleanField(_("played with help"), default=False)
    elapsed = models.DurationField(_("playing time"), default=timedelta)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    played_at = models.DateTimeField(_("last played"), default=timezone.now)
    # What the coach has said: see `models.coach`.
    hints = models.JSONField(default=list, editable=False)
    solution = models.JSONField(null=True, editable=False)
    skill = models.PositiveSmallIntegerField(_("skill"), null=True, blank=True, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["-played_at", "-pk"]
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], name="one_try_a_day"),
            models.CheckConstraint(
                condition=models.Q(turn__lte=models.F("rows")), name="moves_fit_the_board"
            ),
        ]
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        if self.daily_id:
            number = daily.number_of(self.daily_id)
            return gettext("Daily challenge #%(number)s") % {"number": number}
        return f"{self.get_mode_display()} · {self.get_level_display()}"

    def get_absolute_url(self) -> str:
        return reverse("mastermind:game", args=[self.pk])

    @property
    def code(self) -> Code:
        return from_digits(self.secret)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def is_last_chance(self) -> bool:
        """A puzzle too is a dealt board with one guess."""
        return self.mode in (Mode.LAST_CHANCE, Mode.PUZZLE)

    @property
    def rows_left(self) -> int:
        return self.rows - self.turn

    @property
    def rows_dealt(self) -> int:
        return self.rows - 1 if self.is_last_chance else 0

    @property
    def guesses(self) -> int:
        return self.turn - self.rows_dealt

    @property
    def deal(self) -> Deal:
        dealt = self.moves.all()[: self.rows_dealt] if self.rows_dealt else ()
        return Deal(self.format, self.mode, self.code, tuple(move.code for move in dealt))

    @property
    def board(self) -> Board:
        return Board(self.deal, self.turn, State(self.status))

    def clues(self) -> list[tuple[Code, Score]]:
        """As of this turn, even if another tab has played since the game was loaded."""
        return [(move.code, move.answer) for move in self.moves.all()[: self.turn]]

    def holds_record(self) -> bool:
        """Whether this is the fastest of several unaided wins in its mode and format."""
        if self.assisted or not self.is_won:
            return False
        rivals = Game.objects.won_unaided().filter(player=self.player_id, mode=self.mode)
        alike = rivals.filter(**asdict(self.format)).exclude(pk=self.pk)
        best = alike.aggregate(time=models.Min("elapsed"))["time"]
        return best is not None and self.elapsed < best

    def row_for(self, guess: Code, number: int) -> Move:
        answer = score(guess, self.code)
        return Move(game_id=self.pk, number=number, guess=to_digits(guess), **answer._asdict())

    def play(self, guess: Code, thinking_ms: int | None = None) -> Move | None:
        """The new row, or None if another request took this turn or ended the game."""
        guess = self.format.check_guess(guess)
        if self.is_over:
            return None
        after = self.board.play(guess)
        move = self.row_for(guess, after.turn)
        changes = {"turn": after.turn, "status": after.state.value, **self._clock(thinking_ms)}
        if self.has_aids:
            changes["assisted"] = True
        with transaction.atomic():
            if not self._change(**changes):
                return None
            move.save(force_insert=True)
        return move

    def give_up(self, thinking_ms: int | None = None) -> None:
        self._change(**self._clock(thinking_ms), status=Status.GIVEN_UP)

    def switch_aids(self, aids: Mapping[str, bool]) -> None:
        # On an empty board, an aid has had nothing to say yet.
        if self.turn and (self.has_aids or any(aids.values())):
            aids = {**aids, "assisted": True}
        self._change(**aids)

    def note_warning(self) -> None:
        self._change(assisted=True)

    def note_hint(self, hint: Mapping[str, Any]) -> bool:
        return self._change(hints=[*self.hints, hint], assisted=True)

    def _clock(self, thinking_ms: int | None) -> dict[str, Any]:
        now = timezone.now()
        spent = time_spent(now - self.played_at, thinking_ms)
        return {"elapsed": self.elapsed + spent, "played_at": now}

    def _change(self, **changes: Any) -> bool:
        """False, with nothing changed, if the game has moved on since it was loaded."""
        if not Game.objects.in_progress().filter(pk=self.pk, turn=self.turn).update(**changes):
            return False
        vars(self).update(changes)
        return True
