"""Exact questions about the codes that fit some clues, which are sifted a block at a time.

Exact plus misplaced depends only on a code's mix, so whole mixes go first. Exact is the head's
share plus the tail's, so one look-up a clue then keeps or drops all the orders of a tail.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mastermind.rules import Clue, Code, Format, Score
from mastermind.solver.arrays import Bits, Codes, Flags, Numbers, runs, tally, unpack
from mastermind.solver.tables import Tables, tables_for

BLOCK_LOAD = 16_384  # Keeps a block in the processor's cache, whatever the format.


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
        self.clues = tuple(dict.fromkeys(map(fmt.check_clue, clues)))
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
        side = self.format.pegs + 1
        shared = shared_pegs(self._tables.mix_counts, guess).astype(np.intp)
        (in_heads,), (in_tails,) = exact_pegs(self._tables, [guess])
        sizes = np.zeros(side * side)
        for block in self._blocks():
            cells = shared.take(block.mixes) * side + in_heads.take(block.heads)
            for exact, orders in enumerate(in_tails):
                codes = np.bitwise_count(block.orders & orders.take(block.tails))
                sizes += np.bincount(cells + exact, codes, len(sizes))
        return {
            Score(exact, total - exact): int(size)
            for exact in range(side)
            for total in range(exact, side)
            if (size := sizes[total * side + exact])
        }

    def sample(self, limit: int, rng: np.random.Generator) -> Codes:
        """All the codes if there are at most `limit`, else one from each of that many slices."""
        slices = min(limit, self.size)
        edges = np.arange(slices + 1) * self.size // max(slices, 1)
        ranks = rng.integers(edges[:-1], edges[1:])
        found = [np.empty((0, self.format.pegs), np.uint8)]
        for block in self._blocks():
            ends = np.bitwise_count(block.orders).cumsum(dtype=np.intp)
            size = ends[-1] if len(ends) else 0
            inside = ranks.searchsorted(size)
            found.append(self._pick(block, ends, ranks[:inside]))
            ranks = ranks[inside:] - size
        return np.concatenate(found)

    def survey(self) -> tuple[Flags, Numbers]:
        """Which pegs occur, as `[position, colour]`, and the mixes that do, as `[colour, mix]`."""
        tables = self._tables
        mixes = np.zeros(len(tables.mix_loads), np.bool_)
        heads = np.zeros(len(tables.heads), np.bool_)
        orders = np.zeros_like(tables.tail_orders)
        for block in self._blocks():
            mixes[block.mixes] = heads[block.heads] = True
            np.bitwise_or.at(orders, block.tails, block.orders)
        colours = self.format.colours
        in_heads = [np.bincount(pegs[heads], minlength=colours) > 0 for pegs in tables.heads.T]
        in_tails = (tables.tail_pegs & orders).any(axis=2)
        return np.vstack([*in_heads, in_tails]), tables.mix_counts[:, mixes]

    def _blocks(self) -> Iterator[Block]:
        return sift(self._tables, self.clues)

    def _pick(self, block: Block, ends: Numbers, ranks: Numbers) -> Codes:
        items = ends.searchsorted(ranks, side="right")
        seen = unpack(block.orders[items]).cumsum(axis=1, dtype=np.int8)
        orders = (seen > (ranks - ends[items] + seen[:, -1])[:, None]).argmax(axis=1)
        heads = self._tables.heads[block.heads[items]]
        return np.hstack([heads, self._tables.tails[block.tails[items], orders]])


def sift(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> Iterator[Block]:
    mixes = _fitting_mixes(tables, clues)
    if not len(mixes):
        return
    lookups = list(_lookups(tables, clues))
    for batch in _batches(tables, mixes):
        block = _expand(tables, batch)
        for wanted, fitting in lookups:
            cells = wanted.take(block.heads) * np.intp(fitting.shape[1]) + block.tails
            orders = block.orders & fitting.take(cells)
            kept = (orders != 0).nonzero()[0]
            block = Block(*(column.take(kept) for column in (*block[:-1], orders)))
        yield block


def shared_pegs(mix_counts: Numbers, guess: Code) -> Numbers:
    """Exact plus misplaced, for each mix."""
    shared = np.zeros(mix_counts.shape[1], np.uint8)
    for position, colour in enumerate(guess):
        shared += (mix_counts[colour] > guess[:position].count(colour)).view(np.uint8)
    return shared


def exact_pegs(tables: Tables, guesses: Sequence[Code]) -> tuple[Numbers, Bits]:
    """Exact pegs as `[guess, head]`, and the orders with n of them as `[guess, n, tail mix]`."""
    head_pegs, tail_pegs = np.split(np.array(guesses, np.uint8).T, [tables.heads.shape[1]])
    in_heads = np.zeros((len(guesses), len(tables.heads)), np.uint8)
    for guessed, column in zip(head_pegs, tables.heads.T, strict=True):
        in_heads += guessed[:, None] == column
    matches = (orders[pegs] for pegs, orders in zip(tail_pegs, tables.tail_pegs, strict=True))
    return in_heads, np.stack(tally(matches, tables.tail_orders), axis=1)


def _fitting_mixes(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> Numbers:
    fits = np.ones(len(tables.mix_loads), np.bool_)
    for guess, answer in clues:
        fits &= shared_pegs(tables.mix_counts, guess) == sum(answer)
    return fits.nonzero()[0]


def _lookups(tables: Tables, clues: Sequence[tuple[Code, Score]]) -> Iterator[tuple[Numbers, Bits]]:
    """For each clue, a pair such that `fitting[wanted[head], tail]` is the orders that fit."""
    if not clues:
        return iter(())
    in_heads, in_tails = exact_pegs(tables, [guess for guess, _ in clues])
    rows, beyond, width = in_tails.shape
    fitting = np.zeros((rows, beyond + 1, width), np.uint32)
    fitting[:, :beyond] = in_tails
    wanted = np.array([[answer.exact] for _, answer in clues], np.uint8) - in_heads
    # A head with too many exact pegs wraps round, so it too lands on the empty last row.
    return zip(np.minimum(wanted, beyond, out=wanted), fitting, strict=True)


def _batches(tables: Tables, mixes: Numbers) -> list[Numbers]:
    loads = tables.mix_loads[mixes].cumsum()
    if loads[-1] <= BLOCK_LOAD:
        return [mixes]
    return np.split(mixes, loads.searchsorted(np.arange(BLOCK_LOAD, loads[-1], BLOCK_LOAD)))


def _expand(tables: Tables, mixes: Numbers) -> Block:
    splits = runs(tables.splits.starts[mixes], tables.splits.lengths[mixes])
    head_mixes = tables.split_heads.take(splits).astype(np.intp)
    lengths = tables.head_groups.lengths.take(head_mixes)
    tails = tables.split_tails.take(splits).astype(np.intp).repeat(lengths)
    return Block(
        mixes=mixes.repeat(tables.mix_loads[mixes]),
        heads=runs(tables.head_groups.starts.take(head_mixes), lengths),
        tails=tails,
        orders=tables.tail_orders.take(tails),
    )
