"""The site's settings, with downloads of any length, and a time limit that a test can wait for."""

import os

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.hosting.slow_urls"
STALL_SECONDS = int(os.environ.get("STALL_SECONDS", "60"))
