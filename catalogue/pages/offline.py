"""All that a device keeps in order to answer “Do I have this one?” with no network."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.templatetags.static import static

from catalogue import wording
from catalogue.jigsaw.facts import Fact
from catalogue.models import Status

# No price, note, place or loan is ever kept on a device.
COLUMNS = ("title", "brand", "shown_pieces", "status", "barcode")
# The offline pages ask for their static files under this prefix, which only the service worker
# answers. So it never has to answer for a real static file, and cannot serve a stale one.
FILES_PREFIX = "/kept-offline"
# What the offline pages load through another file, and so do not name themselves.
_LOADED_INDIRECTLY = [
    "js/catalogue/matching.js",
    "js/catalogue/offline-store.js",
    "js/catalogue/scanner.js",
    "vendor/atkinson-hyperlegible-next/atkinson-hyperlegible-next-latin-ext-wght-normal.woff2",
    "vendor/barcode-detector/zxing-exported.js",
]


def offline_copy(rows: Sequence[tuple[Any, ...]], context: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the pages, their static files and the list. Each row has `COLUMNS`."""
    static_url = re.compile(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)')
    files = {static(name) for name in _LOADED_INDIRECTLY}
    pages = {}
    for name in ("look_up", "notice"):
        html = render_to_string(f"catalogue/offline/{name}.html", dict(context))
        files.update(static_url.findall(html))
        pages[name] = static_url.sub(rf'"{FILES_PREFIX}\1', html)

    counts = {row[COLUMNS.index("shown_pieces")] for row in rows} - {None}
    return {
        "pages": pages,
        "files": sorted(files),
        "list": {
            "puzzles": rows,
            "counts": {count: wording.phrase(Fact.PIECES, count) for count in sorted(counts)},
            "statuses": dict(Status.choices),
        },
    }
