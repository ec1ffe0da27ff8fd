"""What the start page shows beside its form."""

from dataclasses import dataclass

from django.forms.boundfield import BoundField, BoundWidget
from django.utils.translation import gettext

from config.kit.lists import ListedGame
from config.kit.models import User
from memori import wording
from memori.models import Game, Pupil, Role

SAMPLES = {1: "KOMURA", 2: "ETAVIL", 3: "XQEHZB", 4: "WNYJAC"}


@dataclass(frozen=True)
class LevelCard:
    radio: BoundWidget
    number: int
    sample: str
    best: int | None


def level_cards(field: BoundField, bests: dict[int, int]) -> list[LevelCard]:
    return [
        LevelCard(radio, level, SAMPLES[level], bests.get(level))
        for radio, level in zip(field, SAMPLES, strict=True)
    ]


def things_to_resume(player: User, count: int) -> list[ListedGame]:
    """Open homework first, then games and rooms."""
    games = player.memori_games.under_way().select_related("room").played_first()
    listed = homework_to_resume(player) + [_listed_game(game) for game in games[:count]]
    return listed[:count]


def homework_to_resume(player: User) -> list[ListedGame]:
    listed = []
    for pupil in Pupil.objects.reachable_by(player).with_open_homework():
        title = gettext("Homework: %(title)s") % {"title": pupil.source.title}
        listed.append(ListedGame(pupil.get_absolute_url(), title, [pupil.name]))
    return listed


def _listed_game(game: Game) -> ListedGame:
    details = [wording.summary(game.options)]
    if game.room is None or game.role == Role.SPARE:
        return ListedGame(game.get_absolute_url(), "Memori", details)
    if game.room.is_class:
        return ListedGame(game.room.get_absolute_url(), gettext("Memori class game"), details)
    return ListedGame(game.room.get_absolute_url(), gettext("Memori room"), details)
