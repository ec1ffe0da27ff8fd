"""Titles and brands, without the differences that people ignore when they read a box."""

import re

from config.kit.text import fold

KEY_LENGTH = 200

# Applied before `fold`, which would turn ™ into letters and ´ into a space.
_SIGNS = str.maketrans("‘’ʼ`´", "'''''", "™®©")
_THOUSANDS_MARK = re.compile(r"(?<=\d)[,.](?=\d{3}\b)")
_LEADING_ARTICLE = re.compile(r"^[\"«“(]? ?(?:(?:the|an?|les?|la|l|une?) |l')")
_TRAILING_ARTICLE = re.compile(r"(?:, ?| \()(?:the|les?|la|l')\)?$")
_NUMBER_SIGN = re.compile(r"\b(?:number|numero|no|nr|n)[.° ]*(?=\d)")
# Spaces, and the punctuation of ASCII, Latin-1, Unicode's general block, and Chinese and Japanese.
_PUNCTUATION = re.compile(r"[\s!-/:-@\[-`{-~¡«°·»¿\u2010-\u205e、。・]+")
# Left out like "&", so that all three are the same.
_AND = {"and", "et"}
_SPACE_NOT_BETWEEN_DIGITS = re.compile(r"(?<!\d) | (?!\d)")


def name_key(name: str) -> str:
    """Returns what two spellings of a title or a brand have in common. Only a blank gives "".

    "The Coca-Cola Van, No. 2" and "coca cola van 2" both give "cocacolavan2". A space stays
    between two numbers, since "1-2" is not "12".
    """
    text = _THOUSANDS_MARK.sub("", _folded(name))
    words = " ".join(search_words(text))
    return _SPACE_NOT_BETWEEN_DIGITS.sub("", words)[:KEY_LENGTH]


def search_words(query: str) -> list[str]:
    """Returns the words that count: no punctuation, "and", "No." or leading article.

    A query that has nothing else, such as "The" or "?", keeps what it has.
    """
    folded = _folded(query)
    text = _LEADING_ARTICLE.sub("", folded)
    text = _TRAILING_ARTICLE.sub("", text)
    text = _NUMBER_SIGN.sub("", text)
    words = [word for word in split_words(text) if word not in _AND]
    return words or split_words(folded) or folded.split()


def search_text(text: str) -> str:
    """Returns the text in which to look for `search_words`, each as a substring.

    Apostrophes and thousands marks are removed, so that "noahs" and "noah's" both find "Noah's".
    """
    return _THOUSANDS_MARK.sub("", _folded(text)).replace("'", "")


def split_words(folded: str) -> list[str]:
    return _PUNCTUATION.sub(" ", folded).split()


def _folded(text: str) -> str:
    return fold(text.translate(_SIGNS))
