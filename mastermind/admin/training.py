"""Training boards and lessons."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from config.kit.admin_filters import GuestFilter
from config.kit.admin_guards import PlayAdmin, PlayRecordAdmin, ReadOnly
from mastermind.admin.common import SECRET_FIELDS, GameGuestFilter
from mastermind.models import (
    Introduction,
    TrainingBoard,
)
from mastermind.models.training import progress_of


@admin.register(TrainingBoard)
class TrainingBoardAdmin(PlayRecordAdmin[TrainingBoard]):
    secret_fields = SECRET_FIELDS
    list_display = ["technique", "difficulty", "player", "state", "had_help"]
    list_filter = [GameGuestFilter, "technique", "game__status"]
    list_select_related = ["game__player"]
    search_fields = ["game__player__username"]
    fields = ["game", "technique", "difficulty", "counts", "rating"]

    @admin.display(description=_("player"), ordering="game__player__username")
    def player(self, board: TrainingBoard) -> str:
        return str(board.game.player)

    @admin.display(description=_("state"), ordering="game__status")
    def state(self, board: TrainingBoard) -> str:
        return board.game.get_status_display()

    @admin.display(description=_("played with help"), ordering="game__assisted", boolean=True)
    def had_help(self, board: TrainingBoard) -> bool:
        return board.game.assisted

    @admin.display(description=_("player’s rating now"))
    def rating(self, board: TrainingBoard) -> int:
        return progress_of(board.game.player).rating


@admin.register(Introduction)
class IntroductionAdmin(ReadOnly, PlayAdmin[Introduction]):
    list_display = fields = ("technique", "player", "seen_at")
    list_filter = [GuestFilter, "technique"]
    list_select_related = ["player"]
    search_fields = ["player__username"]
