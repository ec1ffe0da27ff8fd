from mastermind.models.games import DailyCode, Game, Move, Status
from mastermind.models.preferences import Level, Mode, Preferences

__all__ = ["DailyCode", "Game", "Level", "Mode", "Move", "Preferences", "Status"]
