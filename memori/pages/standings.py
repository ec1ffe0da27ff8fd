"""How attempts ended and who leads, ready for a page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext, ngettext, pgettext

from memori import models, wording
from memori.models import Game, Role, Room
from memori.models.game import ROUND_COLUMNS
from memori.rules import Mode, Play, Round
from memori.rules.comparison import Pair, compare_round
from memori.rules.ranking import podium_scores, rank_of

MOST_NAMES_A_STEP = 4


@dataclass(frozen=True)
class Verdict:
    """An answer beside its string."""

    round: Round
    game: Game

    @cached_property
    def words(self) -> list[list[Pair]]:
        return compare_round(self.round)

    @property
    def title(self) -> str:
        return wording.slips(self.words, self.game.options)

    @property
    def expected(self) -> str:
        return self.round.text[::-1] if self.round.backwards else self.round.text


@dataclass(frozen=True)
class Standing:
    name: str
    game: Game
    score: int
    has_played: bool
    # Where the rounds were not read, a game that is over counts as played to its end.
    has_finished: bool
    rank: int | None = None
    rounds: Sequence[Round] = ()
    ending: Verdict | None = None

    @property
    def status(self) -> str:
        if self.game.role == Role.SPARE:
            return str(Role.SPARE.label)
        if self.has_finished:
            return pgettext("attempt", "finished")
        if self.game.is_over:
            return gettext("did not finish") if self.has_played else gettext("did not play")
        return gettext("playing") if self.has_played else gettext("not started")


@dataclass(frozen=True)
class Step:
    """Of a podium. It has no names where they would show who is left out."""

    rank: int
    score: int
    count: int
    names: Sequence[str]

    @property
    def label(self) -> str:
        crowd = ngettext("%(count)s player", "%(count)s players", self.count)
        return ", ".join(self.names) or crowd % {"count": self.count}


def of_game(game: Game, play: Play) -> list[Standing]:
    """Players by rank, or a lone player's attempts in order."""
    attempts = range(1, play.attempts + 1)
    names = game.names or [gettext("Attempt %(number)s") % {"number": n} for n in attempts]
    standings = [_of_attempt(name, game, play, n) for n, name in enumerate(names, 1)]
    return _with_ranks(standings) if game.is_solo else _by_rank(standings)


def of_room(room: Room, *, in_full: bool = False) -> list[Standing]:
    """From the stored scores. Only `in_full` reads the rounds, in one query more."""
    seats = [g for g in room.games if g.role == Role.PLAYER or (g.role == Role.SPARE and _began(g))]
    standings = [Standing(g.name, g, g.score, _began(g), g.is_over and _began(g)) for g in seats]
    if not in_full:
        return _by_rank(standings)
    rounds = rounds_by_seat(room)
    if room.is_class:
        return _by_rank([replace(row, rounds=rounds[row.game.pk]) for row in standings])
    return _by_rank([_of_attempt(g.name, g, g.play_from(tuple(rounds[g.pk])), 1) for g in seats])


def rounds_by_seat(room: Room, **only: object) -> dict[int, list[Round]]:
    seats, rounds = {game.pk: game for game in room.games}, defaultdict(list)
    stored = models.Round.objects.filter(game__in=list(seats), **only)
    for seat, *columns in stored.values_list("game", *ROUND_COLUMNS):
        rounds[seat].append(seats[seat].round_from(*columns))
    return rounds


def outcome(standings: Sequence[Standing]) -> str:
    if names := [row.name for row in standings if row.rank == 1 and row.score]:
        return wording.winners(names)
    has_played = any(row.has_played for row in standings)
    return gettext("Nobody scored") if has_played else gettext("Nobody played")


def podium(room: Room) -> list[Step]:
    """What a whole class may see. It never tells who came last."""
    scores, steps = [game.score for game in room.players], []
    for score in podium_scores(scores):
        names = [game.name for game in room.players if game.score == score]
        singles_out = len(names) > 1 and sum(other < score for other in scores) == 1
        is_named = len(names) <= MOST_NAMES_A_STEP and not singles_out
        steps.append(Step(rank_of(score, scores), score, len(names), names if is_named else []))
    return steps


def podium_outcome(steps: Sequence[Step]) -> str:
    if not steps:
        return gettext("Nobody scored")
    if steps[0].names:
        return wording.winners(steps[0].names)
    return gettext("%(count)s players share the win") % {"count": steps[0].count}


def praise(game: Game, score: int, ending: Verdict | None) -> str:
    if game.mode == Mode.LIST and ending and ending.round.is_right:
        return gettext("The whole list, without a slip!")
    return wording.praise(score, game.options)


def _began(game: Game) -> bool:
    return bool(vars(game)["has_played"])


def _of_attempt(name: str, game: Game, play: Play, attempt: int) -> Standing:
    rounds = play.rounds_of(attempt)
    ending = next((Verdict(r, game) for r in play.endings if r.attempt == attempt), None)
    score = play.score_of(attempt)
    return Standing(name, game, score, bool(rounds), bool(ending), rounds=rounds, ending=ending)


def _with_ranks(standings: list[Standing]) -> list[Standing]:
    """Those who have not played have none."""
    counts = [row.has_played and row.game.role != Role.SPARE for row in standings]
    scores = [row.score for row, is_ranked in zip(standings, counts, strict=True) if is_ranked]
    return [
        replace(row, rank=rank_of(row.score, scores)) if is_ranked else row
        for row, is_ranked in zip(standings, counts, strict=True)
    ]


def _by_rank(standings: list[Standing]) -> list[Standing]:
    return sorted(_with_ranks(standings), key=lambda row: row.rank or len(standings) + 1)
