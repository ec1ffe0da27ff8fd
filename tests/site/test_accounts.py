import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from config.kit.models import User
from tests.support import PASSWORD, in_parallel, submit

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "forty-quiet-letters"
SIGNUP = {"username": "collector", "password1": PASSWORD, "password2": PASSWORD}


def sign_up(client, **fields):
    return submit(client, "/accounts/signup/", SIGNUP | fields)


def log_in(client, name="owner", password=PASSWORD, **options):
    return submit(client, "/accounts/login/", {"login": name, "password": password}, **options)


def test_signing_up_needs_no_email_and_logs_in(client):
    assert sign_up(client).url == "/"
    assert get_user(client).username == "collector"


def test_a_refused_signup_names_the_cause_and_keeps_the_name(client):
    response = sign_up(client, password1="1234", password2="1234")
    assert "too short" in response.text
    assert 'value="collector"' in response.text


def test_names_differ_by_more_than_case(client, user):
    assert "already exists" in sign_up(client, username="OWNER").text
    assert log_in(client, "OWNER").status_code == 302


def test_case_makes_no_difference_beyond_ascii(client, admin_client):
    User.objects.create_user("élodie", password=PASSWORD)
    assert "already exists" in sign_up(client, username="Élodie").text
    for name in ("ÉLODIE", "éLODIE"):
        added = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        page = submit(admin_client, "/admin/kit/user/add/", added, form_id="user_form")
        assert list(page.context["adminform"].form.errors) == ["username"]
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="Élodie", email="", interactive=False)
    assert log_in(client, "Élodie").status_code == 302


def test_older_namesakes_still_log_in_and_can_be_edited_but_not_renamed_alike(admin_client, user):
    other = User.objects.create_user("Owner", password=NEW_PASSWORD)
    client = Client()
    log_in(client, "Owner", NEW_PASSWORD)
    assert get_user(client) == other
    url = f"/admin/kit/user/{other.pk}/change/"
    renamed = submit(admin_client, url, {"username": "OWNER"}, form_id="user_form")
    assert "has this name" in renamed.text
    edited = submit(admin_client, url, {"email": "a@b.example"}, form_id="user_form")
    assert edited.status_code == 302


def test_one_name_sent_twice_at_once_makes_one_account_and_no_fault(transactional_db):
    replies = in_parallel([lambda: sign_up(Client())] * 3)
    assert sorted(reply.status_code for reply in replies) == [200, 200, 302]


def test_closed_signup_makes_no_account(client, settings):
    opened_before = client.get("/accounts/signup/")
    settings.SIGNUP_OPEN = False
    assert "Sign-up is closed" in submit(client, opened_before, SIGNUP).text
    assert not User.objects.exists()


def test_login_returns_to_the_page_left_but_never_to_another_site(client, user):
    assert log_in(client, query_params={"next": "/memori/"}).url == "/memori/"
    for elsewhere in ["https://example.org/", "//example.org/", "http://192.0.2.7/"]:
        assert log_in(Client(), query_params={"next": elsewhere}).url == "/"


def test_changing_the_password(user_client, user):
    data = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert submit(user_client, "/accounts/password/change/", data).url == "/accounts/"
    user.refresh_from_db()
    assert user.check_password(NEW_PASSWORD)


def test_without_mail_a_reset_says_to_ask_the_admin(client, user, mailoutbox):
    response = client.post("/accounts/password/reset/", {"email": "owner@example.org"})
    assert "Ask its admin" in response.text
    assert mailoutbox == []


@pytest.mark.parametrize("url", ["/accounts/email/", "/accounts/delete/"])
def test_a_wrong_password_changes_nothing(user_client, user, url):
    response = submit(user_client, url, {"email": "new@example.org", "password": "wrong"})
    assert "not your password" in response.text
    assert User.objects.get().email == ""


def test_the_admin_logs_in_through_the_site(client, admin_user):
    response = client.get("/admin/", follow=True)
    assert response.request["PATH_INFO"] == "/accounts/login/"
    client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert not get_user(client).is_authenticated


def test_guessing_a_password_ends_in_429_without_locking_its_owner_out(client, user):
    statuses = [log_in(client, password="guess").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert log_in(client).status_code == 429
    assert log_in(Client(REMOTE_ADDR="127.0.0.2")).status_code == 302


@pytest.mark.slow
def test_a_classroom_signs_up_and_logs_in_from_one_address():
    pupils = [f"pupil{number}" for number in range(35)]
    assert {sign_up(Client(), username=name).status_code for name in pupils} == {302}
    assert {log_in(Client(), name).status_code for name in pupils} == {302}


@pytest.mark.parametrize(
    ("scope", "url"),
    [
        ("logins", "/accounts/login/"),
        ("signups", "/accounts/signup/"),
        ("password-resets", "/accounts/password/reset/"),
    ],
)
def test_account_forms_are_rate_limited(client, settings, scope, url):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {scope: (1, 120)}
    assert client.post(url).status_code == 200
    response = client.post(url)
    assert response.status_code == 429
    assert "Try again in 2 minutes" in response.text
    assert 0 < int(response["Retry-After"]) <= 120
    assert client.get(url).status_code == 200
