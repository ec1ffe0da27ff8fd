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
    mix_items: Numbers  # [mix]: how many pairs of a head and a tail mix it makes.
    splits: Groups  # [mix]: its splits, which are the ways to share it between head and tail.
    split_heads: Numbers  # [split]: the head's mix.
    split_tails: Numbers  # [split]: the tail's mix.
    heads: Codes  # Sorted by mix.
    head_groups: Groups  # [head mix]: where its heads are.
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


def _size_in_cache(tables: Tables) -> int:
    """Tables larger than the whole cache are kept alone, or each count would build them again."""
    return min(_bytes(tables), MAX_BYTES)


@cached(LRUCache(MAX_BYTES, getsizeof=_size_in_cache))
def _recent_tables(pegs: int, colours: int, cap: int) -> Tables:
    return build_tables(pegs, colours, cap)


def build_tables(pegs: int, colours: int, cap: int) -> Tables:
    tail_length = min(pegs, TAIL_PEGS)
    heads, head_mixes, head_groups = _by_mix(pegs - tail_length, colours, cap)
    tails, tail_mixes, tail_groups = _by_mix(tail_length, colours, cap)
    mixes = all_codes(pegs, colours, cap, ascending=True)
    splits, split_heads, split_tails = _split(mixes, colours, head_mixes, tail_mixes)

    # Each tail mix gets room for 24 orders. Those that it lacks hold a colour that does not exist.
    exists = np.arange(TAIL_ORDERS) < tail_groups.lengths[:, None]
    padded = np.full((*exists.shape, tail_length), colours, np.uint8)
    padded[exists] = tails
    tail_pegs = []
    for position in range(tail_length):
        column = padded[..., position]
        tail_pegs.append([pack(column == colour, np.uint32)[:, 0] for colour in range(colours)])
    items_of_split = head_groups.lengths.astype(np.int32)[split_heads]
    return Tables(
        mix_counts=colour_counts(mixes, colours),
        mix_items=np.add.reduceat(items_of_split, splits.starts, dtype=np.int32),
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
    """All heads or tails of that length, sorted by mix. Also each mix's numeral, and its rows."""
    codes = all_codes(pegs, colours, cap)
    mix_of_code = numerals(np.sort(codes, axis=1), colours)
    mixes, lengths = np.unique(mix_of_code, return_counts=True)
    return codes[mix_of_code.argsort(kind="stable")], mixes, Groups.of(lengths)


def _split(
    mixes: Codes, colours: int, head_mixes: Numbers, tail_mixes: Numbers
) -> tuple[Groups, Numbers, Numbers]:
    """The fields `splits`, `split_heads` and `split_tails` of `Tables`."""
    pegs = mixes.shape[1]
    choices = list(combinations(range(pegs), min(pegs, TAIL_PEGS)))
    heads, tails = large_zeros((2, len(mixes), len(choices)), np.uint16)
    distinct = np.ones(heads.shape, np.bool_)
    for column, tail in enumerate(choices):
        head = [peg for peg in range(pegs) if peg not in tail]
        heads[:, column] = head_mixes.searchsorted(numerals(mixes[:, head], colours))
        tails[:, column] = tail_mixes.searchsorted(numerals(mixes[:, tail], colours))
        # Among pegs of one colour, the head must take the first, or a split would count twice.
        for peg in head:
            if peg - 1 in tail:
                distinct[:, column] &= mixes[:, peg] != mixes[:, peg - 1]
    return Groups.of(distinct.sum(axis=1)), heads[distinct], tails[distinct]
