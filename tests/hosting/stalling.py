"""Clients that start a request and then go silent, as a phone that loses its network does."""

import socket


def _open(visitor, method, path, headers):
    client = socket.socket()
    # A small window and a real network's packets, or loopback would buffer megabytes for it.
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(120)
    client.connect(("127.0.0.1", visitor.connection.port))
    headers = {"Host": "127.0.0.1", "Cookie": visitor.cookie_header} | headers
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    client.sendall("\r\n".join([*lines, "", ""]).encode())
    return client


def stalled_post(visitor, path, *, declared, sent=0):
    """Returns a socket that has sent only so many of the bytes that it declared."""
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": declared}
    client = _open(visitor, "POST", path, headers)
    client.sendall(bytes(sent))
    return client


def stalled_download(visitor, path):
    """Returns a socket that has read the status of a download, and no more."""
    client = _open(visitor, "GET", path, {})
    assert client.recv(12) == b"HTTP/1.1 200"
    return client


def read_to_the_end(client):
    with client, client.makefile("rb") as file:
        return file.read()
