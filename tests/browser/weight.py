"""What a page would transfer to an empty cache, photos aside."""

import gzip
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from django.contrib.staticfiles import finders

HEADER_BYTES = 700
LOADED = """() => ({
  page: performance.getEntriesByType("navigation")[0].encodedBodySize,
  photos: [...document.querySelectorAll("[src^='data:image/jpeg']")].map(({ src }) => src.length),
  files: performance.getEntriesByType("resource").map((entry) => entry.name),
})"""


def first_visit_bytes(page):
    loaded = page.evaluate(LOADED)
    paths = {urlsplit(url).path for url in loaded["files"]}
    files = [path.removeprefix("/static/") for path in paths if path.startswith("/static/")]
    # A counted photo travels inside its page, as base64, which gzip brings back to its own size.
    markup = loaded["page"] - sum(loaded["photos"]) * 3 // 4
    return markup + sum(map(served_bytes, files)) + HEADER_BYTES * (len(files) + 1)


@cache
def served_bytes(name):
    """The test server sends files as they are, and `serve` sends them compressed."""
    return len(gzip.compress(Path(finders.find(name)).read_bytes()))
