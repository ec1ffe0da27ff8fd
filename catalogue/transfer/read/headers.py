"""What a header names, however it is spelt and whatever it adds."""

import re
from functools import lru_cache
from typing import NamedTuple

from catalogue.transfer.fields import FIELDS, Target
from config.kit.text import fold, words

_FILLERS = frozenset({"of", "the", "de", "du", "des", "d", "la", "le", "l", "my", "ma", "mon"})
# Beside a header, these leave its sense as it is. "Sell" or "start" would not.
_IDLE_WORD = re.compile(
    r"total(?:e|es|s)?|product|produit|item|article|puzzle|jigsaw|overall|globale?|finale?|full"
    r"|personal|perso|personnel(?:le)?|our|notre|approx|approximate|approximati(?:f|ve)|exacte?"
    r"|actual|official|officiel(?:le)?|main|principale?|optional|facultatif|en"
)
_ASIDE = re.compile(r"[(\[].*| [-–—] .*")
_CHANGES_THE_SENSE = re.compile(
    r"\b(?:sold|sell|resale|retail|rrp|(?:re)?vente|neuf|start|debut|per|par|average|moyen"
    r"|estim|target|goal|objectif|record|best|meilleur|left|restant|miss|manq|spare|extra|damag)"
)
_NUMBER_OF = re.compile(r"^(?:nombre|number|nbre|nbr|nb|num|no|n°|n|#)\b\.?|^#")
_TIME_UNITS = "hhmmss hmmss hhmm hmm mmss h hr hrs hours heures min mins mn minutes s sec seconds"
_CURRENCIES = "€ $ £ eur euro euros usd cad aud gbp chf"
_UNITS = frozenset(
    f"cm mm m in inch inches po pouces pcs secondes {_TIME_UNITS} {_CURRENCIES}".split()
)
_INCH_MARK = re.compile(r"""(?<=[(\[ ])(?:"|”|''|′′)(?=[)\]]|$)|^(?:"|”)$""")
_TOKEN = re.compile(r"[^\W_]+|[€$£]")
_SCALE = re.compile(r"(?:/|out of|sur|[01] ?(?:-|to|a)) ?(5|10|20|100)\W*$")
_DATE_PATTERN = re.compile(r"\W(dd|jj|mm|yyyy|aaaa)\W(?:mm|dd|jj)\W(?:yy|aa|dd|jj)+\W*$")
_LONGEST_HEADER = 80


class Meaning(NamedTuple):
    target: Target
    # A unit, the top of a scale, or the start of a date pattern.
    unit: str = ""
    # Whether words had to be passed over, so that the cells should bear it out.
    is_loose: bool = False


def _key(text: str) -> str:
    """In any order and without small words, but for a last one: "Fait le" is not "Fait"."""
    spelt = words(_NUMBER_OF.sub("number ", fold(text)))
    kept = [*(word for word in spelt[:-1] if word not in _FILLERS), *spelt[-1:]]
    return "".join(kept if "x" in kept else sorted(kept))


_HEADERS = {re.sub("(?=[A-Z])", " ", target): target for target in FIELDS} | {
    header: target
    for target, field in FIELDS.items()
    for header in field.headers.split(",")
    if header
}
_TARGETS = {key: t for h, t in _HEADERS.items() for key in (_key(h), "".join(words(h)))}


@lru_cache(maxsize=2048)
def meaning(header: str) -> Meaning | None:
    text = _INCH_MARK.sub(" in", fold(header[:_LONGEST_HEADER]))
    if hint := _SCALE.search(text) or _DATE_PATTERN.search(text):
        found = meaning(text[: hint.start()])
        if found and found.target is Target.NOTES and hint.re is _SCALE:
            return Meaning(Target.RATING, hint[1])
        return found and found._replace(unit=hint[1])
    tokens = _TOKEN.findall(re.sub(r"(?<=[hm]):(?=[ms])", "", text))
    unit = next((token for token in reversed(tokens) if token in _UNITS), "")
    bare = [word for word in tokens if word not in _UNITS and word != "en"]
    if target := _exact(text) or _exact(" ".join(bare)):
        return Meaning(target, unit)
    target = _without_idle_words(bare) or _without_aside(text)
    return Meaning(target, unit, is_loose=True) if target else None


def unit_of(cell: str) -> str | None:
    """The unit in a cell of a row of units, which is "" for a dash."""
    name = "".join(_TOKEN.findall(_INCH_MARK.sub("in", fold(cell))))
    return name if name in _UNITS or not name else None


def _exact(text: str) -> Target | None:
    # "Brand / Maker" says one thing twice.
    named = {_TARGETS.get(_key(part)) for part in text.split("/")}
    whole = _TARGETS.get(_key(text)) or _TARGETS.get("".join(words(text)))
    return whole or (named.pop() if len(named) == 1 else None)


def _without_idle_words(tokens: list[str]) -> Target | None:
    kept = [token for token in tokens if not _IDLE_WORD.fullmatch(token)]
    while kept and kept[-1] in _FILLERS:
        kept.pop()
    return _exact(" ".join(kept)) or _exact("/".join(kept))


def _without_aside(text: str) -> Target | None:
    if not (aside := _ASIDE.search(text)) or _CHANGES_THE_SENSE.search(aside[0]):
        return None
    head = text[: aside.start()].strip()
    found = None if head == "date" else meaning(head)  # There, the aside says which date.
    return found.target if found and _exact(aside[0]) in (None, found.target) else None
