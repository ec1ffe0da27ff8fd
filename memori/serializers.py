"""What leaves the server as a file: a player's own data, and a room's results for its host."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import xlsxwriter
from django.utils.translation import gettext

from memori.models import Game, Room, Round, WordList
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


def export_list(word_list: WordList) -> dict[str, Any]:
    names = ["title", "language", "accents_count", "lines"]
    return {name: getattr(word_list, name) for name in names}


def results_workbook(room: Room) -> bytes:
    """A row for each player, best first. A class game has each closed round too."""
    headings = [gettext("Rank"), gettext("Name"), gettext("Score")]
    for number, string in enumerate(room.closed_strings, 1):
        values = {"number": number, "string": string}
        headings.append(gettext("Round %(number)s: %(string)s") % values)
        headings.append(gettext("Round %(number)s: points") % values)
    ranked = [seat for seat in room.players if seat.has_played]
    scores = [seat.score for seat in ranked]
    rounds = room.rounds_by_seat()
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
