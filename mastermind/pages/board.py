"""What a game's page is given, while it is played and once it is over."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string

from config.kit.http import Request
from mastermind import daily, wording
from mastermind.models import Challenge, Game, Move
from mastermind.models.dailies import streaks_of
from mastermind.pages.daily import url_of
from mastermind.pages.solution import blank_grid


@dataclass(frozen=True)
class Row:
    move: Move
    fitting: int | None  # How many codes fit after it, if the player is shown that.

    @cached_property
    def sentence(self) -> str:
        sentence = wording.row(self.move)
        if self.fitting:
            return f"{sentence} {wording.codes_fit(self.fitting)}."
        return sentence


def counted_rows(game: Game, moves: Sequence[Move]) -> list[Row]:
    counts = game.codes_fitting_after(moves)
    return [Row(move, count) for move, count in zip(moves, counts, strict=True)]


def in_play(game: Game) -> dict[str, Any]:
    rows = counted_rows(game, list(game.moves.all()[: game.turn]))
    return {
        "game": game,
        "rows": rows,
        "fitting": rows[-1].fitting if rows else None,
        "holes": range(game.pegs),
        "rows_to_come": range(game.turn + 2, game.rows + 1),
        "stopwatches": json.dumps(game.stopwatches),
        **blank_grid(game.format),
    }


def result(request: Request, game: Game) -> dict[str, Any]:
    moves = list(game.moves.all())
    context: dict[str, Any] = {
        "game": game,
        "moves": moves,
        "challenges": Challenge.objects.entered_with(game),
    }
    if game.daily_id:
        context["day_url"] = url_of(game.daily_id)
        context["streaks"] = streaks_of(request.player)
        context["shared"] = _shared_text(
            game, moves, request.build_absolute_uri(context["day_url"])
        )
    return context


def _shared_text(game: Game, moves: Sequence[Move], link: str) -> str:
    grid = daily.clue_grid(move.answer for move in moves)
    context = {"game": game, "grid": grid, "link": link}
    return render_to_string("mastermind/shared.txt", context).strip()
