"""Phrases: how they are cut into letters, compared and chosen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from config.kit.text import words

# A chosen phrase may have this many letters more than the shortest suitable one.
LEEWAY = 2

APOSTROPHES = "'’‘ʼ`´"
_HYPHENS = "-‐‑–"
_MARKS = dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(_HYPHENS, "-")
# Unicode counts the apostrophe ʼ as a letter, so it is replaced as well.
_PLAIN_FORMS = str.maketrans({"Œ": "OE", "œ": "oe", "Æ": "AE", "æ": "ae", "ß": "ss", "ʼ": "’"})
_LETTER_AND_PUNCTUATION = re.compile(r"[^\W_][\W_]*")


def letters_of(text: str, *, accents: bool = False, marks: bool = False) -> str:
    """What counts in a phrase.

    "L’été, enfin !" gives "LETEENFIN". With `accents` it gives "LÉTÉENFIN", and with `marks`, which
    are apostrophes and hyphens, "L'ÉTÉENFIN".
    """
    if text.isascii() and text.isalnum():
        return text.upper()
    if marks:
        return "".join(cell for word in split_marks(cells_of(text)) for cell in word)
    if accents:
        return "".join(cell[0] for word in cells_of(text) for cell in word)
    return "".join(words(text.translate(_PLAIN_FORMS))).upper()


def cells_of(text: str) -> list[list[str]]:
    """What each beat shows, word by word: a capital, with its accent and punctuation."""
    return cells_as_written(text.upper())


def cells_as_written(text: str) -> list[list[str]]:
    """Like `cells_of`, in the text's own case."""
    plain = unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS)
    cells_by_word = [_LETTER_AND_PUNCTUATION.findall(word) for word in plain.split()]
    return [cells for cells in cells_by_word if cells]


def split_marks(cells_by_word: list[list[str]]) -> list[list[str]]:
    """Gives each apostrophe and hyphen a cell of its own, and drops other punctuation."""
    result = []
    for cells in cells_by_word:
        word = []
        for cell in cells:
            word.append(cell[0])
            word += [_MARKS[char] for char in cell[1:] if char in _MARKS]
        result.append(word)
    return result


def is_typable(text: str) -> bool:
    """Whether each beat shows one letter of the pad, accents aside."""
    keys = [letters_of(cell) for word in cells_of(text) for cell in word]
    return "".join(keys) == letters_of(text) and all(re.fullmatch("[A-Z]", key) for key in keys)


def choose_phrase(
    phrases: Sequence[str], shortest: int, seen: Collection[str], rng: Random, leeway: int = LEEWAY
) -> str:
    """One of the shortest phrases with at least `shortest` letters, unseen if there is one."""
    lengths = {phrase: len(letters_of(phrase)) for phrase in phrases}
    # An admin may have removed the longer phrases in the middle of a game.
    shortest = min(shortest, max(lengths.values()))
    long_enough = [phrase for phrase in phrases if lengths[phrase] >= shortest]
    candidates = [phrase for phrase in long_enough if phrase not in seen] or long_enough
    longest = min(lengths[phrase] for phrase in candidates) + leeway
    return rng.choice([phrase for phrase in candidates if lengths[phrase] <= longest])


def choose_fair_phrase(
    phrases: Sequence[str], shortest: int, seen: Collection[str], rng: Random
) -> str:
    """Like `choose_phrase`, but every player who gets this far is given the same length."""
    lengths = {phrase: len(letters_of(phrase)) for phrase in phrases}
    counts = Counter(lengths.values())
    least = min((length for length in counts if length >= shortest), default=max(counts))
    # The length with the most phrases repeats them least.
    chosen_length = max(range(least, least + LEEWAY + 1), key=lambda length: counts[length])
    candidates = [phrase for phrase in phrases if lengths[phrase] == chosen_length]
    return rng.choice([phrase for phrase in candidates if phrase not in seen] or candidates)


def choose_fresh_phrase(
    phrases: Sequence[str], cut: str, seen: Collection[str], rng: Random
) -> str:
    """A phrase to replace the one that was cut: as long if possible, else the next longer."""

    def distance(phrase: str) -> tuple[bool, bool, int, bool]:
        extra = len(letters_of(phrase)) - len(letters_of(cut))
        return phrase == cut, extra < 0, abs(extra), phrase in seen

    return min(rng.sample(phrases, len(phrases)), key=distance)
