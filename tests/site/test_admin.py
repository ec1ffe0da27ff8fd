"""What holds for the admin of every app."""

import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.utils import quote
from django.contrib.auth.models import Permission
from django.db import connection, models
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.functional import Promise

from config.accounts import user_data
from config.kit.forms import MergingForm
from config.kit.models import User
from memori.models import Preferences
from tests.routes import MARKUP
from tests.routes.tables import fill_site
from tests.site.steps import delete_in_the_admin, start_game
from tests.support import PASSWORD, client_for, submit

OURS = {"catalogue", "transfer", "mastermind", "memori", "kit", "pages"}
ADMINS = {
    model._meta.label: model_admin
    for model, model_admin in admin.site._registry.items()
    if model._meta.app_label in OURS
}


def url_of(model_admin, view, *args):
    return reverse(
        f"admin:{model_admin.opts.app_label}_{model_admin.opts.model_name}_{view}", args=args
    )


@pytest.mark.parametrize("label", ADMINS)
def test_every_list_has_columns_search_and_filters(label):
    assert len(ADMINS[label].list_display) > 1
    assert ADMINS[label].search_fields
    assert ADMINS[label].list_filter


@pytest.mark.slow
def test_every_page_opens_and_keeps_markup_as_text(admin_client, user):
    fill_site(user)
    for model_admin in ADMINS.values():
        listing = url_of(model_admin, "changelist")
        urls = [
            listing,
            f"{listing}?q={MARKUP}",
            f"{listing}?q={'9' * 30}",
            url_of(model_admin, "add"),
        ]
        for row in model_admin.model._default_manager.all()[:3]:
            urls += [url_of(model_admin, view, quote(row.pk)) for view in ("change", "delete")]
        for url in urls:
            response = admin_client.get(url)
            assert response.status_code in {200, 403}, url
            assert "<xss" not in response.text, url


def test_guests_are_listed_only_on_request(admin_client, guest):
    assert guest.username not in admin_client.get("/admin/kit/user/").text
    assert guest.username in admin_client.get("/admin/kit/user/?guests=only").text
    assert guest.username in admin_client.get(f"/admin/kit/user/?q={guest.username}").text


def test_a_users_page_links_to_what_is_theirs(admin_client, user, stranger):
    fill_site(user)
    for owner, has_rows in ((user, True), (stranger, False)):
        page = admin_client.get(f"/admin/kit/user/{owner.pk}/change/").text
        links = re.findall(r'href="([^"]+__id__exact=\d+)">[^<]+ \((\d+)\)', page)
        assert len(links) == 8
        for url, count in links:
            assert admin_client.get(url).context["cl"].result_count == int(count), url
            assert (count != "0") == has_rows, url


def test_deleting_a_user_counts_their_rows_and_lists_none(admin_client, user_client, user):
    def look():
        with CaptureQueriesContext(connection) as queries:
            page = admin_client.get(f"/admin/kit/user/{user.pk}/delete/").text
        return page, len(queries)

    def play(times):
        for _ in range(times):
            game = start_game(user_client).url
            user_client.post(f"{game}moves/", {"turn": 0, "guess": "0123"})

    play(1)
    few, queries = look()
    play(4)
    many, as_many = look()
    assert "Games (Mastermind): 5" in many
    assert (len(many), as_many) == (len(few), queries)


def test_staff_may_not_delete_with_a_user_what_they_may_not_delete_alone(user, stranger):
    user.puzzles.create(title="Kept")
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.add(Permission.objects.get(codename="delete_user"))
    reply = client_for(stranger).post(f"/admin/kit/user/{user.pk}/delete/", {"post": "yes"})
    assert reply.status_code == 403


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_deleted_accounts_name_leaves_the_log(
    admin_client, admin_user, user_client, user, by_admin
):
    Preferences.remember(user, name="x")
    for row in (user, Preferences.of(user), admin_user):
        LogEntry.objects.log_actions(admin_user.pk, [row], CHANGE)
    if by_admin:
        delete_in_the_admin(admin_client, user)
    else:
        submit(user_client, "/accounts/delete/", {"password": PASSWORD})
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {"—", "admin"}


def test_an_account_is_deleted_whatever_kinds_of_row_the_log_names(admin_user, user):
    fill_site(user)
    for rows in user_data.owned_rows(User.objects.filter(pk=user.pk)):
        LogEntry.objects.log_actions(admin_user.pk, rows[:1], CHANGE)
    assert LogEntry.objects.count() > 15
    user_data.erase(user)
    assert set(LogEntry.objects.values_list("object_repr", flat=True)) == {"—"}


def test_every_name_in_the_admin_is_french():
    def names():
        for model_admin in ADMINS.values():
            for options in (model_admin.opts, *(one.model._meta for one in model_admin.inlines)):
                yield options.label, options.verbose_name
                yield options.label, options.verbose_name_plural

    assert [label for label, name in names() if not isinstance(name, Promise)] == []


def test_every_form_that_edits_a_row_merges(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    editors = [*ADMINS.values()]
    editors += [inline for one in ADMINS.values() for inline in one.get_inline_instances(request)]
    editors = [editor for editor in editors if editor.has_change_permission(request, None)]
    assert [editor for editor in editors if not issubclass(editor.form, MergingForm)] == []


def test_a_list_says_when_it_hides_guests(admin_client):
    assert "rows are hidden" in admin_client.get("/admin/kit/user/").text
    for query in ("guests=all", "guests=only", "q=someone"):
        assert "rows are hidden" not in admin_client.get(f"/admin/kit/user/?{query}").text


def filters_out_of_range(model_admin):
    for field in model_admin.opts.concrete_fields:
        if isinstance(field, models.DateField):
            yield {f"{field.name}__gte": "9999-12-31 23:59:59-12:00"}
            yield {f"{field.name}__lt": "0001-01-01 00:00:00+12:00"}
            yield {f"{field.name}__year": "9" * 20}
            yield {f"{field.name}__year": "9999", f"{field.name}__month": "12"}
        if field.is_relation:
            for value in ("x", "9" * 30):
                yield {field.name: value}
                yield {f"{field.name}__id__exact": value}


@pytest.mark.slow
@pytest.mark.parametrize("label", ADMINS)
def test_no_id_or_date_in_a_request_is_a_server_error(admin_client, label):
    listing = url_of(ADMINS[label], "changelist")
    for query in filters_out_of_range(ADMINS[label]):
        assert admin_client.get(listing, query).status_code in {200, 302, 400}, query
    for selected in ("x", "9" * 30, ""):
        sent = {"action": "delete_selected", "_selected_action": selected, "index": 0}
        assert admin_client.post(listing, sent).status_code in {200, 302, 400}, selected
