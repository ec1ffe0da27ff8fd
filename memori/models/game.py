import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import timedelta
from random import SystemRandom
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.db import models, transaction
from django.db.models.functions import Reverse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from memori import rules
from memori.models.options import Mode, WithOptions
from memori.models.phrase import LONGEST_TEXT
from memori.rules import ClassPlay, ListPlay, Options, Phase, Play, SpanTest
from memori.rules.options import SOLO_ATTEMPTS

# The first migration imports this name.
delete_unless_in_room = models.SET_NULL

# The columns that `Game.kind` reads.
KIND_COLUMNS = ("mode", "level", "beat_ms", "digits", "backwards", "phrase_language", "word_list")
# The fields of `rules.Round` that each row stores.
ROUND_COLUMNS = ("attempt", "text", "shown_at", "is_longest", "answer", "was_lost")
# What another request may change while a move is being made.
_CHANGED_BY_OTHERS = ("player_id", "role", "score", "pending_points", "finished_at")
# How long a room is listed to resume, for someone who has a seat but has not played.
UNPLAYED_SEAT_LISTED_FOR = timedelta(days=1)


class SearchableEncoder(json.JSONEncoder):
    """SQLite searches JSON as text, where an escaped accent would match nothing."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"ensure_ascii": False})


class Role(models.TextChoices):
    """The part that a seat takes in its room."""

    PLAYER = "player", pgettext_lazy("seat", "plays")
    WATCHER = "watcher", pgettext_lazy("seat", "only watches")
    REMOVED = "removed", pgettext_lazy("seat", "removed by the host")
    # The seat of a guest who then logged in to an account that had one in the same room.
    SPARE = "spare", pgettext_lazy("seat", "second seat, not ranked")


# A person has at most one such seat in a room.
SEATED = (Role.PLAYER, Role.WATCHER)


class WrongAnswer(NamedTuple):
    string: str
    typed: str
    is_digits: bool
    backwards: bool


def has_rounds() -> models.Exists:
    return models.Exists(Round.objects.filter(game=models.OuterRef("pk")))


def was_played() -> models.Q:
    """A score may outlive its rounds, which go when an account is deleted."""
    return models.Q(has_rounds()) | models.Q(score__gt=0)


class GameQuerySet(models.QuerySet["Game"]):
    def start(self, player: User | None, options: Options, **fields: object) -> "Game":
        return self.create(player=player, **asdict(options), **fields)

    def begun(self) -> Self:
        return self.filter(has_rounds())

    def under_way(self) -> Self:
        """Unfinished games that were begun, and recent seats in rooms."""
        is_recent_seat = models.Q(
            room__isnull=False, started_at__gt=timezone.now() - UNPLAYED_SEAT_LISTED_FOR
        )
        unfinished = self.filter(finished_at=None).exclude(role=Role.REMOVED)
        return unfinished.filter(has_rounds() | is_recent_seat)

    def played_first(self) -> Self:
        """Latest first, with the seats that nobody has played or hosted from at the end."""
        is_used = was_played() | models.Q(role=Role.WATCHER)
        return self.alias(is_used=is_used).order_by("-is_used", "-started_at", "-pk")

    def history(self) -> Self:
        """The games that were played or hosted, latest first."""
        games = self.filter(was_played() | models.Q(role=Role.WATCHER))
        return games.prefetch_related("room").order_by("-started_at", "-pk")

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
        alike = self.solo().filter(**game.kind)
        return alike.order_by("-score").values_list("score", flat=True).first() or 0

    def charted(self) -> Self:
        """Solo games that were played and finished. A span test that was stopped has no score."""
        finished = self.solo().begun().filter(finished_at__isnull=False)
        return finished.exclude(mode=Mode.SPAN, span=None)

    def latest_of_each_kind(self) -> list["Game"]:
        """The latest game of each kind, latest first."""
        latest_ids = self.values(*KIND_COLUMNS).annotate(latest=models.Max("pk")).values("latest")
        games = Game.objects.filter(pk__in=latest_ids).order_by("-pk")
        # A kind ignores some of the columns, so several of these games may share one.
        games_by_kind: dict[object, Game] = {}
        for game in games:
            games_by_kind.setdefault(tuple(game.kind.items()), game)
        return list(games_by_kind.values())

    def wrong_answers(self, count: int) -> list[WrongAnswer]:
        """The latest wrong answers to random strings in solo games."""
        expected = models.Case(
            models.When(game__backwards=True, then=Reverse("text")), default="text"
        )
        rounds = Round.objects.filter(game__in=self.solo().filter(phrase_language=""))
        wrong = rounds.exclude(answer="").exclude(answer=expected).order_by("-pk")
        rows = wrong.values_list("text", "answer", "game__digits", "game__backwards")
        return [WrongAnswer(*row) for row in rows[:count]]

    def credit_pending_points(self) -> None:
        score = models.F("score") + models.F("pending_points")
        self.filter(pending_points__gt=0).update(score=score, pending_points=0)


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
    # Earned in the open round of a class game. They join the score when the round is closed,
    # so that no page or file tells early who was right.
    pending_points = models.PositiveSmallIntegerField(default=0, editable=False)
    # The result of a span test that was taken to its end.
    span = models.FloatField(_("span"), null=True, blank=True)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)
    ended_by_admin = models.BooleanField(_("ended by an admin"), default=False)

    objects = GameQuerySet.as_manager()

    # Annotations, which only the seats in `Room.games` have.
    has_played: bool
    is_suspended: bool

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
        """The name on a seat in a room."""
        return str(self.names[0]) if self.names else gettext("A former player")

    @property
    def is_solo(self) -> bool:
        return not self.names and self.room_id is None

    @property
    def kind(self) -> dict[str, object]:
        """The columns that two solo games must share for their scores to be compared."""
        kind = self.options.kind
        if self.word_list_id:
            kind["word_list"] = self.word_list_id
        return kind

    @property
    def sets_records(self) -> bool:
        return self.is_solo and self.mode == Mode.STANDARD

    @property
    def is_over(self) -> bool:
        is_out = self.player_id is None or self.role in (Role.WATCHER, Role.REMOVED)
        return is_out or self.finished_at is not None

    def best_of_its_kind(self) -> int:
        """The player's best score at this kind of game. On a shared device, the game's own."""
        if len(self.names) > 1:
            return self.score
        return max(self.score, Game.objects.filter(player=self.player_id).best_like(self))

    def is_personal_best(self) -> bool:
        """Whether this finished game beat every other that had been started by its end."""
        if not self.sets_records:
            return False
        # Newer games count too: this one may have been left, and resumed after them.
        others = Game.objects.filter(player=self.player_id, started_at__lte=self.finished_at)
        return self.score > others.exclude(pk=self.pk).best_like(self)

    def load_play(self) -> Play:
        rows = Round.objects.filter(game=self.pk).values(*ROUND_COLUMNS)
        return self.play_from(tuple(self.round_from(**row) for row in rows))

    def round_from(self, **columns: Any) -> rules.Round:
        return rules.Round(
            **columns,
            backwards=self.backwards,
            accents_count=self.accents_count,
            marks_count=self.marks_count,
        )

    def play_from(self, rounds: tuple[rules.Round, ...]) -> Play:
        room = self.room
        if room and room.is_class:
            return ClassPlay(
                self.options,
                attempts=len(room.strings),
                rounds=rounds,
                stopped=self.is_over,
                strings=tuple(room.strings[: room.round_number]),
                is_open=room.is_round_open,
            )
        if self.mode == Mode.SPAN:
            return SpanTest(self.options, 1, rounds, self.is_over)
        attempts = SOLO_ATTEMPTS if self.is_solo else max(1, len(self.names))
        if self.mode == Mode.LIST:
            return ListPlay(self.options, attempts, rounds, self.is_over)
        return Play(self.options, attempts, rounds, self.is_over, is_solo=self.is_solo)

    def show(self, turn: int, *, was_lost: bool = False, was_cut: bool = False) -> Play:
        # The strings of a class game were chosen when its room was opened.
        is_class = self.room is not None and self.room.is_class
        phrases = [] if is_class else self.load_phrases()
        rng = SystemRandom()
        return self._move(
            lambda play: play.show(
                turn, rng, timezone.now(), phrases, was_lost=was_lost, was_cut=was_cut
            )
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
        return Game.objects.start(self.player, self.options, names=self.names)

    def discard_if_unused(self) -> None:
        """Deletes the game and its room, unless anyone has played or joined."""
        if self.rounds.exists():
            return
        if self.room is None:
            self.delete()
        elif len(self.room.games) == 1:
            self.room.delete()

    def _lock(self) -> None:
        """Locks the row until the transaction ends, and reloads what others may have changed."""
        if self.room:
            # The room is always locked before its seats, so that there is no deadlock.
            self.room.lock()
        locked = Game.objects.select_for_update()
        self.refresh_from_db(fields=_CHANGED_BY_OTHERS, from_queryset=locked)

    def _update(self, **values: object) -> None:
        """Saves those of the values that differ."""
        changed = [name for name, value in values.items() if value != getattr(self, name)]
        for name in changed:
            setattr(self, name, values[name])
        self.save(update_fields=changed)

    def _move(self, move: Callable[[Play], Play]) -> Play:
        # Loaded before the transaction, which a whole class may be queueing for.
        room = self.room
        with transaction.atomic():
            self._lock()
            before = self.load_play()
            play = move(before)
            self._store_rounds(before.rounds, play.rounds)
            self._store_result(play)
            if room:
                room.note_change(busy_until=play.showing_ends)
        return play

    def _store_result(self, play: Play) -> None:
        score = play.best
        if isinstance(play, ClassPlay):
            score = play.known_score
        span = None
        if isinstance(play, SpanTest):
            span = play.span
        finished_at = None
        if play.phase is Phase.OVER:
            finished_at = timezone.now()
        pending_points = play.best - score
        self._update(score=score, pending_points=pending_points, span=span, finished_at=finished_at)

    def _store_rounds(self, before: Sequence[rules.Round], after: Sequence[rules.Round]) -> None:
        """A move changes the last round, or adds one, or both."""
        count = len(before)
        if count and after[count - 1] != before[-1]:
            changed = after[count - 1]
            row = Round.objects.filter(game=self.pk, number=count)
            row.update(answer=changed.answer, was_lost=changed.was_lost)
        if len(after) > count:
            columns = {name: getattr(after[-1], name) for name in ROUND_COLUMNS}
            Round.objects.create(game=self, number=count + 1, **columns)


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
        return self.game.round_from(**{name: getattr(self, name) for name in ROUND_COLUMNS})

    @property
    def disclosed_text(self) -> str | None:
        """A string stays secret until it is answered, and in a class until its round closes."""
        room = self.game.room
        is_open = room is not None and room.is_round_open and room.round_number == self.attempt
        return self.text if self.answer and not is_open else None
