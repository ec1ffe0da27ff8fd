"""Bounds the slow work that a worker does at once. Views enter these, outside any transaction.

Each admits one request while the others wait. Entering the same one again goes straight on.
Where two are nested, `photo_work` must be the inner one.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import connection

# A quick request needs the GIL back after each query. While slow work runs, Python's usual
# 5 ms between switches would add up to a stall.
SHORT_SWITCH_SECONDS = 0.0002
USUAL_SWITCH_SECONDS = sys.getswitchinterval()

_calculations = threading.RLock()
_photos = threading.RLock()
_imports = threading.RLock()
# One entry for each piece of slow work that is running.
_running: list[object] = []


def heavy_work() -> AbstractContextManager[None]:
    """Around a calculation of more than about 20 ms."""
    return _one_at_a_time(_calculations)


def photo_work() -> AbstractContextManager[None]:
    """Around all the time that a photo is in memory."""
    return _one_at_a_time(_photos)


def import_work() -> AbstractContextManager[None]:
    """Around one step of an import."""
    return _one_at_a_time(_imports)


def release_connection() -> None:
    """Returns this thread's PostgreSQL connection to the pool. The next query takes another."""
    if "pool" in connection.settings_dict["OPTIONS"] and not connection.in_atomic_block:
        connection.close()


@contextmanager
def _one_at_a_time(lock: AbstractContextManager[bool]) -> Iterator[None]:
    # Otherwise a queue of waiting requests would use up the pool.
    release_connection()
    with lock:
        _running.append(lock)
        sys.setswitchinterval(SHORT_SWITCH_SECONDS)
        try:
            yield
        finally:
            _running.remove(lock)
            if not _running:
                sys.setswitchinterval(USUAL_SWITCH_SECONDS)
