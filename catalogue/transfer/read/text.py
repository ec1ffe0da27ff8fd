"""Text files: delimited ones, and JSON a puzzle at a time, so that memory does not grow."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import ijson

from catalogue.transfer import limits
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.table import ROWS_SEARCHED, Choices, Grid, Row, best_score, filled_rows
from config.kit.errors import RefusedError

JSON_VERSION = 2
# Each with the name that spreadsheets give it, and some letters to know it by.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (é ß ñ)",
    "mac-roman": "Mac Roman (é ß ñ)",
    "cp850": "DOS 850 (é ß ñ)",
    "iso8859-15": "ISO 8859-15 (é ß ñ)",
    "cp1250": "Windows-1250 (ě ł ő)",
    "cp1251": "Windows-1251 (д ж я)",
    "cp1253": "Windows-1253 (δ λ ω)",
    "cp932": "Shift JIS (日本語)",
    "gb18030": "GB 18030 (简体)",
    "cp949": "EUC-KR (한국어)",
    "big5": "Big5 (繁體)",
}

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_NEEDS_NO_WARNING = frozenset({*_UNICODE, "ascii", "cp1252"})
_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!doctype|html|table)|\{\\rtf)", re.IGNORECASE)
_SEPARATORS = "\t;,|"
# A list of titles may hold commas, and still has one column.
_NO_SEPARATOR = "\x1f"
_SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_DECORATION = re.compile(r"```\w*|[-=|:+ ]{4,}")
_SAMPLE_CHARACTERS = 20_000
_LONGEST_LINE = limits.MEGABYTE
# The start of a formula, or a fraction, which a spreadsheet would turn into a date or a time.
_FORMULA = re.compile(r"'*(?:[=+\-@＝＋－＠\t\r]|[0-9]{1,2}[/:][0-9]{1,2}\Z)")
_JSON_PIECE = re.compile(r"\s*[^\n]{1,65536}|\s+")
_DEEPEST = 20
# Python writes these, and they must cost one value and not the file. No string holds a bare quote.
_NOT_JSON = re.compile(r'(?<=\w":) ?(NaN|-?Infinity)')


def guard_formula(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard_formula(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.removesuffix("-sig").upper()).partition(" (")[0]


def _encoding(data: bytes, among: Sequence[str]) -> str:
    import chardet  # Its models are large, and only an import needs them.

    found = chardet.detect(
        data,
        max_bytes=limits.TABLE_BYTES,
        include_encodings=among,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    if found["encoding"] is None:
        raise RefusedError(Reason.NOT_A_TABLE)
    return found["encoding"]


def _decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, encoding)
    except UnicodeError:
        raise RefusedError(Reason.WRONG_ENCODING, encoding=encoding) from None


def read_delimited(data: bytes, choices: Choices) -> Grid:
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TEXT_LINES:
        raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
    encoding = choices.encoding or _encoding(data, ("ascii", *_UNICODE, *ENCODINGS))
    text = "".join(_decoded([data], encoding)).replace("\x00", "").strip("\ufeff\x1a")
    if _MARKUP.match(text):
        raise RefusedError(Reason.NOT_A_TABLE)
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS])
    is_sure = choices.encoding or encoding in _NEEDS_NO_WARNING
    notices = [] if is_sure else [Notice(Cause.GUESSED_ENCODING, text=encoding_name(encoding))]
    return Grid(filled_rows(_records(text, separator)), encoding=encoding, notices=notices)


def _separator(sample: str) -> str:
    """Known headers settle it. Without them, it is for clevercsv to find."""
    cut = {mark: _first_rows(sample, mark) for mark in _SEPARATORS}
    scores = {mark: best_score([row for row in cut[mark] if row.cells[1:]]) for mark in cut}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    if best_score(_first_rows(sample, _NO_SEPARATOR)[:1]):
        return _NO_SEPARATOR
    import clevercsv  # A quarter of a second to load.

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(_SEPARATORS))
    return (dialect and dialect.delimiter) or _NO_SEPARATOR


def _first_rows(sample: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(RefusedError):  # The sample may end inside a quotation.
        for line, cells in islice(_records(sample, separator), ROWS_SEARCHED):
            rows.append(Row(line, [*cells[: limits.COLUMNS]]))
    return rows


class _Lines:
    """The lines of a text, with the last one at hand for a second try."""

    def __init__(self, text: str) -> None:
        self.stream = io.StringIO(text, newline="")
        self.last = ""

    def __iter__(self) -> Iterator[str]:
        while line := self.stream.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise csv.Error("line larger than the limit")
            self.last = line
            yield line


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "limit" in str(error) and reader.line_num <= line:
                raise RefusedError(Reason.HUGE_CELL, line=line) from None
            if reader.line_num > line or lines.last.count('"') % 2:
                raise RefusedError(Reason.OPEN_QUOTE, line=line) from None
            cells = _split_loosely(lines.last.rstrip("\r\n"), separator)
        if cells and not _DECORATION.fullmatch(lines.last.strip()):
            yield line, [unguard_formula(cell) if "'" in cell else cell for cell in cells]


def _split_loosely(line: str, separator: str) -> list[str]:
    """For a line typed by hand, such as `"Big" Ben,500`, whose quotes are part of the text."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?:^|{mark})(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))')
    padded = f" {line}"  # An empty first cell would otherwise match at no width, and be skipped.
    return [bare or quoted.replace('""', '"') for quoted, bare in cell.findall(padded)]


def read_json(chunks: Iterator[bytes]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each puzzle, with the line where it starts. A bare list of puzzles will do as well."""
    head = next(chunks, b"")
    feed = _Feed(_decoded(chain([head], chunks), _encoding(head, _UNICODE)))
    try:
        events = iter(ijson.basic_parse(feed, use_float=True))
        is_bare = next(events)[0] == "start_array"
        yield from _puzzles(events, feed) if is_bare else _document(events, feed)
        next(events, None)  # Fails on anything after the end.
    except (ijson.JSONError, UnicodeError, OverflowError, RecursionError):
        raise RefusedError(Reason.BROKEN_JSON, line=feed.line) from None


class _Feed:
    """Hands ijson a line at a time, since it does not tell where it is."""

    def __init__(self, texts: Iterator[str]) -> None:
        self.pieces = (match[0] for text in texts for match in _JSON_PIECE.finditer(text))
        self.line, self.since_a_puzzle, self.values = 1, 0, 0

    def read(self, size: int) -> bytes:
        piece = next(self.pieces, "") if size else ""
        self.line += piece.count("\n")
        self.values += piece.count(",")
        self.since_a_puzzle += len(piece)
        if self.values > limits.JSON_VALUES:
            raise RefusedError(Reason.TOO_MANY_CELLS, limit=limits.JSON_VALUES)
        if self.since_a_puzzle - len(piece) > limits.JSON_PUZZLE_BYTES:
            raise RefusedError(Reason.BROKEN_JSON, line=self.line)
        is_odd = "NaN" in piece or "Infinity" in piece
        return (_NOT_JSON.sub(r'"\1"', piece) if is_odd else piece).encode()


def _document(events: Iterator[Any], feed: _Feed) -> Iterator[tuple[int, dict[str, Any]]]:
    has_puzzles = False
    for _event, key in iter(events.__next__, ("end_map", None)):
        start = next(events)
        if key == "puzzles" and start[0] == "start_array":
            has_puzzles = True
            yield from _puzzles(events, feed)
            continue
        value = _value(start, events)
        if key == "version" and str(value).removesuffix(".0") not in ("1", "2"):
            raise RefusedError(Reason.NEWER_JSON, version=str(value)[:20], latest=JSON_VERSION)
    if not has_puzzles:
        raise RefusedError(Reason.FOREIGN_JSON)


def _puzzles(events: Iterator[Any], feed: _Feed) -> Iterator[tuple[int, dict[str, Any]]]:
    all_parts = 0
    for count, start in enumerate(iter(events.__next__, ("end_array", None)), start=1):
        line, feed.since_a_puzzle = feed.line, 0
        if count > limits.ROWS:
            raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
        if not isinstance(puzzle := _value(start, events), dict):
            raise RefusedError(Reason.FOREIGN_JSON)
        lists = (value for value in puzzle.values() if isinstance(value, list))
        parts = sum(isinstance(item, dict) for items in lists for item in items)
        all_parts += parts
        if parts > limits.PARTS_OF_A_PUZZLE or all_parts > limits.PARTS:
            raise RefusedError(Reason.TOO_MANY_PARTS, line=line)
        yield line, puzzle


def _value(start: tuple[str, object], events: Iterator[Any], depth: int = 0) -> object:
    """ijson's own builder has no limit on depth, and a later step would overflow the stack."""
    if depth > _DEEPEST:
        raise RecursionError
    if start[0] == "start_map":
        keys = iter(events.__next__, ("end_map", None))
        return {key: _value(next(events), events, depth + 1) for _event, key in keys}
    if start[0] == "start_array":
        return [
            _value(item, events, depth + 1) for item in iter(events.__next__, ("end_array", None))
        ]
    return start[1]
