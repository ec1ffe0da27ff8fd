"""Random strings of letters or digits."""

import re
from importlib.resources import files
from random import Random
from string import ascii_uppercase, digits

from memori.rules.options import LAST_LENGTH, LEVELS

VOWELS = "AEIOU"
# Without Y, which some players would take for a vowel.
CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"

_WORD_LIST = files(__package__).joinpath("offensive.txt").read_text(encoding="utf-8")
_STEMS = re.sub("#.*", "", _WORD_LIST).upper().split()


def offensive_stems(string: str) -> list[str]:
    return [stem for stem in _STEMS if stem in string]


def is_offensive(string: str) -> bool:
    return bool(offensive_stems(string))


def draw_string(level: int, length: int, rng: Random) -> str:
    """Capitals that spell nothing offensive in English or French."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level}")
    if not 1 <= length <= LAST_LENGTH:
        raise ValueError(f"A string has from 1 to {LAST_LENGTH} letters")
    while True:
        string = _random_letters(level, length, rng)
        if not is_offensive(string):
            return string


def random_digits(length: int, rng: Random) -> str:
    return "".join(rng.choices(digits, k=length))


def _random_letters(level: int, length: int, rng: Random) -> str:
    alphabets = [ascii_uppercase, ascii_uppercase]
    if LEVELS[level].alternates:
        alphabets = rng.sample([CONSONANTS, VOWELS], 2)
    return "".join(rng.choice(alphabets[place % 2]) for place in range(length))
