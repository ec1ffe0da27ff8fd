import json
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any, Self

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from config.kit.prepared import first, prepared, prepared_values
from memori import rules
from memori.models.options import Mode, WithOptions
from memori.models.phrase import LONGEST_TEXT
from memori.rules import ClassPlay, ListPlay, Options, Phase, Play, SpanTest
from memori.rules.options import SOLO_ATTEMPTS

# The first migration's name for it. `account.erase` has dealt with the games by then.
delete_unless_in_room = models.SET_NULL

# In the order of the fields of `rules.Round`.
ROUND_COLUMNS = ("attempt", "text", "shown_at", "is_longest", "answer", "was_lost")
_CHANGED_BY_OTHERS = ("player_id", "role", "score", "finished_at")
# How long a room is offered to someone who has yet to play in it.
AWAITED_FOR = timedelta(days=1)


class SearchableEncoder(json.JSONEncoder):
    """SQLite searches JSON as text, where an escaped accent would match nothing."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"ensure_ascii": False})


class Role(models.TextChoices):
    """What a seat is to its room."""

    PLAYER = "player", pgettext_lazy("seat", "plays")
    WATCHER = "watcher", pgettext_lazy("seat", "only watches")
    REMOVED = "removed", pgettext_lazy("seat", "removed by the host")
    # A guest logged in to an account that had a seat too.
    SPARE = "spare", pgettext_lazy("seat", "second seat, not ranked")


# A person has at most one such seat in a room.
SEATED = (Role.PLAYER, Role.WATCHER)


def has_rounds() -> models.Exists:
    return models.Exists(Round.objects.filter(game=models.OuterRef("pk")))


class GameQuerySet(models.QuerySet["Game"]):
    def start(self, player: User | None, options: Options, **fields: object) -> "Game":
        return self.create(player=player, **asdict(options), **fields)

    def begun(self) -> Self:
        return self.filter(has_rounds())

    def under_way(self, since: datetime | None = None) -> Self:
        """Worth going back to: begun, or awaited in a room that is still fresh."""
        since = since or timezone.now() - AWAITED_FOR
        is_awaited = models.Q(room__isnull=False, started_at__gt=since)
        return self.filter(has_rounds() | is_awaited, finished_at=None).exclude(role=Role.REMOVED)

    def solo(self) -> Self:
        return self.filter(room=None, names=[])

    def for_records(self) -> Self:
        """Played alone, by the standard rules."""
        return self.solo().filter(mode=Mode.STANDARD)

    def best_by_level(self) -> dict[int, int]:
        scored = self.for_records().filter(score__gt=0).order_by()
        return dict(scored.values_list("level").annotate(models.Max("score")))

    def best_like(self, game: "Game") -> int:
        """The highest score of the solo games that are of the same kind."""
        return max((score for (score,) in self.top_score(**game.kind)), default=0)

    def top_score(self, **alike: object) -> models.QuerySet["Game", tuple[int]]:
        return self.solo().filter(**alike).order_by("-score").values_list("score")[:1]


class Game(WithOptions):
    """What is played on one device: alone, by several in turn, or from one seat of a room."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="memori_games",
        verbose_name=_("player"),
    )
    room = models.ForeignKey(
        "Room", models.CASCADE, null=True, blank=True, related_name="seats", verbose_name=_("room")
    )
    role = models.CharField(_("role"), max_length=7, choices=Role, default=Role.PLAYER)
    # One for each attempt. A lone player has none.
    names = models.JSONField(_("names"), default=list, blank=True, encoder=SearchableEncoder)
    score = models.PositiveSmallIntegerField(_("score"), default=0)
    # The result of a span test that was taken to its end.
    span = models.FloatField(_("span"), null=True, blank=True)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    ended_by_admin = models.BooleanField(_("ended by an admin"), default=False)

    objects = GameQuerySet.as_manager()

    class Meta(WithOptions.Meta):
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["player", "mode", "score"], name="memori_bests")]
        constraints = [
            *WithOptions.Meta.constraints,
            models.UniqueConstraint(
                fields=["room", "player"],
                condition=models.Q(role__in=["player", "watcher"]),
                name="memori_one_seat_each",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Game %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("memori:game", args=[self.pk])

    @property
    def name(self) -> str:
        """That of a seat in a room."""
        return str(self.names[0]) if self.names else gettext("A former player")

    @property
    def is_solo(self) -> bool:
        return not self.names and self.room_id is None

    @property
    def kind(self) -> dict[str, object]:
        """The columns that two solo games must share for their scores to be compared."""
        return self.options.kind | ({"word_list": self.word_list_id} if self.word_list_id else {})

    @property
    def sets_records(self) -> bool:
        return self.is_solo and self.mode == Mode.STANDARD

    @property
    def is_over(self) -> bool:
        is_out = self.player_id is None or self.role in (Role.WATCHER, Role.REMOVED)
        return is_out or self.finished_at is not None

    def load_play(self) -> Play:
        return self.play_from(tuple(self.round_from(*row) for row in _rounds(self.pk)))

    def round_from(self, *columns: Any) -> rules.Round:
        return rules.Round(*columns, backwards=self.backwards, accents_count=self.accents_count)  # type: ignore[misc]

    def play_from(self, rounds: tuple[rules.Round, ...]) -> Play:
        options, stopped = self.options, self.is_over
        if (room := self.room) and room.is_class:
            started = tuple(room.strings[: room.round_number])
            total, is_open = len(room.strings), room.is_round_open
            return ClassPlay(options, total, rounds, stopped, strings=started, is_open=is_open)
        if self.mode == Mode.SPAN:
            return SpanTest(options, 1, rounds, stopped)
        attempts = SOLO_ATTEMPTS if self.is_solo else len(self.names) or 1
        kind = ListPlay if self.mode == Mode.LIST else Play
        return kind(options, attempts, rounds, stopped, is_solo=self.is_solo)

    def show(self, turn: int, *, was_lost: bool = False) -> Play:
        phrases, rng = self.load_phrases(), SystemRandom()
        return self._move(
            lambda play: play.show(turn, rng, timezone.now(), phrases, was_lost=was_lost)
        )

    def answer(self, turn: int, typed: str) -> Play:
        return self._move(lambda play: play.answer(turn, typed, timezone.now()))

    @transaction.atomic
    def stop(self, *, by_admin: bool = False) -> bool:
        """Ends the game early, and tells whether it was still going. What was scored stands."""
        self._lock()
        if self.finished_at:
            return False
        self._update(finished_at=timezone.now(), ended_by_admin=by_admin)
        if self.room:
            self.room.note_change()
        return True

    def start_again(self) -> "Game":
        return Game.objects.start(
            self.player, self.options, names=self.names, word_list_id=self.word_list_id
        )

    def discard_if_unused(self) -> None:
        """With its room, unless anyone has played or joined."""
        is_shared = self.room is not None and len(self.room.games) > 1
        if not is_shared and not self.rounds.exists():
            (self.room or self).delete()

    def _lock(self) -> None:
        """Reads again what others may have changed, and holds it until the transaction ends."""
        if self.room:
            # First, as the room's own changes do, so that neither waits for the other for ever.
            self.room.lock()
        stored = first(_locked_game(self.pk))
        if stored is None:
            raise self.DoesNotExist
        vars(self).update({name: getattr(stored, name) for name in _CHANGED_BY_OTHERS})

    def _update(self, **changes: object) -> None:
        if changes := {name: new for name, new in changes.items() if new != getattr(self, name)}:
            Game.objects.filter(pk=self.pk).update(**changes)
            vars(self).update(changes)

    @transaction.atomic
    def _move(self, move: Callable[[Play], Play]) -> Play:
        self._lock()
        before = self.load_play()
        play = move(before)
        stored, latest = len(before.rounds), play.rounds[-1]
        if stored and (changed := play.rounds[stored - 1]) != before.rounds[-1]:
            row = Round.objects.filter(game=self.pk, number=stored)
            row.update(answer=changed.answer, was_lost=changed.was_lost)
        if len(play.rounds) > stored:
            columns = {name: getattr(latest, name) for name in ROUND_COLUMNS}
            Round.objects.create(game=self, number=stored + 1, **columns)
        self._update(
            score=play.best,
            span=play.span if isinstance(play, SpanTest) else None,
            finished_at=timezone.now() if play.phase is Phase.OVER else None,
        )
        if self.room:
            self.room.note_change(busy_until=play.showing_ends)
        return play


@prepared
def _locked_game(pk: int) -> GameQuerySet:
    return Game.objects.select_for_update().filter(pk=pk).only(*_CHANGED_BY_OTHERS)


@prepared_values
def _rounds(game: int) -> models.QuerySet["Round", Any]:
    return Round.objects.filter(game=game).values_list(*ROUND_COLUMNS)


class Round(models.Model):
    """Stores a `rules.Round`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", verbose_name=_("game"))
    number = models.PositiveSmallIntegerField(pgettext_lazy("memori", "round"))
    attempt = models.PositiveSmallIntegerField(_("attempt"))
    text = models.CharField(_("string"), max_length=LONGEST_TEXT, editable=False)
    shown_at = models.DateTimeField(_("shown at"))
    is_longest = models.BooleanField(default=False, editable=False)
    answer = models.TextField(_("answer"), blank=True)
    was_lost = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = pgettext_lazy("memori", "round")
        verbose_name_plural = pgettext_lazy("memori", "rounds")
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="memori_round_once")]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.number}

    @property
    def state(self) -> rules.Round:
        return self.game.round_from(*(getattr(self, name) for name in ROUND_COLUMNS))

    @property
    def disclosed_text(self) -> str | None:
        """A string stays secret until it has been answered."""
        return self.text if self.answer else None
