"""Gives each column a field, all of them together, and turns each close call into a question."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from catalogue.parsing import Cell, Style
from catalogue.parsing.cells import as_text, one_line
from catalogue.transfer.fields import FIELDS, Target, identifier
from catalogue.transfer.problems import Cause, Notice
from catalogue.transfer.read.columns import DASHES, SHARED, Column
from catalogue.transfer.read.habits import Habit, first_ambiguous_date, survey
from catalogue.transfer.read.headers import Meaning, Strength, meaning
from catalogue.transfer.read.questions import NONE_OF_THESE, Kind, Question
from catalogue.transfer.read.scores import (
    ASK_FROM,
    READ_FROM,
    Score,
    score_column,
    spread,
    title_likeness,
)
from catalogue.transfer.read.table import Row, column_letters
from config.kit.errors import RefusedError
from config.kit.text import words

# For each column, its score for each field that it might hold.
Scores: TypeAlias = list[dict[Target, Score]]

# A column whose header does not name its field outright is asked about below this score.
_SURE_FROM = 65
# Scores that differ by no more than this are a close call. A wrong title costs the most.
_CLOSE = 12
_CLOSE_FOR_A_TITLE = 20
_LIKE_A_TITLE = 0.4
_LIKELIER_DATE_POINTS = 8
_ROWS_TRIED = 200
_SAMPLES_SHOWN = 3
_LONGEST_SAMPLE = 40
_DATES = (Target.ACQUIRED, Target.FINISHED)
# A column is read alike as any of these, so there is no need to ask which.
_ALIKE = frozenset({Target.STATUS, Target.DONE, Target.FINISHED})
# Only an export of ours or of MySpeedPuzzling has one of these headers.
_OF_AN_EXPORT = frozenset({"given", "baseline", "secondstosolve"})
# MySpeedPuzzling's ids, its figures about other players, and what it says twice.
_NOT_ABOUT_THE_PUZZLE = re.compile(
    r"resultid|trackedat|timeformatted|playerrank|puzzle(?:fastest|average|total)(?:time|solve)\w*"
)


class Assignment(NamedTuple):
    columns: list[Column]
    questions: list[Question]
    notices: list[Notice]


def bare_name(name: str) -> str:
    return "".join(words(name))


def assign_columns(header: Sequence[str], rows: Sequence[Row]) -> Assignment:
    """`header` is empty for a table that has none."""
    width = max([len(header), *(len(row.cells) for row in rows)])
    names = [*header, *[""] * (width - len(header))]
    cells = [_filled_cells(rows, index) for index in range(width)]
    meanings = _meanings(names, cells)
    is_export = _is_an_export(names, meanings, cells)
    scores = []
    for name, its_meaning, its_cells in zip(names, meanings, cells, strict=True):
        if is_export and name in FIELDS and its_meaning.senses:
            scores.append({Target(name): Score(100, Strength.CLEAR)})
        else:
            scores.append(score_column(its_meaning, its_cells, may_guess=not is_export))
    _weigh_dates(scores, _best_targets(scores), rows)
    targets = _best_targets(scores)
    if not is_export:
        _find_a_title(scores, targets, cells)
    if {Target.FINISHED, Target.SECONDS, Target.COMPANIONS}.isdisjoint(targets):
        # A puzzle's id only serves to gather its solves.
        targets = [Target.EXTRA if target is Target.PUZZLE_ID else target for target in targets]

    columns = []
    for index, name in enumerate(names):
        if _NOT_ABOUT_THE_PUZZLE.fullmatch(bare_name(name)):
            targets[index] = Target.DROP
        if not name and any(row.at(index) != "" for row in rows):
            name = column_letters(index)
        unit = meanings[index].unit
        if name == Target.RATING and Target.GIVEN in targets:
            unit = "5"  # Our own export's stars are always out of five.
        columns.append(_column(name, targets[index], unit, cells[index]))
    questions = _questions(scores, columns)
    notices = [] if is_export else list(_unknown_columns(columns, meanings, scores, questions))
    return Assignment(columns, questions, notices)


def _filled_cells(rows: Sequence[Row], index: int) -> list[Cell]:
    cells = (row.at(index) for row in rows)
    return [cell for cell in cells if cell != "" and cell not in DASHES]


def _column(name: str, target: Target, unit: str, cells: Sequence[Cell]) -> Column:
    habits = survey(cells)
    first_cells = list(dict.fromkeys(cells))[:_SAMPLES_SHOWN]
    samples = tuple(one_line(cell)[:_LONGEST_SAMPLE] for cell in first_cells)
    ambiguous_date = ""
    if Habit.EITHER_FIRST in habits:
        ambiguous_date = first_ambiguous_date(cells)
    return Column(name, target, unit, habits, samples, ambiguous_date=ambiguous_date)


def _meanings(names: Sequence[str], cells: Sequence[Sequence[Cell]]) -> list[Meaning]:
    meanings = [meaning(name) for name in names]
    is_length = [not {"length", "longueur"}.isdisjoint(words(name)) for name in names]
    lacks_height = any(is_length) and all(m.target is not Target.HEIGHT for m in meanings)
    for index, found in enumerate(meanings):
        if found.target is Target.WIDTH and lacks_height and not is_length[index]:
            # Beside a length, the width is the other side.
            meanings[index] = found._replace(senses={Target.HEIGHT: Strength.CLEAR})
        elif _is_bookkeeping(names[index], found, cells[index]):
            meanings[index] = Meaning({}, is_other_subject=True)
    return meanings


def _is_bookkeeping(name: str, found: Meaning, cells: Sequence[Cell]) -> bool:
    """Whether a column holds the rows' numbers, or another program's ids and ranks."""
    if found.target is Target.ID:
        return bool(cells) and not any(map(identifier, cells))
    if _NOT_ABOUT_THE_PUZZLE.fullmatch(bare_name(name)):
        return True
    return not found.senses and _numbers_the_rows(cells)


def _numbers_the_rows(cells: Sequence[Cell]) -> bool:
    numbers = enumerate(cells, start=1)
    return len(cells) > 1 and all(as_text(cell) == str(number) for number, cell in numbers)


def _is_an_export(
    names: Sequence[str], meanings: Sequence[Meaning], cells: Sequence[Sequence[Cell]]
) -> bool:
    """A program's export says in its headers all that there is to know, so nothing is guessed."""
    for found, its_cells in zip(meanings, cells, strict=True):
        if found.target is Target.ID and its_cells:
            return True
    return not _OF_AN_EXPORT.isdisjoint(map(bare_name, names))


def _best_targets(scores: Scores) -> list[Target]:
    """Takes the highest score of all, then the highest among the columns and fields left."""
    pairs = []
    for index, its_scores in enumerate(scores):
        pairs += [(score.points, index, target) for target, score in its_scores.items()]
    targets = [Target.EXTRA] * len(scores)
    for points, index, target in sorted(pairs, key=lambda pair: -pair[0]):
        if points >= READ_FROM and targets[index] is Target.EXTRA and _is_free(target, targets):
            targets[index] = target
    return targets


def _is_free(target: Target, targets: Sequence[Target]) -> bool:
    return target in SHARED or target not in targets


def _find_a_title(scores: Scores, targets: list[Target], cells: Sequence[Sequence[Cell]]) -> None:
    """Distinct texts make a better title than none, or than numbers. The guess is asked about."""
    holder = targets.index(Target.TITLE) if Target.TITLE in targets else None
    if holder is not None and scores[holder][Target.TITLE].points > READ_FROM:
        return
    likeness = {}
    for index, target in enumerate(targets):
        if target not in (Target.EXTRA, Target.NOTES):
            continue
        likeness[index] = title_likeness(cells[index])
        named = scores[index].get(Target.TITLE)
        if holder is None and named and named.header >= Strength.VAGUE:
            likeness[index] = max(likeness[index], _LIKE_A_TITLE)
    best = max(likeness, key=likeness.__getitem__, default=None)
    if best is None or likeness[best] < _LIKE_A_TITLE:
        return
    if holder is not None:
        targets[holder] = Target.EXTRA
    targets[best] = Target.TITLE
    scores[best][Target.TITLE] = Score(READ_FROM, Strength.NONE)


def _weigh_dates(scores: Scores, targets: Sequence[Target], rows: Sequence[Row]) -> None:
    """Where a header does not say which date a column holds, the rest of its rows may."""
    for index, its_scores in enumerate(scores):
        dates = [its_scores[target] for target in _DATES if target in its_scores]
        if len(dates) < 2 or dates[0].header != dates[1].header:
            continue
        likelier, is_sure = _which_date(index, targets, spread(rows, _ROWS_TRIED))
        for target in _DATES:
            points, header = its_scores[target]
            if is_sure:
                points += _LIKELIER_DATE_POINTS if target is likelier else -READ_FROM
            else:
                # Both scores are kept low enough for the column to be asked about.
                points = min(points, _SURE_FROM - 2)
                if target is likelier:
                    points += 1
                header = min(header, Strength.QUALIFIED)
            its_scores[target] = Score(points, header)


def _which_date(index: int, targets: Sequence[Target], rows: Sequence[Row]) -> tuple[Target, bool]:
    """The likelier of the two dates, and whether that is sure."""
    dated = [_is_done(row, targets) for row in rows if row.at(index) != ""]
    undated = [_is_done(row, targets) for row in rows if row.at(index) == ""]
    if False in dated:
        return Target.ACQUIRED, dated.count(False) * 5 >= len(dated)
    has_another_finish = Target.FINISHED in targets and targets[index] is not Target.FINISHED
    if has_another_finish or dated.count(True) * 2 <= len(dated):
        return Target.ACQUIRED, False
    if undated and True not in undated and None not in dated:
        return Target.FINISHED, True
    if Target.PRICE in targets:
        return Target.ACQUIRED, False
    return Target.FINISHED, Target.SECONDS in targets and None not in dated


def _is_done(row: Row, targets: Sequence[Target]) -> bool | None:
    """None if the row does not say."""
    cells = dict(zip(targets, row.cells, strict=False))
    for target in (Target.STATUS, Target.DONE):
        with suppress(RefusedError):
            done = FIELDS[Target.DONE].read(cells.get(target, ""), Style(day_first=True))
            if done.status != "gone":
                return done.status in (None, "completed")
    if cells.get(Target.SECONDS) or cells.get(Target.COMPANIONS):
        return True
    return False if Target.DONE in targets else None


def _questions(scores: Scores, columns: Sequence[Column]) -> list[Question]:
    targets = [column.target for column in columns]
    filled = [index for index, column in enumerate(columns) if column.samples]
    questions = []
    for index in filled:
        rivals = _rivals(index, filled, scores, targets)
        if rivals:
            candidates = sorted([index, *rivals])
            options = [*map(str, candidates), NONE_OF_THESE]
            questions.append(Question(Kind.WHICH_COLUMN, candidates, options, targets[index]))
    asked = {index for question in questions for index in question.columns}
    for index in filled:
        if index in asked:
            continue
        fields = _doubtful_fields(index, scores[index], targets)
        if fields:
            questions.append(Question(Kind.WHICH_FIELD, [index], [*fields, Target.EXTRA]))
    return sorted(questions, key=lambda question: question.columns)


def _rivals(
    index: int, filled: Sequence[int], scores: Scores, targets: Sequence[Target]
) -> list[int]:
    """The columns that came close to getting this one's field, and got no other."""
    target = targets[index]
    if target in SHARED:
        return []
    margin = _CLOSE_FOR_A_TITLE if target is Target.TITLE else _CLOSE
    least = max(scores[index][target].points - margin, ASK_FROM)
    rivals = []
    for other in filled:
        score = scores[other].get(target)
        if targets[other] is Target.EXTRA and score and score.points >= least:
            rivals.append(other)
    return rivals


def _doubtful_fields(
    index: int, scores: dict[Target, Score], targets: Sequence[Target]
) -> list[Target]:
    """The fields that a column may well hold. Empty if there is no doubt about it."""
    target = targets[index]
    own = scores.get(target)
    least = max(own.points - _CLOSE, ASK_FROM) if own else ASK_FROM
    says_if_done = not _ALIKE.isdisjoint(targets)
    others: list[Target] = []
    for other, score in scores.items():
        if other is Target.NOTES or other in targets or score.points < least:
            continue
        if {other, target} <= _ALIKE or (other is Target.DONE and says_if_done):
            continue
        others.append(other)
    if own is None or target is Target.NOTES:
        return others
    is_sure = own.header >= Strength.VAGUE or own.points >= _SURE_FROM
    return [] if is_sure and not others else [target, *others]


def _unknown_columns(
    columns: Sequence[Column],
    meanings: Sequence[Meaning],
    scores: Scores,
    questions: Sequence[Question],
) -> Iterator[Notice]:
    """Columns that go to the notes for want of a better idea, and are not asked about."""
    asked = {index for question in questions for index in question.columns}
    for index, column in enumerate(columns):
        if column.target is not Target.EXTRA or not column.samples or index in asked:
            continue
        named = meanings[index].target
        lost_to_another = named and scores[index][named].points >= READ_FROM
        if not (meanings[index].is_other_subject or lost_to_another):
            yield Notice(Cause.UNKNOWN_COLUMN, column=column.name, text=column.samples[0])
