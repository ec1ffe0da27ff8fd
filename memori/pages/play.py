"""What the game's page shows at each moment."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language, gettext

from memori import wording
from memori.models import Game
from memori.pages.standings import Ending
from memori.rules import Phase, Play

QWERTY = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
AZERTY = ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN")


@dataclass(frozen=True)
class Screen:
    game: Game
    play: Play
    # The player has read how the last attempt ended.
    moved_on: bool = False

    @cached_property
    def ending(self) -> Ending | None:
        """How the attempt ended, if that is the latest news."""
        rounds = self.play.rounds
        if rounds and rounds[-1].ends_attempt and not self.moved_on:
            return Ending(self.play, rounds[-1])
        return None

    @property
    def is_asking(self) -> bool:
        return self.play.phase is Phase.ASKING

    @property
    def attempt(self) -> int:
        return self.ending.round.attempt if self.ending else self.play.attempt

    @property
    def score(self) -> int:
        return self.play.score_of(self.attempt)

    @property
    def name(self) -> str:
        return "" if self.game.is_solo else self.game.names[self.attempt - 1]

    @property
    def is_hand_over(self) -> bool:
        return len(self.game.names) > 1 and not self.play.rounds_of(self.attempt)

    @property
    def title(self) -> str:
        if self.ending:
            return self.ending.title
        if self.is_asking:
            return gettext("Type it")
        if self.is_hand_over:
            return gettext("Next player") if self.attempt > 1 else gettext("First player")
        return gettext("Right!") if self.score else gettext("Ready?")

    @property
    def subtitle(self) -> str:
        place = {"number": self.attempt, "total": self.play.attempts}
        who = self.name or gettext("attempt %(number)s of %(total)s") % place
        return f"{wording.headline(self.play.options)} · {who}"

    @property
    def announcement(self) -> str:
        if self.ending:
            return f"{self.title}. {self.ending.result} {self.ending.praise}"
        if self.is_hand_over:
            return gettext("Pass the device to %(name)s.") % {"name": self.name}
        return self.title

    @property
    def slots(self) -> range:
        return range(self.play.next_length)

    @property
    def pad(self) -> tuple[str, ...]:
        return AZERTY if get_language() == "fr" else QWERTY
