"""A player's finished games, grouped for the statistics."""

from collections import defaultdict

from config.kit.models import User
from mastermind.board import ONE_GUESS_MODES, TRAINING
from mastermind.models.games import Game, GameQuerySet, Status
from mastermind.records import FormatRecord, Result
from mastermind.rules import Format


def records_of(player: User | None) -> list[FormatRecord]:
    """One record for each mode, level and format that the player has finished a first try of."""
    if player is None:
        return []
    games = Game.objects.filter(player=player).exclude(mode=TRAINING)
    games = games.first_tries().finished().order_by("played_at", "pk")
    setup = ("mode", "level", "pegs", "colours", "max_repeats", "rows")
    outcome = ("pk", "status", "turn", "elapsed", "assisted", "skill")

    results = defaultdict(list)
    for game in games.values_list(*setup, *outcome, named=True):
        result = Result(
            pk=game.pk,
            won=game.status == Status.WON,
            guesses=1 if game.mode in ONE_GUESS_MODES else game.turn,
            time=game.elapsed,
            assisted=game.assisted,
            skill=game.skill,
        )
        results[game[: len(setup)]].append(result)

    records = []
    for (mode, level, *sizes), alike in results.items():
        records.append(FormatRecord(mode, level, Format(*sizes), alike))
    return records


def games_missing_from_trends(player: User | None) -> GameQuerySet:
    """The games that a trend would show, if their skill had been worked out."""
    missing: list[int] = []
    for record in records_of(player):
        missing += record.games_lacking_skill
    return Game.objects.filter(pk__in=missing)
