import json

from django import template

from memori import wording
from memori.pages.standings import Standing
from memori.rules import LEVELS

register = template.Library()

register.filter(wording.summary)
register.filter(wording.level_letters)


@register.filter
def level_pace(level: int) -> str:
    return wording.pace(LEVELS[level].beat_ms)


@register.filter
def flat_json(words: list[list[str]]) -> str:
    return json.dumps([cell for word in words for cell in word])


@register.filter
def top_score(standings: list[Standing]) -> int:
    """The length of a full bar."""
    return max([1, *(standing.score for standing in standings)])
