import hashlib
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# The extensions import modules that are not there, which would stop the hashing.
UNUSED = ["django_htmx/ext/*", "django_htmx/*-4*"]


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once `serve` has collected the files, and plain names until then."""

    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Every page asks for several, and `serve` collects the files before it draws any.
        self.url = cache(super().url)

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


def collect_if_changed() -> None:
    """Hashing and compressing take seconds, which an ordinary restart is spared."""
    stamp, fingerprint = settings.STATIC_ROOT / ".sources", _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        # Old hashed files stay, for pages that browsers still have open.
        call_command("collectstatic", interactive=False, ignore_patterns=UNUSED, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=itemgetter(0)):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
