"""Deals Last chance boards."""

from random import Random

import numpy as np

from mastermind.rules import Code, Format, Score, score
from mastermind.solver.candidates import Candidates, count
from mastermind.solver.scoring import Scorer

ROW_REDRAWS = 15
TRIES_PER_REDRAW = 48
RIVALS_SAMPLED = 1_024


def deal_last_chance(
    format: Format,  # noqa: A002
    rng: Random,
) -> tuple[Code, list[tuple[Code, Score]]]:
    """A secret, and a true clue for every row but the last.

    Rows are redrawn until only the secret fits. Where a bounded effort does not get there, this
    is the best board found, and `count` says how many codes fit it.
    """
    secret = format.draw(rng)
    rows = _draw_rows(format, secret, rng)
    if not rows:
        return secret, []
    fitting = count(format, _clues(rows, secret))
    for attempt in range(ROW_REDRAWS):
        if fitting == 1:
            break
        redrawn = _redraw(format, secret, rows, attempt % len(rows), rng)
        fitting_redrawn = count(format, _clues(redrawn, secret))
        if fitting_redrawn <= fitting:
            rows = redrawn
            fitting = fitting_redrawn
    return secret, _clues(rows, secret)


def _clues(rows: list[Code], secret: Code) -> list[tuple[Code, Score]]:
    return [(row, score(row, secret)) for row in rows]


def _draw_rows(fmt: Format, secret: Code, rng: Random) -> list[Code]:
    """Codes other than the secret, which repeat only once they have all been used."""
    rows: list[Code] = []
    seen = {secret}
    while len(seen) < min(fmt.rows, fmt.size):
        row = fmt.draw(rng)
        if row not in seen:
            seen.add(row)
            rows.append(row)
    if not rows:
        return []
    return rows + rng.choices(rows, k=fmt.rows - 1 - len(rows))


def _redraw(fmt: Format, secret: Code, rows: list[Code], index: int, rng: Random) -> list[Code]:
    """Replaces one row by the best of a few random codes, or keeps it if it is better.

    The rivals are the codes that fit the other rows. The best row is the one to which the fewest
    rivals give the same answer as the secret.
    """
    options = []
    for _ in range(TRIES_PER_REDRAW):
        row = fmt.draw(rng)
        if row != secret and row not in rows:
            options.append(row)
    options.append(rows[index])

    before = rows[:index]
    after = rows[index + 1 :]
    numpy_rng = np.random.default_rng(rng.getrandbits(64))
    rivals = Candidates(fmt, _clues(before + after, secret)).sample(RIVALS_SAMPLED, numpy_rng)
    codes = np.vstack([np.array(secret, np.uint8), rivals])
    answers = Scorer(codes, fmt.colours).answers(np.array(options, np.uint8))
    same_as_the_secret = (answers == answers[:, :1]).sum(axis=1)
    return [*before, options[same_as_the_secret.argmin()], *after]
