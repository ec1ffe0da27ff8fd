import pytest
from django.test import Client
from django.urls import reverse

from tests.support import client_for

MB = 1024 * 1024


class UnreadableBody:
    def read(self, *args):
        raise AssertionError("The body was read")

    readline = read


def declare(client, url, size, **extra):
    body = {"wsgi.input": UnreadableBody(), "CONTENT_LENGTH": str(size)}
    client.cookies["csrftoken"] = "a" * 32
    return client.post(url, **body, **extra)


@pytest.fixture
def client(db):
    return Client(enforce_csrf_checks=True)


def test_a_large_body_is_refused_unread(client):
    response = declare(client, "/accounts/login/", 2 * MB)
    assert response.status_code == 413
    assert "1.0\xa0MB" in response.text


def test_a_route_for_uploads_has_its_own_cap(user):
    client = client_for(user, enforce_csrf_checks=True)
    assert declare(client, reverse("transfer:import"), 2000 * MB).status_code == 413


def test_only_members_may_send_an_upload(client):
    response = declare(client, reverse("transfer:import"), 500 * MB)
    assert response.url.startswith("/accounts/login/")


def test_only_staff_may_send_the_admin_more(user):
    client = client_for(user, enforce_csrf_checks=True)
    assert declare(client, "/admin/kit/user/add/", 2 * MB).status_code == 413


def test_chunks_that_the_server_did_not_decode_are_not_taken_for_an_empty_body(client):
    assert declare(client, "/theme/", "", HTTP_TRANSFER_ENCODING="chunked").status_code == 411
    assert declare(client, "/theme/", "-1").status_code == 411
