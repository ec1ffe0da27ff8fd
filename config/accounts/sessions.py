from collections.abc import Collection
from functools import partial

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction


def log_out_everywhere(user_ids: Collection[int]) -> None:
    """Deletes these users' sessions, with whatever the pages had noted in them.

    Django stores no user beside a session, so this has to read them all. It waits for any
    transaction to be committed, since on SQLite that would hold up every other writer meanwhile.
    """
    transaction.on_commit(partial(_delete_sessions, user_ids))


def _delete_sessions(user_ids: Collection[int]) -> None:
    wanted = {str(user_id) for user_id in user_ids}
    store = SessionStore()
    found = []
    for key, encoded in Session.objects.values_list("pk", "session_data").iterator():
        if store.decode(encoded).get(SESSION_KEY) in wanted:
            found.append(key)
    for key in found:
        store.delete(key)
