from django.apps.registry import Apps
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

REMOVED_BACKEND = "config.accounts.backends.SessionBackend"
DJANGOS_BACKEND = "django.contrib.auth.backends.ModelBackend"


def rename_backend(apps: Apps, schema_editor: object) -> None:
    """A session names the backend that loads its user, and Django logs out an unknown one."""
    sessions = apps.get_model("sessions", "Session").objects
    suspended = apps.get_model(settings.AUTH_USER_MODEL).objects.filter(is_active=False)
    suspended_ids = {str(pk) for pk in suspended.values_list("pk", flat=True)}
    store = SessionStore()
    for key, encoded in list(sessions.values_list("pk", "session_data")):
        data = store.decode(encoded)
        if data.get("_auth_user_id") in suspended_ids:
            sessions.filter(pk=key).delete()
        elif data.get("_auth_user_backend") == REMOVED_BACKEND:
            data["_auth_user_backend"] = DJANGOS_BACKEND
            sessions.filter(pk=key).update(session_data=store.encode(data))


class Migration(migrations.Migration):
    dependencies = [("kit", "0004_confirmed_email"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
