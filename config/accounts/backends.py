from django.contrib.auth.backends import BaseBackend
from django.db.models import QuerySet

from config.kit.models import User
from config.kit.prepared import first, prepared


class SessionBackend(BaseBackend):
    """Logs nobody in. It loads the member on every later request, with a prepared query."""

    def get_user(self, user_id: int) -> User | None:
        return first(_active(user_id))


@prepared
def _active(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)
