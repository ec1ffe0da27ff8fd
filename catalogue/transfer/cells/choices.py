"""Cells that hold one of a few words, in English or French."""

import re
from collections.abc import Mapping
from typing import TypeVar

from catalogue.jigsaw.labels import split_tags
from catalogue.transfer.cells.style import Style
from catalogue.transfer.cells.text import Cell, as_text, paragraphs
from catalogue.transfer.problems import Cause, UnusableError
from config.kit.text import fold, words

T = TypeVar("T")


def _key(text: str) -> str:
    return "".join(words(text)) or text.strip().removesuffix("\N{VARIATION SELECTOR-16}")


def _by_spelling(spellings: Mapping[T, str]) -> dict[str, T]:
    return {_key(word): value for value, listed in spellings.items() for word in listed.split(",")}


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
        "pas fait, non fait, neuf",
        "in_progress": "in progress, started, ongoing, doing, current, wip, en cours, commencé",
        "completed": "completed, complete, done, finished, solved, assembled, terminé, terminée,"
        "fini, finie, fait, achevé, réalisé, assemblé, complété, résolu",
        "gone": "gone, sold, given away, gave away, donated, swapped, traded, no longer owned,"
        "parti, vendu, revendu, donné, échangé, cédé",
    }
)
_TICKS = _by_spelling(
    {
        True: "true, yes, y, x, 1, ok, vrai, oui, o, ✓, ✔, ✅, ☑, ☒",
        False: "false, no, n, 0, faux, non, ☐, ✗, ✘, ❌",
    }
)
_UNTICKED = frozenset({"false", "faux", "no", "non", "☐"})
_OTHER_SEPARATORS = re.compile(r"[;|]")


def puzzle_format(cell: Cell, style: Style) -> str:
    return _look_up(cell, _FORMATS, Cause.NOT_A_FORMAT)


def status(cell: Cell, style: Style) -> str:
    return _look_up(cell, _STATUSES, Cause.NOT_A_STATUS)


def tick(cell: Cell, style: Style) -> bool:
    return _look_up(cell, _TICKS, Cause.NOT_A_TICK)


def is_unticked(cell: Cell) -> bool:
    return cell is False or (isinstance(cell, str) and cell.lower() in _UNTICKED)


def tags(cell: Cell, style: Style) -> list[str]:
    return sorted(split_tags(_OTHER_SEPARATORS.sub(",", paragraphs(cell))), key=fold)


def _look_up(cell: Cell, choices: Mapping[str, T], otherwise: Cause) -> T:
    try:
        return choices[_key(as_text(cell))]
    except KeyError:
        raise UnusableError(otherwise) from None
