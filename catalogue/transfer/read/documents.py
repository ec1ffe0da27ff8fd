"""JSON, which ijson reads one puzzle at a time so that memory does not grow with the file."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

import ijson

from catalogue.transfer import limits
from catalogue.transfer.problems import Reason
from catalogue.transfer.read.text import UNICODE, find_encoding
from config.kit.errors import RefusedError

JSON_VERSION = 3

# Each puzzle, with the line on which it starts.
Puzzles: TypeAlias = Iterator[tuple[int, dict[str, Any]]]

_KNOWN_VERSIONS = [str(version) for version in range(1, JSON_VERSION + 1)]
_LINE_OR_PART = re.compile(r"\s*[^\n]{1,65536}|\s+")
# Deeper nesting would overflow the stack in a later step.
_DEEPEST = 20
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# Python writes these, and they must cost one value and not the file. No string holds a bare quote.
_NOT_JSON = re.compile(r'(?<=\w":) ?(NaN|-?Infinity)')


def read_json(chunks: Iterator[bytes]) -> Puzzles:
    """Reads an export, or a bare list of puzzles."""
    head = next(chunks, b"")
    encoding = find_encoding(head, UNICODE)
    feed = _Feed(codecs.iterdecode(chain([head], chunks), encoding))
    try:
        events = iter(ijson.basic_parse(feed, use_float=True))
        if next(events)[0] == "start_array":
            yield from _puzzles(events, feed)
        else:
            yield from _document(events, feed)
        next(events, None)  # Fails on anything after the end.
    except UnicodeError:
        raise RefusedError(Reason.WRONG_ENCODING, encoding=encoding) from None
    except (ijson.JSONError, OverflowError):
        raise RefusedError(Reason.BROKEN_JSON, line=feed.line) from None


class _Feed:
    """Hands ijson a line at a time, since it does not tell where it is, and enforces the limits."""

    def __init__(self, texts: Iterator[str]) -> None:
        self.pieces = chain.from_iterable(map(_LINE_OR_PART.findall, texts))
        self.line = 1
        self.values = 0
        self.characters_of_puzzle = 0

    def read(self, size: int) -> bytes:
        if self.characters_of_puzzle > limits.JSON_PUZZLE_BYTES:
            raise RefusedError(Reason.BROKEN_JSON, line=self.line)
        piece = next(self.pieces, "") if size else ""
        self.line += piece.count("\n")
        self.values += piece.count(",")
        self.characters_of_puzzle += len(piece)
        if self.values > limits.JSON_VALUES:
            raise RefusedError(Reason.TOO_MANY_CELLS, limit=limits.JSON_VALUES)
        return _NOT_JSON.sub(r'"\1"', piece).encode()


def _document(events: Iterator[Any], feed: _Feed) -> Puzzles:
    has_puzzles = False
    for event, key in events:
        if event == "end_map":
            break
        start = next(events)
        if key == "puzzles" and start[0] == "start_array":
            has_puzzles = True
            yield from _puzzles(events, feed)
            continue
        value = str(_value(start, events))
        if key == "version" and value.removesuffix(".0") not in _KNOWN_VERSIONS:
            raise RefusedError(Reason.NEWER_JSON, version=value[:20], latest=JSON_VERSION)
    if not has_puzzles:
        raise RefusedError(Reason.FOREIGN_JSON)


def _puzzles(events: Iterator[Any], feed: _Feed) -> Puzzles:
    all_parts = 0
    for count, start in enumerate(events, start=1):
        if start[0] == "end_array":
            return
        if count > limits.ROWS:
            raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
        line = feed.line
        feed.characters_of_puzzle = 0
        puzzle = _value(start, events)
        if not isinstance(puzzle, dict):
            raise RefusedError(Reason.FOREIGN_JSON)
        parts = 0
        for value in puzzle.values():
            if isinstance(value, list):
                parts += sum(isinstance(item, dict) for item in value)
        all_parts += parts
        if parts > limits.PARTS_OF_A_PUZZLE or all_parts > limits.PARTS:
            raise RefusedError(Reason.TOO_MANY_PARTS, line=line)
        yield line, puzzle


def _value(start: tuple[str, object], events: Iterator[Any]) -> Any:
    """The whole value that begins with the event `start`."""
    builder = ijson.ObjectBuilder()
    depth = 0
    for event, value in chain([start], events):
        builder.event(event, value)
        depth += _DEPTH_CHANGES.get(event, 0)
        if depth > _DEEPEST:
            raise ijson.JSONError("Nested too deep")
        if depth == 0:
            break
    return builder.value
