"""A player's games, one by one and added up."""

from dataclasses import dataclass
from itertools import product
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config.kit.charts import Chart, Point
from config.kit.formatting import clock, day
from config.kit.lists import ListedGame
from config.kit.models import User
from mastermind import wording
from mastermind.board import ONE_GUESS_MODES
from mastermind.levels import LEVELS
from mastermind.models import Game, Level, Mode
from mastermind.models.dailies import streaks_of
from mastermind.models.records import records_of
from mastermind.models.training import progress_of
from mastermind.pages import training
from mastermind.records import FormatRecord

GAMES_TO_RESUME = 3


def listed(game: Game) -> ListedGame:
    details = []
    if game.level not in LEVELS:
        details.append(wording.whole_format(game.format))
    guesses = ngettext("%(count)s guess", "%(count)s guesses", game.guesses)
    details += [day(game.played_at), guesses % {"count": game.guesses}, clock(game.elapsed)]
    if game.assisted:
        details.append(_("With help"))
    if game.is_second_try:
        details.append(_("Second try"))

    title = str(game)
    # A daily's name has the word already.
    if game.challenge_id and not game.daily_id:
        title = " · ".join([_("Challenge"), title])
    outcome = game.get_status_display() if game.is_over else ""
    return ListedGame(game.get_absolute_url(), title, details, outcome, game.is_won)


def to_resume(player: User | None) -> tuple[list[ListedGame], int]:
    """A few games in progress, and the number of those that are left out."""
    if player is None:
        return [], 0
    games = Game.objects.filter(player=player).to_resume()
    shown = [listed(game) for game in games[:GAMES_TO_RESUME]]
    if len(shown) < GAMES_TO_RESUME:
        return shown, 0
    return shown, games.count() - len(shown)


@dataclass(frozen=True)
class ChartedRecord:
    record: FormatRecord
    distribution: Chart | None
    trend: Chart | None


def statistics(player: User | None) -> dict[str, Any]:
    records = records_of(player)
    groups = []
    for mode, level in product(Mode, Level):
        alike = [record for record in records if record.mode == mode and record.level == level]
        if alike:
            groups.append(_group(mode, level, alike))
    plays_daily = any(record.mode == Mode.DAILY for record in records)
    return {
        "groups": groups,
        "training": training.figures(progress_of(player)),
        "streaks": streaks_of(player) if plays_daily else None,
        "lacks_skill": any(record.games_lacking_skill for record in records),
    }


def _group(mode: Mode, level: Level, records: list[FormatRecord]) -> dict[str, Any]:
    """A level's totals, and its formats, the most played first."""
    most_played = sorted(records, key=lambda record: len(record.results), reverse=True)
    formats = [ChartedRecord(one, _distribution(one), _trend(one)) for one in most_played]
    if mode == Mode.PUZZLE:
        formats = []  # Puzzles differ too much from each other for their times to compare.
    return {
        "mode": mode,
        "level": level,
        "played": sum(record.summary.played for record in records),
        "won": sum(record.summary.won for record in records),
        "formats": formats,
        "names_formats": level not in LEVELS,
    }


def _distribution(record: FormatRecord) -> Chart | None:
    if record.mode in ONE_GUESS_MODES or not record.summary.won:
        return None
    points = [Point(str(guesses), wins) for guesses, wins in record.summary.wins_by_guesses.items()]
    return Chart(_("Wins by number of guesses"), _("Guesses"), _("Wins"), points)


def _trend(record: FormatRecord) -> Chart | None:
    if len(record.skills) < 2:
        return None
    points = [Point(str(number), skill, str(skill)) for number, skill in record.skills.items()]
    return Chart(_("Skill, game after game"), _("Game"), _("Skill"), points)
