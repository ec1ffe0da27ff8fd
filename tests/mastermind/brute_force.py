"""Slow and obvious answers, sharing no code with the engine, and positions to ask them about."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product

from hypothesis import strategies as st

from mastermind.rules import Format


@lru_cache(maxsize=50_000)
def mark(guess, secret):
    """Scores as a person does, crossing pegs off."""
    wrong = [pair for pair in zip(guess, secret, strict=True) if pair[0] != pair[1]]
    spare = [hidden for _, hidden in wrong]
    for guessed, _ in wrong:
        if guessed in spare:
            spare.remove(guessed)
    return len(guess) - len(wrong), len(wrong) - len(spare)


def every_guess(fmt):
    return product(range(fmt.colours), repeat=fmt.pegs)


@cache
def every_code(fmt):
    return [code for code in every_guess(fmt) if max(map(code.count, code)) <= fmt.max_repeats]


def fitting(fmt, clues):
    return [
        code
        for code in every_code(fmt)
        if all(mark(guess, code) == tuple(answer) for guess, answer in clues)
    ]


def parts(codes, guess):
    return Counter(mark(guess, code) for code in codes)


def board(*rows):
    """Clues drawn as text: `"0123 xoo"` has one exact peg and two misplaced."""
    return [
        (tuple(int(peg) for peg in row if peg.isdigit()), (row.count("x"), row.count("o")))
        for row in rows
    ]


def guesses(fmt):
    return st.tuples(*[st.integers(0, fmt.colours - 1)] * fmt.pegs)


def formats(most_guesses=1_300):
    return st.sampled_from(
        [
            Format(pegs, colours, cap)
            for pegs in (5, 4, 6, 3, 7, 8, 2, 1, 10)
            for colours in (4, 3, 6, 5, 2, 1, 12)
            for cap in (2, 1, 3, 10)
            if pegs <= colours * cap and colours**pegs <= most_guesses
        ]
    )


@st.composite
def positions(draw, most_guesses=1_300, min_clues=0, max_clues=4):
    """A format, and clues that some code fits."""
    fmt = draw(formats(most_guesses))
    secret = draw(st.sampled_from(every_code(fmt)))
    rows = draw(st.lists(guesses(fmt), min_size=min_clues, max_size=max_clues))
    return fmt, [(row, mark(row, secret)) for row in rows]
