"""Names for the solver's arrays, and the few operations on them that NumPy lacks."""

from collections.abc import Iterable, Iterator
from math import prod
from mmap import ACCESS_COPY, mmap
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Codes = NDArray[np.uint8]  # Each row is a code.
Numbers = NDArray[np.integer[Any]]
Bits = NDArray[np.unsignedinteger[Any]]  # A set, with a bit for each member.
Flags = NDArray[np.bool_]

BATCH_CELLS = 65_536


def large_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array whose memory returns to the system when it is freed.

    With `np.zeros`, malloc would keep that much memory for each thread.
    """
    size = prod(shape) * np.dtype(dtype).itemsize
    return np.ndarray(shape, dtype, mmap(-1, size, access=ACCESS_COPY))


def pack(flags: Flags, word: type[np.unsignedinteger[Any]]) -> Bits:
    """Packs the last axis into words, lowest bit first and padded with zeros."""
    packed = np.packbits(flags, axis=-1, bitorder="little")
    used_bytes = packed.shape[-1]
    padding = -used_bytes % np.dtype(word).itemsize
    padded = np.zeros((*packed.shape[:-1], used_bytes + padding), np.uint8)
    padded[..., :used_bytes] = packed
    return padded.view(word)


def unpack(words: Bits) -> Flags:
    """A row of flags for each word."""
    return np.unpackbits(words[:, None].view(np.uint8), axis=1, bitorder="little").view(np.bool_)


def tally(sets: Iterable[Bits], among: Bits) -> list[Bits]:
    """Item n holds the members of `among` that are in exactly n of the sets.

    The sets are added up in binary, for all members at once. Each digit of that sum splits the
    members again.
    """
    addends = list(sets)
    highest_sum = len(addends)
    tallies = [among]
    while addends:
        digit, addends = _add_column(addends)
        with_one = [members & digit for members in tallies]
        with_zero = [members ^ ones for members, ones in zip(tallies, with_one, strict=True)]
        tallies = with_zero + with_one
    return tallies[: highest_sum + 1]


def _add_column(addends: list[Bits]) -> tuple[Bits, list[Bits]]:
    """One column of a binary sum, in every bit at once. Returns its digit and its carries."""
    digit = addends.pop()
    carries = []
    while addends:
        second = addends.pop()
        carry = digit & second
        digit = digit ^ second  # Not in place, since the first addend is the caller's.
        if addends:
            third = addends.pop()
            carry |= digit & third
            digit ^= third
        carries.append(carry)
    return digit, carries


def batches(items: int, cells_per_item: int) -> Iterator[slice]:
    """Cuts that many items into slices of about `BATCH_CELLS` cells."""
    step = max(BATCH_CELLS // cells_per_item, 1)
    for start in range(0, items, step):
        yield slice(start, start + step)


def column_counts(values: Numbers, kinds: int) -> Numbers:
    """`[value, column]` is how often the column holds the value."""
    rows, columns = values.shape
    counts = np.zeros(kinds * columns, np.intp)
    for batch in batches(rows, columns):
        cells = values[batch] * np.intp(columns)
        cells += np.arange(columns)
        counts += np.bincount(cells.ravel(), minlength=len(counts))
    return counts.reshape(kinds, columns)


def joined_ranges(starts: Numbers, lengths: Numbers) -> Numbers:
    """The ranges with these starts and lengths, end to end."""
    indices = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    indices += np.arange(len(indices))
    return indices


def numerals(codes: Codes, colours: int) -> Numbers:
    """Each code read as a number, so that numbers sort as their codes do."""
    numbers = np.zeros(len(codes), np.int64)
    for column in codes.T:
        numbers *= colours
        numbers += column
    return numbers


def first_copies(codes: Codes, colours: int) -> Numbers:
    """The index at which each distinct code first occurs, in order."""
    _distinct, indexes = np.unique(numerals(codes, colours), return_index=True)
    return np.sort(indexes)


def colour_counts(codes: Codes, colours: int) -> NDArray[np.uint8]:
    """`[colour, code]` is how often that code holds that colour."""
    counts = np.zeros((colours, len(codes)), np.uint8)
    for column in codes.T:
        counts += column == np.arange(colours, dtype=np.uint8)[:, None]
    return counts


def all_codes(pegs: int, colours: int, cap: int, *, ascending: bool = False) -> Codes:
    """Every code with at most `cap` pegs of a colour, in order.

    With `ascending`, only the codes whose pegs are sorted, which gives one for each mix of colours.
    """
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(pegs):
        allowed = cap > colour_counts(codes, colours).T
        if ascending and codes.size:
            allowed &= np.arange(colours) >= codes[:, -1:]
        prefixes, next_pegs = allowed.nonzero()
        codes = np.column_stack([codes[prefixes], next_pegs.astype(np.uint8)])
    return codes
