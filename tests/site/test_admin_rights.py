"""Suspending a user, and keeping the site from losing its last admin."""

import pytest
from django.contrib.sessions.models import Session

from config.kit.models import User
from tests.support import client_for, submit

LAST = "left with no admin"


def edit(client, user, values):
    return submit(client, f"/admin/kit/user/{user.pk}/change/", values, form_id="user_form")


def untick(right):
    return lambda client, admin: edit(client, admin, {right: None})


def turn_password_off(client, admin):
    values = {"usable_password": "false", "unset-password": "yes"}
    return submit(client, f"/admin/kit/user/{admin.pk}/password/", values, form_id="user_form")


def delete_one(client, admin):
    return client.post(f"/admin/kit/user/{admin.pk}/delete/", {"post": "yes"})


def delete_selected(client, admin):
    values = {"action": "delete_selected", "_selected_action": admin.pk, "post": "yes"}
    return client.post("/admin/kit/user/", values)


def delete_on_the_site(client, admin):
    return submit(client, "/accounts/delete/", {"password": "password"})


WAYS_OUT = [
    untick("is_active"),
    untick("is_staff"),
    untick("is_superuser"),
    turn_password_off,
    delete_one,
    delete_selected,
    delete_on_the_site,
]


@pytest.mark.parametrize("leave", WAYS_OUT)
def test_only_an_admin_who_is_not_the_last_can_leave(admin_client, admin_user, leave):
    User.objects.create_superuser("suspended", password="password", is_active=False)
    assert LAST in leave(admin_client, admin_user).text
    assert list(User.objects.admins()) == [admin_user]

    successor = User.objects.create_superuser("successor", password="password")
    assert leave(admin_client, admin_user).status_code == 302
    assert list(User.objects.admins()) == [successor]


def test_a_suspension_ends_sessions_for_good(
    admin_client, user, stranger_client, django_capture_on_commit_callbacks
):
    devices = [client_for(user), client_for(user)]
    with django_capture_on_commit_callbacks(execute=True):
        edit(admin_client, user, {"is_active": None})
        # Reading every session is slow, so it must not hold the transaction open.
        assert Session.objects.count() == 4
    assert Session.objects.count() == 2
    edit(admin_client, user, {"is_active": "on"})
    assert [device.get("/accounts/").status_code for device in devices] == [302, 302]
    assert stranger_client.get("/accounts/").status_code == 200


def test_a_guest_is_offered_no_password_and_no_rights(admin_client, guest):
    page = admin_client.get(f"/admin/kit/user/{guest.pk}/change/")
    assert "../password/" not in page.text
    assert edit(admin_client, guest, {"is_staff": "on", "is_active": None}).status_code == 302
    guest.refresh_from_db()
    assert (guest.is_staff, guest.is_active) == (False, False)
