"""A member's own lists of words."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import submissions
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest
from memori.forms.play import WordListForm
from memori.models import WordList
from memori.models.phrase import MOST_LISTS


@require_safe
@login_required
def index(request: MemberRequest) -> HttpResponse:
    return render(request, "memori/lists.html", {"lists": request.user.memori_lists.all()})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    lists = request.user.memori_lists.all()
    stored = (
        submissions.corrected(request, lists) if pk is None else get_object_or_404(lists, pk=pk)
    )
    word_list = stored or WordList(owner=request.user, language=get_language())
    form = WordListForm(request.POST if request.method == "POST" else None, instance=word_list)
    if form.is_valid() and not stored and lists.count() >= MOST_LISTS:
        message = _("You have %(most)s lists, which is the most. Delete one first.")
        form.add_error(None, message % {"most": MOST_LISTS})
    if not form.is_valid():
        return render(request, "memori/list.html", {"form": form, "is_new": pk is None})
    submissions.created(request, form.save())
    messages.success(request, _("The list is saved."))
    return redirect("memori:lists")


@require_POST
@login_required
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    word_list = get_object_or_404(request.user.memori_lists, pk=pk)
    if question := ask_first(
        request,
        question=_("Delete the list “%(title)s”?") % {"title": word_list.title},
        consequence=_("Past results stay. Games that are using it cannot draw from it any more."),
        button=_("Delete"),
        back=word_list.get_absolute_url(),
    ):
        return question
    word_list.delete()
    messages.success(request, _("The list is deleted."))
    return redirect("memori:lists")
