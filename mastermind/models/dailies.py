"""The daily challenge: one code a day for the whole site."""

from collections import Counter
from datetime import date
from random import Random
from uuid import uuid4

from django.db import models
from django.db.models import Count, OuterRef, Subquery
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.kit.models import User
from mastermind import daily
from mastermind.board import Deal
from mastermind.models.games import Game, GameQuerySet, Status, site_today
from mastermind.models.preferences import Mode
from mastermind.rules import from_digits, to_digits


class DailyCodeQuerySet(models.QuerySet["DailyCode"]):
    def games(self) -> GameQuerySet:
        """The games of these days' codes, whether started from the day or from a challenge."""
        return Game.objects.filter(code_key__in=self.values("code_key"))

    def games_by_day(self, player: User | None) -> dict[date, Game]:
        """The player's game of each of these days. A first try goes before a second one."""
        if player is None:
            return {}
        day = DailyCode.objects.filter(code_key=OuterRef("code_key")).values("day")
        games = self.games().filter(player=player).order_by("is_second_try", "pk")
        by_day: dict[date, Game] = {}
        for game in games.annotate(day=Subquery(day)):
            by_day.setdefault(game.day, game)  # type: ignore[attr-defined]
        return by_day

    def results(self) -> Counter[int | None]:
        """The number of players who won in each number of guesses. None stands for a loss."""
        finished = self.games().first_tries().finished()
        players: Counter[int | None] = Counter()
        for status, guesses, count in finished.values_list("status", "turn").annotate(Count("pk")):
            if status == Status.WON:
                players[guesses] += count
            else:
                players[None] += count
        return players


class DailyCode(models.Model):
    """Chosen at random when the day's first player starts, so that nothing can foretell it."""

    day = models.DateField(_("day"), primary_key=True)
    secret = models.CharField(_("secret code"), max_length=8, editable=False)
    code_key = models.UUIDField(
        _("identity of the code"), default=uuid4, unique=True, editable=False
    )

    objects = DailyCodeQuerySet.as_manager()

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
    def for_day(cls, day: date, rng: Random) -> "DailyCode":
        secret = to_digits(daily.FORMAT.draw(rng))
        code, _is_new = cls.objects.get_or_create(day=day, defaults={"secret": secret})
        return code

    def try_of(self, player: User) -> Game:
        """The player's one game of this code, new or not."""
        is_late = self.day < site_today()
        return Game.objects.one_try(
            player, self.deal, daily.LEVEL, self.code_key, daily=self, is_late=is_late
        )


def streaks_of(player: User | None) -> daily.Streaks:
    """Only a first try that was started on its own day counts."""
    if player is None:
        return daily.Streaks(current=0, longest=0)
    on_time = Game.objects.filter(player=player, mode=Mode.DAILY, is_late=False).first_tries()
    days = on_time.finished().values_list("daily", "status")
    won_on = {day: status == Status.WON for day, status in days}
    return daily.streaks(won_on, site_today())
