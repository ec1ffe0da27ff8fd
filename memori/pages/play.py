"""What the game's page shows at each moment."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import get_language, gettext

from config.kit.formatting import number
from memori import wording
from memori.models import Game
from memori.pages import standings
from memori.pages.standings import Step, Verdict
from memori.rules import ClassPlay, Mode, Phase, Play, SpanTest
from memori.rules.variants import SPAN_STRINGS

QWERTY = ("QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM")
AZERTY = ("AZERTYUIOP", "QSDFGHJKLM", "WXCVBN")
DIGITS = ("12345", "67890")


@dataclass(frozen=True)
class Meter:
    """The progress bar under the stage."""

    value: int
    goal: int
    label: str


@dataclass(frozen=True)
class Screen:
    """The game's page under the 1989 rules. The subclasses adapt it to the other games."""

    game: Game
    play: Play
    # The player has read how the last attempt ended.
    moved_on: bool = False

    @cached_property
    def ending(self) -> Verdict | None:
        """How the attempt ended, if the last answer ended it."""
        endings = self.play.endings
        if endings and endings[-1] is self.play.rounds[-1] and not self.moved_on:
            return Verdict(endings[-1], self.game)
        return None

    @property
    def part(self) -> str:
        """The template that fills the page."""
        if self.ending:
            return "memori/play/ending.html"
        if self.is_asking:
            return "memori/play/round.html"
        return "memori/play/ready.html"

    @property
    def is_asking(self) -> bool:
        return self.play.phase is Phase.ASKING

    @property
    def attempt(self) -> int:
        return self.ending.round.attempt if self.ending else self.play.attempt

    @cached_property
    def score(self) -> int:
        return self.play.score_of(self.attempt)

    @property
    def was_right(self) -> bool:
        return bool(self.score)

    @property
    def name(self) -> str:
        return "" if self.game.is_solo else self.game.names[self.attempt - 1]

    @property
    def is_hand_over(self) -> bool:
        return len(self.game.names) > 1 and not self.play.rounds_of(self.attempt)

    @cached_property
    def title(self) -> str:
        if self.ending:
            return self.ending.title
        if self.is_asking:
            return gettext("Type it backwards") if self.game.backwards else gettext("Type it")
        if self.is_hand_over:
            return gettext("Next player") if self.attempt > 1 else gettext("First player")
        return gettext("Right!") if self.was_right else gettext("Ready?")

    @property
    def subtitle(self) -> str:
        place = {"number": self.attempt, "total": self.play.attempts}
        who = self.name or gettext("attempt %(number)s of %(total)s") % place
        return f"{wording.headline(self.play.options)} · {who}"

    @cached_property
    def best(self) -> int:
        return self.game.best_of_its_kind()

    @property
    def badge(self) -> str:
        if self.game.sets_records and self.best:
            return gettext("Best %(score)s") % {"score": self.best}
        if self.game.score > self.score:
            return gettext("To beat: %(score)s") % {"score": self.game.score}
        return ""

    @property
    def meter(self) -> Meter:
        values = {"score": self.score, "best": self.best}
        if self.score < self.best:
            return Meter(self.score, self.best, gettext("%(score)s of %(best)s") % values)
        if self.score:
            return Meter(1, 1, gettext("%(score)s, the best so far") % values)
        return Meter(0, 1, gettext("No score yet"))

    @property
    def length(self) -> str:
        return wording.length(self.play.next_length, self.play.options)

    @property
    def coming(self) -> str:
        """What the next showing will bring."""
        if self.game.mode == Mode.LIST:
            return gettext("The whole list, shortest first, until you slip.")
        if not self.game.phrase_language:
            return self.length
        if self.score:
            message = gettext("That was %(length)s letters. The next phrase is longer.")
            return message % {"length": self.score}
        return gettext("The first phrase is a short one.")

    @property
    def result(self) -> str:
        return gettext("This attempt scores %(score)s.") % {"score": self.score}

    @property
    def praise(self) -> str:
        return standings.praise(self.game, self.score, self.ending)

    @property
    def announcement(self) -> str:
        if self.ending:
            return f"{self.title}. {self.result} {self.praise}"
        if self.is_hand_over:
            return gettext("Pass the device to %(name)s.") % {"name": self.name}
        return self.title

    @property
    def slots(self) -> range:
        return range(self.play.next_length)

    @property
    def pad(self) -> tuple[str, ...]:
        """The rows of keys. There are none where accents count: the device's keyboard has those."""
        if self.game.accents_count:
            return ()
        if self.game.digits:
            return DIGITS
        return AZERTY if get_language() == "fr" else QWERTY

    @property
    def voice(self) -> str:
        return self.game.phrase_language or get_language()

    @property
    def spelling_words(self) -> str:
        return wording.SPELLING_WORDS[self.voice] if self.game.spelled else ""


@dataclass(frozen=True)
class SpanScreen(Screen):
    play: SpanTest

    @cached_property
    def slip(self) -> Verdict | None:
        """The last answer, if it was wrong and the test goes on."""
        if not self.play.rounds:
            return None
        latest = self.play.rounds[-1]
        if latest.answer and not latest.is_right:
            return Verdict(latest, self.game)
        return None

    @property
    def was_right(self) -> bool:
        return bool(self.play.rounds) and not self.slip

    @cached_property
    def title(self) -> str:
        return self.slip.title if self.slip else super().title

    @property
    def subtitle(self) -> str:
        return wording.kind(self.play.options)

    @property
    def badge(self) -> str:
        return ""

    @property
    def meter(self) -> Meter:
        done = len(self.play.answered)
        place = {"number": done + 1, "total": SPAN_STRINGS}
        return Meter(done, SPAN_STRINGS, gettext("String %(number)s of %(total)s") % place)

    @property
    def result(self) -> str:
        return gettext("Your span score is %(span)s.") % {"span": number(self.play.span or 0, 1)}


@dataclass(frozen=True)
class ClassScreen(Screen):
    play: ClassPlay

    @property
    def is_waiting(self) -> bool:
        return self.play.phase is Phase.WAITING

    @property
    def is_closed(self) -> bool:
        """Whether the host has closed the round, so that its string may be shown."""
        return bool(self.play.strings) and not self.play.is_open

    @property
    def part(self) -> str:
        if self.is_waiting:
            return "memori/play/waiting.html"
        if self.game.dictation:
            return "memori/play/dictation.html"
        return super().part

    @cached_property
    def verdict(self) -> Verdict | None:
        latest = self.play.latest
        if self.is_closed and latest and latest.answer:
            return Verdict(latest, self.game)
        return None

    @property
    def podium(self) -> list[Step]:
        if self.game.room and self.is_closed:
            return standings.podium(self.game.room)
        return []

    @property
    def was_right(self) -> bool:
        return False

    @property
    def name(self) -> str:
        return self.game.name

    @cached_property
    def title(self) -> str:
        if self.verdict:
            return gettext("Right!") if self.verdict.round.is_right else self.verdict.title
        if self.is_closed:
            return gettext("No answer")
        if self.is_waiting:
            return gettext("Answer sent") if self.play.is_open else gettext("You are in")
        if self.is_asking:
            return super().title
        return gettext("Round %(number)s") % {"number": self.attempt}

    @property
    def subtitle(self) -> str:
        return f"{gettext('Class game')} · {self.name}"

    @property
    def badge(self) -> str:
        return gettext("Score: %(score)s") % {"score": self.play.known_score}

    @property
    def meter(self) -> Meter:
        place = {"number": self.attempt, "total": self.play.attempts}
        label = gettext("Round %(number)s of %(total)s") % place
        return Meter(self.attempt, self.play.attempts, label)

    @property
    def coming(self) -> str:
        return self.length


def screen_of(game: Game, play: Play, *, moved_on: bool = False) -> Screen:
    if isinstance(play, ClassPlay):
        return ClassScreen(game, play)
    if isinstance(play, SpanTest):
        return SpanScreen(game, play, moved_on)
    return Screen(game, play, moved_on)
