"""Reads the host's settings. A wrong one raises an error of one line that says what to do."""

import errno
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.http.request import split_domain_port

_DEFAULT_PORTS = {"http": 80, "https": 443}


class WrongSettingError(ImproperlyConfigured):
    def __init__(self, name: str, advice: str) -> None:
        # The value is left out, since some hold a password.
        super().__init__(f"{name} cannot be used: {advice}.")


@dataclass(frozen=True)
class Address:
    host: str
    origin: str

    @property
    def is_https(self) -> bool:
        return self.origin.startswith("https:")


def program() -> str:
    """What the host types to run a command."""
    if Path(sys.argv[0]).name != "manage.py":
        return "casse-tete"
    python = Path(sys.executable)
    if python.is_relative_to(Path.cwd()):
        python = python.relative_to(Path.cwd())
    return f"{python} {sys.argv[0]}"


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, on: str, off: str, default: bool) -> bool:
    value = text(name).lower()
    if value not in {"", on, off}:
        raise WrongSettingError(name, f"set it to {on} or {off}")
    return value == on if value else default


def megabytes(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal():
        raise WrongSettingError(name, f"set it to a whole number of megabytes, such as {default}")
    return int(value) * 1024 * 1024


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name) or tzlocal.get_localzone_name() or "UTC").key
    except (KeyError, ValueError, OSError):
        raise WrongSettingError(name, "set it to a zone such as Europe/Paris") from None


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(part, strict=False) for part in text(name).replace(",", " ").split()]
    except ValueError:
        advice = "list IP addresses or networks, such as 127.0.0.1,10.0.0.0/8"
        raise WrongSettingError(name, advice) from None


def address(name: str) -> Address | None:
    advice = "set it to an address with no path, such as https://puzzles.example.org"
    if (url := _url(name, {"http", "https"}, advice)) is None:
        return None
    try:
        host, _ = split_domain_port(url.netloc.encode("idna").decode())
    except UnicodeError:
        host = ""
    if not host or url.path.strip("/") or url.query or url.fragment:
        raise WrongSettingError(name, advice)
    # Browsers leave the scheme's own port out of the Origin header.
    origin = f"{url.scheme}://{host}"
    if url.port and url.port != _DEFAULT_PORTS[url.scheme]:
        origin += f":{url.port}"
    return Address(host=host, origin=origin)


def mail_server(name: str) -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing where no server is named."""
    advice = "set it to smtp://, smtp+tls:// or smtps:// and then user:password@host:port"
    ports = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
    if (url := _url(name, set(ports), advice)) is None:
        return {}
    return {
        "EMAIL_BACKEND": "config.hosting.mail.EmailBackend",
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or ports[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
    }


def database(name: str, default: Path, connections: int = 8) -> dict[str, Any]:
    advice = "set it to postgres://user:password@host:5432/name, or unset it to use SQLite"
    sqlite = "django.db.backends.sqlite3"
    try:
        given = dj_database_url.parse(text(name)) if text(name) else {}
    except ValueError:
        raise WrongSettingError(name, advice) from None
    config: dict[str, Any] = {"ENGINE": sqlite, "NAME": str(default), **given}
    config["CONN_HEALTH_CHECKS"] = True
    if config["ENGINE"] == sqlite:
        options = {
            # secure_delete overwrites deleted text, which would otherwise stay in the file.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            # With these two and WAL, a transaction waits for the write lock instead of failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        }
        return config | {"CONN_MAX_AGE": 600, "OPTIONS": options}
    if config["ENGINE"] != "django.db.backends.postgresql" or not config["NAME"]:
        raise WrongSettingError(name, advice)
    if find_spec("psycopg_pool") is None:
        raise WrongSettingError(name, "install Casse-tête with its [postgres] extra")
    # A pool and not CONN_MAX_AGE, since a worker has many more threads than it needs connections.
    # Requests queue for one, so the timeout allows for a class that logs in all at once.
    # Without reconnect_timeout, the pool retries ever more slowly and is late after an outage.
    pool = {"min_size": 1, "max_size": connections, "timeout": 20, "reconnect_timeout": 2}
    config["OPTIONS"] = {"connect_timeout": 10, **config.get("OPTIONS", {}), "pool": pool}
    # A download gives its connection back between two chunks, and so does PgBouncer between two
    # transactions. A cursor on the server would be lost with it.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config


def photo_store(name: str) -> dict[str, Any]:
    """An entry of Django's STORAGES: the bucket that is named, or else the photo folder."""
    advice = "set it to https://key:secret@host/bucket, with any / in the secret written %2F"
    if (url := _url(name, {"http", "https"}, advice)) is None:
        return {"BACKEND": "config.hosting.files.FolderStorage"}
    bucket, _, prefix = url.path.strip("/").partition("/")
    query = parse_qs(url.query)
    if not (url.username and url.password and bucket) or set(query) - {"region"}:
        raise WrongSettingError(name, advice)
    if find_spec("storages") is None or find_spec("boto3") is None:
        raise WrongSettingError(name, "install Casse-tête with its [s3] extra")
    options = {
        "endpoint_url": f"{url.scheme}://{url.netloc.rpartition('@')[2]}",
        "access_key": unquote(url.username),
        "secret_key": unquote(url.password),
        "security_token": None,
        "bucket_name": bucket,
        "location": unquote(prefix),
        "region_name": query.get("region", ["us-east-1"])[0],
    }
    return {"BACKEND": "config.hosting.s3.BucketStorage", "OPTIONS": options}


def _url(name: str, schemes: set[str], advice: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise WrongSettingError(name, advice)


def folder(name: str, default: Path) -> Path:
    """Creates the folder if possible. It may be read-only, which is enough for `backup`."""
    path = Path(text(name) or default).expanduser().resolve()
    with suppress(OSError):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def require_writable(name: str, path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError as error:
        # A full disk can still be read from.
        if error.errno not in {errno.ENOSPC, errno.EDQUOT} or not path.is_dir():
            advice = f"cannot write to {path} ({error.strerror}); allow it, or name another folder"
            raise WrongSettingError(name, advice) from None


def key_path(folder: Path) -> Path:
    return folder / "secret-key"


def stored_secret_key(folder: Path) -> str:
    path = key_path(folder)
    with suppress(OSError):
        if key := path.read_text().strip():
            return key
    require_writable("CASSE_TETE_DATA_DIR", folder)
    try:
        # Locked, so that processes which start together all get the first one's key.
        with open(path, "a+", opener=_private) as file:
            locks.lock(file, locks.LOCK_EX)
            if not path.stat().st_size:
                file.write(secrets.token_urlsafe(50))
            file.seek(0)
            return file.read().strip()
    except OSError as error:
        advice = f"{error.strerror}; let this user read and write it"
        raise WrongSettingError(str(path), advice) from None


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
