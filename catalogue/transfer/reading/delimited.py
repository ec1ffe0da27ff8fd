"""Reads delimited text, whatever its separator and line ends."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from catalogue.transfer import limits
from catalogue.transfer.cells.text import unguard_formula
from catalogue.transfer.problems import Cause, Notice, Refusal, RefusedError
from catalogue.transfer.reading.encodings import decode
from catalogue.transfer.reading.grid import Choices, Grid, Row, filled_rows
from catalogue.transfer.reading.header import ROWS_SEARCHED, best_score, find_header

# The first stands for "none": a list of titles may hold commas, and still has one column.
_SEPARATORS = "\x1f\t;,|"
_SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
_DECORATION = re.compile(r"```\w*|[-=|:+ ]{4,}")
_SAMPLE_CHARACTERS = 200_000
_LONGEST_LINE = limits.MEGABYTE


def read_delimited(data: bytes, choices: Choices) -> Grid:
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TEXT_LINES:
        raise RefusedError(Refusal.TOO_MANY_ROWS, limit=limits.ROWS)
    text, encoding, is_guess = decode(data, choices.encoding)
    text = text.replace("\x00", "").removesuffix("\x1a")
    if text.lstrip()[:1] == "<" and re.match(
        r"\s*<(?:\?xml|!doctype|html|table)", text, re.IGNORECASE
    ):
        raise RefusedError(Refusal.NOT_A_TABLE)
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda mark: _fitness(text[:_SAMPLE_CHARACTERS], mark))
    rows = filled_rows(_records(text, separator))
    notices = [Notice(Cause.GUESSED_ENCODING, text=encoding)] if is_guess else []
    return Grid(rows, encoding=encoding, notices=notices)


def _fitness(sample: str, separator: str) -> tuple[int, int]:
    """The known headers that a separator reveals, then the rows that it cuts alike."""
    rows: list[Row] = []
    with suppress(RefusedError):  # The sample may end inside a quotation.
        for line, cells in islice(_records(sample, separator), ROWS_SEARCHED * 2):
            rows.append(Row(line, [*cells[: limits.COLUMNS]]))
    known = best_score(rows)
    if known and len(find_header(rows).names) == 1:
        return known, 0
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return known, max(widths.values(), default=0)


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
                raise RefusedError(Refusal.HUGE_CELL, line=line) from None
            if reader.line_num > line or lines.last.count('"') % 2:
                raise RefusedError(Refusal.OPEN_QUOTE, line=line) from None
            cells = _split_loosely(lines.last.rstrip("\r\n"), separator)
        if cells and not _DECORATION.fullmatch(lines.last.strip()):
            yield line, [unguard_formula(cell) if "'" in cell else cell for cell in cells]


def _split_loosely(line: str, separator: str) -> list[str]:
    """For a line typed by hand, such as `"Big" Ben,500`, whose quotes are part of the text."""
    mark = re.escape(separator)
    cell = re.compile(rf'(?:^|{mark})(?: *"((?:[^"]|"")*+)" *(?={mark}|$)|([^{mark}]*))')
    padded = f" {line}"  # An empty first cell would otherwise match at no width, and be skipped.
    return [bare or quoted.replace('""', '"') for quoted, bare in cell.findall(padded)]
