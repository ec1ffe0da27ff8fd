"""Tries each way of reading a column on its rows, and asks where the usual one is in doubt."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from catalogue.parsing import Style, read_count, read_duration, read_length, read_size
from catalogue.parsing.cells import one_line, plain
from catalogue.transfer.fields import Target
from catalogue.transfer.read.columns import BY_COUNT, Column
from catalogue.transfer.read.plausible import is_usual_size, quickest_solve, read_solve_time
from catalogue.transfer.read.questions import Kind, Question
from catalogue.transfer.read.scores import spread
from catalogue.transfer.read.table import Row
from config.kit.errors import RefusedError

_ROWS_TRIED = 200
_SAMPLES_SHOWN = 3
_LONGEST_SAMPLE = 40
_BARE_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
# With no count of pieces to go by, a side in centimetres is seldom outside these.
_USUAL_LONGER_SIDE = (40, 200)


class _Doubt(NamedTuple):
    columns: list[int]
    options: list[str]
    # Blank to leave the reading as it is.
    guess: str = ""
    rows: Sequence[Row] = ()


def question_readings(
    columns: Sequence[Column], rows: Sequence[Row], length_unit: str
) -> tuple[list[Column], list[Question]]:
    """The columns with the likeliest readings, and a question for each that is not sure."""
    table = _Table(columns, rows)
    doubts = (table.size(length_unit), table.time(), table.rating(), table.price())
    guessed = list(columns)
    questions = []
    for doubt in filter(None, doubts):
        texts = (" × ".join(one_line(row.at(i)) for i in doubt.columns) for row in doubt.rows)
        samples = [text[:_LONGEST_SAMPLE] for text in dict.fromkeys(texts)][:_SAMPLES_SHOWN]
        seconds = table.seconds_by_option(doubt)
        question = Question(Kind.WHICH_READING, doubt.columns, doubt.options, "", samples, seconds)
        questions.append(question)
        if doubt.guess:
            guessed = question.answered(guessed, doubt.guess)
    return guessed, questions


class _Table:
    """`size`, `time`, `rating` and `price` each give their doubt about a reading, or None."""

    def __init__(self, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        self.columns = columns
        self.rows = rows
        self.index_of = {column.target: index for index, column in enumerate(columns)}

    def size(self, length_unit: str) -> _Doubt | None:
        targets = [Target.SIZE] if Target.SIZE in self.index_of else [Target.WIDTH, Target.HEIGHT]
        if not all(target in self.index_of for target in targets):
            return None
        indexes = [self.index_of[target] for target in targets]
        rows = self._filled_rows(indexes[0])
        stated = self.columns[indexes[0]].reading(None, length_unit)
        odd = {}
        for unit in (stated, "cm", "in", "mm"):
            odd[unit] = [row for row in rows if self._has_odd_size(row, indexes, unit)]
        best = min(odd, key=lambda unit: len(odd[unit]))
        if (len(odd[stated]) - len(odd[best])) * 3 <= len(rows):
            return None
        # The guess changes only if counts of pieces back it, and the header names no unit.
        may_guess = any(map(self._pieces, rows)) and not self.columns[indexes[0]].unit
        return _Doubt(indexes, [stated, best], best if may_guess else "", odd[stated])

    def time(self) -> _Doubt | None:
        index = self.index_of.get(Target.SECONDS)
        if index is None:
            return None
        column = self.columns[index]
        reading = column.reading(None, "")
        rows = self._filled_rows(index)
        bare = [row for row in rows if _BARE_NUMBER.fullmatch(plain(row.at(index)))]
        if len(bare) * 2 > len(rows) and reading in (BY_COUNT, "hmm", "mmss"):
            return _Doubt([index], ["h", "min", "s"], self._likeliest_unit(index, bare), bare)
        doubtful = []
        for row in rows:
            with suppress(RefusedError):
                if read_solve_time(row.at(index), column, Style(reading), self._pieces(row))[1]:
                    doubtful.append(row)
        if any(":" in str(row.at(index)) for row in doubtful):
            options = list(dict.fromkeys([reading, BY_COUNT, "hmm", "mmss"]))
            return _Doubt([index], options, rows=doubtful)
        if len(doubtful) * 2 > len(rows) and bare:
            return _Doubt([index], ["h", "min", "s"], rows=doubtful)
        return None

    def rating(self) -> _Doubt | None:
        """A scale is sure if the header states it, or many scores lie in its upper half."""
        index = self.index_of.get(Target.RATING)
        if index is None or self.columns[index].unit:
            return None
        texts = [plain(row.at(index)) for row in self._filled_rows(index)]
        scores = [float(text.replace(",", ".")) for text in texts if _BARE_NUMBER.fullmatch(text)]
        scale = int(self.columns[index].reading(None, ""))
        too_high = [score for score in scores if scale < score <= 2 * scale]
        upper_half = [score for score in scores if score > scale / 2]
        if too_high and scale <= 10:
            return _Doubt([index], [str(scale), str(scale * 2)])
        if scale in (10, 20) and len(upper_half) * 3 < len(scores):
            return _Doubt([index], [str(scale // 2), str(scale)])
        return None

    def price(self) -> _Doubt | None:
        index = self.index_of.get(Target.PRICE)
        if index is None or not self.columns[index].readings or self.columns[index].decimal_mark:
            return None
        return _Doubt([index], [".", ","])

    def seconds_by_option(self, doubt: _Doubt) -> list[int]:
        """Empty unless the doubt is about times."""
        index = doubt.columns[0]
        if index != self.index_of.get(Target.SECONDS):
            return []
        row = doubt.rows[0]
        cell = row.at(index)
        column = self.columns[index]
        pieces = self._pieces(row)
        try:
            return [read_solve_time(cell, column, Style(unit), pieces)[0] for unit in doubt.options]
        except RefusedError:
            return []

    def _filled_rows(self, index: int) -> Sequence[Row]:
        return spread([row for row in self.rows if row.at(index) != ""], _ROWS_TRIED)

    def _pieces(self, row: Row) -> int:
        for target in (Target.PIECES, Target.BOX_PIECES):
            if target in self.index_of:
                with suppress(RefusedError):
                    return read_count(row.at(self.index_of[target]))
        return 0

    def _has_odd_size(self, row: Row, indexes: Sequence[int], unit: str) -> bool:
        sides: Sequence[Decimal]
        try:
            if len(indexes) == 1:
                sides = read_size(row.at(indexes[0]), Style(unit))
            else:
                sides = [read_length(row.at(index), Style(unit)) for index in indexes]
        except RefusedError:
            return False
        pieces = self._pieces(row)
        if pieces:
            return not is_usual_size(pieces, *sides)
        return not _USUAL_LONGER_SIDE[0] <= max(sides) <= _USUAL_LONGER_SIDE[1]

    def _likeliest_unit(self, index: int, rows: Sequence[Row]) -> str:
        """The unit in which most of these times are believable. Blank if no count tells."""
        believable = dict.fromkeys(["h", "min", "s"], 0)
        for row in rows:
            quickest = quickest_solve(self._pieces(row))
            for unit in believable:
                with suppress(RefusedError):
                    if quickest <= read_duration(row.at(index), Style(unit)) < 60 * quickest:
                        believable[unit] += 1
        best = max(believable, key=believable.__getitem__)
        return best if believable[best] else ""
