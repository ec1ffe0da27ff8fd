"""Looks into an XLSX sheet for what calamine cannot be asked: its extent, and its error cells."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from catalogue.transfer import limits
from catalogue.transfer.problems import Refusal, RefusedError
from catalogue.transfer.reading.archives import Archive

_ATTRIBUTE = re.compile(rb"""(?:\w+:)?(\w+)=(["'])(.*?)\2""", re.DOTALL)
# A cell with content, from column GS (the 201st) or from row 100,000 on.
_FAR_CELL = re.compile(
    rb' r="((?:G[S-Z]|[H-Z][A-Z]|[A-Z]{3})[0-9]{1,9}|[A-Z]{1,2}[0-9]{6,9})"[^<>]{0,99}(?<!/)><(?!/)'
)
_ERROR = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"[^<>]{0,99} t="e"[^<>]{0,99}>'
    rb"(?:<f[^<>]{0,99}>(?:[^<]{0,8192}</f>)?)?<v>([^<]{1,99})"
)
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,2})([0-9]{1,9})"(?![^<>]{0,99} t="str")[^<>]{0,99}>'
    rb"<f>([^<]{1,8192})</f>(?:<v ?/>|<v></v>|</c>)"
)


@dataclass
class Findings:
    stray_cell: str = ""
    # By line and column index: errors such as #DIV/0!, and formulas that were never calculated.
    unread_cells: dict[tuple[int, int], str] = field(default_factory=dict)


def inspect_sheets(archive: Archive) -> dict[str, Findings]:
    return {name: _inspect(archive, part) for name, part in _sheet_parts(archive).items()}


def _sheet_parts(archive: Archive) -> dict[str, str]:
    links = _elements(archive, "xl/_rels/workbook.xml.rels", b"Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {
        sheet.get("name", ""): "xl/" + re.sub("^/?xl/", "", targets.get(sheet.get("id"), ""))
        for sheet in _elements(archive, "xl/workbook.xml", b"sheet")
    }
    return {name: part for name, part in parts.items() if part in archive.sizes}


def _elements(archive: Archive, part: str, tag: bytes) -> Iterator[dict[str, str]]:
    xml = archive.read(part) if part in archive.sizes else b""
    for attributes in re.findall(rb"<(?:\w+:)?%s ([^<>]{1,999})>" % tag, xml):
        yield {name.decode(): _text(value) for name, _, value in _ATTRIBUTE.findall(attributes)}


def _inspect(archive: Archive, part: str) -> Findings:
    findings = Findings()
    tail = b""
    for chunk in archive.chunks(part):
        xml = tail + chunk
        for reference in _FAR_CELL.findall(xml):
            if _is_out_of_bounds(reference.decode()):
                return Findings(stray_cell=reference.decode())
        findings.unread_cells.update(_unread_cells(xml))
        if len(findings.unread_cells) > limits.CELLS:
            raise RefusedError(Refusal.TOO_MANY_CELLS, limit=limits.CELLS)
        tail = xml[-10_000:]
    return findings


def _unread_cells(xml: bytes) -> Iterator[tuple[tuple[int, int], str]]:
    for sign, pattern, prefix in ((b't="e"', _ERROR, ""), (b"<f>", _UNCALCULATED, "=")):
        for letters, line, text in pattern.findall(xml) if sign in xml else ():
            yield (int(line), _column_index(letters.decode())), prefix + _text(text)


def _is_out_of_bounds(reference: str) -> bool:
    letters = reference.rstrip("0123456789")
    line = int(reference.removeprefix(letters))
    return line > limits.LAST_LINE or _column_index(letters) >= limits.COLUMNS


def _column_index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _text(xml: bytes) -> str:
    return html.unescape(xml.decode(errors="replace"))
