"""Values that are names and not amounts: a format, a status or a tick, and barcodes."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TypeVar

from catalogue.jigsaw.grid import Format
from catalogue.parsing.cells import Cell, Problem, as_text, one_line, plain
from config.kit.errors import RefusedError
from config.kit.text import words

T = TypeVar("T")


def _key(text: str) -> str:
    """The letters of a word, or a symbol such as ✔ as it is."""
    return "".join(words(text)) or text.strip().removesuffix("\N{VARIATION SELECTOR-16}")


def _by_spelling(spellings: Mapping[T, str]) -> dict[str, T]:
    values = {}
    for value, listed in spellings.items():
        for spelling in listed.split(","):
            values[_key(spelling)] = value
    return values


_FORMATS = _by_spelling(
    {
        "portrait": "portrait, vertical, verticale, upright, en hauteur",
        "square": "square, carré, carrée",
        "landscape": "landscape, paysage, horizontal, horizontale, panorama, panoramic,"
        "panoramique, en largeur",
    }
)
_STATUSES = _by_spelling(
    {
        "wishlist": "wish list, wish, wished, want, wanted, to buy, liste d’envies, envie, envies,"
        "liste de souhaits, souhait, souhaité, à acheter",
        "waiting": "waiting, waiting list, to do, not started, not done, unopened, sealed, new,"
        "owned, backlog, en attente, liste d’attente, à faire, pas commencé, non commencé,"
        "pas fait, non fait, neuf, not yet, not yet started, unstarted, unbuilt, pending, queued,"
        "pas encore, à monter",
        "in_progress": "in progress, started, ongoing, doing, current, wip, on the table, paused,"
        "underway, en cours, commencé, en pause",
        "completed": "completed, complete, done, finished, solved, assembled, built, terminé,"
        "terminée, fini, finie, fait, achevé, réalisé, assemblé, complété, résolu, monté",
        "gone": "gone, sold, given away, gave away, donated, swapped, traded, gifted,"
        "no longer owned, parti, vendu, revendu, donné, échangé, cédé",
    }
)
_TICKS = _by_spelling(
    {
        True: "true, yes, y, x, 1, ok, checked, vrai, oui, o, coché, ✓, ✔, ✅, ☑, ☒",
        False: "false, no, n, 0, unchecked, faux, non, ☐, ✗, ✘, ❌",
    }
)
_KEPT_AS_TEXT = re.compile(r"""^'|^="|"$""")
_DIGITS = re.compile(r"([0-9][0-9 -]*|[0-9]{1,3}(?:[.,'][0-9]{3})+)(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"[0-9][.,]?[0-9]*e\+?[0-9]{1,2}")
_MAKERS_CODE = re.compile(r"(?=.*[0-9])[a-z0-9-]{5,40}")


def read_format(cell: Cell) -> Format:
    return Format(_look_up(cell, _FORMATS, Problem.NOT_A_FORMAT))


def read_status(cell: Cell) -> str:
    return _look_up(cell, _STATUSES, Problem.NOT_A_STATUS)


def read_tick(cell: Cell) -> bool:
    return _look_up(cell, _TICKS, Problem.NOT_A_TICK)


def read_barcode(cell: Cell) -> str:
    """Digits, even after a spreadsheet took them for a number, or a code such as RB-19432."""
    text = _KEPT_AS_TEXT.sub("", plain(cell))
    match = _DIGITS.fullmatch(text)
    if match:
        return _with_leading_zeros(re.sub(r"[^0-9]", "", match[1]))
    if _SCIENTIFIC.fullmatch(text):
        _, digits, exponent = Decimal(text.replace(",", ".")).as_tuple()
        if exponent != 0:
            raise RefusedError(Problem.ROUNDED_BARCODE)
        return _with_leading_zeros("".join(map(str, digits)))
    if not _MAKERS_CODE.fullmatch(plain(cell)):
        raise RefusedError(Problem.NOT_A_BARCODE)
    return one_line(cell)


def _with_leading_zeros(digits: str) -> str:
    """Eleven digits that end in a right check digit are an EAN that was taken for a number."""
    if len(digits) != 11:
        return digits
    # Every second digit counts three times, and a valid code adds up to a multiple of ten.
    checksum = sum(map(int, digits[::2])) + 3 * sum(map(int, digits[1::2]))
    if checksum % 10:
        return digits
    return f"00{digits}"


def _look_up(cell: Cell, choices: Mapping[str, T], otherwise: Problem) -> T:
    try:
        return choices[_key(as_text(cell))]
    except KeyError:
        raise RefusedError(otherwise) from None
