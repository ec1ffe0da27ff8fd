"""Runs the site under granian."""

import ctypes
import errno
import gc
import platform
import secrets
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

# Most only wait, for a slow upload or for their turn: see config.kit.workload.
THREADS_PER_WORKER = 64
# Room for the side files without which SQLite cannot even be read.
RESERVE_BYTES = 256 * 1024
_PR_SET_PDEATHSIG = 1
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def claim_address(host: str, port: int) -> str:
    """The IP address to listen on. Tried first, because granian would share a busy port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        raise CommandError(_advice(getattr(error, "errno", None), host, port)) from None


def run(address: str, port: int, workers: int) -> None:
    # Loaded before the workers fork, so that they answer at once and share its memory.
    import_module("config.wsgi")
    import_module(settings.ROOT_URLCONF)
    # Or each full collection would go through all of it again, while every request waits.
    gc.freeze()
    server = Granian(
        "config.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        # granian would take a closed terminal for an order to reload. Under nohup, carry on.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))
    server.serve(target_loader=_load_in_worker, wrap_loader=False)


def release_reserve() -> None:
    """Lets the site start on a disk that filled up while it was stopped."""
    _reserve().unlink(missing_ok=True)


def _load_in_worker() -> Callable[..., Any]:
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # A worker that outlived a killed server would keep the port busy.
        libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        # Otherwise each thread keeps a heap as large as the biggest arrays it ever made.
        libc.mallopt(_M_ARENA_MAX, 2)
        # glibc raises these as it goes, until one photo's freed pixels add to the next one's.
        libc.mallopt(_M_MMAP_THRESHOLD, 2 * 2**20)
        libc.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)
    application: Callable[..., Any] = import_module("config.wsgi").application
    if connection.vendor == "sqlite":
        # Kept open for good, since SQLite deletes its side files along with the last connection.
        with suppress(DatabaseError, OSError):
            connection.introspection.table_names()
            _reserve().write_bytes(secrets.token_bytes(RESERVE_BYTES))
    return application


def _reserve() -> Path:
    return Path(settings.DATA_DIR, "reserved-space")


def _advice(code: int | None, host: str, port: int) -> str:
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what uses it, or choose another with --port."
    if code == errno.EACCES:
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f"{host} is not an address of this machine. Use --host 127.0.0.1 or --host 0.0.0.0."
