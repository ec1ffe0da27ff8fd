from mastermind.models.challenges import Challenge, DailyCode
from mastermind.models.games import Game, Move, Status
from mastermind.models.preferences import Level, Mode, Preferences

__all__ = ["Challenge", "DailyCode", "Game", "Level", "Mode", "Move", "Preferences", "Status"]
