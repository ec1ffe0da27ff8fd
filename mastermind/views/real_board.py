"""The coach for a game on the table. Nothing is stored: the position is in the URL."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from config.kit.htmx import render_page
from config.kit.http import Request
from config.kit.limits import rate_limited
from config.kit.submissions import repeatable
from config.kit.workload import heavy_work
from mastermind import solver
from mastermind.forms.real_board import CodeForm, PositionForm, RowForm
from mastermind.models.real_board import games_with_rows, mark_as_helped
from mastermind.pages import real_board as page
from mastermind.position import Position
from mastermind.views.access import own_games

TEMPLATE = "mastermind/real_board/index.html"


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("hints")
def index(request: Request) -> HttpResponse:
    """A GET shows a position or changes one of its rows. A POST asks the coach about it."""
    position_form = PositionForm(request.GET)
    position = position_form.position
    row_form = RowForm(request.GET, position)
    if request.method != "POST" and row_form.is_valid():
        return redirect(page.url_of(row_form.new_position()) + "#row-form")

    is_checking = request.POST.get("ask") == "check"
    code_form = CodeForm(request.POST if is_checking else None, position.format)
    fitting = solver.count(position.format, position.rows)
    live_games = games_with_rows(own_games(request), position.rows)
    # Whether a code fits is help too. For a game in progress, it comes only with an answer.
    shows_verdict = not live_games
    context = {
        "position_form": position_form,
        "row_form": row_form,
        "code_form": code_form,
        "is_impossible": shows_verdict and fitting == 0,
        "is_cracked": shows_verdict and fitting > 0 and position.is_won,
        **page.board(position),
    }
    if request.method != "POST":
        return render(request, TEMPLATE, context)

    with heavy_work():
        context |= _answer(request.POST.get("ask"), position, fitting, code_form)
    mark_as_helped(live_games)
    context["helped_games"] = live_games
    partial = "check" if is_checking else "answer"
    return render_page(request, TEMPLATE, context, partial=partial)


def _answer(ask: str | None, position: Position, fitting: int, form: CodeForm) -> dict[str, Any]:
    if ask == "check":
        if not form.is_valid():
            return {"is_checking": True}
        return page.checked_rows(position, form.code)
    if fitting == 0:
        return page.suspects(position)
    if ask == "certain":
        return page.certainties(position)
    if ask == "guess":
        return page.suggestion(position)
    return page.count(position, fitting)
