"""How homework and the practice of a list judge words, and in which order they ask them.

`strict` means that accents, apostrophes, hyphens and spaces count. Case never does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from config.kit.text import words
from memori.rules.phrases import cells_of, letters_of, split_marks

# A missed word comes back after this many others, so that it is recalled and not just copied.
WORDS_BEFORE_RETRY = 3


@dataclass(frozen=True)
class Try:
    visit: int
    word: str
    is_right: bool


def spelling_of(text: str, *, strict: bool) -> str:
    """What counts in a text: "L’été indien" gives "L'ÉTÉ INDIEN", or else "LETEINDIEN"."""
    if not strict:
        return letters_of(text)
    return " ".join("".join(word) for word in split_marks(cells_of(text)))


def queue_after(queue: Sequence[str], *, comes_back: bool) -> list[str]:
    """The words left to ask, once the first has been answered."""
    word, *rest = queue
    if comes_back:
        rest.insert(WORDS_BEFORE_RETRY, word)
    return rest


def practice_order(entries: Sequence[str], tries: Iterable[Try]) -> list[str]:
    """The misses first, then the words never asked, then those asked longest ago.

    A word is a miss if it was wrong at all in the last visit that asked it.
    `tries` come oldest first.
    """
    last_visit: dict[str, int] = {}
    misses = set()
    for one in tries:
        if last_visit.get(one.word) != one.visit:
            last_visit[one.word] = one.visit
            misses.discard(one.word)
        if not one.is_right:
            misses.add(one.word)
    return sorted(entries, key=lambda word: (word not in misses, last_visit.get(word, 0)))


def holds_word(sentence: str, word: str) -> bool:
    """Whether the sentence uses the word or phrase, whole."""
    return _padded_words(word) in _padded_words(sentence)


def match_sentences(entries: Sequence[str], sentences: Sequence[str]) -> dict[str, str]:
    """An example for each entry that a sentence uses.

    A sentence that spells the entry exactly is preferred, which tells "ou" from "où". Of several,
    the one nearest to the entry's own place in the list is taken.
    """
    loose = [_padded_words(sentence) for sentence in sentences]
    exact = [f" {spelling_of(sentence, strict=True)} " for sentence in sentences]
    examples = {}
    for place, entry in enumerate(entries):
        sought = _padded_words(entry)
        spelling = f" {spelling_of(entry, strict=True)} "
        candidates = []
        for index, sentence in enumerate(sentences):
            if sought in loose[index]:
                is_inexact = spelling not in exact[index]
                candidates.append((is_inexact, abs(index - place), sentence))
        if candidates:
            examples[entry] = min(candidates)[-1]
    return examples


def _padded_words(text: str) -> str:
    return f" {' '.join(words(text))} "
