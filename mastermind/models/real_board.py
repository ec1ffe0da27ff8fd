"""Recognises a stored game among the rows that were entered as a game on the table."""

from collections import defaultdict
from collections.abc import Iterable

from mastermind.models.games import Game, GameQuerySet
from mastermind.models.moves import Move
from mastermind.rules import Code, Score, to_digits


def games_with_rows(games: GameQuerySet, rows: Iterable[tuple[Code, Score]]) -> list[Game]:
    """The games in progress that these rows come from.

    It takes two rows in common, since one may be chance. One is enough if either side has only one.
    """
    clues = set(rows)
    guesses = [to_digits(guess) for guess, _answer in clues]
    moves = Move.objects.filter(game__in=games.in_progress(), guess__in=guesses)
    in_common = defaultdict(set)
    for move in moves.select_related("game"):
        if move.clue in clues:
            in_common[move.game].add(move.clue)

    found = []
    for game, shared in in_common.items():
        enough = min(2, len(clues), game.turn)
        if len(shared) >= enough:
            found.append(game)
    return found


def mark_as_helped(games: Iterable[Game]) -> None:
    Game.objects.in_progress().filter(pk__in=[game.pk for game in games]).update(assisted=True)
