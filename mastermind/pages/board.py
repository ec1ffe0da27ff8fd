"""What a game's page is given, while it is played and once it is over."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.template.loader import render_to_string

from config.kit.http import Request
from config.kit.prepared import prepared
from mastermind import daily, solver, wording
from mastermind.forms import AidsForm, NameForm
from mastermind.models import Game, Move
from mastermind.pages.daily import address_of, streaks_of


@dataclass(frozen=True)
class Row:
    move: Move
    fitting: int | None = None  # How many codes fit after it, where the player may know.

    @cached_property
    def sentence(self) -> str:
        said = wording.row(self.move)
        return f"{said} {wording.codes_fit(self.fitting)}." if self.fitting else said


def counted_rows(game: Game, moves: Sequence[Move]) -> list[Row]:
    """With the aid, every row has its count. Last chance always tells that of the whole board."""
    if not (game.shows_count or game.is_last_chance):
        return [Row(move) for move in moves]
    clues, rows, fitting = game.clues(), [], None
    for move in moves:
        if fitting != 1 and (game.shows_count or move.number == game.turn):
            fitting = solver.count(game.format, clues[: move.number])
        rows.append(Row(move, fitting))
    return rows


@prepared
def _moves(game: int) -> QuerySet[Move]:
    return Move.objects.filter(game=game)


def in_play(game: Game) -> dict[str, Any]:
    rows = counted_rows(game, _moves(game.pk)[: game.turn])
    return {
        "game": game,
        "rows": rows,
        "fitting": rows[-1].fitting if rows else None,
        "holes": range(game.pegs),
        "rows_to_come": range(game.turn + 2, game.rows + 1),
        "aids_form": AidsForm(None, game),
        "stopwatches": json.dumps(game.stopwatches),
    }


def result(request: Request, game: Game) -> dict[str, Any]:
    moves = _moves(game.pk)
    context: dict[str, Any] = {"game": game, "moves": moves}
    if not (game.challenge_id or game.holds_todays_code):
        context["name_form"] = NameForm(None, request.player)
    if game.daily_id:
        context["day_url"] = address_of(game.daily_id)
        context["streaks"] = streaks_of(request.player)
        grid = daily.clue_grid(move.answer for move in moves)
        link = request.build_absolute_uri(context["day_url"])
        text = render_to_string("mastermind/shared.txt", {"game": game, "grid": grid, "link": link})
        context["shared"] = text.strip()
    return context
