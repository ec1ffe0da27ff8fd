"""What the pages that start a game show beside their forms."""

from django.utils.translation import gettext

from config.kit.lists import ListedGame
from config.kit.models import User
from memori import wording
from memori.models import Game, Role


def games_to_resume(player: User, count: int) -> list[ListedGame]:
    games = player.memori_games.under_way().select_related("room").played_first()
    return [_listed(game) for game in games[:count]]


def _listed(game: Game) -> ListedGame:
    details = [wording.summary(game.options)]
    if game.room is None or game.role == Role.SPARE:
        return ListedGame(game.get_absolute_url(), "Memori", details)
    if game.room.is_class:
        return ListedGame(game.room.get_absolute_url(), gettext("Memori class game"), details)
    return ListedGame(game.room.get_absolute_url(), gettext("Memori room"), details)
