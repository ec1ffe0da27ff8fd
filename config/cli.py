"""The command line: `casse-tete` once installed, `manage.py` in a checkout."""

import os
import signal
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import OperationalError, ProgrammingError

from config.hosting import schema
from config.hosting.environment import program, require_writable

COMMANDS_THAT_MIGRATE = {"migrate", "restore", "serve"}


def main() -> None:
    # Django would print its own version.
    if sys.argv[1:] in (["--version"], ["version"]):
        sys.stdout.write(f"{version('casse-tete')}\n")
        return
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Left to Django, a wrong setting would end in a traceback.
        import_module(settings_module)
        if sys.argv[1:2] != ["backup"]:
            require_writable("CASSE_TETE_DATA_DIR", settings.DATA_DIR)
            require_writable("CASSE_TETE_PHOTO_DIR", Path(settings.MEDIA_ROOT))
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    # As an exception, so that a command which is told to stop removes what it had begun.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        execute_from_command_line(sys.argv)
    except (OperationalError, ProgrammingError):
        if sys.argv[1] not in COMMANDS_THAT_MIGRATE:
            _exit_if_database_is_not_ready()
        raise


def _exit_if_database_is_not_ready() -> None:
    """Gives one line of advice, where Django would give a traceback about a missing table."""
    try:
        applied = schema.applied()
    except CommandError as error:
        sys.exit(str(error))
    if not applied:
        sys.exit(
            "This database holds no site. Check CASSE_TETE_DATA_DIR and DATABASE_URL, "
            f"or make a new site with: {program()} migrate"
        )
    if schema.known() - applied:
        sys.exit(f"This database is from an earlier version. Upgrade it with: {program()} serve")
