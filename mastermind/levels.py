"""The formats that the menu offers."""

from random import Random

from mastermind.rules import Format

LEVELS = {
    "easy": Format(pegs=4, colours=6, max_repeats=1, rows=10),
    "intermediate": Format(pegs=5, colours=8, max_repeats=1, rows=10),
    "hard": Format(pegs=6, colours=9, max_repeats=2, rows=20),
    "extreme": Format(pegs=7, colours=10, max_repeats=3, rows=30),
}

RANDOM_PEGS = range(4, 8)
RANDOM_COLOURS = range(6, 9)
RANDOM_ROWS = range(8, 31)

CUSTOM_PEGS = range(3, 9)
CUSTOM_COLOURS = range(4, 9)
CUSTOM_ROWS = (4, 6, 8, 10, 15, 20, 25, 30)
CUSTOM_DEFAULT = Format(pegs=5, colours=8, max_repeats=1, rows=10)


def random_challenge(rng: Random) -> Format:
    pegs = rng.choice(RANDOM_PEGS)
    colours = rng.choice(RANDOM_COLOURS)
    max_repeats = 1
    if needs_duplicates(pegs, colours) or rng.random() < 0.5:
        max_repeats = rng.choice((2, 3))
    return Format(pegs, colours, max_repeats, rng.choice(RANDOM_ROWS))


def needs_duplicates(pegs: int, colours: int) -> bool:
    return pegs > colours


def custom_format(*, pegs: int, colours: int, max_repeats: int, rows: int) -> Format:
    """The format for the Advanced panel's choices, with duplicates forced on where needed."""
    if needs_duplicates(pegs, colours):
        max_repeats = max(max_repeats, 2)
    return Format(pegs, colours, max_repeats, rows)
