from dataclasses import asdict
from datetime import datetime, timedelta
from functools import cached_property
from random import SystemRandom
from typing import Self

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from config.kit.text import fold
from memori.models import codes
from memori.models.game import SEATED, Game, Role, has_rounds, was_played
from memori.models.options import Mode, WithOptions
from memori.models.phrase import WordList
from memori.rules import Options, Reason, RefusedError
from memori.rules.options import MOST_SEATS
from memori.rules.variants import choose_class_strings

# After this long without a move, others may end the game, in case the host has dropped out.
IDLE_AFTER = timedelta(minutes=2)
# How long the results of a room keep polling for a rematch.
REMATCH_AWAITED_FOR = timedelta(hours=1)


def draw_code() -> str:
    """A field's default, which the migrations import by this name."""
    return codes.url_code()


class Ending(models.TextChoices):
    FINISHED = "finished", _("Everyone had finished")
    PLAYER = "player", pgettext_lazy("ended by", "A player")
    ADMIN = "admin", pgettext_lazy("ended by", "An admin")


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
        room = Room(**asdict(options), word_list=word_list, join_code=Room.objects.free_join_code())
        if class_lengths is not None:
            room.teacher = host
            room.choose_strings(class_lengths)
        room.save()
        room.add_seat(host, name, options, Role.WATCHER if room.is_class else Role.PLAYER)
        return room

    def free_join_code(self) -> str:
        while True:
            code = codes.join_code(codes.ROOM_CODE_LENGTH)
            if not self.filter(join_code=code).exists():
                return code

    def playing_a_list_of(self, user: User) -> Self:
        """Found by who opened them, since the list itself may have been deleted."""
        seats = Game.objects.filter(room=models.OuterRef("pk")).order_by("pk")
        rooms = self.filter(mode=Mode.LIST, pk__in=user.memori_games.values("room"))
        opener = models.Subquery(seats.values("player")[:1])
        return rooms.alias(opener=opener).filter(opener=user.pk)

    def note_change(self) -> None:
        """Makes the rooms' pages refresh at their next poll."""
        self.update(version=models.F("version") + 1)

    def end(self, ending: Ending, by: User | None = None) -> None:
        """Ends the rooms that are still open. What was scored stands."""
        rooms = self.filter(ended_at=None)
        now = timezone.now()
        Game.objects.filter(room__in=rooms).credit_pending_points()
        Game.objects.filter(room__in=rooms, finished_at=None).update(finished_at=now)
        version = models.F("version") + 1
        rooms.update(ended_at=now, ending=ending, ended_by=by, join_code=None, version=version)


class Room(WithOptions):
    """Games played at once, each on its own device: one attempt each, or a class game."""

    # The secret part of the room's URL. It never changes.
    code = models.SlugField(_("code"), max_length=10, unique=True, default=draw_code)
    # It is short enough to be guessed, so it is cleared as soon as nobody may join.
    join_code = models.CharField(
        _("join code"), max_length=codes.ROOM_CODE_LENGTH, unique=True, null=True, blank=True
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
    # The first and last length that the host asked for.
    lengths = models.JSONField(default=list, editable=False)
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
        """Every seat, in the order of joining."""
        seats = self.seats.annotate(  # type: ignore[no-redef]
            has_played=was_played(), is_suspended=models.Q(player__is_active=False)
        )
        return list(seats.order_by("pk"))

    @property
    def players(self) -> list[Game]:
        """The seats that are ranked."""
        return [game for game in self.games if game.role == Role.PLAYER]

    @property
    def scored_seats(self) -> list[Game]:
        """The seats that a table of scores lists: the players', and spare ones that have played."""
        spares = [game for game in self.games if game.role == Role.SPARE and game.has_played]
        return self.players + spares

    @property
    def present(self) -> list[Game]:
        """One seat for each person who has not been removed, nor deleted their account."""
        return [game for game in self.games if game.player_id and game.role in SEATED]

    @property
    def host(self) -> Game | None:
        """The teacher's seat in a class game, and otherwise that of the first to have joined."""
        if self.is_class:
            return _seat_among(self.present, self.teacher_id)
        for game in self.games:
            if game.player_id and game.role != Role.REMOVED:
                return _seat_among(self.present, game.player_id)
        return None

    def seat_of(self, player: User | None) -> Game | None:
        return _seat_among(self.present, player.pk) if player else None

    def removed_seat_of(self, player: User | None) -> Game | None:
        removed = [game for game in self.games if game.role == Role.REMOVED]
        return _seat_among(removed, player.pk) if player else None

    def is_visible_to(self, player: User | None) -> bool:
        """The link closes while its host is suspended. Those who have a seat keep their game."""
        if self.host is None or not self.host.is_suspended:
            return True
        if player is None:
            return False
        return _seat_among(self.games, player.pk) is not None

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
    def current_string(self) -> str:
        """The string of the latest round of a class game, or nothing before the first."""
        return str(self.strings[self.round_number - 1]) if self.step else ""

    def current_sentence(self) -> str:
        """The example sentence of the current word, if its list has one."""
        if self.word_list is None:
            return ""
        return self.word_list.examples().get(self.current_string, "")

    @property
    def closed_strings(self) -> list[str]:
        """The strings of the rounds that are over."""
        count = self.round_number - 1 if self.is_round_open else self.round_number
        return list(self.strings[:count])

    @property
    def is_over(self) -> bool:
        return bool(self.ended_at) or not self.present

    @property
    def has_everyone_finished(self) -> bool:
        is_race = not self.is_class and bool(self.players)
        return is_race and all(game.is_over for game in self.players)

    @property
    def is_idle(self) -> bool:
        return timezone.now() > self.active_until + IDLE_AFTER

    @property
    def stamp(self) -> str:
        """Changes whenever the room's pages do. A poll sends back the one that it last saw."""
        may_be_abandoned = self.is_idle and not self.ended_at and not self.is_class
        return f"{self.version}-{int(may_be_abandoned)}"

    @property
    def awaits_rematch(self) -> bool:
        """Whether the page of results still polls for a rematch."""
        if self.ended_at is None or self.rematch_id:
            return False
        return timezone.now() < self.ended_at + REMATCH_AWAITED_FOR

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MOST_SEATS

    @property
    def is_run_by_host(self) -> bool:
        """Whether the host runs it for the others, who then can neither end nor restart it."""
        is_watched = self.host is not None and self.host.role == Role.WATCHER
        return self.is_class or self.mode == Mode.LIST or is_watched

    def may_be_ended_by(self, seat: Game | None) -> bool:
        if seat is None or self.is_over:
            return False
        if seat == self.host:
            return True
        return seat.is_over and self.is_idle and not self.is_run_by_host

    def may_be_rematched_by(self, seat: Game | None) -> bool:
        return seat is not None and (seat == self.host or not self.is_run_by_host)

    def check_vacancy(self, name: str) -> None:
        if self.is_over:
            raise RefusedError(Reason.ROOM_OVER)
        if self.is_locked:
            raise RefusedError(Reason.ROOM_LOCKED)
        if self.is_full:
            raise RefusedError(Reason.ROOM_FULL)
        self._check_name(name)

    def seat_named(self, name: str) -> Game | None:
        for game in self.games:
            if game.names and fold(game.name) == fold(name):
                return game
        return None

    def _check_name(self, name: str, own: Game | None = None) -> None:
        namesake = self.seat_named(name)
        if namesake is None or namesake == own:
            return
        if namesake.role == Role.REMOVED:
            raise RefusedError(Reason.NAME_REMOVED)
        raise RefusedError(Reason.NAME_TAKEN)

    # Changes

    def lock(self) -> None:
        """Until the transaction ends, nobody else joins, moves or ends the game."""
        self.refresh_from_db(from_queryset=Room.objects.select_for_update())
        self._forget_games()

    def _forget_games(self) -> None:
        self.__dict__.pop("games", None)

    def note_change(self, busy_until: datetime | None = None, **changes: object) -> None:
        """Stores the changes and tells the polls. Call it under `lock`, after any seat's change."""
        now = timezone.now()
        changes["version"] = self.version + 1
        changes["active_until"] = max(now, self.active_until, busy_until or now)
        Room.objects.filter(pk=self.pk).update(**changes)
        for name, value in changes.items():
            setattr(self, name, value)
        self._forget_games()
        # An unlocked room stays open, since someone may be about to join.
        if self.is_locked and self.has_everyone_finished:
            self._end(Ending.FINISHED)

    def add_seat(self, player: User | None, name: str, options: Options, role: str) -> Game:
        return Game.objects.start(
            player, options, room=self, names=[name], role=role, word_list_id=self.word_list_id
        )

    @transaction.atomic
    def join(self, player: User, name: str, options: Options) -> Game:
        self.lock()
        seat = self.seat_of(player)
        if seat:
            return seat
        self.check_vacancy(name)
        seat = self.removed_seat_of(player)
        if seat:
            # The same seat comes back, so that being removed earns no second attempt.
            seat.names = [name]
            seat.role = Role.PLAYER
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
        """Unlocking also gives the room a join code, if it has none."""
        self.lock()
        if self.is_over:
            return
        join_code = None
        if not is_locked:
            join_code = self.join_code or Room.objects.free_join_code()
        self.note_change(is_locked=is_locked, join_code=join_code)

    @transaction.atomic
    def set_watching(self, watches: bool) -> None:
        """Lets the host watch or play. It does nothing once they have begun to play."""
        self.lock()
        if self.host is None or self.is_over:
            return
        if not watches and self.host.role == Role.WATCHER and self.is_full:
            raise RefusedError(Reason.ROOM_FULL)
        unplayed = self.seats.filter(~has_rounds(), pk=self.host.pk)
        unplayed.update(role=Role.WATCHER if watches else Role.PLAYER)
        self.note_change()

    def choose_strings(self, lengths: range) -> None:
        phrases = self.load_phrases()
        self.lengths = [lengths.start, lengths.stop - 1]
        self.strings = choose_class_strings(self.options, lengths, phrases, SystemRandom())

    @transaction.atomic
    def advance(self, step: int, by: User | None = None) -> None:
        """Starts the next round, closes the open one, or ends the game. A repeat does nothing."""
        self.lock()
        if step != self.step or self.ended_at or not self.is_class:
            return
        if step == 2 * len(self.strings):
            self._end(Ending.PLAYER, by)
            return
        if self.is_round_open:
            self.seats.credit_pending_points()
        self.note_change(step=step + 1)

    @transaction.atomic
    def end(self, by: User | None = None, ending: Ending = Ending.PLAYER) -> bool:
        """Ends the game, and returns whether it was still open."""
        self.lock()
        if self.ended_at:
            return False
        self._end(ending, by)
        return True

    def _end(self, ending: Ending, by: User | None = None) -> None:
        Room.objects.filter(pk=self.pk).end(ending, by)
        # Reloads what that changed.
        self.lock()


def _seat_among(games: list[Game], player_id: int | None) -> Game | None:
    for game in games:
        if game.player_id == player_id:
            return game
    return None
