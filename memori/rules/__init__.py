"""The rules of every mode of Memori. Imports no Django."""

from memori.rules.options import FIRST_LENGTH, LAST_LENGTH, LEVELS, Mode, Options
from memori.rules.play import Phase, Play, Round
from memori.rules.refusals import Reason, RefusedError
from memori.rules.strings import draw_string
from memori.rules.variants import ClassPlay, ListPlay, SpanTest

__all__ = [
    "FIRST_LENGTH",
    "LAST_LENGTH",
    "LEVELS",
    "ClassPlay",
    "ListPlay",
    "Mode",
    "Options",
    "Phase",
    "Play",
    "Reason",
    "RefusedError",
    "Round",
    "SpanTest",
    "draw_string",
]
