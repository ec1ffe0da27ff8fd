"""How attempts ended and who leads, ready for a page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext, ngettext, pgettext

from memori import wording
from memori.models import Game, Role, Room
from memori.models.room_rounds import rounds_by_seat, second_looks_by_seat
from memori.rules import Mode, Play, Round
from memori.rules.comparison import Pair, compare_round
from memori.rules.ranking import may_name_step, podium_scores, rank_of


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
    def label(self) -> str:
        if self.game.dictation:
            return gettext("The word")
        return gettext("Shown, in reverse") if self.round.backwards else gettext("Shown")

    @property
    def expected(self) -> str:
        return self.round.text[::-1] if self.round.backwards else self.round.text


@dataclass(frozen=True)
class Standing:
    """A row of a table of scores."""

    name: str
    game: Game
    score: int
    has_played: bool
    # Where the rounds were not read, a game that is over counts as played to its end.
    has_finished: bool
    rank: int | None = None
    ending: Verdict | None = None
    # The rounds of a class game that were shown again.
    second_looks: Sequence[int] = ()

    @property
    def is_ranked(self) -> bool:
        return self.has_played and self.game.role != Role.SPARE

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
    """A step of a podium. It has no names where they would show who came last."""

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
    standings = []
    for attempt in range(1, play.attempts + 1):
        if game.names:
            name = game.names[attempt - 1]
        else:
            name = gettext("Attempt %(number)s") % {"number": attempt}
        standings.append(_of_attempt(name, game, play, attempt))
    if game.is_solo:
        return _with_ranks(standings)
    return _by_rank(standings)


def of_room(room: Room, *, with_endings: bool = False) -> list[Standing]:
    """The seats by rank. `with_endings` adds how each attempt ended, in one query more."""
    rounds = rounds_by_seat(room) if with_endings else {}
    second_looks = second_looks_by_seat(room) if room.step else {}
    standings = []
    for seat in room.scored_seats:
        if seat.pk in rounds:
            play = seat.play_from(tuple(rounds[seat.pk]))
            standings.append(_of_attempt(seat.name, seat, play, 1))
        else:
            has_finished = seat.is_over and seat.has_played
            standings.append(
                Standing(
                    seat.name,
                    seat,
                    seat.score,
                    seat.has_played,
                    has_finished,
                    second_looks=second_looks.get(seat.pk, ()),
                )
            )
    return _by_rank(standings)


def outcome(standings: Sequence[Standing]) -> str:
    names = [row.name for row in standings if row.rank == 1 and row.score]
    if names:
        return wording.winners(names)
    has_played = any(row.has_played for row in standings)
    return gettext("Nobody scored") if has_played else gettext("Nobody played")


def podium(room: Room) -> list[Step]:
    """What a whole class may see. It never tells who came last."""
    scores = [game.score for game in room.players]
    steps = []
    for score in podium_scores(scores):
        names = []
        if may_name_step(score, scores):
            names = [game.name for game in room.players if game.score == score]
        steps.append(Step(rank_of(score, scores), score, scores.count(score), names))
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


def _of_attempt(name: str, game: Game, play: Play, attempt: int) -> Standing:
    ending = None
    for round_ in play.endings:
        if round_.attempt == attempt:
            ending = Verdict(round_, game)
    return Standing(
        name,
        game,
        play.score_of(attempt),
        has_played=bool(play.rounds_of(attempt)),
        has_finished=ending is not None,
        ending=ending,
    )


def _with_ranks(standings: list[Standing]) -> list[Standing]:
    scores = [row.score for row in standings if row.is_ranked]
    ranked = []
    for row in standings:
        rank = rank_of(row.score, scores) if row.is_ranked else None
        ranked.append(replace(row, rank=rank))
    return ranked


def _by_rank(standings: list[Standing]) -> list[Standing]:
    return sorted(_with_ranks(standings), key=lambda row: row.rank or len(standings) + 1)
