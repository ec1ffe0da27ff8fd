"""Stored games and their rows."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import asdict
from datetime import date, timedelta
from random import Random, SystemRandom
from typing import Any

from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from config.kit.models import User
from config.kit.prepared import prepared_values
from config.kit.workload import heavy_work
from mastermind import daily
from mastermind.board import Board, Deal, Reason, State, time_away, time_spent
from mastermind.models.preferences import Level, Mode, Preferences, Setup
from mastermind.rules import Code, Format, Score, from_digits, score, to_digits

SYSTEM_RANDOM = SystemRandom()
LONGEST_NAME = 30
MOST_STOPWATCHES = 8


def site_today() -> date:
    """The daily turns at the same moment for everybody, whatever their own time zone."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


class Status(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("game", "In progress")
    WON = "won", pgettext_lazy("game", "Won")
    LOST = "lost", pgettext_lazy("game", "Lost")
    GIVEN_UP = "given_up", pgettext_lazy("game", "Given up")


def streaks_over(days: Iterable[tuple[Any, ...]]) -> daily.Streaks:
    """Takes the rows of `GameQuerySet.streak_days`."""
    return daily.streaks({day: status == Status.WON for day, status in days}, site_today())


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

    def first_tries(self) -> "GameQuerySet":
        return self.filter(is_second_try=False)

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
        with heavy_work() if mode == Mode.LAST_CHANCE else nullcontext():
            deal = Deal.draw(fmt, mode, rng)
        return self.deal_to(player, deal, level)

    def one_try(
        self, player: User, deal: Deal, level: str, of: Mapping[str, Any], **fields: Any
    ) -> "Game":
        """The player's game of a deal that others play too, made if there is none."""
        tries = self.first_tries().filter(player=player, **of)
        try:
            return tries.first() or self.deal_to(player, deal, level, **of, **fields)
        except IntegrityError:  # Another request has just made it.
            return tries.get()

    def streak_days(self) -> models.QuerySet["Game", tuple[Any, ...]]:
        on_time = self.first_tries().filter(mode=Mode.DAILY, is_late=False)
        return on_time.finished().values_list("daily", "status")

    def streaks(self) -> daily.Streaks:
        return streaks_over(self.streak_days())

    @transaction.atomic
    def end_by_admin(self) -> list["Game"]:
        """Gives up those still in progress, and returns them."""
        running = Game.objects.in_progress().filter(pk__in=self.values("pk"))
        games = list(running.select_for_update())
        running.update(status=Status.GIVEN_UP, ended_by_admin=True)
        return games


class Game(Setup):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_games",
        verbose_name=_("player"),
    )
    daily = models.ForeignKey(
        "DailyCode",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="games",
        verbose_name=_("daily challenge"),
    )
    is_late = models.BooleanField(_("started after its day"), default=False)
    challenge = models.ForeignKey(
        "Challenge",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="games",
        verbose_name=_("challenge"),
    )
    name = models.CharField(_("name in the standings"), max_length=LONGEST_NAME, blank=True)
    is_removed = models.BooleanField(_("removed from the standings"), default=False)
    # A guest can bring an account a daily or a challenge that it has too. One of the two counts.
    is_second_try = models.BooleanField(_("second try"), default=False)
    secret = models.CharField(_("secret code"), max_length=8, editable=False)
    status = models.CharField(_("state"), max_length=8, choices=Status, default=Status.PLAYING)
    ended_by_admin = models.BooleanField(_("ended by an administrator"), default=False)
    turn = models.PositiveSmallIntegerField(_("rows filled"), default=0)
    assisted = models.BooleanField(_("played with help"), default=False)
    elapsed = models.DurationField(_("playing time"), default=timedelta)
    away = models.DurationField(_("time away from the board"), default=timedelta)
    # How long each of the player's browsers has shown the present turn, in milliseconds.
    stopwatches = models.JSONField(default=dict, editable=False)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    first_guess_at = models.DateTimeField(_("first guess"), null=True, editable=False)
    played_at = models.DateTimeField(_("last played"), default=timezone.now)
    # What the coach has said: see `models.coach`.
    hints = models.JSONField(default=list, editable=False)
    solution = models.JSONField(null=True, editable=False)
    skill = models.PositiveSmallIntegerField(_("skill"), null=True, blank=True, editable=False)

    objects = GameQuerySet.as_manager()

    class Meta:
        ordering = ["-played_at", "-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "daily"],
                condition=models.Q(is_second_try=False),
                name="one_try_a_day",
            ),
            models.UniqueConstraint(
                fields=["player", "challenge"],
                condition=models.Q(is_second_try=False),
                name="one_try_a_challenge",
            ),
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
        return f"{Mode(self.mode).label} · {Level(self.level).label}"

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
    def holds_todays_code(self) -> bool:
        return self.daily_id is not None and self.daily_id >= site_today()

    @property
    def can_be_discarded(self) -> bool:
        """Elsewhere, a player could drop the boards that look hard, or get another try."""
        is_own_classic = self.mode == Mode.CLASSIC and self.challenge_id is None
        return is_own_classic and not (self.is_over or self.turn or self.hints)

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
        if self.assisted or self.is_second_try or self.mode == Mode.PUZZLE or not self.is_won:
            return False
        alike = {"player": self.player_id, "mode": self.mode, **asdict(self.format)}
        times = [elapsed for (elapsed,) in _two_best_times(**alike)]
        return len(times) == 2 and self.elapsed == times[0] < times[1]

    def row_for(self, guess: Code, number: int) -> Move:
        answer = score(guess, self.code)
        return Move(game_id=self.pk, number=number, guess=to_digits(guess), **answer._asdict())

    def play(self, guess: Code, thinking_ms: int | None = None, stopwatch: str = "") -> Move | None:
        """The new row, or None if another request took this turn or ended the game."""
        guess = self.format.check_guess(guess)
        if self.is_over:
            return None
        after = self.board.play(guess)
        move = self.row_for(guess, after.turn)
        changes = self._clock(thinking_ms, stopwatch)
        changes |= {"turn": after.turn, "status": after.state.value}
        if not self.guesses:
            changes["first_guess_at"] = changes["played_at"]
        if self.has_aids:
            changes["assisted"] = True
        with transaction.atomic():
            if not self._change(**changes):
                return None
            move.save(force_insert=True)
        return move

    def give_up(self, thinking_ms: int | None = None, stopwatch: str = "") -> None:
        self._change(**self._clock(thinking_ms, stopwatch), status=Status.GIVEN_UP)

    @transaction.atomic
    def discard(self) -> None:
        """Deletes a game that was started by mistake, its code unseen."""
        stored = Game.objects.select_for_update().filter(pk=self.pk).first()
        if stored and not stored.can_be_discarded:
            raise RefusedError(Reason.NOT_DISCARDABLE)
        Game.objects.filter(pk=self.pk).delete()

    def start_puzzle(self, rows: int, rng: Random = SYSTEM_RANDOM) -> "Game":
        """A new game from the position after this one's first rows."""
        if not self.is_over:
            raise RefusedError(Reason.NOT_FINISHED)
        position = [guess for guess, _answer in self.clues()[:rows]]
        return Game.objects.deal_to(self.player, self.deal.puzzle(position, rng), self.level)

    def note_thinking(self, stopwatch: str, thinking_ms: int) -> None:
        """Keeps a browser's reading of this turn, in case another browser plays the row."""
        readings = dict(self.stopwatches)
        passed_ms = (timezone.now() - self.played_at) // timedelta(milliseconds=1)
        readings[stopwatch] = max(readings.pop(stopwatch, 0), min(thinking_ms, passed_ms))
        self._change(stopwatches=dict(list(readings.items())[-MOST_STOPWATCHES:]))

    def switch_aids(self, aids: Mapping[str, bool]) -> None:
        # On an empty board, an aid has had nothing to say yet.
        if self.turn and (self.has_aids or any(aids.values())):
            aids = {**aids, "assisted": True}
        self._change(**aids)

    def note_warning(self) -> None:
        self._change(assisted=True)

    def note_hint(self, hint: Mapping[str, Any]) -> bool:
        return self._change(hints=[*self.hints, hint], assisted=True)

    def _clock(self, thinking_ms: int | None, stopwatch: str) -> dict[str, Any]:
        now, others = timezone.now(), dict(self.stopwatches)
        if thinking_ms is not None:
            thinking_ms = max(thinking_ms, others.pop(stopwatch, 0))
        spent = time_spent(now - self.played_at, thinking_ms, sum(others.values()))
        changes: dict[str, Any] = {"elapsed": self.elapsed + spent, "played_at": now}
        if away := time_away(now - self.played_at, spent):
            changes["away"] = self.away + away
        if self.stopwatches:
            changes["stopwatches"] = {}
        return changes

    def _change(self, **changes: Any) -> bool:
        """False, with nothing changed, if the game has moved on since it was loaded."""
        # One filter, without `in_progress()`, since every move builds it.
        unmoved = Game.objects.filter(pk=self.pk, turn=self.turn, status=Status.PLAYING)
        if not unmoved.update(**changes):
            return False
        vars(self).update(changes)
        return True


@prepared_values
def _two_best_times(**alike: object) -> models.QuerySet[Game, Any]:
    wins = Game.objects.won_unaided().first_tries().filter(**alike)
    return wins.order_by("elapsed").values_list("elapsed")[:2]
