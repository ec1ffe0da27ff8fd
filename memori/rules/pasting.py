"""Reads a list of words as people paste it: numbered, bulleted, in columns or on one line."""

import re
from dataclasses import dataclass, replace
from string import ascii_lowercase

from config.kit.text import fold
from memori.rules.spelling import holds_word

# Any symbols at the start of a line, except those that may open a phrase. Word's second level of
# bullets is pasted as the letter o and a tab.
_BULLET = re.compile(r"""^(?:o\t|[^\w'’‘"“«(¿¡]+)""")
# These can only be markers: "1.", "1)", "1°)", "1/", "1 -", "a)", "(iv)", or a number and a tab.
_MARKER = re.compile(
    r"^\(?(?:\d{1,3}°?(?: ?[.):/\t]| [–-]|[–-] )|(?:[a-z]|[ivx]{2,5})\)|[a-z]\.\t)\s*",
    re.IGNORECASE,
)
# These may be part of the text, as in "3 little pigs", "3-D" or "J. K. Rowling".
_DOUBTFUL_MARKER = re.compile(r"^(\d{1,3}|[a-z]\.|[ivx]{2,5}\.)[\s–-]+", re.IGNORECASE)
# The start of the next item, where several are on one line: "1. cat 2. dog".
_NEXT_MARKER = re.compile(r"\s(?=\(?(?:\d{1,3}[.)]|[a-z]\))\s*[^\W\d])", re.IGNORECASE)
_BEFORE_SENTENCE = re.compile(r"\t|: | [-–—] ")
# What separates the cells of a line. Columns that were lined up by hand have spaces for tabs.
_BETWEEN_CELLS = re.compile(r"\t| {3,}|[•|]| · ")
_SEPARATOR = re.compile("[,;]| [/–—-] ")
_LAST_OF_SERIES = re.compile(r"^\s*(?:and|et) ")
_QUOTED = re.compile(r"""^['‘"“«](.+)['’"”»]$""")

_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_NUMBERINGS = [
    [str(number) for number in range(1, 1000)],
    ["x" * (number // 10) + _ROMAN_UNITS[number % 10] for number in range(1, 40)],
]


@dataclass(frozen=True)
class Entry:
    # The line that it was pasted on, counted from 1.
    line: int
    text: str
    # An example sentence that was pasted beside it.
    sentence: str = ""


def read_list(pasted: str) -> list[Entry]:
    """The words or phrases of the text, in order, without their markers."""
    lines = []
    for number, line in enumerate(pasted.splitlines(), 1):
        for item in _split_at_markers(_BULLET.sub("", line).strip()):
            lines.append(Entry(number, _without_marker(item)))
    lines = _without_heading([line for line in lines if line.text])
    lines = _without_counting(lines)
    entries = [cell for line in lines for cell in _split_columns(line)]
    if _is_separated_by_commas(entries):
        entries = [word for entry in entries for word in _split_at_commas(entry)]
    tidied = [replace(entry, text=_tidy(entry.text)) for entry in entries]
    return [entry for entry in tidied if entry.text]


def without_markers(lines: list[str]) -> list[str]:
    """Removes the numbering and bullets of lines that are already one entry each.

    Unlike `read_list`, it never splits or drops a line.
    """
    entries = []
    for number, line in enumerate(lines, 1):
        text = _without_marker(_BULLET.sub("", line))
        entries.append(Entry(number, text or line))
    return [entry.text for entry in _without_counting(entries)]


def _without_marker(item: str) -> str:
    """A bullet may follow the number."""
    return _BULLET.sub("", _MARKER.sub("", item))


def _split_at_markers(line: str) -> list[str]:
    if _MARKER.match(line):
        return _NEXT_MARKER.split(line)
    return [line]


def _without_heading(lines: list[Entry]) -> list[Entry]:
    """Removes "This week:", if it is the first line or starts a line of separate words."""
    if not lines or ":" not in lines[0].text:
        return lines
    first, *others = lines
    after_colon = first.text.partition(":")[2].strip()
    if not after_colon and others:
        return others
    pieces = _SEPARATOR.split(after_colon)
    if len(pieces) >= 3 and all(len(piece.split()) <= 1 for piece in pieces):
        return [replace(first, text=after_colon), *others]
    return lines


def _without_counting(lines: list[Entry]) -> list[Entry]:
    """Removes the doubtful markers if several lines have one, and they count up: 1, 2, 3."""
    matches = [_DOUBTFUL_MARKER.match(line.text) for line in lines]
    labels = [match[1].rstrip(".").lower() for match in matches if match]
    if not _counts_up(labels):
        return lines
    return [replace(line, text=_DOUBTFUL_MARKER.sub("", line.text)) for line in lines]


def _counts_up(labels: list[str]) -> bool:
    if len(labels) < 2:
        return False
    # Letters must start at A. "J. K. Rowling" and "K. Smith" have initials.
    if labels == list(ascii_lowercase[: len(labels)]):
        return True
    for numbering in _NUMBERINGS:
        if labels[0] in numbering:
            start = numbering.index(labels[0])
            if numbering[start : start + len(labels)] == labels:
                return True
    return False


def _split_columns(line: Entry) -> list[Entry]:
    """A word beside a sentence that uses it is one entry. Any other column is an entry too."""
    word, *rest = _BEFORE_SENTENCE.split(line.text, maxsplit=1)
    if rest and _is_example(rest[0], word):
        return [Entry(line.line, word, sentence=_tidy(rest[0]))]
    cells = [cell.strip() for cell in _BETWEEN_CELLS.split(line.text)]
    if len(cells) > 1:
        # A table that numbers each of its columns.
        cells = [cell for cell in cells if not cell.isdecimal()]
    return [replace(line, text=cell) for cell in cells if cell]


def _is_example(sentence: str, word: str) -> bool:
    more_words = len(sentence.split()) - len(word.split())
    if more_words > 1 and holds_word(sentence, word):
        return True
    # "run: He runs." is no phrase to spell, though its word has another ending.
    is_whole = more_words > 0 and sentence.endswith((".", "!", "?"))
    return is_whole and f" {fold(word)}" in f" {fold(sentence)}"


def _is_separated_by_commas(entries: list[Entry]) -> bool:
    """Whether commas and the like separate words here, and are not a phrase's punctuation."""
    pieces = [_split_at_commas(entry) for entry in entries]
    are_single_words = all(len(piece.text.split()) <= 1 for row in pieces for piece in row)
    if len({entry.line for entry in entries}) > 1:
        # Perhaps one long line that was wrapped. Entries of two words, such as "la souris", are
        # split only if each line ends in a comma.
        breaks_at_commas = all(entry.text.endswith((",", ";")) for entry in entries[:-1])
        are_short = all(len(piece.text.split()) <= 2 for row in pieces for piece in row)
        are_words = are_single_words or (breaks_at_commas and are_short)
        return are_words and any(len(row) >= 3 for row in pieces)
    if not entries or entries[-1].text.endswith(("!", "?")):
        return False
    return are_single_words or not entries[-1].text.endswith(".")


def _split_at_commas(entry: Entry) -> list[Entry]:
    pieces = _SEPARATOR.split(entry.text)
    if len(pieces) == 1:
        return [entry]
    pieces[-1] = pieces[-1].rstrip(". ")
    if len(pieces) >= 3:
        pieces[-1] = _LAST_OF_SERIES.sub("", pieces[-1])
    return [replace(entry, text=piece) for piece in pieces]


def _tidy(text: str) -> str:
    """Without extra spaces, invisible characters, a comma at the end, or quotes around it."""
    spaced = " ".join(text.split())
    visible = "".join(char for char in spaced if char.isprintable()).strip(" ,;")
    return _QUOTED.sub(r"\1", visible).strip()
