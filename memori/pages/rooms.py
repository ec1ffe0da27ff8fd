"""What a room's pages show."""

from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext

from config.kit import addresses
from memori import wording
from memori.models import Game, Homework, Role, Room
from memori.models.options import Dictation
from memori.models.room_rounds import rounds_by_seat
from memori.pages import standings
from memori.pages.standings import Standing, Step, Verdict
from memori.rules import Mode, Reason, Round
from memori.rules.comparison import commonest_mistake
from memori.rules.options import MOST_SEATS
from memori.rules.phrases import letters_of

MOST_RIVALS = 8


@dataclass(frozen=True)
class Invitation:
    link: str
    # Other devices cannot reach the site.
    is_for_this_computer: bool = False

    @property
    def join_address(self) -> str:
        """Where to type the code, as one would write it on a blackboard."""
        return urlsplit(self.link).netloc + reverse("memori:index").rstrip("/")

    @property
    def qr_code(self) -> str:
        """An image, as a data URL. Dark on light in either theme, as cameras expect."""
        code = segno.make_qr(self.link)
        return str(code.svg_data_uri(light="#fff", omitsize=True))


def invitation_to(target: Room | Homework, request: HttpRequest) -> Invitation:
    if settings.PUBLIC_ADDRESS:
        return Invitation(settings.PUBLIC_ADDRESS.origin + target.get_absolute_url())
    link = request.build_absolute_uri(target.get_absolute_url())
    parts = urlsplit(link)
    if not addresses.is_loopback(parts.hostname or ""):
        return Invitation(link)
    # The host is on the server's own machine. SERVER_NAME is the IP address that it listens on.
    if not addresses.is_every_interface(request.META["SERVER_NAME"]):
        return Invitation(link, is_for_this_computer=True)
    host = addresses.network_address()
    if parts.port:
        host = f"{host}:{parts.port}"
    return Invitation(f"{parts.scheme}://{host}{parts.path}")


@dataclass(frozen=True)
class Board:
    """A room as one visitor may see it. In a class game, only the host is given the standings."""

    room: Room
    seat: Game | None

    @cached_property
    def is_host(self) -> bool:
        return self.seat is not None and self.seat == self.room.host

    @property
    def watches(self) -> bool:
        return self.seat is not None and self.seat.role == Role.WATCHER

    @property
    def may_change_role(self) -> bool:
        """Whether the host is offered to play or to watch. One who reads the words cannot play."""
        if self.seat is None or self.seat.has_played:
            return False
        return not (self.watches and self.room.dictation == Dictation.TEACHER)

    @cached_property
    def standings(self) -> list[Standing]:
        room = self.room
        if room.is_class and not self.is_host:
            return []
        return standings.of_room(room, with_endings=room.is_over and not room.is_class)

    @property
    def shows_strings(self) -> bool:
        """A list's lines are for those who played it."""
        return self.room.is_over and (self.seat is not None or self.room.mode != Mode.LIST)

    @property
    def scored(self) -> list[Standing]:
        return [row for row in self.standings if row.has_played]

    @property
    def arrivals(self) -> list[Standing]:
        """Those who have not begun, the latest first."""
        return [row for row in reversed(self.standings) if not row.has_played]

    @property
    def rivals(self) -> list[Standing]:
        """The leaders, and the visitor."""
        rows = enumerate(self.standings)
        return [row for place, row in rows if place < MOST_RIVALS or row.game == self.seat]

    @property
    def seats_taken(self) -> str:
        counts = {"count": len(self.room.players), "most": MOST_SEATS}
        return gettext("Players: %(count)s of %(most)s") % counts

    @property
    def closed_because(self) -> str:
        """Why nobody can join, if so."""
        if self.room.is_locked:
            return str(wording.REFUSALS[Reason.ROOM_LOCKED])
        if self.room.is_full:
            return str(wording.REFUSALS[Reason.ROOM_FULL])
        return ""

    @property
    def layout_key(self) -> str:
        """Changes whenever the parts of the page around the polled board must be rendered again."""
        room = self.room
        if self.seat is None:
            return f"visitor-{bool(self.closed_because)}"
        return f"{room.step}-{self.is_host}-{room.is_locked}-{bool(room.join_code)}"

    @property
    def may_end(self) -> bool:
        return self.room.may_be_ended_by(self.seat)

    @property
    def may_rematch(self) -> bool:
        return self.room.may_be_rematched_by(self.seat)

    @property
    def awaits_rematch(self) -> bool:
        return self.seat is not None and self.room.awaits_rematch

    @cached_property
    def podium(self) -> list[Step]:
        return [] if self.room.is_round_open else standings.podium(self.room)

    @property
    def outcome(self) -> str:
        if self.room.is_class:
            return standings.podium_outcome(self.podium)
        return standings.outcome(self.standings)

    @property
    def top_score(self) -> int:
        return max((game.score for game in self.room.players), default=0)


@dataclass(frozen=True)
class ClassRound:
    """The current round of a class game, for its host and the projector."""

    room: Room

    @cached_property
    def answers(self) -> dict[int, Round]:
        """The answers given so far, by the id of the seat."""
        rounds = rounds_by_seat(self.room, attempt=self.room.round_number)
        answers = {}
        for game in self.room.players:
            if rounds[game.pk] and rounds[game.pk][-1].answer:
                answers[game.pk] = rounds[game.pk][-1]
        return answers

    @property
    def expected(self) -> int:
        """How many answers there will be, once everyone who is still there has answered."""
        return sum(not game.is_over or game.pk in self.answers for game in self.room.players)

    @property
    def right(self) -> int:
        return sum(round_.is_right for round_ in self.answers.values())

    @property
    def title(self) -> str:
        place = {"number": self.room.round_number, "total": len(self.room.strings)}
        return gettext("Round %(number)s of %(total)s") % place

    @property
    def length(self) -> str:
        """A dictation does not tell how many letters its word has."""
        if self.room.dictation:
            return gettext("Dictation")
        return wording.length(len(letters_of(self.room.current_string)), self.room.options)

    @property
    def string(self) -> str:
        """The round's string, or nothing while the round is open."""
        return "" if self.room.is_round_open else self.room.current_string

    @cached_property
    def mistake(self) -> tuple[Verdict, int] | None:
        """The commonest mistake of a closed round, and how many made it."""
        if not self.string:
            return None
        found = commonest_mistake(self.answers.values())
        if found is None:
            return None
        round_, count = found
        return Verdict(round_, self.room.games[0]), count

    @property
    def next_action(self) -> str:
        room = self.room
        if room.is_round_open:
            return gettext("Close the round")
        if room.round_number == len(room.strings):
            return gettext("Show the final podium")
        return gettext("Start round %(number)s") % {"number": room.round_number + 1}
