from memori.models.game import Game, Role, Round
from memori.models.options import Mode
from memori.models.phrase import Phrase, WordList
from memori.models.preferences import Company, Preferences
from memori.models.room import Room

__all__ = ["Company", "Game", "Mode", "Phrase", "Preferences", "Role", "Room", "Round", "WordList"]
