"""Challenges between friends: one's own, an invitation with its standings, and a replay."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import ngettext, pgettext

from config.kit.formatting import number
from config.kit.http import Request
from config.kit.lists import ListedGame, page_of
from config.kit.models import User
from mastermind.levels import LEVELS
from mastermind.models import Challenge, Game, Level
from mastermind.serializers import Invitation, Standing

CHALLENGES_A_PAGE = 10
LINES_A_PAGE = 50
NEWS_LASTS = timedelta(days=7)
MOST_NEWS = 3


def index(request: Request) -> dict[str, Any]:
    made = Challenge.objects.none()
    if request.player:
        made = Challenge.objects.filter(maker=request.player).with_replies().order_by("-pk")
    page = page_of(request, made, CHALLENGES_A_PAGE)
    return {
        "levels": [Level(level) for level in LEVELS],
        "page": page,
        "made": [(_listed(challenge), challenge.code) for challenge in page],
    }


def answered_lately(maker: User) -> list[ListedGame]:
    answered = Challenge.objects.filter(maker=maker).replied_to_since(timezone.now() - NEWS_LASTS)
    return [_listed(challenge) for challenge in answered[:MOST_NEWS]]


def invitation(request: Request, challenge: Challenge) -> dict[str, Any]:
    player = request.player
    page = page_of(request, challenge.standings(), LINES_A_PAGE)
    lines = enumerate(page, start=page.start_index())
    is_maker = player is not None and player.pk == challenge.maker_id
    return {
        "challenge": Invitation.of(challenge),
        "link": request.build_absolute_uri(challenge.get_absolute_url()),
        "holes": range(challenge.pegs),
        "page": page,
        "standings": [Standing.of(game, place, player) for place, game in lines],
        "lacks_skill": challenge.standings().lacking_skill().exists(),
        "still_playing": challenge.tries().in_progress().count(),
        "entry": challenge.entry_of(player),
        "own_try": Game.objects.of_code(player, challenge.code_key) if player else None,
        "is_maker": is_maker,
        "code": challenge.code if is_maker else None,
        "can_replay": challenge.is_known_to(player),
    }


def replay(request: Request, challenge: Challenge, game: Game) -> dict[str, Any]:
    """Only for those who know the code. A finished player's own rows stand beside the others'."""
    own_moves = []
    own = Game.objects.of_code(request.player, challenge.code_key) if request.player else None
    if own and own.is_over and own != game:
        own_moves = list(own.moves.all()[own.rows_dealt :])
    return {
        "challenge": Invitation.of(challenge),
        "line": Standing.of(game, 0, request.player),
        "code": game.code,
        "moves": list(game.moves.all()),
        "guesses": game.guesses,
        "own_moves": own_moves,
    }


def _listed(challenge: Challenge) -> ListedGame:
    details = [date_format(timezone.localtime(challenge.made_at), "DATETIME_FORMAT")]
    if challenge.is_closed:
        details.append(pgettext("challenge", "Closed"))
    replies = challenge.reply_count
    outcome = ngettext("%(count)s reply", "%(count)s replies", replies) % {"count": number(replies)}
    return ListedGame(challenge.get_absolute_url(), str(challenge), details, outcome, replies > 0)
