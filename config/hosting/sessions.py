"""Django's sessions in the database, with a prepared query for what every request reads."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from config.kit.prepared import first, prepared


# Stored sessions are signed with this class's name.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = first(_unexpired(self.session_key, timezone.now()))
        # Django then forgets the key, so that nobody can choose their own.
        return self.decode(stored.session_data) if stored else super().load()


@prepared
def _unexpired(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).only("session_data")
