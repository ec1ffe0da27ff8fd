import re

import pytest

from config.hosting import environment
from config.hosting.environment import Address, WrongSettingError
from tests.support import in_parallel


@pytest.fixture
def read(monkeypatch):
    def read(reader, value, **options):
        monkeypatch.setenv("SETTING", value)
        return reader("SETTING", **options)

    return read


@pytest.mark.parametrize(
    ("url", "host", "origin"),
    [
        ("https://Puzzles.example.org/", "puzzles.example.org", "https://puzzles.example.org"),
        ("https://example.org:8443", "example.org", "https://example.org:8443"),
        (" https://example.org:443 ", "example.org", "https://example.org"),
        ("http://[::1]:8000", "[::1]", "http://[::1]:8000"),
        ("https://tête.example", "xn--tte-fma.example", "https://xn--tte-fma.example"),
    ],
)
def test_an_address_gives_its_host_and_origin(read, url, host, origin):
    assert read(environment.address, url) == Address(host, origin)


@pytest.mark.parametrize(
    ("reader", "value", "options", "advice"),
    [
        (environment.address, "example.org", {}, "https://"),
        (environment.address, "https://example.org/games", {}, "no path"),
        (environment.address, "https://example.org:99999", {}, "https://"),
        (environment.address, "https://me:hunter2@example.org", {}, "https://"),
        (environment.networks, "nginx", {}, "IP addresses"),
        (environment.time_zone, "Paris", {}, "Europe/Paris"),
        (environment.time_zone, "../etc", {}, "Europe/Paris"),
        (environment.megabytes, "2GB", {"default": 5}, "whole number"),
        (environment.switch, "no", {"on": "open", "off": "closed", "default": True}, "closed"),
        (environment.mail_server, "imap://me:hunter2@example.org", {}, "smtp://"),
        (environment.photo_store, "https://store.example/bucket", {}, "key:secret"),
        (environment.photo_store, "https://key:hunter2@store.example/", {}, "bucket"),
        (environment.photo_store, "https://key:hunter2/x@store.example/bucket", {}, "%2F"),
        (environment.database, "mysql://me:hunter2@host/db", {"default": ""}, "postgres://"),
        (environment.database, "hunter2", {"default": ""}, "postgres://"),
        (environment.database, "postgres://me:hunter2@host", {"default": ""}, "postgres://"),
    ],
)
def test_a_wrong_setting_gets_one_line_of_advice(read, reader, value, options, advice):
    with pytest.raises(WrongSettingError, match=f"^SETTING .*{re.escape(advice)}.*$") as raised:
        read(reader, value, **options)
    assert "hunter2" not in str(raised.value)


def test_a_mail_address_gives_django_its_settings(read):
    mail = read(environment.mail_server, "smtp+tls://me%40example.org:p%2Fw@mail.example.org")
    assert mail["EMAIL_HOST_USER"] == "me@example.org"
    assert mail["EMAIL_HOST_PASSWORD"] == "p/w"
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == (587, True, False)


def test_an_unwritable_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(WrongSettingError, match=r"cannot write to .*file/data"):
        environment.require_writable("SETTING", tmp_path / "file/data")


def test_the_secret_key_is_made_once_and_private(tmp_path):
    keys = in_parallel([lambda: environment.stored_secret_key(tmp_path)] * 8)
    assert len(set(keys)) == 1
    assert len(keys[0]) >= 50
    assert environment.key_path(tmp_path).stat().st_mode & 0o077 == 0
