"""Password resets through a real mail server, with TLS and a login."""

import re
import ssl
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client

from config.hosting import environment
from tests.hosting.services import make_certificate
from tests.hosting.site import free_port

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("mail"))
    return folder


@pytest.fixture
def ask_for_reset(certificate, settings, monkeypatch, user):
    user.email = user.confirmed_email = "owner@example.org"
    user.save()
    settings.DEFAULT_FROM_EMAIL = "casse-tete@example.org"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate / "fullchain.pem"))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate / "fullchain.pem", certificate / "privkey.pem")

    def ask_for_reset(scheme, password, typed=None, without=()):
        def check(server, session, envelope, mechanism, given):
            is_right = (given.login, given.password) == (b"me@example.org", password.encode())
            return AuthResult(success=is_right, handled=False)

        inbox, port = Inbox(), free_port()
        options = {"ssl_context": tls, "auth_require_tls": False}
        if scheme == "smtp+tls":
            options = {"tls_context": tls, "require_starttls": True}
        options |= {
            "authenticator": check,
            "auth_required": True,
            "auth_exclude_mechanism": without,
        }
        server = Controller(inbox, "127.0.0.1", port, server_hostname="localhost", **options)
        url = f"{scheme}://me%40example.org:{quote(typed or password, safe='')}@localhost:{port}"
        monkeypatch.setenv("MAIL", url)
        for name, value in (environment.mail_server("MAIL") | {"CAN_SEND_MAIL": True}).items():
            setattr(settings, name, value)
        server.start()
        try:
            client = Client(raise_request_exception=False)
            return client.post("/accounts/password/reset/", {"email": user.email}), inbox
        finally:
            server.stop()

    return ask_for_reset


@pytest.mark.parametrize(
    ("scheme", "password", "without"),
    [
        ("smtp+tls", "plain/ascii", []),
        ("smtp+tls", "clé-à-100€", []),
        ("smtp+tls", "clé-à-100€", ["PLAIN"]),
        ("smtps", "clé-à-100€", []),
    ],
)
def test_the_link_arrives(ask_for_reset, client, scheme, password, without):
    response, (mail,) = ask_for_reset(scheme, password, without=without)
    assert (response.status_code, mail["To"]) == (302, "owner@example.org")
    link = re.search(r"http://testserver(\S+)", mail.get_body(["plain"]).get_content())[1]
    assert 'name="password1"' in client.get(link, follow=True).text


def test_a_refused_login_is_named_to_the_user_and_in_the_log(ask_for_reset, caplog):
    response, inbox = ask_for_reset("smtp+tls", "clé", typed="clè")
    assert (response.status_code, inbox) == (503, [])
    assert "could not be sent" in response.text
    assert "check CASSE_TETE_MAIL_URL: (535" in caplog.text
