"""Searches the XML of an XLSX for two things that calamine does not report.

- A stray cell far beyond the table, for which calamine would allocate a huge rectangle.
- Errors such as #DIV/0! and formulas that were never calculated, which it reads as blank cells.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from catalogue.transfer import limits
from catalogue.transfer.problems import Reason
from catalogue.transfer.read.archives import Archive
from config.kit.errors import RefusedError

# An attribute's name without its namespace, its quotation mark, and its value.
_ATTRIBUTE = re.compile(rb"""(?:\w+:)?(\w+)=(["'])(.*?)\2""", re.DOTALL)
# The reference of a cell with content, from column GS (the 201st) or from row 100,000 on.
_FAR_CELL = re.compile(
    rb' r="((?:G[S-Z]|[H-Z][A-Z]|[A-Z]{3})[0-9]{1,9}|[A-Z]{1,2}[0-9]{6,9})"[^<>]{0,99}(?<!/)><(?!/)'
)
# The column, row and value of <c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>.
_ERROR_CELL = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"[^<>]{0,99} t="e"[^<>]{0,99}>'
    rb"(?:<f[^<>]{0,99}>(?:[^<]{0,8192}</f>)?)?<v>([^<]{1,99})"
)
# The column, row and formula of <c r="B2"><f>A2*2</f><v/></c>.
_UNCALCULATED_CELL = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"(?![^<>]{0,99} t="str")[^<>]{0,99}>'
    rb"<f>([^<]{1,8192})</f>(?:<v ?/>|<v></v>|</c>)"
)
# The end of each chunk is searched again with the next, in case a cell was cut in two.
_OVERLAP_BYTES = 10_000


@dataclass(frozen=True)
class Findings:
    """What was found in one sheet."""

    # The reference of a cell beyond the limits, such as "XFD1".
    stray_cell: str = ""
    # The text of each error or uncalculated formula, by line and column index.
    unread_cells: dict[tuple[int, int], str] = field(default_factory=dict)


def inspect_sheets(archive: Archive) -> dict[str, Findings]:
    """The findings by name of sheet. Empty for a workbook of another format."""
    paths_by_id = {}
    for link in _elements(archive, "xl/_rels/workbook.xml.rels", b"Relationship"):
        paths_by_id[link.get("Id")] = link.get("Target", "")
    findings = {}
    for sheet in _elements(archive, "xl/workbook.xml", b"sheet"):
        path = paths_by_id.get(sheet.get("id"), "")
        member = "xl/" + re.sub("^/?xl/", "", path)
        if member in archive.sizes:
            findings[sheet.get("name", "")] = _inspect_sheet(archive, member)
    return findings


def _elements(archive: Archive, member: str, tag: bytes) -> Iterator[dict[str, str]]:
    """The attributes of each element with that tag."""
    if member not in archive.sizes:
        return
    for attributes in re.findall(rb"<(?:\w+:)?%s ([^<>]{1,999})>" % tag, archive.read(member)):
        yield {name.decode(): _text(value) for name, _, value in _ATTRIBUTE.findall(attributes)}


def _inspect_sheet(archive: Archive, member: str) -> Findings:
    unread = {}
    overlap = b""
    for chunk in archive.chunks(member):
        xml = overlap + chunk
        for reference in _FAR_CELL.findall(xml):
            if _is_beyond_the_limits(reference.decode()):
                return Findings(stray_cell=reference.decode())
        # Looking for a few bytes first is much quicker than the regular expression.
        if b't="e"' in xml:
            for column, line, error in _ERROR_CELL.findall(xml):
                unread[int(line), _column_index(column.decode())] = _text(error)
        if b"<f>" in xml:
            for column, line, formula in _UNCALCULATED_CELL.findall(xml):
                unread[int(line), _column_index(column.decode())] = f"={_text(formula)}"
        if len(unread) > limits.CELLS:
            raise RefusedError(Reason.TOO_MANY_CELLS, limit=limits.CELLS)
        overlap = xml[-_OVERLAP_BYTES:]
    return Findings(unread_cells=unread)


def _is_beyond_the_limits(reference: str) -> bool:
    letters = reference.rstrip("0123456789")
    line = int(reference.removeprefix(letters))
    return line > limits.LAST_LINE or _column_index(letters) >= limits.COLUMNS


def _column_index(letters: str) -> int:
    """0 for column A, and 26 for column AA."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def _text(xml: bytes) -> str:
    return html.unescape(xml.decode(errors="replace"))
