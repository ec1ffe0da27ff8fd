"""A format's codes, described without listing them.

A code is a head and a tail, its last four pegs. A *mix* is a choice of colours whatever their
order. Four pegs have at most 24 orders, so one 32-bit word holds any set of tails of one mix.
"""

from dataclasses import dataclass, fields, is_dataclass
from itertools import combinations
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from mastermind.rules import Format
from mastermind.solver.arrays import (
    Bits,
    Codes,
    Numbers,
    all_codes,
    colour_counts,
    large_zeros,
    numerals,
    pack,
)

TAIL_PEGS = 4
TAIL_ORDERS = 24

MAX_PEGS = 12
MAX_COLOURS = 20
MAX_CODES = 100_000_000
MAX_BYTES = 8_000_000


@dataclass(frozen=True, slots=True)
class Groups:
    """Consecutive runs of some array's rows."""

    starts: Numbers
    lengths: Numbers

    @classmethod
    def of(cls, lengths: Numbers) -> "Groups":
        return cls(lengths.cumsum() - lengths, lengths)


@dataclass(frozen=True, slots=True)
class Tables:
    mix_counts: Numbers  # [colour, mix]: copies of the colour in each mix of a whole code.
    mix_loads: Numbers  # [mix]: how many (head, tail mix) pairs it makes.
    splits: Groups  # For each mix, the ways to share it between head and tail:
    split_heads: Numbers  # the head's mix,
    split_tails: Numbers  # and the tail's.
    heads: Codes  # Sorted by mix.
    head_groups: Groups  # [head mix]
    tails: Codes  # [tail mix, order, position]
    tail_orders: Bits  # [tail mix]: the orders that exist.
    tail_pegs: Bits  # [position, colour, tail mix]: the orders with that peg.


def tables_for(fmt: Format) -> Tables:
    _check_limits(fmt)
    # Building under the lock keeps several threads from each paying its memory at once.
    with _one_build:
        return _recent_tables(fmt.pegs, fmt.colours, min(fmt.max_repeats, fmt.pegs))


def _check_limits(fmt: Format) -> None:
    if fmt.pegs > MAX_PEGS:
        raise ValueError(f"The solver takes up to {MAX_PEGS} pegs, not {fmt.pegs}.")
    if fmt.colours > MAX_COLOURS:
        raise ValueError(f"The solver takes up to {MAX_COLOURS} colours, not {fmt.colours}.")
    if fmt.size > MAX_CODES:
        raise ValueError(f"The solver takes up to {MAX_CODES:,} codes, not {fmt.size:,}.")


def _bytes(item: Any) -> int:
    if is_dataclass(item):
        return sum(_bytes(getattr(item, field.name)) for field in fields(item))
    return int(item.nbytes)


_one_build = Lock()


# Tables larger than the whole cache are kept alone, or each count would build them again.
@cached(LRUCache(MAX_BYTES, getsizeof=lambda tables: min(_bytes(tables), MAX_BYTES)))
def _recent_tables(pegs: int, colours: int, cap: int) -> Tables:
    return build_tables(pegs, colours, cap)


def build_tables(pegs: int, colours: int, cap: int) -> Tables:
    tail_length = min(pegs, TAIL_PEGS)
    heads, head_mixes, head_groups = _by_mix(pegs - tail_length, colours, cap)
    tails, tail_mixes, tail_groups = _by_mix(tail_length, colours, cap)
    mixes = all_codes(pegs, colours, cap, ascending=True)
    splits, split_heads, split_tails = _split(mixes, colours, head_mixes, tail_mixes)

    exists = np.arange(TAIL_ORDERS) < tail_groups.lengths[:, None]
    padded = np.full((*exists.shape, tail_length), colours, np.uint8)
    padded[exists] = tails
    tail_pegs = [
        [pack(padded[..., position] == colour, np.uint32)[:, 0] for colour in range(colours)]
        for position in range(tail_length)
    ]
    split_loads = head_groups.lengths.astype(np.int32)[split_heads]
    return Tables(
        mix_counts=colour_counts(mixes, colours),
        mix_loads=np.add.reduceat(split_loads, splits.starts, dtype=np.int32),
        splits=splits,
        split_heads=split_heads,
        split_tails=split_tails,
        heads=np.asfortranarray(heads),
        head_groups=head_groups,
        tails=padded,
        tail_orders=pack(exists, np.uint32)[:, 0],
        tail_pegs=np.array(tail_pegs),
    )


def _by_mix(pegs: int, colours: int, cap: int) -> tuple[Codes, Numbers, Groups]:
    """Part-codes sorted by mix, the numeral of each mix, and where its part-codes lie."""
    codes = all_codes(pegs, colours, cap)
    mix_of_code = numerals(np.sort(codes, axis=1), colours)
    mixes, lengths = np.unique(mix_of_code, return_counts=True)
    return codes[mix_of_code.argsort(kind="stable")], mixes, Groups.of(lengths)


def _split(
    mixes: Codes, colours: int, head_mixes: Numbers, tail_mixes: Numbers
) -> tuple[Groups, Numbers, Numbers]:
    pegs = mixes.shape[1]
    choices = list(combinations(range(pegs), min(pegs, TAIL_PEGS)))
    heads, tails = large_zeros((2, len(mixes), len(choices)), np.uint16)
    distinct = np.ones(heads.shape, np.bool_)
    for column, tail in enumerate(choices):
        head = [peg for peg in range(pegs) if peg not in tail]
        heads[:, column] = head_mixes.searchsorted(numerals(mixes[:, head], colours))
        tails[:, column] = tail_mixes.searchsorted(numerals(mixes[:, tail], colours))
        # Of equal pegs the head takes the first, or one split would be counted many times.
        for peg in head:
            if peg - 1 in tail:
                distinct[:, column] &= mixes[:, peg] != mixes[:, peg - 1]
    return Groups.of(distinct.sum(axis=1)), heads[distinct], tails[distinct]
