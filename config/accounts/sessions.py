from collections.abc import Collection

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session


def log_out_everywhere(user_ids: Collection[int]) -> None:
    """Deletes these users' sessions, with whatever the pages had noted in them.

    Django stores no user beside a session, so this has to read them all.
    """
    wanted = {str(user_id) for user_id in user_ids}
    if not wanted:
        return
    found = []
    for session in Session.objects.iterator():
        if session.get_decoded().get(SESSION_KEY) in wanted:
            found.append(session)
    for session in found:
        session.delete()
