"""Exact answers about the codes that fit some clues. `tables` defines heads, tails and mixes.

Exact plus misplaced depends only on a code's mix, so the mixes that do not fit are dropped first.
The other codes are filtered a block at a time. A code's exact pegs are those of its head plus those
of its tail, so for each clue one look-up gives all the orders of a tail that fit a head.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mastermind.rules import Clue, Code, Format, Score
from mastermind.solver.arrays import Bits, Codes, Flags, Numbers, joined_ranges, tally, unpack
from mastermind.solver.tables import Tables, tables_for

BLOCK_ITEMS = 16_384  # Keeps a block in the processor's cache, whatever the format.


class Block(NamedTuple):
    """Item i stands for one head followed by some orders of one tail mix."""

    mixes: Numbers
    heads: Numbers
    tails: Numbers
    orders: Bits


def count(format: Format, clues: Iterable[Clue]) -> int:  # noqa: A002
    """How many codes fit the clues; 0 when they contradict each other."""
    return Candidates(format, clues).size


def partition(
    format: Format,  # noqa: A002
    clues: Iterable[Clue],
    guess: Sequence[int],
) -> dict[Score, int]:
    """For each answer that the guess can get, how many of the fitting codes give it."""
    return Candidates(format, clues).partition(guess)


class Candidates:
    """The codes that fit. They are never all held at once, so any number takes little memory."""

    def __init__(self, fmt: Format, clues: Iterable[Clue]) -> None:
        self.format = fmt
        self.clues = tuple(dict.fromkeys(fmt.check_clue(clue) for clue in clues))
        self._tables = tables_for(fmt)

    @cached_property
    def size(self) -> int:
        if not self.clues:
            return self.format.size
        return sum(int(np.bitwise_count(block.orders).sum()) for block in self._blocks())

    def require_any(self) -> None:
        if not self.size:
            raise ValueError("No code fits these clues.")

    def partition(self, guess: Sequence[int]) -> dict[Score, int]:
        guess = self.format.check_guess(guess)
        shared = shared_pegs(self._tables.mix_counts, guess).astype(np.intp)
        in_heads, in_tails = exact_pegs(self._tables, [guess])
        # A square table of the number of codes, flattened from `[shared pegs, exact pegs]`.
        side = self.format.pegs + 1
        sizes = np.zeros(side * side)
        for block in self._blocks():
            cells = shared.take(block.mixes) * side + in_heads[0].take(block.heads)
            for exact_in_tail, orders in enumerate(in_tails[0]):
                codes = np.bitwise_count(block.orders & orders.take(block.tails))
                sizes += np.bincount(cells + exact_in_tail, codes, len(sizes))

        parts = {}
        for exact in range(side):
            for marks in range(exact, side):
                size = int(sizes[marks * side + exact])
                if size:
                    parts[Score(exact, marks - exact)] = size
        return parts

    def sample(self, limit: int, rng: np.random.Generator) -> Codes:
        """All the codes if there are at most `limit`, else one from each of that many slices."""
        slices = min(limit, self.size)
        edges = np.arange(slices + 1) * self.size // max(slices, 1)
        # The places of the chosen codes, counted from the start of the next block.
        ranks = rng.integers(edges[:-1], edges[1:])
        found = [np.empty((0, self.format.pegs), np.uint8)]
        for block in self._blocks():
            ends = np.bitwise_count(block.orders).cumsum(dtype=np.intp)
            codes_in_block = ends[-1] if len(ends) else 0
            ranks_in_block = ranks.searchsorted(codes_in_block)
            found.append(self._codes_at(block, ends, ranks[:ranks_in_block]))
            ranks = ranks[ranks_in_block:] - codes_in_block
        return np.concatenate(found)

    def survey(self) -> tuple[Flags, Numbers]:
        """What occurs among the codes that fit.

        Returns whether each peg occurs, as `[position, colour]`, and the number of pegs of each
        colour in each mix that occurs, as `[colour, mix]`.
        """
        tables = self._tables
        mixes = np.zeros(len(tables.mix_items), np.bool_)
        heads = np.zeros(len(tables.heads), np.bool_)
        orders = np.zeros_like(tables.tail_orders)
        for block in self._blocks():
            mixes[block.mixes] = True
            heads[block.heads] = True
            np.bitwise_or.at(orders, block.tails, block.orders)
        colours = self.format.colours
        in_heads = [np.bincount(pegs[heads], minlength=colours) > 0 for pegs in tables.heads.T]
        in_tails = (tables.tail_pegs & orders).any(axis=2)
        return np.vstack([*in_heads, in_tails]), tables.mix_counts[:, mixes]

    def _blocks(self) -> Iterator[Block]:
        return fitting_blocks(self._tables, self.clues)

    def _codes_at(self, block: Block, ends: Numbers, ranks: Numbers) -> Codes:
        """The block's codes at these places. `ends` is the running total of its items' codes."""
        items = ends.searchsorted(ranks, side="right")
        running_totals = unpack(block.orders[items]).cumsum(axis=1, dtype=np.int8)
        codes_in_item = running_totals[:, -1]
        rank_in_item = ranks - ends[items] + codes_in_item
        orders = (running_totals > rank_in_item[:, None]).argmax(axis=1)
        heads = self._tables.heads[block.heads[items]]
        tails = self._tables.tails[block.tails[items], orders]
        return np.hstack([heads, tails])


def fitting_blocks(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> Iterator[Block]:
    mixes = _fitting_mixes(tables, clues)
    if not len(mixes):
        return
    lookups = _lookups(tables, clues)
    for batch in _batches(tables, mixes):
        block = _block_of(tables, batch)
        for wanted, fitting in lookups:
            cells = wanted.take(block.heads) * np.intp(fitting.shape[1]) + block.tails
            orders = block.orders & fitting.take(cells)
            kept = (orders != 0).nonzero()[0]
            block = Block(
                mixes=block.mixes.take(kept),
                heads=block.heads.take(kept),
                tails=block.tails.take(kept),
                orders=orders.take(kept),
            )
        yield block


def shared_pegs(mix_counts: Numbers, guess: Code) -> Numbers:
    """Exact plus misplaced, for each mix."""
    shared = np.zeros(mix_counts.shape[1], np.uint8)
    for position, colour in enumerate(guess):
        earlier_copies = guess[:position].count(colour)
        shared += (mix_counts[colour] > earlier_copies).view(np.uint8)
    return shared


def exact_pegs(tables: Tables, guesses: Sequence[Code]) -> tuple[Numbers, Bits]:
    """The exact pegs of some guesses, in the heads and in the tails.

    Returns their number, as `[guess, head]`, and the orders that have n of them, as
    `[guess, n, tail mix]`.
    """
    head_pegs, tail_pegs = np.split(np.array(guesses, np.uint8).T, [tables.heads.shape[1]])
    in_heads = np.zeros((len(guesses), len(tables.heads)), np.uint8)
    for guessed, column in zip(head_pegs, tables.heads.T, strict=True):
        in_heads += guessed[:, None] == column
    matches = (orders[pegs] for pegs, orders in zip(tail_pegs, tables.tail_pegs, strict=True))
    return in_heads, np.stack(tally(matches, tables.tail_orders), axis=1)


def _fitting_mixes(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> Numbers:
    fits = np.ones(len(tables.mix_items), np.bool_)
    for guess, answer in clues:
        fits &= shared_pegs(tables.mix_counts, guess) == sum(answer)
    return fits.nonzero()[0]


def _lookups(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> list[tuple[Numbers, Bits]]:
    """A pair of arrays for each clue.

    `wanted[head]` is the number of exact pegs that the tail must add to that head's.
    `fitting[n, tail mix]` is the set of orders that have n exact pegs.
    """
    if not clues:
        return []
    in_heads, in_tails = exact_pegs(tables, [guess for guess, _answer in clues])
    # One more row, left empty, stands for any number of exact pegs that no tail can have.
    _clues, empty_row, tail_mixes = in_tails.shape
    fitting = np.zeros((len(clues), empty_row + 1, tail_mixes), np.uint32)
    fitting[:, :empty_row] = in_tails
    exact = np.array([[answer.exact] for _guess, answer in clues], np.uint8)
    # For a head with too many exact pegs, this unsigned difference overflows to a large number.
    wanted = exact - in_heads
    np.minimum(wanted, empty_row, out=wanted)
    return list(zip(wanted, fitting, strict=True))


def _batches(tables: Tables, mixes: Numbers) -> list[Numbers]:
    """Cuts the mixes into groups that each make about one block."""
    running_total = tables.mix_items[mixes].cumsum()
    if running_total[-1] <= BLOCK_ITEMS:
        return [mixes]
    limits = np.arange(BLOCK_ITEMS, running_total[-1], BLOCK_ITEMS)
    return np.split(mixes, running_total.searchsorted(limits))


def _block_of(tables: Tables, mixes: Numbers) -> Block:
    """Every code of these mixes."""
    splits = joined_ranges(tables.splits.starts[mixes], tables.splits.lengths[mixes])
    head_mixes = tables.split_heads.take(splits).astype(np.intp)
    lengths = tables.head_groups.lengths.take(head_mixes)
    tails = tables.split_tails.take(splits).astype(np.intp).repeat(lengths)
    return Block(
        mixes=mixes.repeat(tables.mix_items[mixes]),
        heads=joined_ranges(tables.head_groups.starts.take(head_mixes), lengths),
        tails=tails,
        orders=tables.tail_orders.take(tails),
    )
