"""Reads our JSON one puzzle at a time, so that memory does not grow with the file."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from catalogue.transfer import limits
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.encodings import unicode_encoding

VERSION = 1

_DEEPEST = 20
_MOST_KEYS = 50
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(parse_constant=str)


def read_puzzles(chunks: Iterable[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each puzzle, with the line where it starts. A bare list of puzzles will do as well."""
    stream = _Stream(_decoded(iter(chunks)))
    yield from _puzzles(stream) if stream.peek() == "[" else _document(stream)
    if stream.peek():
        raise stream.broken()


def _document(stream: "_Stream") -> Iterator[tuple[int, dict[str, Any]]]:
    has_puzzles = False
    for count, _line in enumerate(stream.members("{", "}")):
        if count > _MOST_KEYS:
            raise RefusedError(Refusal.FOREIGN_JSON)
        key = stream.value()
        stream.expect(":")
        if key == "puzzles" and stream.peek() == "[":
            has_puzzles = True
            yield from _puzzles(stream)
        elif (value := stream.value()) not in (VERSION, str(VERSION)) and key == "version":
            raise RefusedError(Refusal.NEWER_JSON, version=str(value)[:20])
    if not has_puzzles:
        raise RefusedError(Refusal.FOREIGN_JSON)


def _puzzles(stream: "_Stream") -> Iterator[tuple[int, dict[str, Any]]]:
    all_parts = 0
    for count, line in enumerate(stream.members("[", "]"), start=1):
        if count > limits.ROWS:
            raise RefusedError(Refusal.TOO_MANY_ROWS, limit=limits.ROWS)
        if not isinstance(puzzle := stream.value(), dict):
            raise RefusedError(Refusal.FOREIGN_JSON)
        if _is_too_deep(puzzle):
            raise stream.broken()
        parts = sum(len(value) for value in puzzle.values() if _holds_objects(value))
        all_parts += parts
        if parts > limits.PARTS_OF_A_PUZZLE or all_parts > limits.PARTS:
            raise RefusedError(Refusal.TOO_MANY_PARTS, line=line)
        yield line, puzzle


def _is_too_deep(puzzle: dict[str, Any]) -> bool:
    """What the decoder can just manage here would overflow the stack in a later step."""
    level: list[Any] = [puzzle]
    for _ in range(_DEEPEST):
        inside = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        if not (level := [value for value in inside if isinstance(value, dict | list)]):
            return False
    return True


def _holds_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _decoded(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    encoding = unicode_encoding(first)
    try:
        yield from codecs.iterdecode(chain([first], chunks), encoding)
    except UnicodeError:
        raise RefusedError(Refusal.WRONG_ENCODING, encoding=encoding) from None


class _Stream:
    """A window on a JSON text, from which the standard decoder takes one value at a time."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.pieces = pieces
        self.text = ""
        self.position = 0
        self.line = 1

    def members(self, opening: str, closing: str) -> Iterator[int]:
        """Stops before each member of a list or an object, and gives its line."""
        self.expect(opening)
        while self.peek() != closing:
            yield self.line
            if self.peek() != closing:
                self.expect(",")
        self.expect(closing)

    def peek(self) -> str:
        while True:
            space = _SPACE.match(self.text, self.position)
            self._move_to(space.end() if space else self.position)
            if self.position < len(self.text) or not self._extend():
                return self.text[self.position : self.position + 1]

    def expect(self, character: str) -> None:
        if self.peek() != character:
            raise self.broken()
        self.position += 1

    def value(self) -> object:
        self.peek()
        while len(self.text) - self.position < limits.JSON_PUZZLE_BYTES and self._extend():
            pass
        try:
            value, end = _DECODER.raw_decode(self.text, self.position)
        except json.JSONDecodeError as error:
            self._move_to(error.pos)
            raise self.broken() from None
        except (ValueError, RecursionError):
            raise self.broken() from None
        self._move_to(end)
        return value

    def broken(self) -> RefusedError:
        return RefusedError(Refusal.BROKEN_JSON, line=self.line)

    def _move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def _extend(self) -> bool:
        if (piece := next(self.pieces, None)) is None:
            return False
        self.text, self.position = self.text[self.position :] + piece, 0
        return True
