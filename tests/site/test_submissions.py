"""Tokens, corrections, stale forms and confirmations, on a small site of their own."""

import re
import time
from datetime import date, timedelta
from decimal import Decimal

import pytest
import time_machine
from django import forms
from django.contrib import messages
from django.contrib.auth.models import Group
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template import RequestContext, Template
from django.test import Client
from django.urls import path
from django.utils import timezone

from config import urls
from config.kit import submissions
from config.kit.confirmations import ask_first
from config.kit.forms import MergingForm
from config.kit.models import Submission, User
from config.kit.players import ensure_player
from tests.support import HTMX, PASSWORD, confirm, fields_of, in_parallel, submit

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


class NameForm(MergingForm, forms.ModelForm):
    class Meta:
        model = User
        fields = ["first_name", "last_name"]


def page(request, form):
    markup = "<form method='post'>{% csrf_token %}{{ form }}</form>"
    return HttpResponse(Template(markup).render(RequestContext(request, {"form": form})))


def add_group(request):
    earlier = submissions.corrected(request, Group.objects.all())
    form = forms.modelform_factory(Group, fields=["name"])(request.POST or None, instance=earlier)
    if not form.is_valid():
        return page(request, form)
    ensure_player(request)
    time.sleep(float(request.GET.get("takes", 0)))
    submissions.created(request, form.save())
    messages.success(request, "Added")
    query = "?" + request.GET["back"] if "back" in request.GET else ""
    return redirect(f"/groups/{form.instance.pk}/{query}")


def rename(request):
    form = NameForm(request.POST or None, instance=request.user)
    if not form.is_valid():
        return page(request, form)
    form.save()
    return redirect("/")


def destroy(request):
    if asking := ask_first(request, question="Sure?", consequence="", button="Yes", back="/"):
        return asking
    Group.objects.filter(name__in=request.POST.getlist("names")).delete()
    return redirect("/")


urlpatterns = [
    path("groups/", add_group),
    path("rename/", rename),
    path("destroy/", destroy),
    *urls.urlpatterns,
]


def group_names():
    return sorted(Group.objects.values_list("name", flat=True))


def losing_the_reply(client):
    """The same browser, whose cookies will not hear of this request."""
    twin = Client()
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


def test_a_repeat_gets_the_lost_reply_with_its_guest_and_its_message(client):
    sent = fields_of(client.get("/groups/")) | {"name": "Owls"}
    lost = losing_the_reply(client).post("/groups/", sent)
    again = client.post("/groups/", sent)
    assert (again.status_code, again.url) == (302, lost.url)
    home = client.get("/")
    assert home.wsgi_request.player == User.objects.get()
    assert home.text.count("Added") == 1


def test_a_repeat_by_htmx_is_redirected_too(user_client):
    sent = fields_of(user_client.get("/groups/")) | {"name": "Owls"}
    replies = [user_client.post("/groups/", sent, headers=HTMX) for _ in range(2)]
    assert replies[0]["HX-Redirect"] == replies[1]["HX-Redirect"]


def test_a_double_tap_waits_for_its_first_tap(client, transactional_db):
    sent = fields_of(client.get("/groups/")) | {"name": "Owls"}
    taps = [losing_the_reply(client) for _ in range(3)]
    replies = in_parallel([lambda tap=tap: tap.post("/groups/?takes=0.2", sent) for tap in taps])
    assert {reply.url for reply in replies} == {f"/groups/{Group.objects.get().pk}/"}
    assert User.objects.count() == 1


def test_a_correction_changes_what_was_made_even_after_an_error(user_client):
    sent = fields_of(user_client.get("/groups/"))
    user_client.post("/groups/", sent | {"name": "Olws"})
    shown_again = fields_of(user_client.post("/groups/", sent | {"name": ""}))
    user_client.post("/groups/", shown_again | {"name": "Owls"})
    assert group_names() == ["Owls"]


def test_each_form_shown_counts_and_so_does_each_post_with_no_token(user_client):
    for name in ("Owls", "Larks"):
        user_client.post("/groups/", fields_of(user_client.get("/groups/")) | {"name": name})
    for name in ("Tits", "Wrens"):
        user_client.post("/groups/", {"name": name})
    assert group_names() == ["Larks", "Owls", "Tits", "Wrens"]


def test_a_token_gives_another_browser_nothing(client):
    sent = fields_of(client.get("/groups/")) | {"name": "Owls"}
    client.post("/groups/", sent)
    other = Client()
    other.get("/groups/")
    assert "already exists" in other.post("/groups/", sent).text
    assert other.get("/").wsgi_request.player is None


def test_a_form_held_by_a_killed_worker_is_free_later(user_client, monkeypatch):
    monkeypatch.setattr(submissions, "LONGEST_WAIT_SECONDS", 0.2)
    sent = fields_of(user_client.get("/groups/"))
    user_client.post("/groups/", sent)
    Submission.objects.update(busy_until=timezone.now() + submissions.LONGEST_WORK)
    assert user_client.post("/groups/", sent | {"name": "Owls"}).status_code == 503
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        assert user_client.post("/groups/", sent | {"name": "Owls"}).status_code == 302
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        submissions.tidy()
    assert not Submission.objects.exists()


@pytest.mark.parametrize("is_reply_lost", [True, False])
def test_signing_up_twice_ends_logged_in_and_stores_no_password(is_reply_lost):
    client = Client(enforce_csrf_checks=True)
    sent = fields_of(client.get("/accounts/signup/"), "/accounts/signup/")
    sent |= {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    (losing_the_reply(client) if is_reply_lost else client).post("/accounts/signup/", sent)
    home = client.post("/accounts/signup/", sent, follow=True)
    assert (home.request["PATH_INFO"], home.wsgi_request.user.username) == ("/", "new")
    assert PASSWORD not in str(list(Submission.objects.values()))


def names_of(user):
    user.refresh_from_db()
    return user.first_name, user.last_name


def test_a_stale_form_changes_only_what_its_user_changed(user_client, user):
    older, newer = (fields_of(user_client.get("/rename/")) for _ in range(2))
    user_client.post("/rename/", newer | {"last_name": "Newer"})
    user_client.post("/rename/", older | {"first_name": "Older"})
    assert names_of(user) == ("Older", "Newer")


def test_a_field_changed_on_both_sides_shows_both_then_saves(user_client, user):
    older, newer = (fields_of(user_client.get("/rename/")) for _ in range(2))
    user_client.post("/rename/", newer | {"first_name": "Newer", "last_name": "Kept"})
    asked = user_client.post("/rename/", older | {"first_name": "Older"})
    assert re.search("“Newer”.*“Older”", asked.text)
    assert names_of(user) == ("Newer", "Kept")
    user_client.post("/rename/", fields_of(asked))
    assert names_of(user) == ("Older", "Kept")


def test_a_correction_can_take_back_what_its_first_sending_changed(user_client, user):
    sent = fields_of(user_client.get("/rename/"))
    user_client.post("/rename/", sent | {"first_name": "Typo", "last_name": "Typo"})
    user_client.post("/rename/", sent | {"last_name": "Right"})
    assert names_of(user) == ("", "Right")


def test_a_post_with_no_hidden_initials_sets_every_field(user_client, user):
    User.objects.update(last_name="Stored")
    user_client.post("/rename/", {"first_name": "Script"})
    assert names_of(user) == ("Script", "")


CHOICES = [("a", "Ash"), ("b", "Birch"), ("c", "Cedar")]
NOON = timezone.make_aware(timezone.datetime(2024, 3, 1, 12, 0, 0, 500))


@pytest.mark.parametrize(
    ("field", "shown", "stored"),
    [
        (forms.CharField(widget=forms.Textarea), "one\ntwo", "three"),
        (forms.BooleanField(required=False), True, False),
        (forms.BooleanField(required=False), False, True),
        (forms.DecimalField(localize=True), Decimal("12.50"), Decimal(3)),
        (forms.DateField(required=False), date(2024, 3, 1), None),
        (forms.SplitDateTimeField(), NOON, NOON.replace(hour=9, microsecond=0)),
        (forms.ChoiceField(choices=CHOICES, widget=forms.RadioSelect), "a", "b"),
        (forms.MultipleChoiceField(choices=CHOICES, required=False), ["a", "c"], ["b"]),
        (forms.MultipleChoiceField(choices=CHOICES, required=False), [], ["b"]),
    ],
)
def test_every_kind_of_field_left_alone_keeps_what_is_stored(field, shown, stored):
    form_class = type("Form", (MergingForm, forms.Form), {"x": field, "y": forms.CharField()})
    markup = f"<form>{form_class(initial={'x': shown, 'y': 'y'})}</form>"
    data = QueryDict(mutable=True)
    for name, value in fields_of(HttpResponse(markup)).items():
        data.setlist(name, value if isinstance(value, list) else [value])
    form = form_class(data, initial={"x": stored, "y": "y"})
    assert form.errors == {}
    assert form.cleaned_data["x"] == stored


@pytest.mark.parametrize("token", [{}, {"form_token": "shown"}])
def test_destroying_asks_first_with_or_without_a_token(user_client, token):
    Group.objects.bulk_create(Group(name=name) for name in ("a", "<b>", "c"))
    question = user_client.post("/destroy/", {"names": ["a", "<b>"]} | token)
    assert Group.objects.count() == 3
    confirm(user_client, question)
    assert group_names() == ["c"]


def test_a_correction_keeps_what_was_changed_elsewhere_in_other_fields(user_client, user):
    sent = fields_of(user_client.get("/rename/"))
    User.objects.update(last_name="Elsewhere")
    user_client.post("/rename/", sent | {"first_name": "Typo"})
    user_client.post("/rename/", sent | {"first_name": "Right"})
    assert names_of(user) == ("Right", "Elsewhere")


def stored_submissions():
    return str(list(Submission.objects.values()))


def test_no_field_message_or_query_is_stored(user_client):
    submit(user_client, "/rename/", {"first_name": "Quokka"})
    sent = fields_of(user_client.get("/groups/")) | {"name": "Quokka"}
    first = user_client.post("/groups/?back=q%3DQuokka%26page%3D2", sent)
    assert "Quokka" in first.url
    assert "Quokka" not in stored_submissions()
    assert "messages" not in stored_submissions()
    assert user_client.post("/groups/", sent).url.endswith("/?page=2")


def test_a_repeat_leads_to_the_whole_next_page_without_storing_it(client, user):
    sent = fields_of(client.get("/accounts/login/?next=/catalogue/%3Fq%3DQuokka"))
    sent |= {"login": "owner", "password": PASSWORD}
    losing_the_reply(client).post("/accounts/login/", sent)
    assert client.post("/accounts/login/", sent).url == "/catalogue/?q=Quokka"
    assert "Quokka" not in stored_submissions()


def test_a_visitor_cannot_make_a_row_large(client):
    padding = {f"initial-{number}{'x' * 300}": "y" * 300 for number in range(900)}
    reply = submit(client, f"/groups/?back=n%3D{'1' * 900}", {"name": "Owls"} | padding)
    assert reply.status_code == 302
    assert len(stored_submissions()) < 6000
