"""The command line: `casse-tete` once installed, `manage.py` in a checkout."""

import os
import signal
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from config.hosting.environment import require_writable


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
    execute_from_command_line(sys.argv)
