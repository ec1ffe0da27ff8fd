"""What leaves the server as a file: a player's own data, and a room's results for its host."""

import io
from dataclasses import asdict
from typing import Any

import xlsxwriter
from django.utils.translation import gettext

from memori.models import Game, Room, Round, WordList
from memori.pages import standings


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
    """A row for each player. A class game has each closed round's answer and points too."""
    closed = room.strings[: room.round_number - room.is_round_open]
    headings = [gettext("Rank"), gettext("Name"), gettext("Score")]
    for number, string in enumerate(closed, 1):
        values = {"number": number, "string": string}
        headings.append(gettext("Round %(number)s: %(string)s") % values)
        headings.append(gettext("Round %(number)s: points") % values)
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(gettext("Results"))
        sheet.write_row(0, 0, headings, workbook.add_format({"bold": True}))
        for line, row in enumerate(standings.of_room(room, in_full=True), 1):
            answers = {round_.attempt: round_ for round_ in row.rounds if round_.answer}
            cells: list[object] = [row.rank, row.name, row.score]
            for number in range(1, len(closed) + 1):
                given = answers.get(number)
                cells += [given.answer, given.length * given.is_right] if given else [None, None]
            for column, cell in enumerate(cells):
                # Or a name such as =1+1 would become a formula.
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                write(line, column, cell)
        sheet.freeze_panes(1, 3)
        sheet.autofit()
    return file.getvalue()
