"""Challenges between friends: one's own, an invitation with its standings, and a replay."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from config.kit.formatting import day, number
from config.kit.http import Request
from config.kit.lists import ListedGame, page_of
from config.kit.models import User
from config.kit.prepared import prepared
from mastermind.forms import NameForm, OwnCodeForm
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Game, Level
from mastermind.models.coach import lacking_skill
from mastermind.serializers import Invitation, Standing

CHALLENGES_A_PAGE = 10
LINES_A_PAGE = 50
NEWS_LASTS = timedelta(days=7)
MOST_NEWS = 3


def shown_name(name: str) -> str:
    return name or _("Anonymous")


def index(request: Request, form: OwnCodeForm) -> dict[str, Any]:
    made = Challenge.objects.filter(maker=request.player).with_answers()
    page = page_of(request, made.order_by("-pk") if request.player else [], CHALLENGES_A_PAGE)
    levels = [Level(level) for level in LEVELS]
    return {"form": form, "levels": levels, "page": page, "made": [_listed(one) for one in page]}


def answered_lately(maker: User) -> list[ListedGame]:
    return [_listed(challenge) for challenge in _news(maker.pk, timezone.now() - NEWS_LASTS)]


@prepared
def _news(maker: int, since: datetime) -> QuerySet[Challenge]:
    return Challenge.objects.filter(maker=maker).answered_since(since)[:MOST_NEWS]


def invitation(request: Request, challenge: Challenge, form: NameForm) -> dict[str, Any]:
    player = request.player
    page = page_of(request, challenge.standings(), LINES_A_PAGE)
    lines = enumerate(page, start=page.start_index())
    return {
        "challenge": Invitation.of(challenge),
        "link": request.build_absolute_uri(challenge.get_absolute_url()),
        "holes": range(challenge.pegs),
        "form": form,
        "page": page,
        "standings": [Standing.of(game, place, player) for place, game in lines],
        "lacks_skill": lacking_skill(challenge.standings()).exists(),
        "still_playing": challenge.tries().in_progress().count(),
        "own_try": challenge.tries().filter(player=player).first() if player else None,
        "is_maker": player is not None and player.pk == challenge.maker_id,
        "can_replay": challenge.is_known_to(player),
    }


def replay(request: Request, challenge: Challenge, game: Game) -> dict[str, Any]:
    """Only for those who know the code. A finished player's own rows stand beside the others'."""
    own = challenge.tries().finished().filter(player=request.player).exclude(pk=game.pk).first()
    return {
        "challenge": Invitation.of(challenge),
        "line": Standing.of(game, 0, request.player),
        "code": game.code,
        "moves": list(game.moves.all()),
        "guesses": game.guesses,
        "own_moves": list(own.moves.all()[own.rows_dealt :]) if own else [],
    }


def _listed(challenge: Challenge) -> ListedGame:
    details = [day(challenge.made_at, "DATE_FORMAT")]
    if challenge.is_closed:
        details.append(pgettext("challenge", "Closed"))
    answers = vars(challenge)["answers"]
    outcome = ngettext("%(count)s reply", "%(count)s replies", answers) % {"count": number(answers)}
    return ListedGame(challenge.get_absolute_url(), str(challenge), details, outcome, answers > 0)
