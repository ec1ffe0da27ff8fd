import json
from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from random import SystemRandom
from typing import Any, Self

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from memori.models.options import WithOptions
from memori.models.phrase import Phrase
from memori.models.round import Round
from memori.rules import LEVELS, Options, Phase, Play
from memori.rules.options import SOLO_ATTEMPTS


class SearchableEncoder(json.JSONEncoder):
    """SQLite searches JSON as text, where an escaped accent would match nothing."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"ensure_ascii": False})


# The first migration's name for it. `account.erase` has dealt with the games by then.
delete_unless_in_room = models.SET_NULL


class GameQuerySet(models.QuerySet["Game"]):
    def start(self, player: User | None, options: Options, **fields: object) -> "Game":
        return self.create(player=player, **asdict(options), **fields)

    def begun(self) -> Self:
        return self.filter(models.Exists(Round.objects.filter(game=models.OuterRef("pk"))))

    def under_way(self) -> Self:
        """Worth going back to: begun, or awaited in a room that is still fresh."""
        awaited = self.exclude(room=None).filter(started_at__gt=timezone.now() - timedelta(days=1))
        return (self.begun() | awaited).filter(finished_at=None)

    def for_records(self) -> Self:
        """Played alone, by the standard rules."""
        standard = models.Q()
        for level in LEVELS:
            standard |= models.Q(**asdict(Options.standard(level)))
        return self.filter(standard, room=None, names=[])

    def best_by_level(self) -> dict[int, int]:
        scored = self.for_records().filter(score__gt=0).order_by()
        return dict(scored.values_list("level").annotate(models.Max("score")))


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
    # One for each attempt. A lone player has none.
    names = models.JSONField(_("names"), default=list, blank=True, encoder=SearchableEncoder)
    score = models.PositiveSmallIntegerField(_("score"), default=0)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta(WithOptions.Meta):
        verbose_name = _("game")
        verbose_name_plural = _("games")
        constraints = [
            *WithOptions.Meta.constraints,
            models.UniqueConstraint(fields=["room", "player"], name="memori_one_seat_each"),
        ]

    def __str__(self) -> str:
        return gettext("Game %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("memori:game", args=[self.pk])

    @property
    def is_solo(self) -> bool:
        return not self.names and self.room_id is None

    @property
    def sets_records(self) -> bool:
        return self.is_solo and self.options.is_standard

    @property
    def is_over(self) -> bool:
        return self.finished_at is not None or self.player_id is None

    def load_play(self) -> Play:
        attempts = SOLO_ATTEMPTS if self.is_solo else len(self.names) or 1
        rounds = tuple(round_.state for round_ in self.rounds.all())
        return Play(self.options, attempts, rounds, stopped=self.is_over)

    def show(self, turn: int) -> Play:
        phrases = Phrase.objects.texts_in(self.phrase_language) if self.phrase_language else []
        return self._move(lambda play: play.show(turn, SystemRandom(), timezone.now(), phrases))

    def answer(self, turn: int, typed: str) -> Play:
        return self._move(lambda play: play.answer(turn, typed, timezone.now()))

    @transaction.atomic
    def stop(self) -> None:
        """Ends the game early. What was scored stands."""
        self._lock()
        self.finished_at = self.finished_at or timezone.now()
        self.save(update_fields=["finished_at"])

    def _lock(self) -> None:
        if self.room:
            # The last player to finish ends the room, which must not happen while someone joins.
            self.room.lock()
        self.refresh_from_db(from_queryset=Game.objects.select_for_update())

    @transaction.atomic
    def _move(self, move: Callable[[Play], Play]) -> Play:
        self._lock()
        play = move(self.load_play())
        self.rounds.update_or_create(number=len(play.rounds), defaults=asdict(play.rounds[-1]))
        self.score = play.best
        self.finished_at = timezone.now() if play.phase is Phase.OVER else None
        self.save(update_fields=["score", "finished_at"])
        return play
