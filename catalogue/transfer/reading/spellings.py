"""Gives a brand one spelling, where a file has several that differ by case, accents or a stop."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from catalogue.transfer.cells.text import Cell, one_line
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.reading.columns import Column
from catalogue.transfer.reading.grid import Row
from catalogue.transfer.reading.vocabulary import Target
from config.kit.text import fold


def unify_brands(columns: Sequence[Column], rows: Sequence[Row]) -> list[Notice]:
    """Rewrites the cells, and reports each spelling that gave way. Our own export is left be."""
    positions = {column.target: index for index, column in enumerate(columns)}
    if Target.BRAND not in positions or Target.GIVEN in positions:
        return []
    index = positions[Target.BRAND]
    better = _better_spellings(Counter(row.at(index) for row in rows))
    notices: dict[Cell, Notice] = {}
    for row in rows:
        if (cell := row.at(index)) in better:
            place = row.line, columns[index].name
            notices.setdefault(cell, Notice(Cause.SPELLINGS, *place, one_line(cell), better[cell]))
            row.cells[index] = better[cell]
    return list(notices.values())


def _better_spellings(uses: Counter[Cell]) -> dict[Cell, str]:
    brands = {cell: one_line(cell) for cell in uses if isinstance(cell, str) and len(cell) <= 100}
    ranked = sorted(brands, key=lambda cell: (_flaws(brands[cell]), -uses[cell]))
    best = {_key(brands[cell]): brands[cell] for cell in reversed(ranked)}
    return {cell: best[_key(name)] for cell, name in brands.items() if best[_key(name)] != name}


def _key(brand: str) -> str:
    return fold(brand).removesuffix(".") or brand


def _flaws(brand: str) -> int:
    is_odd = not unicodedata.is_normalized("NFKC", brand)
    return sum((brand.isupper(), brand.islower(), brand.endswith("."), is_odd))
