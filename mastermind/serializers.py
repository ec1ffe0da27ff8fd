"""What may leave the server about a game. Its code never does until it is over."""

from dataclasses import asdict
from typing import Any

from mastermind.models import Game


def exported_game(game: Game) -> dict[str, Any]:
    return {
        "mode": game.mode,
        "level": game.level,
        "format": asdict(game.format),
        "daily": game.daily_id.isoformat() if game.daily_id else None,
        "status": game.status,
        "started": game.started_at.isoformat(),
        "last_played": game.played_at.isoformat(),
        "seconds": game.elapsed.total_seconds(),
        "assisted": game.assisted,
        "hints": len(game.hints),
        "secret": list(game.code) if game.is_over else None,
        "rows": [{"guess": list(move.code), **move.answer._asdict()} for move in game.moves.all()],
    }
