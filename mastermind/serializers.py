"""What may leave the server about a game or a challenge, and for whom."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, Self

from config.kit.models import User
from mastermind.models import Challenge, Entry, Game, Introduction, Sighting, TrainingBoard
from mastermind.rules import Format


@dataclass(frozen=True)
class Invitation:
    """All that the holder of a link learns of a challenge."""

    slug: str
    name: str
    mode: str
    level: str
    format: Format
    is_one_guess: bool
    is_set_by_hand: bool
    is_closed: bool

    @classmethod
    def of(cls, challenge: Challenge) -> Self:
        return cls(
            slug=challenge.slug,
            name=challenge.name,
            mode=challenge.get_mode_display(),
            level=challenge.get_level_display(),
            format=challenge.format,
            is_one_guess=bool(challenge.dealt),
            is_set_by_hand=challenge.is_set_by_hand,
            is_closed=challenge.is_closed,
        )


@dataclass(frozen=True)
class Standing:
    """All that the holder of a link learns of someone's try: neither its rows nor its account."""

    pk: int
    place: int | None  # Only a win has one.
    name: str
    is_won: bool
    guesses: int
    time: timedelta
    skill: int | None
    assisted: bool
    is_own: bool

    @classmethod
    def of(cls, game: Game, place: int, reader: User | None) -> Self:
        return cls(
            pk=game.pk,
            place=place if game.is_won else None,
            name=game.name,
            is_won=game.is_won,
            guesses=game.guesses,
            time=game.elapsed + game.away,
            skill=game.skill,
            assisted=game.assisted,
            is_own=reader is not None and reader.pk == game.player_id,
        )


def exported_game(game: Game) -> dict[str, Any]:
    """For its player. The code stays out until the game is over."""
    where_they_apply = {
        "skill": game.skill,
        "challenge": game.challenge.slug if game.challenge else None,
        "training": _exported_board(game.training) if game.is_training else None,
        "late": game.is_late or None,
        "second_try": game.is_second_try or None,
    }
    return {
        "code_key": str(game.code_key),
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
        **{key: value for key, value in where_they_apply.items() if value is not None},
    }


def _exported_board(board: TrainingBoard) -> dict[str, Any]:
    return {"technique": board.technique, "difficulty": board.difficulty, "counts": board.counts}


def exported_introduction(introduction: Introduction) -> dict[str, Any]:
    return {"technique": introduction.technique, "seen": introduction.seen_at.isoformat()}


def exported_challenge(challenge: Challenge) -> dict[str, Any]:
    """For its maker, who knows the code. The other players' tries are their own data."""
    return {
        "challenge": challenge.slug,
        "name": challenge.name,
        "mode": challenge.mode,
        "level": challenge.level,
        "format": asdict(challenge.format),
        "secret": list(challenge.code),
        "made": challenge.made_at.isoformat(),
        "closed": challenge.is_closed,
    }


def exported_entry(entry: Entry) -> dict[str, Any]:
    """Its result is that of the player's game with the same `code_key`."""
    return {
        "challenge": entry.challenge.slug,
        "code_key": str(entry.challenge.code_key),
        "name": entry.name,
        "entered": entry.joined_at.isoformat(),
        "removed": entry.is_removed,
    }


def exported_sighting(sighting: Sighting) -> dict[str, Any]:
    return {"code_key": str(sighting.code_key), "seen": sighting.seen_at.isoformat()}
