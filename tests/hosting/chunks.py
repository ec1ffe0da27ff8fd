"""Requests with no Content-Length, as some proxies send them."""

from contextlib import suppress
from http.client import HTTPResponse

from tests.hosting.journeys import photo, photos_on
from tests.hosting.visitor import BOUNDARY, PASSWORD, Visitor, multipart

MEGABYTE = 2**20


def check_chunked_bodies(port):
    """A login and an upload go through, and each cap holds."""
    puzzle = Visitor(port).sign_up("chunky").add_puzzle("Harbour")
    visitor = Visitor(port)
    form = visitor.form_headers("application/x-www-form-urlencoded")
    login = iter([b"login=chunky&", f"password={PASSWORD}".encode()])
    assert visitor.request("POST", "/accounts/login/", login, form).status == 302

    upload = visitor.form_headers(f"multipart/form-data; boundary={BOUNDARY}")
    body = multipart("photos", "box", photo() + bytes(2 * MEGABYTE))
    answer = visitor.request("POST", f"{puzzle}photos/", iter([body]), upload)
    assert photos_on(visitor.follow(answer))

    assert _status_of_an_endless_body(visitor.twin(), "/theme/") == 413
    assert _status_of_an_endless_body(Visitor(port), f"{puzzle}photos/") == 302


def _status_of_an_endless_body(visitor, path):
    """The last chunk never comes, so only a server that stops at the cap can answer."""
    connection = visitor.connection
    connection.putrequest("POST", path)
    connection.putheader("Cookie", visitor.cookie_header)
    connection.putheader("Transfer-Encoding", "chunked")
    connection.endheaders()
    with suppress(ConnectionError):
        for _ in range(20):
            connection.send(b"10000\r\n" + bytes(0x10000) + b"\r\n")
    with HTTPResponse(connection.sock) as response:
        response.begin()
        connection.close()
        return response.status
