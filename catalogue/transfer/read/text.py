"""Delimited text: chardet finds its encoding, its header its separator, and `csv` reads it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from catalogue.transfer import limits
from catalogue.transfer.fields import Target
from catalogue.transfer.problems import Cause, Notice, Reason
from catalogue.transfer.read.headers import meaning
from catalogue.transfer.read.table import (
    ROWS_SEARCHED,
    Choices,
    Grid,
    Row,
    fields_named,
    filled_rows,
)
from config.kit.errors import RefusedError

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

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

_NEEDS_NO_WARNING = frozenset({*UNICODE, "ascii", "cp1252"})
_MARKUP = re.compile(r"\s*(?:<(?:\?xml|!doctype|html|table)|\{\\rtf)", re.IGNORECASE)
# Of two that fit equally, the first wins. The comma is last, since it may be a decimal mark.
_SEPARATORS = ["\t", ";", "|", ","]
# For a table of one column: a character that no text holds.
_NO_SEPARATOR = "\x1f"
_SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[;,\t]*(?=[\r\n])', re.IGNORECASE)
# The fence around a block of code, or the rule under a header.
_DECORATION = re.compile(r"```\w*|[-=|:+ ]{4,}")
_SAMPLE_CHARACTERS = 20_000
_LONGEST_LINE = limits.MEGABYTE
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")
_MONTHS = "jan|f[eé][bv]|mar|a[pv]r|ma[yi]|ju[nli]|aug|ao[uû]|sep|oct|nov|d[eé]c"
# Text that a spreadsheet takes for a truth value, a number, a date or a time.
_CONVERTED = re.compile(
    rf"true|false|vrai|faux|(?=.*[0-9])(?:[0-9\s.,:/%()$€£+-]|e|[ap]m|(?:{_MONTHS})[a-zû]{{0,6}}+)++",
    re.IGNORECASE,
)
# A spreadsheet saves this again as it was.
_SHORT_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")


def guard_text(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run or change, such as 007."""
    return f"'{text}" if _needs_a_guard(text) else text


def unguard_text(text: str) -> str:
    if text.startswith("'") and _needs_a_guard(text):
        return text[1:]
    return text


def _needs_a_guard(text: str) -> bool:
    text = text.lstrip("'")
    if text.startswith(_FORMULA_STARTS):
        return True
    return bool(_CONVERTED.fullmatch(text)) and not _SHORT_WHOLE_NUMBER.fullmatch(text)


def encoding_name(encoding: str) -> str:
    return ENCODINGS.get(encoding, encoding.removesuffix("-sig").upper()).partition(" (")[0]


def find_encoding(data: bytes, among: Sequence[str]) -> str:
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


def read_delimited(data: bytes, choices: Choices) -> Grid:
    if max(data.count(b"\n"), data.count(b"\r")) > limits.TEXT_LINES:
        raise RefusedError(Reason.TOO_MANY_ROWS, limit=limits.ROWS)
    encoding = choices.encoding or find_encoding(data, ("ascii", *UNICODE, *ENCODINGS))
    try:
        # The user knows their file, so a bad byte does not overrule the encoding that they name.
        text = data.decode(encoding, "replace" if choices.encoding else "strict")
    except UnicodeError:
        raise RefusedError(Reason.WRONG_ENCODING, encoding=encoding) from None
    text = text.replace("\x00", "").strip("\ufeff\x1a")
    if _MARKUP.match(text):
        raise RefusedError(Reason.NOT_A_TABLE)
    declared = _SEP_LINE.match(text)
    if declared:
        rows = filled_rows(_records(text[declared.end() :], declared[1]))
    else:
        rows = filled_rows(_records(text, _find_separator(text)))
        if _is_a_list_of_titles(rows):
            rows = filled_rows(_records(text, _NO_SEPARATOR))
    notices = []
    if choices.encoding:
        for row in rows:
            if any("\N{REPLACEMENT CHARACTER}" in str(cell) for cell in row.cells):
                notices.append(Notice(Cause.BAD_BYTE, row.line, text=encoding_name(encoding)))
    elif encoding not in _NEEDS_NO_WARNING:
        notices.append(Notice(Cause.GUESSED_ENCODING, text=encoding_name(encoding)))
    return Grid(rows, encoding=encoding, notices=notices)


def _find_separator(text: str) -> str:
    """The one under which a header names the most fields, or else the most rows are equally wide.

    A general sniffer is misled by a long note that is full of another separator.
    """
    scores = {}
    for separator in _SEPARATORS:
        rows = _first_rows(text[:_SAMPLE_CHARACTERS], separator)
        split = [row for row in rows if len(row.cells) > 1]
        widths = Counter(len(row.cells) for row in split)
        fields = fields_named(split)
        if split and (fields or len(split) * 2 >= len(rows)):
            scores[separator] = (fields, max(widths.values()))
    return max(scores, key=scores.__getitem__, default=_NO_SEPARATOR)


def _first_rows(sample: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(RefusedError):  # The sample may end inside a quotation.
        for line, cells in islice(_records(sample, separator), ROWS_SEARCHED):
            rows.append(Row(line, [*cells[: limits.COLUMNS]]))
    return rows


def _is_a_list_of_titles(rows: Sequence[Row]) -> bool:
    """Under a lone "Title", a comma is part of a title, unless a header or a number follows."""
    if not rows or len(rows[0].cells) > 1 or meaning(str(rows[0].at(0))).target is not Target.TITLE:
        return False
    with_numbers = sum(any(str(cell).isdecimal() for cell in row.cells[1:]) for row in rows)
    return with_numbers * 2 < len(rows) and fields_named(rows[1:]) < 2


class _Lines:
    """The lines of a text, which remembers the last one that it gave."""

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
    """Each record's cells, with the line on which it starts."""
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
            # The line was typed by hand, as in `"Big" Ben,500`, so its quotes are just text.
            cells = lines.last.split(separator)
        if cells and not _DECORATION.fullmatch(lines.last.strip()):
            yield line, [unguard_text(cell) for cell in cells]
