"""A stored game, its queries, and every operation that changes it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import date, timedelta
from random import Random, SystemRandom
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from config.kit.models import User
from mastermind import daily, solver
from mastermind.board import ONE_GUESS_MODES, Board, Deal, Reason, State, time_away, time_spent
from mastermind.models.moves import Move
from mastermind.models.preferences import Level, Mode, Preferences, Setup
from mastermind.models.sightings import Sighting
from mastermind.rules import Code, Score, from_digits, score, to_digits

SYSTEM_RANDOM = SystemRandom()
MOST_STOPWATCHES = 8


def site_today() -> date:
    """The date in the site's time zone, so that the daily changes for everybody at once."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


class Status(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("game", "In progress")
    WON = "won", pgettext_lazy("game", "Won")
    LOST = "lost", pgettext_lazy("game", "Lost")
    GIVEN_UP = "given_up", pgettext_lazy("game", "Given up")


class GameQuerySet(models.QuerySet["Game"]):
    def in_progress(self) -> "GameQuerySet":
        return self.filter(status=Status.PLAYING)

    def finished(self) -> "GameQuerySet":
        return self.exclude(status=Status.PLAYING)

    def won_unaided(self) -> "GameQuerySet":
        return self.filter(status=Status.WON, assisted=False)

    def first_tries(self) -> "GameQuerySet":
        return self.filter(is_second_try=False)

    def lacking_skill(self) -> "GameQuerySet":
        """Those whose skill is still to be worked out. A game of one guess never has one."""
        guessed = self.finished().filter(turn__gt=0).exclude(mode__in=ONE_GUESS_MODES)
        return guessed.filter(skill=None)

    def to_resume(self) -> "GameQuerySet":
        """Those with a guess come first, then the latest. Today's daily is listed elsewhere."""
        games = self.first_tries().in_progress().exclude(daily=site_today())
        is_untouched = models.Case(models.When(first_guess_at=None, then=1), default=0)
        return games.order_by(is_untouched, "-played_at", "-pk")

    def of_code(self, player: User, code_key: UUID) -> "Game | None":
        """The player's first try at a code, or else their oldest second try."""
        games = self.filter(player=player, code_key=code_key)
        return games.order_by("is_second_try", "pk").first()

    def has_seen(self, player: User, code_key: UUID) -> bool:
        """See `models.sightings` for the rule that depends on this."""
        if self.finished().filter(player=player, code_key=code_key).exists():
            return True
        return Sighting.objects.filter(player=player, code_key=code_key).exists()

    def deal_to(self, player: User, deal: Deal, level: str, **fields: Any) -> "Game":
        """A new game with any dealt rows. It has the player's aids, unless `fields` sets them."""
        game = Game(
            player=player,
            mode=deal.mode,
            level=level,
            secret=to_digits(deal.secret),
            turn=Board.of(deal).turn,
            **asdict(deal.format),
            **(Preferences.of(player).aids | fields),
        )
        with transaction.atomic():
            game.save()
            rows = enumerate(deal.dealt, start=1)
            Move.objects.bulk_create(game.row_for(row, number) for number, row in rows)
        return game

    def one_try(
        self, player: User, deal: Deal, level: str, code_key: UUID, **fields: Any
    ) -> "Game":
        """The player's game of a code that others play too. It is made if they have none."""
        game = self.of_code(player, code_key)
        if game:
            return game
        is_second_try = self.has_seen(player, code_key)
        try:
            return self.deal_to(
                player, deal, level, code_key=code_key, is_second_try=is_second_try, **fields
            )
        except IntegrityError:
            # Another request has just made it.
            game = self.of_code(player, code_key)
            if game:
                return game
            raise

    @transaction.atomic
    def end_by_admin(self) -> list["Game"]:
        """Gives up those in progress, and returns them. Skips one that waits for a first try."""
        running = Game.objects.in_progress().filter(pk__in=self.values("pk"))
        ended = []
        for game in running.select_for_update().order_by("is_second_try", "pk"):
            was_ended = game.end_by_admin()
            if was_ended:
                ended.append(game)
        return ended

    def record_sightings(self) -> None:
        """Call it before deleting games, so that their players still count as having seen them."""
        sightings = []
        for player_id, code_key in self.finished().values_list("player", "code_key"):
            sightings.append(Sighting(player_id=player_id, code_key=code_key))
        Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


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
    # The challenge that the game was started from, or that was made of it.
    challenge = models.ForeignKey(
        "Challenge",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="games",
        verbose_name=_("challenge"),
    )
    # The player had another game of this code, or had seen it. Such a game is never ranked.
    is_second_try = models.BooleanField(_("second try"), default=False)
    secret = models.CharField(_("secret code"), max_length=8, editable=False)
    code_key = models.UUIDField(_("identity of the code"), default=uuid4, editable=False)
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
    skill = models.PositiveSmallIntegerField(_("skill"), null=True, blank=True, editable=False)

    objects = GameQuerySet.as_manager()

    name: str  # Added by `Challenge.tries`.

    class Meta:
        ordering = ["-played_at", "-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "code_key"],
                condition=models.Q(is_second_try=False),
                name="one_first_try_a_code",
            ),
            models.CheckConstraint(
                condition=models.Q(turn__lte=models.F("rows")), name="moves_fit_the_board"
            ),
        ]
        indexes = [models.Index(fields=["code_key", "status"], name="games_of_a_code")]
        verbose_name = _("game")
        verbose_name_plural = _("games")

    def __str__(self) -> str:
        if self.daily_id:
            number = daily.number_of(self.daily_id)
            return gettext("Daily challenge #%(number)s") % {"number": number}
        if self.is_training:
            return str(Mode.TRAINING.label)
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
    def is_one_guess(self) -> bool:
        return self.mode in ONE_GUESS_MODES

    @property
    def is_training(self) -> bool:
        return self.mode == Mode.TRAINING

    @property
    def rows_left(self) -> int:
        return self.rows - self.turn

    @property
    def rows_dealt(self) -> int:
        return self.rows - 1 if self.is_one_guess else 0

    @property
    def guesses(self) -> int:
        return self.turn - self.rows_dealt

    @property
    def holds_todays_code(self) -> bool:
        return self.daily_id is not None and self.daily_id >= site_today()

    @property
    def has_reachable_challenge(self) -> bool:
        return self.challenge is not None and self.challenge.maker.is_active

    @property
    def can_be_discarded(self) -> bool:
        """Not in other modes, where a player could drop hard boards or get another try."""
        is_own_classic = self.mode == Mode.CLASSIC and self.challenge_id is None
        return is_own_classic and not (self.is_over or self.turn or self.hints)

    @property
    def deal(self) -> Deal:
        if not self.rows_dealt:
            return Deal(self.format, self.mode, self.code)
        dealt = self.moves.all()[: self.rows_dealt]
        return Deal(self.format, self.mode, self.code, tuple(move.code for move in dealt))

    @property
    def board(self) -> Board:
        return Board(self.deal, self.turn, State(self.status))

    def clues(self) -> list[tuple[Code, Score]]:
        """As of this turn, even if another tab has played since the game was loaded."""
        return [move.clue for move in self.moves.all()[: self.turn]]

    def codes_fitting_after(self, moves: Iterable[Move]) -> list[int | None]:
        """For each move, the number of codes that fit after it, or None if that is not shown.

        With the Count aid, every row has its count. A dealt board always has the last one.
        """
        if not (self.shows_count or self.is_one_guess):
            return [None for _move in moves]
        clues = self.clues()
        counts = []
        count = None
        for move in moves:
            is_shown = self.shows_count or move.number == self.turn
            # Once one code is left, every later count is 1 too.
            if is_shown and count != 1:
                count = solver.count(self.format, clues[: move.number])
            counts.append(count)
        return counts

    def holds_record(self) -> bool:
        """Whether this is the fastest of several unaided wins in its mode and format."""
        if self.assisted or self.is_second_try or not self.is_won:
            return False
        if self.mode in (Mode.PUZZLE, Mode.TRAINING):
            return False
        alike = Game.objects.filter(player=self.player_id, mode=self.mode, **asdict(self.format))
        wins = alike.first_tries().won_unaided().order_by("elapsed")
        times = list(wins.values_list("elapsed", flat=True)[:2])
        return len(times) == 2 and self.elapsed == times[0] < times[1]

    def awaited_first_try(self) -> "Game | None":
        """The unfinished first try at this code, if this is a second one.

        A second try cannot go on until then, because its clues and its code would give it away.
        """
        if self.is_over or not self.is_second_try:
            return None
        unfinished = Game.objects.first_tries().in_progress()
        return unfinished.filter(player=self.player_id, code_key=self.code_key).first()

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
        changes = self._clock(thinking_ms, stopwatch)
        # A dealt board has rows before any guess.
        if self.turn and self.has_aids:
            changes["assisted"] = True
        self._change(**changes, status=Status.GIVEN_UP)

    def end_by_admin(self) -> bool:
        return self._change(status=Status.GIVEN_UP, ended_by_admin=True)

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
        # Removed and added again, so that the latest reading comes last.
        earlier_ms = readings.pop(stopwatch, 0)
        readings[stopwatch] = max(earlier_ms, min(thinking_ms, passed_ms))
        latest = list(readings.items())[-MOST_STOPWATCHES:]
        self._change(stopwatches=dict(latest))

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
        """The changes to the game's times when a move is made now."""
        now = timezone.now()
        others = dict(self.stopwatches)
        if thinking_ms is not None:
            thinking_ms = max(thinking_ms, others.pop(stopwatch, 0))
        spent = time_spent(now - self.played_at, thinking_ms, sum(others.values()))
        changes: dict[str, Any] = {"elapsed": self.elapsed + spent, "played_at": now}
        away = time_away(now - self.played_at, spent)
        if away:
            changes["away"] = self.away + away
        if self.stopwatches:
            changes["stopwatches"] = {}
        return changes

    def _change(self, **changes: Any) -> bool:
        """Stores the changes, unless the game has moved on since it was loaded, or has to wait."""
        if self.awaited_first_try():
            return False
        unmoved = Game.objects.in_progress().filter(pk=self.pk, turn=self.turn)
        if not unmoved.update(**changes):
            return False
        for name, value in changes.items():
            setattr(self, name, value)
        return True
