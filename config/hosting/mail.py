"""Django's SMTP backend, able to log in with a password that is not ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

# SMTP reply codes.
_LOGGED_IN = 235
_GO_ON = 334


class _Connection(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib sends only ASCII, where servers expect UTF-8 (RFC 4616)."""
        if f"{user}{password}".isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism = "PLAIN"
            answers = [f"\0{user}\0{password}"]
        else:
            mechanism = "LOGIN"
            answers = [user, password]
        code, reply = self.docmd("AUTH", mechanism)
        while code == _GO_ON and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _SecureConnection(_Connection, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SecureConnection if self.use_ssl else _Connection
