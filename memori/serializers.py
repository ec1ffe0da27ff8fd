"""What leaves the server as a file: a player's own data, and results for a host or a teacher."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import xlsxwriter
from django.utils.translation import gettext

from memori.models import Game, Homework, Pupil, Room, Round, Visit
from memori.models.homework_results import HomeworkResults, Table
from memori.models.phrase import WordSource
from memori.models.room_rounds import rounds_by_seat, second_looks_by_seat
from memori.rules.ranking import rank_of

Row = Sequence[object]


def export_game(game: Game) -> dict[str, Any]:
    return {
        **asdict(game.options),
        "names": game.names,
        "in_room": game.room_id is not None,
        "score": game.score,
        "span": game.span,
        "started": game.started_at.isoformat(),
        "finished": game.finished_at and game.finished_at.isoformat(),
        "rounds": [_export_round(round_) for round_ in game.rounds.all()],
    }


def _export_round(round_: Round) -> dict[str, Any]:
    return {
        "attempt": round_.attempt,
        "shown_at": round_.shown_at.isoformat(),
        "shown": round_.disclosed_text,
        "typed": round_.answer or None,
    }


def export_list(source: WordSource) -> dict[str, Any]:
    return {
        "title": source.title,
        "language": source.language,
        "accents_count": source.accents_count,
        "lines": source.lines,
        "sentences": source.sentences.splitlines(),
    }


def export_homework(homework: Homework) -> dict[str, Any]:
    """For its teacher. The link and the code are left out, since they still let pupils in."""
    pupils = homework.pupils.order_by("pk").prefetch_related("visits__answers")
    return {
        **export_list(homework),
        "set": homework.set_at.isoformat(),
        "last_day": homework.last_day.isoformat(),
        "pupils": [_export_work(pupil) for pupil in pupils],
    }


def export_pupil(pupil: Pupil) -> dict[str, Any]:
    """A player's own work, on homework or on a list of theirs."""
    is_homework = pupil.homework_id is not None
    return {"title": pupil.source.title, "is_homework": is_homework, **_export_work(pupil)}


def _export_work(pupil: Pupil) -> dict[str, Any]:
    visits = sorted(pupil.visits.all(), key=lambda visit: visit.pk)
    return {"name": pupil.name, "visits": [_export_visit(visit) for visit in visits]}


def _export_visit(visit: Visit) -> dict[str, Any]:
    return {
        "is_test": visit.is_test,
        "started": visit.started_at.isoformat(),
        "finished": visit.finished_at and visit.finished_at.isoformat(),
        "answers": [
            {"word": answer.word, "typed": answer.typed, "is_right": answer.is_right}
            for answer in visit.answers.all()
        ],
    }


def homework_workbook(homework: Homework) -> bytes:
    """A sheet of first tries in practice, one for the test, and one of misspellings."""
    results = HomeworkResults(homework)
    practice, test = results.tables
    misspellings: list[Row] = [[gettext("Word"), gettext("Typed"), gettext("Pupils")]]
    misspellings += [[one.word, one.typed, one.pupil_count] for one in results.misspellings]
    sheets = {
        gettext("First tries in practice"): _table_rows(practice, results.words),
        gettext("Test"): _table_rows(test, results.words),
        gettext("Misspellings"): misspellings,
    }
    return _workbook(sheets, frozen_columns=1)


def _table_rows(table: Table, words: list[str]) -> list[Row]:
    """A right answer is a tick, and a wrong one is as it was typed."""
    rows: list[Row] = [[gettext("Name"), gettext("Right answers"), gettext("Words asked"), *words]]
    for pupil, line in table.rows:
        row: list[object] = [pupil.name, line.right, line.answered]
        for one in line.tries:
            if one is None:
                row.append(None)
            else:
                row.append("✓" if one.is_right else one.typed)
        rows.append(row)
    return rows


def results_workbook(room: Room) -> bytes:
    """A row for each player, best first. A class game has each closed round too."""
    headings = [gettext("Rank"), gettext("Name"), gettext("Score")]
    for number, string in enumerate(room.closed_strings, 1):
        values = {"number": number, "string": string}
        headings.append(gettext("Round %(number)s: %(string)s") % values)
        headings.append(gettext("Round %(number)s: points") % values)
    if room.is_class:
        headings.append(gettext("Second look in round"))
    second_looks = second_looks_by_seat(room) if room.is_class else {}
    ranked = [seat for seat in room.players if seat.has_played]
    scores = [seat.score for seat in ranked]
    rounds = rounds_by_seat(room)
    rows: list[Row] = [headings]
    for seat in sorted(room.scored_seats, key=lambda seat: (seat not in ranked, -seat.score)):
        rank = rank_of(seat.score, scores) if seat in ranked else None
        row: list[object] = [rank, seat.name, seat.score]
        answers = {round_.attempt: round_ for round_ in rounds[seat.pk] if round_.answer}
        for number in range(1, len(room.closed_strings) + 1):
            if number in answers:
                row += [answers[number].answer, answers[number].points]
            else:
                row += [None, None]
        if seat.pk in second_looks:
            row.append(", ".join(map(str, second_looks[seat.pk])))
        rows.append(row)
    return _workbook({gettext("Results"): rows}, frozen_columns=3)


def _workbook(sheets: Mapping[str, Sequence[Row]], frozen_columns: int) -> bytes:
    """The first row of each sheet holds its headings."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            sheet.set_row(0, None, bold)
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        # `write` would turn a name such as =1+1 into a formula.
                        sheet.write_string(line, column, cell)
                    else:
                        sheet.write(line, column, cell)
            sheet.freeze_panes(1, frozen_columns)
            sheet.autofit()
    return file.getvalue()
