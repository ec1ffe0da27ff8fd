"""A member's own lists of words."""

from datetime import date

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from config.kit import submissions
from config.kit.confirmations import ask_first
from config.kit.http import MemberRequest, Request
from memori import wording
from memori.forms.homework import LastDayForm, WordListForm
from memori.models import Homework, Pupil, WordList
from memori.models.homework import MOST_HOMEWORK
from memori.models.phrase import MOST_LISTS
from memori.pages.practice import entries_as_understood, summary_of
from memori.rules import Reason
from memori.views.access import own_list


@require_safe
@login_required
def index(request: MemberRequest) -> HttpResponse:
    return render(request, "memori/lists.html", {"lists": request.user.memori_lists.all()})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    lists = request.user.memori_lists.all()
    if pk is None:
        # The list that this same form made, if it is sent again with other values.
        stored = submissions.corrected(request, lists)
    else:
        stored = own_list(request, pk)
    word_list = stored or WordList(owner=request.user, language=get_language(), accents_count=True)
    form = WordListForm(request.POST if request.method == "POST" else None, instance=word_list)
    if form.is_valid() and not stored and lists.count() >= MOST_LISTS:
        message = _("You have %(most)s lists, which is the most. Delete one first.")
        form.add_error(None, message % {"most": MOST_LISTS})
    if not form.is_valid():
        return render(request, "memori/list.html", {"form": form, "is_new": pk is None})
    submissions.created(request, form.save())
    messages.success(request, _("The list is saved."))
    return redirect(word_list)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def word_list(request: MemberRequest, pk: int) -> HttpResponse:
    """Shows the entries as they were understood. A POST sets them as homework."""
    word_list = own_list(request, pk)
    form = LastDayForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and request.user.memori_homework.count() >= MOST_HOMEWORK:
        message = _("You have set homework %(most)s times, which is the most. Delete one first.")
        form.add_error("last_day", message % {"most": MOST_HOMEWORK})
    if form.is_valid():
        homework = _set_homework(request, word_list, form.cleaned_data["last_day"])
        return redirect(homework.results_url)
    pupil = Pupil.objects.filter(word_list=word_list).first()
    context = {
        "list": word_list,
        "form": form,
        "set_homework": word_list.homework.with_pupil_count(),
        "practice": summary_of(pupil.last_practice()) if pupil else None,
        **entries_as_understood(word_list),
    }
    return render(request, "memori/word_list.html", context)


def _set_homework(request: MemberRequest, word_list: WordList, last_day: date) -> Homework:
    homework = submissions.corrected(request, word_list.homework.all())
    if homework:
        homework.last_day = last_day
        homework.save(update_fields=["last_day"])
    else:
        homework = Homework.objects.set_from(word_list, last_day)
    submissions.created(request, homework)
    return homework


@require_POST
@login_required
def practise(request: MemberRequest, pk: int) -> HttpResponse:
    return practise_list(request, own_list(request, pk))


def practise_list(request: Request, word_list: WordList | None) -> HttpResponse:
    if word_list is None:
        messages.warning(request, wording.REFUSALS[Reason.NO_LIST])
        return redirect("memori:index")
    pupil, _is_new = Pupil.objects.get_or_create(word_list=word_list, player_id=word_list.owner_id)
    return redirect(pupil.start_practice())


@require_POST
@login_required
def delete(request: MemberRequest, pk: int) -> HttpResponse:
    word_list = own_list(request, pk)
    question = ask_first(
        request,
        question=_("Delete the list “%(title)s”?") % {"title": word_list.title},
        consequence=_("Your practice of it is deleted too. Homework and class results stay."),
        button=_("Delete"),
        back=word_list.get_absolute_url(),
    )
    if question:
        return question
    word_list.delete()
    messages.success(request, _("The list is deleted."))
    return redirect("memori:lists")
