"""The system's Chromium, since Playwright's own would be a large download."""

import os
import shutil

# The shell comes first: it draws no window, so a new page takes under a third of the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PATH = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
LAUNCH = {"executable_path": PATH, "args": ["--disable-gpu", "--disable-quic"]}

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
