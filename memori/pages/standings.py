"""How attempts ended and who leads, ready for a page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext, pgettext

from memori import wording
from memori.models import Game, Room
from memori.rules import Play, Round
from memori.rules.comparison import Pair, compare
from memori.rules.ranking import rank_of


@dataclass(frozen=True)
class Ending:
    play: Play
    round: Round

    @cached_property
    def words(self) -> list[list[Pair]]:
        return compare(self.round.text, self.round.answer)

    @property
    def title(self) -> str:
        return wording.faults(sum(pair.is_wrong for word in self.words for pair in word))

    @property
    def result(self) -> str:
        score = self.play.score_of(self.round.attempt)
        return gettext("This attempt scores %(score)s.") % {"score": score}

    @property
    def praise(self) -> str:
        return wording.praise(self.play.score_of(self.round.attempt), self.play.options)


@dataclass(frozen=True)
class Standing:
    name: str
    game: Game
    play: Play
    attempt: int = 1
    rank: int | None = None

    @property
    def has_played(self) -> bool:
        return bool(self.play.rounds_of(self.attempt))

    @property
    def score(self) -> int:
        return self.play.score_of(self.attempt)

    @cached_property
    def ending(self) -> Ending | None:
        last = next((r for r in self.play.endings if r.attempt == self.attempt), None)
        return Ending(self.play, last) if last else None

    @property
    def status(self) -> str:
        if self.ending:
            return pgettext("attempt", "finished")
        if self.game.is_over:
            return gettext("did not finish") if self.has_played else gettext("did not play")
        return gettext("playing") if self.has_played else gettext("not started")


def of_game(game: Game) -> list[Standing]:
    """Players by rank, or a lone player's attempts in order."""
    play = game.load_play()
    attempts = range(1, play.attempts + 1)
    names = game.names or [gettext("Attempt %(number)s") % {"number": n} for n in attempts]
    standings = _ranked([Standing(name, game, play, n) for n, name in enumerate(names, 1)])
    return sorted(standings, key=lambda row: row.attempt) if game.is_solo else standings


def of_room(room: Room) -> list[Standing]:
    former = gettext("A former player")
    prefetch_related_objects(room.games, "rounds")
    return _ranked([Standing((g.names or [former])[0], g, g.load_play()) for g in room.games])


def outcome(standings: Sequence[Standing]) -> str:
    return wording.winners([standing.name for standing in standings if standing.rank == 1])


def _ranked(standings: list[Standing]) -> list[Standing]:
    """Those who have not played come last, with no rank."""
    played = sorted((row for row in standings if row.has_played), key=lambda row: -row.score)
    scores = [row.score for row in played]
    ranked = [replace(row, rank=rank_of(row.score, scores)) for row in played]
    return ranked + [row for row in standings if not row.has_played]
