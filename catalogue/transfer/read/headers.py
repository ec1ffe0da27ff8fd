"""Which fields a header may name, and how firmly. The cells have their say in `scores`."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from catalogue.transfer.fields import FIELDS, Target
from catalogue.transfer.read import vocabulary
from config.kit.text import fold, words

LONGEST_HEADER = 100

_SMALL_WORDS = frozenset(vocabulary.SMALL_WORDS.split())
_IDLE_WORDS = frozenset(vocabulary.IDLE_WORDS.split())
_OWN_WORDS = frozenset(vocabulary.OWN_WORDS.split())
_FAVOURED_WORDS = _OWN_WORDS.union(vocabulary.PURCHASE_WORDS.split())
_OTHER_SUBJECTS = frozenset(vocabulary.OTHER_SUBJECTS.split())
_TIME_UNITS = "hhmmss hmmss hhmm hmm mmss h hr hrs hours heures min mins mn minutes s sec seconds"
_CURRENCIES = "€ $ £ eur euro euros usd cad aud gbp chf"
_UNITS = frozenset(
    f"cm mm m in inch inches po pouces pcs secondes {_TIME_UNITS} {_CURRENCIES}".split()
)
_TOKEN = re.compile(r"[^\W_]+|[€$£]")
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_NUMBER_OF = re.compile(r"^(?:nombre|number|nbre|nbr|nb|num|no|n°|n|#)\b\.?|^#")
_INCH_MARK = re.compile(r"""(?<=[(\[ ])(?:"|”|''|′′)(?=[)\]]|$)|^(?:"|”)$""")
_CLOCK_COLON = re.compile(r"(?<=[hm]):(?=[ms])")
_ASIDE = re.compile(r"[(\[].*| [-–—] .*")
_SCALE = re.compile(r"(?:/|out of|sur|[01] ?(?:-|to|a)) ?(5|10|20|100)\W*$")
_DATE_PATTERN = re.compile(r"\W(dd|jj|mm|yyyy|aaaa)\W(?:mm|dd|jj)\W(?:yy|aa|dd|jj)+\W*$")


class Strength(IntEnum):
    """How firmly a header names a field. The value is its share of the column's score."""

    NONE = 0
    # "Brand origin" has the field's word, but is probably about something else.
    MENTIONED = 15
    # "Favourite brand" has the field's word as its main noun.
    QUALIFIED = 30
    # "Size" or "Progress".
    VAGUE = 40
    CLEAR = 60
    # "My rating" or "Price paid".
    OWN = 80


class Meaning(NamedTuple):
    """What a header may name. Of senses that are equally strong, the first is the likelier."""

    senses: dict[Target, Strength]
    # A unit, the top of a scale, or the start of a date pattern.
    unit: str = ""
    # The header names something for which there is no field, such as a colour.
    is_other_subject: bool = False

    @property
    def target(self) -> Target | None:
        """The field that the header would name by itself, if there is one."""
        best = max(self.senses, key=self.senses.__getitem__, default=None)
        if best and self.senses[best] >= Strength.VAGUE:
            return best
        return None


class _Synonym(NamedTuple):
    words: list[str]
    targets: Sequence[Target]
    strength: Strength
    # "en", "fr", or blank for a vague header.
    language: str = ""


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_CLOCK_COLON.sub("", _NUMBER_OF.sub("number ", text)))


def _key(tokens: Sequence[str]) -> str:
    """The same for any order of words, and without small ones. "Fait le" is not "Fait", though."""
    kept = [token for token in tokens[:-1] if token not in _SMALL_WORDS]
    kept += tokens[-1:]
    if "x" not in kept:  # "Rows x columns" is not "Columns x rows".
        kept.sort()
    return " ".join(kept)


def _synonyms() -> Iterator[_Synonym]:
    for target in FIELDS:
        yield _Synonym(words(re.sub("(?=[A-Z])", " ", target)), [target], Strength.CLEAR, "en")
    for language, table in (("en", vocabulary.ENGLISH), ("fr", vocabulary.FRENCH)):
        for target, headers in table.items():
            for header in headers.split(","):
                yield _Synonym(_tokens(fold(header)), [target], Strength.CLEAR, language)
    for headers, targets in vocabulary.VAGUE.items():
        for header in headers.split(","):
            yield _Synonym(words(header), targets, Strength.VAGUE)


# A later synonym replaces an earlier one with the same words.
_BY_KEY = {_key(synonym.words): synonym for synonym in _synonyms()}
# For headers that run their words together, such as "PURCHASEDATE".
_BY_LETTERS = {"".join(synonym.words): synonym for synonym in _synonyms()}


def meaning(header: str) -> Meaning:
    text = fold(_CAMEL_CASE.sub(" ", header[:LONGEST_HEADER]))
    text = _INCH_MARK.sub(" in", text)
    scale = _SCALE.search(text)
    if scale:
        return _with_a_scale(meaning(text[: scale.start()]), scale[1])
    pattern = _DATE_PATTERN.search(text)
    if pattern:
        return meaning(text[: pattern.start()])._replace(unit=pattern[1])
    tokens = _tokens(text)
    unit = next((token for token in reversed(tokens) if token in _UNITS), "")
    senses = _named_outright(text)
    if senses:
        return Meaning(senses, unit)
    if not _OTHER_SUBJECTS.isdisjoint(tokens):
        return Meaning({}, unit, is_other_subject=True)
    return _named_in_part(text, unit)


def _with_a_scale(found: Meaning, scale: str) -> Meaning:
    """A header that ends in "/10" is a rating's, unless it names something else."""
    senses = found.senses
    if Target.RATING in senses or Target.NOTES in senses:
        senses = {Target.RATING: max(Strength.CLEAR, *senses.values())}
    elif not senses and not found.is_other_subject:
        senses = {Target.RATING: Strength.QUALIFIED}
    return found._replace(senses=senses, unit=scale)


def unit_of(cell: str) -> str | None:
    """The unit in a cell of a row of units, which is "" for a dash. None for anything else."""
    name = "".join(_TOKEN.findall(_INCH_MARK.sub("in", fold(cell))))
    if name and name not in _UNITS:
        return None
    return name


def _named_outright(text: str) -> dict[Target, Strength]:
    """The senses of a header that is a synonym, once words that change nothing are dropped."""
    tokens = _tokens(text)
    ignored: set[str] = set()
    for more in ((), _UNITS, _OWN_WORDS, _IDLE_WORDS, vocabulary.GENERAL_WORDS.split()):
        ignored.update(more)
        kept = [token for token in tokens if token not in ignored]
        while ignored and kept and kept[-1] in _SMALL_WORDS:
            kept.pop()
        synonym = _look_up(kept)
        if synonym:
            bonus = 0 if _FAVOURED_WORDS.isdisjoint(tokens) else Strength.OWN - Strength.CLEAR
            return dict.fromkeys(synonym.targets, Strength(synonym.strength + bonus))
    return {}


def _look_up(tokens: Sequence[str]) -> _Synonym | None:
    letters = "".join(tokens)
    found = _BY_KEY.get(_key(tokens)) or _BY_LETTERS.get(letters)
    if found or letters == "times":  # "Times" counts solves, and is no plural of "Time".
        return found
    return _BY_LETTERS.get(letters.removesuffix("s"))


def _named_in_part(text: str, unit: str) -> Meaning:
    """The senses of a header that has a synonym among other words."""
    tokens = [token for token in _tokens(text) if token not in _UNITS]
    matches = _synonyms_among(tokens)
    senses: dict[Target, Strength] = {}
    is_other_subject = False
    for synonym in matches:
        for target in synonym.targets:
            other_subjects = vocabulary.OTHER_SUBJECTS_BY_FIELD.get(target, "").split()
            if set(tokens).difference(synonym.words).intersection(other_subjects):
                is_other_subject = True
                continue
            strength = Strength.QUALIFIED if _is_main_noun(synonym, tokens) else Strength.MENTIONED
            senses[target] = max(strength, senses.get(target, Strength.NONE))
    if not is_other_subject:
        senses |= _said_twice(text) or _before_an_aside(text, set(senses))
    return Meaning(senses, unit, is_other_subject)


def _synonyms_among(tokens: Sequence[str]) -> list[_Synonym]:
    """Only the longest: in "Missing pieces so far", not "pieces" as well."""
    present = set(tokens) | _SMALL_WORDS
    found = []
    for synonym in _BY_KEY.values():
        if synonym.words[-1] not in tokens or not present.issuperset(synonym.words):
            continue
        is_for_people = FIELDS[synonym.targets[0]].label
        if is_for_people and not _IDLE_WORDS.issuperset(synonym.words):
            found.append(synonym)
    return [one for one in found if not any(set(one.words) < set(other.words) for other in found)]


def _is_main_noun(synonym: _Synonym, tokens: Sequence[str]) -> bool:
    """It comes last in English, and first in French."""
    if synonym.language == "en":
        return tokens[-1] in synonym.words
    return synonym.language == "fr" and tokens[0] in synonym.words


def _said_twice(text: str) -> dict[Target, Strength]:
    """The sense of "Brand / Maker", whose sides agree."""
    first, *others = (_named_outright(side.strip()) for side in text.split("/"))
    if others and all(other.keys() == first.keys() for other in others):
        return first
    return {}


def _before_an_aside(text: str, mentioned: set[Target]) -> dict[Target, Strength]:
    """The sense of "Artist (if known)", unless the aside names another field."""
    senses = _named_outright(_ASIDE.sub("", text).strip())
    return senses if mentioned <= senses.keys() else {}
