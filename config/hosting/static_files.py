import hashlib
from operator import itemgetter
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from config.hosting.apps import StaticFiles


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed names once the files have been collected, and plain names until then."""

    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        if not self.hashed_files:
            return name
        return str(super().stored_name(name))


def collect_if_changed() -> None:
    """Runs `collectstatic` only if a file has changed, since it takes several seconds."""
    stamp = settings.STATIC_ROOT / ".sources"
    fingerprint = _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        # Old hashed files stay, for pages that browsers still have open.
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(StaticFiles.ignore_patterns), key=itemgetter(0)):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
