import json

from django import template

from memori import wording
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
