"""Challenges between friends: a link to a code, and its standings."""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import models, transaction
from django.db.models import Case, Exists, F, OuterRef, Subquery, When
from django.db.models.functions import Greatest
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from config.kit.models import User
from mastermind.board import Deal, Reason
from mastermind.models.expressions import SubqueryCount
from mastermind.models.games import Game, GameQuerySet, Status
from mastermind.models.preferences import Mode, ModeAndFormat
from mastermind.models.sightings import Sighting
from mastermind.rules import Code, from_digits, to_digits

# No two of these look alike, and with no vowel they spell nothing. Twelve make 57 bits.
SLUG_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"
SLUG_LENGTH = 12
LONGEST_NAME = 30


def new_slug() -> str:
    return get_random_string(SLUG_LENGTH, SLUG_CHARACTERS)


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def reachable(self) -> "ChallengeQuerySet":
        """Those whose link works. A suspended maker's do not."""
        return self.filter(maker__is_active=True)

    def entered_with(self, game: Game) -> "ChallengeQuerySet":
        """Those of the game's code that its player has entered."""
        return self.reachable().filter(code_key=game.code_key, entries__player=game.player_id)

    @transaction.atomic
    def make(self, maker: User, name: str, deal: Deal, level: str, **fields: Any) -> "Challenge":
        challenge = self.create(
            maker=maker,
            name=name,
            mode=deal.mode,
            level=level,
            secret=to_digits(deal.secret),
            dealt=[to_digits(row) for row in deal.dealt],
            **asdict(deal.format),
            **fields,
        )
        # The code can outlive this challenge, in one that a friend makes from their own game.
        Sighting.objects.record(maker, [challenge.code_key])
        return challenge

    @transaction.atomic
    def from_game(self, game: Game, name: str) -> "Challenge":
        """A challenge with the game's player in its standings, or the one that the game has."""
        game = Game.objects.select_for_update().get(pk=game.pk)
        if not game.is_over:
            raise RefusedError(Reason.NOT_FINISHED)
        if game.holds_todays_code:
            raise RefusedError(Reason.TODAYS_CODE)
        if game.challenge and game.has_reachable_challenge:
            return game.challenge
        deal = game.deal
        if deal.mode == Mode.DAILY:
            deal = replace(deal, mode=Mode.CLASSIC)
        elif deal.mode == Mode.TRAINING:
            deal = replace(deal, mode=Mode.PUZZLE)
        challenge = self.make(game.player, name, deal, game.level, code_key=game.code_key)
        challenge.entries.create(player=game.player, name=name)
        Game.objects.filter(pk=game.pk).update(challenge=challenge)
        return challenge

    def with_replies(self) -> "ChallengeQuerySet":
        """Adds `reply_count`, the number of lines in the standings other than the maker's."""
        return self.annotate(reply_count=SubqueryCount(_replies()))  # type: ignore[no-redef]

    def replied_to_since(self, moment: datetime) -> "ChallengeQuerySet":
        """The one with the latest reply comes first."""
        # Someone may bring a result that is older than the challenge.
        replied_at = Greatest("played_at", "player__mastermind_entries__joined_at")
        latest = _replies().values_list(replied_at).order_by(replied_at.desc())[:1]
        dated = self.with_replies().alias(latest_reply=Subquery(latest))
        return dated.filter(latest_reply__gte=moment).order_by("-latest_reply")


def _replies() -> GameQuerySet:
    """For a subquery: the finished tries of the outer challenge, other than its maker's."""
    tries = Game.objects.first_tries().filter(
        code_key=OuterRef("code_key"),
        player__mastermind_entries__challenge=OuterRef("pk"),
        player__mastermind_entries__is_removed=False,
    )
    return tries.finished().exclude(player=OuterRef("maker"))


class Challenge(ModeAndFormat):
    """Whoever has the link may try its deal. It keeps its own copy, and outlives any game."""

    slug = models.CharField(
        _("link"), max_length=SLUG_LENGTH, unique=True, default=new_slug, editable=False
    )
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_challenges",
        verbose_name=_("made by"),
    )
    name = models.CharField(_("name on the invitation"), max_length=LONGEST_NAME, blank=True)
    secret = models.CharField(_("secret code"), max_length=8, editable=False)
    code_key = models.UUIDField(
        _("identity of the code"), default=uuid4, db_index=True, editable=False
    )
    dealt = models.JSONField(default=list, editable=False)
    is_set_by_hand = models.BooleanField(_("code chosen by its maker"), default=False)
    is_closed = models.BooleanField(_("closed to new players"), default=False)
    made_at = models.DateTimeField(_("made on"), default=timezone.now)

    objects = ChallengeQuerySet.as_manager()

    reply_count: int  # Added by `with_replies`.

    class Meta:
        ordering = ["-made_at", "-pk"]
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")

    def __str__(self) -> str:
        return " · ".join([gettext("Challenge"), self.get_mode_display(), self.get_level_display()])

    def get_absolute_url(self) -> str:
        return reverse("mastermind:challenge", args=[self.slug])

    @property
    def code(self) -> Code:
        return from_digits(self.secret)

    @property
    def deal(self) -> Deal:
        dealt = tuple(from_digits(row) for row in self.dealt)
        return Deal(self.format, self.mode, self.code, dealt)

    def tries(self) -> GameQuerySet:
        """The first try of each player who has entered, with their entry's `name`."""
        games = Game.objects.first_tries().filter(
            code_key=self.code_key, player__mastermind_entries__challenge=self
        )
        return games.annotate(  # type: ignore[no-redef]
            name=F("player__mastermind_entries__name"),
            is_removed=F("player__mastermind_entries__is_removed"),
        )

    def standings(self) -> GameQuerySet:
        """Wins first, those without help before the others, then by rows and by time."""
        lines = self.tries().finished().filter(models.Q(is_removed=False))
        lines = lines.alias(
            is_beaten=Case(When(status=Status.WON, then=0), default=1),
            total_time=F("elapsed") + F("away"),
        )
        return lines.order_by("is_beaten", "assisted", "turn", "total_time", "pk")

    def entry_of(self, player: User | None) -> "Entry | None":
        if player is None:
            return None
        return self.entries.filter(player=player).first()

    def is_known_to(self, player: User | None) -> bool:
        """Whether the player has seen the code, and so may see how others found it."""
        return player is not None and Game.objects.has_seen(player, self.code_key)

    def try_of(self, player: User, name: str) -> Game:
        """Enters the player, and returns their one game of this code, which may be an old one.

        Closing a challenge stops nobody who has entered it.
        """
        if self.entry_of(player) is None:
            if player.pk == self.maker_id:
                raise RefusedError(Reason.OWN_CHALLENGE)
            if self.is_closed:
                raise RefusedError(Reason.CHALLENGE_CLOSED)
        with transaction.atomic():
            if not self._lock():
                raise RefusedError(Reason.CHALLENGE_CLOSED)
            self.entries.get_or_create(player=player, defaults={"name": name})
            return Game.objects.one_try(
                player, self.deal, self.level, self.code_key, challenge=self
            )

    @transaction.atomic
    def rename(self, player: User, name: str) -> None:
        self.entries.filter(player=player, is_removed=False).update(name=name)
        Challenge.objects.filter(pk=self.pk, maker=player).update(name=name)

    def remove(self, game: Game) -> None:
        """Takes a line off the standings. Its player keeps the game, and gets no other try."""
        self.entries.filter(player=game.player_id).update(is_removed=True)

    def set_closed(self, is_closed: bool) -> None:
        self.is_closed = is_closed
        Challenge.objects.filter(pk=self.pk).update(is_closed=is_closed)

    @transaction.atomic
    def erase(self) -> None:
        """Deletes it. The lock keeps a player from entering between its entries and itself."""
        if self._lock():
            self.delete()

    def _lock(self) -> bool:
        """Holds the row until the transaction ends. False if it has been deleted."""
        return Challenge.objects.select_for_update().filter(pk=self.pk).first() is not None


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_a_first_try(self) -> "EntryQuerySet":
        first_try = Game.objects.first_tries().filter(
            player=OuterRef("player"), code_key=OuterRef("challenge__code_key")
        )
        return self.filter(Exists(first_try))


class Entry(models.Model):
    """A player has taken a challenge. Their line in it is their first try at its code."""

    challenge = models.ForeignKey(
        Challenge,
        models.CASCADE,
        related_name="entries",
        db_index=False,  # The unique constraint's index starts with the challenge.
        verbose_name=_("challenge"),
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="mastermind_entries",
        verbose_name=_("player"),
    )
    name = models.CharField(_("name in the standings"), max_length=LONGEST_NAME, blank=True)
    is_removed = models.BooleanField(_("removed from the standings"), default=False)
    joined_at = models.DateTimeField(_("entered on"), default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_entry_a_challenge")
        ]
        verbose_name = _("entry in a challenge")
        verbose_name_plural = _("entries in challenges")

    def __str__(self) -> str:
        return self.name or gettext("Anonymous")


def usual_name(player: User | None) -> str:
    """The name that the player last gave in a challenge, or else that of their account."""
    if player is None:
        return ""
    for rows in (player.mastermind_entries.all(), player.mastermind_challenges.all()):
        name = rows.exclude(name="").values_list("name", flat=True).first()
        if name:
            return name
    if player.is_guest:
        return ""
    return player.username[:LONGEST_NAME]
