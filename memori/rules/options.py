"""What sets one game apart from another."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

# Any faster and the stage would flash more than three times a second (WCAG 2.3.1).
FASTEST_BEAT_MS = 400
SLOWEST_BEAT_MS = 10_000

FIRST_LENGTH = 3
LAST_LENGTH = 40
LEAST_LENGTH = 2

SOLO_ATTEMPTS = 5
# How many may take turns on one device.
MOST_PLAYERS = 8
MOST_SEATS = 40


@dataclass(frozen=True)
class Level:
    alternates: bool
    beat_ms: int


LEVELS = {
    1: Level(alternates=True, beat_ms=1000),
    2: Level(alternates=True, beat_ms=500),
    3: Level(alternates=False, beat_ms=1000),
    4: Level(alternates=False, beat_ms=500),
}


class Mode(StrEnum):
    STANDARD = "standard"
    PRACTICE = "practice"
    PHRASES = "phrases"
    SELF_PACED = "self-paced"
    SPAN = "span"
    LIST = "list"


@dataclass(frozen=True)
class Options:
    level: int
    # A beat is the time for which one letter shows. None when the game is self-paced.
    beat_ms: int | None
    singly: bool = False
    spoken: bool = False
    # Empty for random strings.
    phrase_language: str = ""
    # Corrected on creation where the other options contradict it.
    mode: str = Mode.STANDARD
    first_length: int = FIRST_LENGTH
    digits: bool = False
    backwards: bool = False
    # Spoken letters that sound alike come with a spelling word.
    spelled: bool = False
    accents_count: bool = False
    # Apostrophes and hyphens count. It is apart from `accents_count` because stored games
    # were judged without it.
    marks_count: bool = False
    # Who reads the words out in a class game: "teacher" or "device". Empty if they are shown.
    dictation: str = ""

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise ValueError(f"There is no level {self.level}")
        if self.beat_ms is not None and not FASTEST_BEAT_MS <= self.beat_ms <= SLOWEST_BEAT_MS:
            raise ValueError(f"A beat lasts from {FASTEST_BEAT_MS} to {SLOWEST_BEAT_MS} ms")
        if not LEAST_LENGTH <= self.first_length <= LAST_LENGTH:
            raise ValueError(f"The first string has from {LEAST_LENGTH} to {LAST_LENGTH} letters")
        object.__setattr__(self, "mode", self._true_mode().value)

    def _true_mode(self) -> Mode:
        asked = Mode(self.mode)
        if self.phrase_language:
            return Mode.LIST if asked is Mode.LIST else Mode.PHRASES
        if asked is Mode.SPAN:
            return asked
        if self.beat_ms is None:
            return Mode.SELF_PACED
        if asked is Mode.PRACTICE:
            return asked
        if self.beat_ms != LEVELS[self.level].beat_ms or self.first_length != FIRST_LENGTH:
            return Mode.PRACTICE
        if self.singly or self.spoken or self.digits or self.backwards:
            return Mode.PRACTICE
        return Mode.STANDARD

    @classmethod
    def standard(cls, level: int) -> "Options":
        return cls(level, LEVELS[level].beat_ms)

    @property
    def is_standard(self) -> bool:
        return self.mode == Mode.STANDARD

    @property
    def kind(self) -> dict[str, object]:
        """The options that two games must share for their scores to be compared."""
        if self.is_standard:
            return {"mode": self.mode, "level": self.level}
        if self.phrase_language:
            return {
                "mode": self.mode,
                "beat_ms": self.beat_ms,
                "phrase_language": self.phrase_language,
            }
        kind: dict[str, object] = {
            "mode": self.mode,
            "beat_ms": self.beat_ms,
            "digits": self.digits,
            "backwards": self.backwards,
        }
        if not self.digits:
            kind["level"] = self.level
        return kind

    def showing_time(self, length: int) -> timedelta:
        """The least time in which that many letters can be shown."""
        return timedelta(milliseconds=length * (self.beat_ms or 0))
