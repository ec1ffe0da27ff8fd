from mastermind.models.challenges import Challenge, Entry
from mastermind.models.dailies import DailyCode
from mastermind.models.games import Game, Status
from mastermind.models.moves import Move
from mastermind.models.preferences import Level, Mode, Preferences
from mastermind.models.sightings import Sighting
from mastermind.models.training import Introduction, Technique, TrainingBoard

__all__ = [
    "Challenge",
    "DailyCode",
    "Entry",
    "Game",
    "Introduction",
    "Level",
    "Mode",
    "Move",
    "Preferences",
    "Sighting",
    "Status",
    "Technique",
    "TrainingBoard",
]
