"""Deals that several players try once each: the daily, and challenges between friends."""

from dataclasses import asdict, replace
from datetime import date, datetime
from random import Random

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.errors import RefusedError
from config.kit.models import User
from mastermind import daily
from mastermind.board import Deal, Reason
from mastermind.models.games import LONGEST_NAME, Game, GameQuerySet, Status, site_today
from mastermind.models.preferences import Mode, ModeAndFormat
from mastermind.rules import from_digits, to_digits

# No two of these look alike, and with no vowel they spell nothing. Twelve make 57 bits.
SLUG_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"
SLUG_LENGTH = 12
IS_ANSWER = (
    models.Q(games__is_second_try=False, games__is_removed=False)
    & ~models.Q(games__status=Status.PLAYING)
    & ~models.Q(games__player=models.F("maker"))
)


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
        return cls.for_day(site_today(), rng)

    @classmethod
    def for_day(cls, day: date, rng: Random) -> "DailyCode":
        drawn = {"secret": to_digits(daily.FORMAT.draw(rng))}
        return cls.objects.get_or_create(day=day, defaults=drawn)[0]

    def try_of(self, player: User) -> Game:
        """The player's one game of this day, new or not."""
        is_late = self.day < site_today()
        return Game.objects.one_try(
            player, self.deal, daily.LEVEL, {"daily": self}, is_late=is_late
        )


def new_slug() -> str:
    return get_random_string(SLUG_LENGTH, SLUG_CHARACTERS)


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def make(self, maker: User, name: str, deal: Deal, level: str, **fields: bool) -> "Challenge":
        setup = {"mode": deal.mode, "level": level, **asdict(deal.format)}
        codes = {"secret": to_digits(deal.secret), "dealt": [to_digits(row) for row in deal.dealt]}
        return self.create(maker=maker, name=name, **setup, **codes, **fields)

    @transaction.atomic
    def from_game(self, game: Game, name: str) -> "Challenge":
        """The game opens the standings. One that is a try already keeps its challenge."""
        game = Game.objects.select_for_update().get(pk=game.pk)
        if not game.is_over:
            raise RefusedError(Reason.NOT_FINISHED)
        if game.holds_todays_code:
            raise RefusedError(Reason.TODAYS_CODE)
        if game.challenge:
            return game.challenge
        deal = replace(game.deal, mode=Mode.CLASSIC) if game.daily_id else game.deal
        challenge = self.make(game.player, name, deal, game.level)
        Game.objects.filter(pk=game.pk).update(challenge=challenge, name=name)
        return challenge

    def with_answers(self) -> "ChallengeQuerySet":
        """Adds `answers`, the number of others who have finished."""
        return self.annotate(answers=models.Count("games", filter=IS_ANSWER))

    def answered_since(self, moment: datetime) -> "ChallengeQuerySet":
        """The latest to be answered comes first."""
        dated = self.with_answers().alias(latest=models.Max("games__played_at", filter=IS_ANSWER))
        return dated.filter(latest__gte=moment).order_by("-latest")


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
    dealt = models.JSONField(default=list, editable=False)
    is_set_by_hand = models.BooleanField(_("code chosen by its maker"), default=False)
    is_closed = models.BooleanField(_("closed to new players"), default=False)
    made_at = models.DateTimeField(_("made on"), default=timezone.now)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["-made_at", "-pk"]
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")

    def __str__(self) -> str:
        return " · ".join([gettext("Challenge"), self.get_mode_display(), self.get_level_display()])

    def get_absolute_url(self) -> str:
        return reverse("mastermind:challenge", args=[self.slug])

    @property
    def deal(self) -> Deal:
        dealt = tuple(map(from_digits, self.dealt))
        return Deal(self.format, self.mode, from_digits(self.secret), dealt)

    def tries(self) -> GameQuerySet:
        return Game.objects.first_tries().filter(challenge=self)

    def standings(self) -> GameQuerySet:
        """Wins first, those without help before the others, then by rows and by time."""
        lines = self.tries().finished().filter(is_removed=False)
        lines = lines.annotate(
            is_beaten=models.Case(models.When(status=Status.WON, then=0), default=1),
            total_time=models.F("elapsed") + models.F("away"),
        )
        return lines.order_by("is_beaten", "assisted", "turn", "total_time", "pk")

    def is_known_to(self, player: User | None) -> bool:
        """Whether the player has seen the code, and so may see how others found it."""
        if player is None:
            return False
        return player.pk == self.maker_id or self.tries().finished().filter(player=player).exists()

    def try_of(self, player: User, name: str) -> Game:
        """The player's one game of it, new or not. Closing it stops nobody who has begun."""
        if game := self.tries().filter(player=player).first():
            return game
        if player.pk == self.maker_id:
            raise RefusedError(Reason.OWN_CHALLENGE)
        if self.is_closed:
            raise RefusedError(Reason.CHALLENGE_CLOSED)
        return Game.objects.one_try(player, self.deal, self.level, {"challenge": self}, name=name)

    @transaction.atomic
    def rename(self, player: User, name: str) -> None:
        self.tries().filter(player=player, is_removed=False).update(name=name)
        Challenge.objects.filter(pk=self.pk, maker=player).update(name=name)

    def remove(self, game: Game) -> None:
        """Takes a line off the standings. Its player keeps the game, and gets no other try."""
        self.tries().filter(pk=game.pk).update(is_removed=True)

    def set_closed(self, is_closed: bool) -> None:
        self.is_closed = is_closed
        self.save(update_fields=["is_closed"])


def mark_second_tries(guest: User, user: User) -> None:
    """Before two players become one, leaves a single try that counts at each deal."""
    for player, maker in ((guest, user), (user, guest)):
        Game.objects.filter(player=player, challenge__maker=maker).update(is_second_try=True)
    for shared in ("daily_id", "challenge_id"):
        tries = Game.objects.first_tries().exclude(**{shared: None})
        brought = {getattr(game, shared): game for game in tries.filter(player=guest)}
        also_held = tries.filter(player=user, **{f"{shared}__in": list(brought)})
        pairs = [(game, brought[getattr(game, shared)]) for game in also_held]
        seconds = [sorted(pair, key=_precedence)[1].pk for pair in pairs]
        Game.objects.filter(pk__in=seconds).update(is_second_try=True)


def _precedence(game: Game) -> tuple[bool, datetime | bool]:
    """The first to have a guess counts. With none on either side, one given up does."""
    if game.guesses:
        # Release 1 did not note when that was.
        return False, game.first_guess_at or game.started_at
    return True, not game.is_over
