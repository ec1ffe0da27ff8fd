"""Only a confirmed email address resets a password or reserves itself."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from config.kit.models import User
from tests.support import FRENCH, PASSWORD, client_for, submit

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "forty-quiet-letters"
EMAIL = "first@example.org"


@pytest.fixture(autouse=True)
def _with_mail(settings):
    settings.CAN_SEND_MAIL = True


def sign_up(client, username="collector", email=EMAIL, **options):
    values = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return submit(client, "/accounts/signup/", values, **options)


def last_link():
    return re.search(r"http\S+", mail.outbox[-1].body)[0]


def mails_of_a_reset(email=EMAIL, **options):
    mail.outbox.clear()
    reply = submit(Client(), "/accounts/password/reset/", {"email": email}, **options)
    assert reply.url == "/accounts/password/reset/done/"
    return list(mail.outbox)


@pytest.fixture
def confirmed(client):
    sign_up(client)
    client.get(last_link())
    return client


def test_a_confirmed_address_gets_a_link_that_sets_a_new_password(confirmed):
    (sent,) = mails_of_a_reset("First@Example.org", headers=FRENCH)
    assert sent.subject == "[Casse-tête] Choisir un nouveau mot de passe"
    submit(Client(), last_link(), {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert User.objects.get().check_password(NEW_PASSWORD)


def test_an_unknown_or_unconfirmed_address_gets_no_reset(client):
    sign_up(client)
    assert mails_of_a_reset() == []
    assert mails_of_a_reset("nobody@example.org") == []


def test_whoever_gets_the_mail_through_a_typo_learns_and_gains_nothing(client, stranger_client):
    sign_up(client)
    assert "collector" not in mail.outbox[0].body
    assert Client().get(last_link()).url.startswith("/accounts/login/")
    assert "another account" in stranger_client.get(last_link(), follow=True).text
    assert mails_of_a_reset() == []


def test_an_address_is_reserved_only_once_confirmed(client):
    squatter = Client()
    sign_up(squatter, "squatter")
    squatters_link = last_link()
    assert sign_up(client).status_code == 302
    client.get(last_link())
    assert "uses this address" in squatter.get(squatters_link, follow=True).text
    assert "uses this address" in sign_up(Client(), "third", "FIRST@example.org").text
    with pytest.raises(ValidationError, match="uses this address"):
        User(username="twin", password="x", email=EMAIL.upper()).full_clean()
    (sent,) = mails_of_a_reset()
    assert "collector" in sent.body
    submit(Client(), last_link(), {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert User.objects.get(username="collector").check_password(NEW_PASSWORD)


def test_a_changed_address_has_to_be_confirmed_again(confirmed):
    first_link = last_link()
    submit(confirmed, "/accounts/email/", {"email": "second@example.org", "password": PASSWORD})
    second_link = last_link()
    confirmed.get(first_link)
    assert mails_of_a_reset() + mails_of_a_reset("second@example.org") == []
    confirmed.get(second_link)
    assert len(mails_of_a_reset("second@example.org")) == 1


def test_an_address_changed_by_an_admin_is_not_confirmed(confirmed, admin_client):
    page = f"/admin/kit/user/{User.objects.get(email=EMAIL).pk}/change/"
    submit(admin_client, page, {"email": "second@example.org"}, form_id="user_form")
    assert mails_of_a_reset() + mails_of_a_reset("second@example.org") == []


def test_a_link_expires(client):
    sign_up(client)
    with time_machine.travel(timezone.now() + timedelta(days=4)):
        assert "has expired" in client.get(last_link(), follow=True).text


def test_an_older_account_is_asked_to_confirm_until_it_has(settings):
    client = client_for(User.objects.create_user("older", "Older@example.org"))
    submit(client, "/", action="/accounts/email/confirm/")
    assert mail.outbox[0].to == ["older@example.org"]
    settings.CAN_SEND_MAIL = False
    assert "send-confirmation" not in client.get("/").text
    settings.CAN_SEND_MAIL = True
    client.get(last_link())
    assert "send-confirmation" not in client.get("/").text


def test_confirmation_mails_are_limited(client):
    sign_up(client)
    for _ in range(6):
        page = submit(client, "/accounts/", action="/accounts/email/confirm/", follow=True)
    assert len(mail.outbox) == 5
    assert "Ask again in an hour" in page.text


def test_a_mail_server_that_is_down_is_named_and_stops_no_sign_up(confirmed, monkeypatch):
    def refuse(*args, **kwargs):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.EmailMessage.send", refuse)
    reply = submit(Client(), "/accounts/password/reset/", {"email": EMAIL})
    assert (reply.status_code, "could not be sent" in reply.text) == (503, True)
    page = sign_up(Client(), "second", "second@example.org", follow=True)
    assert page.wsgi_request.user.username == "second"
    assert "could not be mailed" in page.text
