"""The boxes just added in the shelf loop. The session holds their ids."""

from datetime import timedelta

from django.utils import timezone

from catalogue.models import Puzzle, PuzzleQuerySet
from config.kit.http import MemberRequest

SESSION_KEY = "boxes-just-added"
MOST_LISTED = 30
LIFETIME = timedelta(hours=12)


def remember(request: MemberRequest, puzzle: Puzzle) -> None:
    earlier = request.session.get(SESSION_KEY, [])
    request.session[SESSION_KEY] = [puzzle.pk, *earlier][:MOST_LISTED]


def boxes(request: MemberRequest) -> PuzzleQuerySet:
    """Returns them newest first."""
    ids = request.session.get(SESSION_KEY, [])
    recent = request.user.puzzles.filter(pk__in=ids, created_at__gt=timezone.now() - LIFETIME)
    return recent.newest_first()
