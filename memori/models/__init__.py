from memori.models.game import Game, Role, Round
from memori.models.homework import Answer, Homework, Pupil, Visit
from memori.models.options import Mode
from memori.models.phrase import Phrase, WordList
from memori.models.preferences import Company, Preferences
from memori.models.room import Room

__all__ = [
    "Answer",
    "Company",
    "Game",
    "Homework",
    "Mode",
    "Phrase",
    "Preferences",
    "Pupil",
    "Role",
    "Room",
    "Round",
    "Visit",
    "WordList",
]
