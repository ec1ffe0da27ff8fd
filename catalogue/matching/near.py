"""Finds the puzzles whose title or barcode is close to what was typed.

It errs towards showing one too many, since a miss would be answered with "No".
"""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from catalogue.matching.barcodes import barcode_key, is_retail_barcode
from catalogue.matching.names import name_key, search_words, split_words

_MOST_WORDS = 12
_PIECE_COUNT = re.compile(r"\b\d[\d,. ]{0,8}(?:pi[eè]ces?|pcs?)\b", re.IGNORECASE)
_LITTLE_WORDS = {
    "the", "an", "of", "in", "on", "at", "to", "by", "for", "with", "puzzle", "jigsaw",
    "le", "la", "les", "un", "une", "de", "du", "des", "au", "aux", "en", "sur", "dans",
}  # fmt: skip
# Ranks after 0, 1 and 2, which count the typos in the whole title.
_ALL_WORDS = 3
_PART_OF_TYPED = 4
_MOST_OF_THE_WORDS = 5


class Candidate(NamedTuple):
    """A stored puzzle. The fields have the names of its columns."""

    pk: int
    status: str
    barcode: str
    barcode_key: str
    title_key: str
    public_text: str


def near_titles(title: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Returns those with this title but for a typo or two, or with fewer words or more.

    The nearest come first.
    """
    key = name_key(title)
    if not key:
        return []
    stored_keys = list({candidate.title_key for candidate in candidates} - {""})
    typos = _within(key, stored_keys, _typos_in_title(key))

    # A box says "The Owl, 500 pieces" where its owner typed "Owl".
    parts: set[str] = set()
    for phrase in _phrases(title):
        parts.update(_within(phrase, stored_keys, _typos_in_word(phrase)))

    words = _telling_words(title)
    words_found = _count_words_found(words, candidates)

    ranked = []
    for candidate, found in zip(candidates, words_found, strict=True):
        if candidate.title_key in typos:
            ranked.append((typos[candidate.title_key], candidate))
        elif found == len(words):
            ranked.append((_ALL_WORDS, candidate))
        elif candidate.title_key in parts:
            ranked.append((_PART_OF_TYPED, candidate))
        elif found > len(words) / 2:
            ranked.append((_MOST_OF_THE_WORDS, candidate))
    return [candidate for _rank, candidate in sorted(ranked)]


def near_barcodes(barcode: str, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Returns those whose barcode would be this one, had one of the two not been mistyped."""
    key = barcode_key(barcode)
    typos = _within(key, [candidate.barcode_key for candidate in candidates], _typos_in_word(key))
    is_valid = is_retail_barcode(barcode)
    near = []
    for candidate in candidates:
        count = typos.get(candidate.barcode_key)
        if not count:
            continue
        # A maker's next box has a valid code that differs in two digits, and is another puzzle.
        if count == 1 or not (is_valid and is_retail_barcode(candidate.barcode)):
            near.append(candidate)
    return near


def _within(text: str, choices: Sequence[str], most_typos: int) -> dict[str, int]:
    """Maps each choice that is near enough to its number of typos. A swap counts as one."""
    found = process.extract(text, choices, scorer=OSA.distance, score_cutoff=most_typos, limit=None)
    return {choice: int(typos) for choice, typos, _index in found}


def _typos_in_title(key: str) -> int:
    return min(len(key) // 3, 2)


def _typos_in_word(word: str) -> int:
    return min(len(word) // 4, 2)


def _phrases(title: str) -> set[str]:
    """The key of each run of consecutive words."""
    words = search_words(title)[:_MOST_WORDS]
    bounds = combinations(range(len(words) + 1), 2)
    return {name_key(" ".join(words[start:end])) for start, end in bounds}


def _telling_words(title: str) -> list[str]:
    """The words that tell one puzzle from another, or all of them if there are none."""
    telling = []
    for word in search_words(_PIECE_COUNT.sub(" ", title)):
        if word not in _LITTLE_WORDS and (len(word) > 1 or word.isdecimal()):
            telling.append(word)
    return (telling or search_words(title))[:_MOST_WORDS]


def _count_words_found(words: list[str], candidates: Sequence[Candidate]) -> list[int]:
    """For each candidate, how many of the words it holds, as typed or nearly."""
    texts = [candidate.public_text for candidate in candidates]
    vocabulary = list(set(split_words(" ".join(texts))))
    counts = [0] * len(texts)
    for word in words:
        spellings = [word, *_within(word, vocabulary, _typos_in_word(word))]
        pattern = re.compile("|".join(map(re.escape, spellings)))
        for index, text in enumerate(texts):
            if pattern.search(text):
                counts[index] += 1
    return counts
