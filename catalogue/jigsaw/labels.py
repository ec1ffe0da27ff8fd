"""Tags, in the forms by which they are stored and matched."""

import re
from collections.abc import Iterable

from config.kit.text import fold

_TAG_SEPARATOR = re.compile(r"[,\n]")


def split_tags(text: str) -> list[str]:
    """The tags of "gift, lake" or "#gift #lake", each once, in its first spelling."""
    tags: dict[str, str] = {}
    for part in _TAG_SEPARATOR.split(text):
        for tag in _without_hashes(" ".join(part.split())):
            tags.setdefault(fold(tag), tag)
    return [tag for key, tag in tags.items() if key]


def join_tags(tags: Iterable[str]) -> str:
    return ", ".join(tags)


def tag_keys(tags: Iterable[str]) -> str:
    """Folded tags between commas, so that ",lake," matches that tag and not "lakeside"."""
    keys = ",".join(map(fold, tags))
    return f",{keys}," if keys else ""


def _without_hashes(text: str) -> list[str]:
    """Only text that opens with a hash is a run of hashtags: "series #2" is one tag."""
    if not text.startswith("#"):
        return [text]
    return [tag.lstrip("# ") for tag in text.split(" #")]
