"""A position entered by hand, and each of the coach's answers about it."""

from typing import Any

from django.urls import reverse

from mastermind import coach
from mastermind.coach.hints import CODES_LISTED
from mastermind.models import Move
from mastermind.pages.solution import grid_of, solution
from mastermind.position import MOST_ROWS, Position, row_to_text
from mastermind.rules import Code, score, to_digits
from mastermind.wording.coach import certainties as certainties_in_words


def query_of(position: Position) -> list[tuple[str, str | int]]:
    fmt = position.format
    query: list[tuple[str, str | int]] = [("pegs", fmt.pegs), ("colours", fmt.colours)]
    if fmt.max_repeats < fmt.pegs:
        query.append(("repeats", fmt.max_repeats))
    return query + [("row", row_to_text(row)) for row in position.rows]


def url_of(position: Position, **more: str | int) -> str:
    return reverse("mastermind:real_board", query=[*query_of(position), *more.items()])


def board(position: Position) -> dict[str, Any]:
    rows = []
    for index, move in enumerate(Move.unsaved(position.rows)):
        row = {
            "move": move,
            "change_url": url_of(position, number=move.number),
            "remove_url": url_of(position.without_row(index)),
        }
        rows.append(row)
    return {
        "position": position,
        "query": query_of(position),
        "url": url_of(position),
        "empty_url": url_of(Position(position.format)),
        "rows": rows,
        "is_full": len(rows) == MOST_ROWS,
    }


def count(position: Position, fitting: int) -> dict[str, Any]:
    codes: tuple[Code, ...] = ()
    if fitting <= CODES_LISTED:
        codes = coach.fitting_codes(position.format, position.rows)
    return {"answer": "count", "fitting": fitting, "codes": codes}


def certainties(position: Position) -> dict[str, Any]:
    blank = coach.blank_notes(position.format)
    certain = coach.certain_notes(position.format, position.rows)
    return {
        "answer": "certain",
        "summary": certainties_in_words(certain, blank),
        "grid": grid_of(certain, blank),
        **solution(position.format, Move.unsaved(position.rows)),
    }


def suggestion(position: Position) -> dict[str, Any]:
    outlook = coach.suggestion(position.format, position.rows)
    use_url = url_of(position, guess=to_digits(outlook.guess))
    return {"answer": "guess", "outlook": outlook, "use_url": use_url}


def suspects(position: Position) -> dict[str, Any]:
    """Each row that could be the wrong one, with a link for each way to mark it."""
    moves = Move.unsaved(position.rows)
    found = []
    for index in coach.suspect_rows(position.format, position.rows):
        guess = moves[index].code
        options = []
        for marks in coach.possible_marks(position.format, position.rows, index):
            corrected = position.with_row(index, (guess, marks))
            options.append({"marks": marks, "url": url_of(corrected)})
        found.append({"move": moves[index], "options": options})
    return {"answer": "suspects", "suspects": found}


def checked_rows(position: Position, code: Code) -> dict[str, Any]:
    """The rows whose marks differ from those that the code gives."""
    corrected = position
    wrong = []
    for index, move in enumerate(Move.unsaved(position.rows)):
        marks = score(move.code, code)
        if marks != move.answer:
            wrong.append({"move": move, "marks": marks})
            corrected = corrected.with_row(index, (move.code, marks))
    return {
        "is_checking": True,
        "is_checked": True,
        "wrong_rows": wrong,
        "corrected_url": url_of(corrected),
    }
