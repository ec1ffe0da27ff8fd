"""The teacher's side of homework."""

import io
from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import limits
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest
from memori import serializers
from memori.forms.homework import LastDayForm
from memori.models.homework import COPIED_FROM_LIST
from memori.models.homework_results import HomeworkResults
from memori.pages.rooms import invitation_to
from memori.views.access import own_homework

MISSPELLINGS_SHOWN = 12


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def results(request: MemberRequest, code: str) -> HttpResponse:
    """Shows the link and the results. A POST changes the last day."""
    homework = own_homework(request, code)
    # The form has a copy of its own, since it changes its instance even when it has errors.
    form = LastDayForm(request.POST if request.method == "POST" else None, instance=copy(homework))
    if form.is_valid():
        form.instance.save(update_fields=["last_day"])
        messages.success(request, _("The last day is saved."))
        return redirect(homework.results_url)
    results = HomeworkResults(homework)
    context = {
        "homework": homework,
        "form": form,
        "invitation": invitation_to(homework, request),
        "results": results,
        "misspellings": results.misspellings[:MISSPELLINGS_SHOWN],
    }
    return render(request, "memori/homework/results.html", context)


@require_safe
@login_required
@never_cache
def spreadsheet(request: MemberRequest, code: str) -> FileResponse:
    homework = own_homework(request, code)
    limits.spend("exports", limits.by_player(request))
    file = io.BytesIO(serializers.homework_workbook(homework))
    return FileResponse(file, as_attachment=True, filename=f"memori-{homework.last_day}.xlsx")


@require_POST
@login_required
def update_words(request: MemberRequest, code: str) -> HttpResponse:
    homework = own_homework(request, code)
    if not homework.differs_from_list:
        return redirect(homework.results_url)
    question = ask_first(
        request,
        question=_("Use the list as it is now?"),
        consequence=_(
            "Words that are no longer in the list leave the results. "
            "A practice or a test that has begun keeps its words."
        ),
        button=_("Update the homework"),
        back=homework.results_url,
    )
    if question:
        return question
    homework.copy_list()
    homework.save(update_fields=COPIED_FROM_LIST)
    return redirect(homework.results_url)


@require_POST
@login_required
def remove_pupil(request: MemberRequest, code: str, pk: int) -> HttpResponse:
    homework = own_homework(request, code)
    pupil = get_object_or_404(homework.pupils, pk=pk)
    question = ask_first(
        request,
        question=_("Remove %(name)s?") % {"name": pupil.name},
        consequence=_("Their answers are deleted. They can type their name and start afresh."),
        button=_("Remove"),
        back=homework.results_url,
    )
    if question:
        return question
    pupil.delete()
    return redirect(homework.results_url)


@require_POST
@login_required
def delete(request: MemberRequest, code: str) -> HttpResponse:
    homework = own_homework(request, code)
    question = ask_first(
        request,
        question=_("Delete the homework “%(title)s”?") % {"title": homework.title},
        consequence=_("Its link stops working, and the pupils’ names and answers are deleted."),
        button=_("Delete"),
        back=homework.results_url,
    )
    if question:
        return question
    homework.delete()
    messages.success(request, _("The homework is deleted."))
    return redirect("memori:teachers")
