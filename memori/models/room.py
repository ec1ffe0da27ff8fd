from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cached_property
from random import SystemRandom

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from config.kit.prepared import prepared
from config.kit.text import fold
from memori.models.game import SEATED, Game, GameQuerySet, Role, has_rounds
from memori.models.options import Mode, WithOptions
from memori.models.phrase import WordList
from memori.rules import Options, Reason, RefusedError
from memori.rules.options import MOST_SEATS
from memori.rules.phrases import letters_of
from memori.rules.variants import draw_class_strings

# After this long without a move, the host may be the one who has dropped out.
PATIENCE = timedelta(minutes=2)
# Easy to read out: no vowel, so no word, and no look-alikes.
CODE_ALPHABET = "bcdfghjkmnpqrstvwxz23456789"
JOIN_CODE_LENGTH = 6


def draw_code() -> str:
    return get_random_string(10, CODE_ALPHABET)


def _draw_join_code() -> str:
    while True:
        code = get_random_string(JOIN_CODE_LENGTH, CODE_ALPHABET).upper()
        if not Room.objects.filter(join_code=code).exists():
            return code


class Ending(models.TextChoices):
    FINISHED = "finished", _("Everyone had finished")
    PLAYER = "player", pgettext_lazy("ended by", "A player")
    ADMIN = "admin", pgettext_lazy("ended by", "An admin")


@prepared
def _seats(room: int) -> GameQuerySet:
    return Game.objects.filter(room=room).annotate(has_played=has_rounds()).order_by("pk")


@prepared
def find_rooms(**columns: object) -> models.QuerySet["Room"]:
    return Room.objects.filter(**columns)


class RoomQuerySet(models.QuerySet["Room"]):
    @transaction.atomic
    def open(
        self,
        host: User,
        name: str,
        options: Options,
        word_list: WordList | None = None,
        class_lengths: range | None = None,
    ) -> "Room":
        """With `class_lengths`, a class game, whose host only watches at first."""
        room = Room(**asdict(options), word_list=word_list, join_code=_draw_join_code())
        if class_lengths is not None:
            room.teacher = host
            room.draw_strings(class_lengths)
        room.save()
        room.add_seat(host, name, options, Role.WATCHER if room.is_class else Role.PLAYER)
        return room

    def note_change(self) -> None:
        self.update(version=models.F("version") + 1)

    def end(self, ending: Ending, by: User | None = None) -> None:
        """Those that are still open, in two queries. What was scored stands."""
        rooms, now = self.filter(ended_at=None), timezone.now()
        Game.objects.filter(room__in=rooms, finished_at=None).update(finished_at=now)
        version = models.F("version") + 1
        rooms.update(ended_at=now, ending=ending, ended_by=by, join_code=None, version=version)


class Room(WithOptions):
    """Games played at once, each on its own device: one attempt each, or a class game."""

    # In its link, which lasts.
    code = models.SlugField(_("code"), max_length=10, unique=True, default=draw_code)
    # Short enough to type, and so to guess: it lapses as soon as it is not needed.
    join_code = models.CharField(
        _("join code"), max_length=JOIN_CODE_LENGTH, unique=True, null=True, blank=True
    )
    is_locked = models.BooleanField(pgettext_lazy("room", "locked"), default=False)
    # Rises with every change, so that a poll need read nothing else.
    version = models.PositiveIntegerField(default=0, editable=False)
    # The time of the last move, or the end of the showing that it began.
    active_until = models.DateTimeField(default=timezone.now, editable=False)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    ended_at = models.DateTimeField(pgettext_lazy("room", "ended"), null=True, blank=True)
    ending = models.CharField(max_length=8, choices=Ending, blank=True, editable=False)
    ended_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, verbose_name=_("rematch")
    )

    # Only a class game has these. Its host sees every result, so no pupil ever takes over.
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    strings = models.JSONField(default=list, editable=False)
    # 0 before the first round, 1 while it is open, 2 once it is closed, and so on.
    step = models.PositiveSmallIntegerField(default=0, editable=False)

    objects = RoomQuerySet.as_manager()

    class Meta(WithOptions.Meta):
        verbose_name = _("room")
        verbose_name_plural = _("rooms")

    def __str__(self) -> str:
        return gettext("Room %(code)s") % {"code": self.code}

    def get_absolute_url(self) -> str:
        return reverse("memori:room", args=[self.code])

    # Who is in it

    @cached_property
    def games(self) -> list[Game]:
        """Every seat, in the order of joining, each with `has_played`."""
        seats = _seats(self.pk)
        for seat in seats:
            seat.room = self
        return seats

    @property
    def players(self) -> list[Game]:
        """The seats that are ranked."""
        return [game for game in self.games if game.role == Role.PLAYER]

    @property
    def present(self) -> list[Game]:
        """One seat for each person who has not been removed, nor deleted their account."""
        return [game for game in self.games if game.player_id and game.role in SEATED]

    @property
    def host(self) -> Game | None:
        arrivals = (game.player_id for game in self.games if game.role != Role.REMOVED)
        host_id = self.teacher_id if self.is_class else next(filter(None, arrivals), None)
        return next((game for game in self.present if game.player_id == host_id), None)

    def seat_of(self, player: User | None) -> Game | None:
        return next((game for game in self.present if player and game.player_id == player.pk), None)

    def removed_seat_of(self, player: User | None) -> Game | None:
        removed = (game for game in self.games if game.role == Role.REMOVED)
        return next((game for game in removed if player and game.player_id == player.pk), None)

    # Where it stands

    @property
    def is_class(self) -> bool:
        return bool(self.strings)

    @property
    def round_number(self) -> int:
        return (self.step + 1) // 2

    @property
    def is_round_open(self) -> bool:
        return self.step % 2 == 1 and not self.ended_at

    @property
    def is_over(self) -> bool:
        return bool(self.ended_at) or not self.present

    @property
    def has_everyone_finished(self) -> bool:
        is_race = not self.is_class and bool(self.players)
        return is_race and all(game.is_over for game in self.players)

    @property
    def is_idle(self) -> bool:
        return timezone.now() > self.active_until + PATIENCE

    @property
    def stamp(self) -> str:
        """Differs whenever the room's pages would."""
        return f"{self.version}-{self.is_idle and not self.ended_at and not self.is_class:d}"

    @property
    def is_led(self) -> bool:
        """Its host runs it for the others, who may neither end it nor take its rematch over."""
        is_watched = self.host is not None and self.host.role == Role.WATCHER
        return self.is_class or self.mode == Mode.LIST or is_watched

    def may_be_ended_by(self, seat: Game | None) -> bool:
        if seat is None or self.is_over:
            return False
        return seat == self.host or (seat.is_over and self.is_idle and not self.is_led)

    def may_be_rematched_by(self, seat: Game | None) -> bool:
        return seat is not None and (seat == self.host or not self.is_led)

    def check_vacancy(self, name: str) -> None:
        if self.is_over:
            raise RefusedError(Reason.ROOM_OVER)
        if self.is_locked:
            raise RefusedError(Reason.ROOM_LOCKED)
        if len(self.players) >= MOST_SEATS:
            raise RefusedError(Reason.ROOM_FULL)
        self._check_name(name)

    def _check_name(self, name: str, own: Game | None = None) -> None:
        for game in self.games:
            if game != own and game.names and fold(game.name) == fold(name):
                is_removed = game.role == Role.REMOVED
                raise RefusedError(Reason.NAME_REMOVED if is_removed else Reason.NAME_TAKEN)

    # Changes

    def lock(self) -> None:
        """Until the transaction ends, nobody else joins, moves or ends the game."""
        self.refresh_from_db(from_queryset=Room.objects.select_for_update())
        vars(self).pop("games", None)

    def note_change(self, busy_until: datetime | None = None, **changes: object) -> None:
        """Stores the changes and tells the polls. Call it under `lock`, after any seat's change."""
        now = timezone.now()
        changes["version"] = self.version + 1
        changes["active_until"] = max(now, self.active_until, busy_until or now)
        Room.objects.filter(pk=self.pk).update(**changes)
        vars(self).update(changes)
        vars(self).pop("games", None)
        # While it is unlocked, someone may be typing their name.
        if self.is_locked and self.has_everyone_finished:
            self._end(Ending.FINISHED)

    def add_seat(self, player: User | None, name: str, options: Options, role: str) -> Game:
        return Game.objects.start(
            player, options, room=self, names=[name], role=role, word_list_id=self.word_list_id
        )

    @transaction.atomic
    def join(self, player: User, name: str, options: Options) -> Game:
        self.lock()
        if seat := self.seat_of(player):
            return seat
        self.check_vacancy(name)
        if seat := self.removed_seat_of(player):
            # With what it had played, so that being removed earns no second attempt.
            seat.names, seat.role = [name], Role.PLAYER
            seat.save(update_fields=["names", "role"])
        else:
            seat = self.add_seat(player, name, options, Role.PLAYER)
        self.note_change()
        return seat

    @transaction.atomic
    def correct_seat(self, seat: Game, name: str, options: Options) -> None:
        self.lock()
        self._check_name(name, own=seat)
        self.seats.filter(pk=seat.pk).update(names=[name])
        self.seats.filter(~has_rounds(), pk=seat.pk).update(**asdict(options))
        self.note_change()

    @transaction.atomic
    def remove(self, seat: Game) -> None:
        self.lock()
        self.seats.filter(pk=seat.pk).update(role=Role.REMOVED)
        self.note_change()

    @transaction.atomic
    def set_locked(self, is_locked: bool) -> None:
        """Unlocking also gives a code to a room whose own has lapsed."""
        self.lock()
        if not self.is_over:
            join_code = None if is_locked else self.join_code or _draw_join_code()
            self.note_change(is_locked=is_locked, join_code=join_code)

    @transaction.atomic
    def set_watching(self, watches: bool) -> None:
        """For a host who has not begun to play."""
        self.lock()
        if self.host is None or self.is_over:
            return
        if not watches and self.host.role == Role.WATCHER and len(self.players) >= MOST_SEATS:
            raise RefusedError(Reason.ROOM_FULL)
        unplayed = self.seats.filter(~has_rounds(), pk=self.host.pk)
        unplayed.update(role=Role.WATCHER if watches else Role.PLAYER)
        self.note_change()

    def draw_strings(self, lengths: range) -> None:
        phrases = self.load_phrases()
        self.strings = draw_class_strings(self.options, lengths, phrases, SystemRandom())

    @transaction.atomic
    def advance(self, step: int, by: User | None = None) -> None:
        """Starts the next round, closes the open one, or ends the game. A repeat does nothing."""
        self.lock()
        if step != self.step or self.is_over or not self.is_class:
            return
        if step == 2 * len(self.strings):
            self._end(Ending.PLAYER, by)
        else:
            self.note_change(step=step + 1)

    @transaction.atomic
    def end(self, by: User | None = None, ending: Ending = Ending.PLAYER) -> bool:
        """Tells whether it was still open."""
        self.lock()
        if self.ended_at:
            return False
        self._end(ending, by)
        return True

    def _end(self, ending: Ending, by: User | None = None) -> None:
        Room.objects.filter(pk=self.pk).end(ending, by)
        self.lock()

    @transaction.atomic
    def start_rematch(self, asker: Game) -> "Room":
        """The first to ask hosts it, and everyone gets their seat again."""
        self.lock()
        if self.rematch:
            return self.rematch
        if self.mode == Mode.LIST and self.word_list is None:
            raise RefusedError(Reason.NO_LIST)
        rematch = Room(
            **asdict(self.options),
            word_list=self.word_list,
            teacher_id=self.teacher_id,
            is_locked=self.is_locked,
            join_code=None if self.is_locked else _draw_join_code(),
        )
        if self.is_class:
            first, last = (len(letters_of(self.strings[end])) for end in (0, -1))
            rematch.draw_strings(range(first, last + 1))
        rematch.save()
        for game in sorted(self.present, key=lambda game: game != asker):
            rematch.add_seat(game.player, game.name, game.options, game.role)
        self.rematch = rematch
        self.note_change(rematch_id=rematch.pk)
        return rematch
