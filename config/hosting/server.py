"""Runs the site under granian."""

import ctypes
import errno
import gc
import multiprocessing
import os
import platform
import secrets
import signal
import socket
import sys
import threading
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

# A stalled client costs a connection and little else, so a worker accepts many.
CONNECTIONS_PER_WORKER = 4096
# Room for SQLite's -wal and -shm files, without which it cannot even be read.
RESERVE_BYTES = 256 * 1024
# Options of glibc's mallopt(3).
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
_M_ARENA_MAX = -8


def claim_address(host: str, port: int) -> str:
    """Returns the IP address to listen on. It tries the port, as granian would share a busy one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, TypeError) as error:
        raise CommandError(_advice(getattr(error, "errno", None), host, port)) from None


def run(address: str, port: int, workers: int) -> None:
    # Loaded before the workers fork, so that they answer at once and share its memory.
    import_module("config.asgi")
    import_module(settings.ROOT_URLCONF)
    # Otherwise each full garbage collection would scan all that, while every request waits.
    gc.freeze()
    server = Granian(
        "config.asgi:application",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
        backpressure=CONNECTIONS_PER_WORKER,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=10,
        log_level=LogLevels.error,
    )
    if sys.platform != "win32":
        _allow_many_open_files()
        # granian reloads on SIGHUP. Stop instead when the terminal closes, unless under nohup.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))
    server.serve(target_loader=_load_in_worker, wrap_loader=False)


def release_reserve() -> None:
    """Lets the site start on a disk that filled up while it was stopped."""
    _reserve().unlink(missing_ok=True)


def _allow_many_open_files() -> None:
    """The usual limit is 1,024. Each connection needs a socket, and perhaps a few files."""
    import resource  # Windows has no such module.

    current, highest = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 4 * CONNECTIONS_PER_WORKER
    if highest != resource.RLIM_INFINITY:
        wanted = min(wanted, highest)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(current, wanted), highest))


def _load_in_worker() -> Callable[..., Any]:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _return_freed_memory_promptly()
    # Imported here, since a worker that was spawned and not forked has yet to set Django up.
    application: Callable[..., Any] = import_module("config.asgi").application
    if connection.vendor == "sqlite":
        # This connection stays open, since SQLite deletes its -wal and -shm files with the last
        # one, and could not make them again on a full disk.
        with suppress(DatabaseError, OSError):
            connection.introspection.table_names()
            _reserve().write_bytes(secrets.token_bytes(RESERVE_BYTES))
    return application


def _return_freed_memory_promptly() -> None:
    """Without this, large photos take a worker past 1 GB, where it otherwise stays under 700 MB.

    Python has no other way to set these once it has started.
    """
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    # Otherwise each thread keeps a heap as large as the biggest arrays it ever made.
    libc.mallopt(_M_ARENA_MAX, 2)
    # glibc raises these two as it goes, until one photo's freed pixels add to the next one's.
    libc.mallopt(_M_MMAP_THRESHOLD, 2 * 2**20)
    libc.mallopt(_M_TRIM_THRESHOLD, 8 * 2**20)


def _exit_with_parent() -> None:
    """A worker that outlived a killed server would keep the port busy."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _reserve() -> Path:
    return Path(settings.DATA_DIR, "reserved-space")


def _advice(code: int | None, host: str, port: int) -> str:
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what uses it, or choose another with --port."
    if code == errno.EACCES:
        return f"This user may not open port {port}. Choose one above 1023 with --port."
    return f"{host} is not an address of this machine. Use --host 127.0.0.1 or --host 0.0.0.0."
