"""The site's settings on a scratch data folder. TEST_DATABASE_URL selects PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CASSE_TETE_")]:
    del os.environ[name]
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["CASSE_TETE_TIME_ZONE"] = "Europe/Paris"
os.environ["CASSE_TETE_DATA_DIR"] = scratch = tempfile.mkdtemp(prefix="casse-tete-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

database = DATABASES["default"]
database["CONN_MAX_AGE"] = 0
# Tests start more threads than a worker lets work. Those in tests/hosting meet the pool.
database["OPTIONS"].pop("pool", None)
if "sqlite" in database["ENGINE"]:
    # A file, so that threads and the live server meet the locks of production.
    database["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of the static files.
WHITENOISE_AUTOREFRESH = True
