"""Right and false reads of generated barcodes, beside two plainer ways to call the reader."""

import random
from collections import Counter

import zxingcpp

from tests.benchmarks import report
from tests.benchmarks.scratch import set_up_site
from tests.catalogue.barcodes import shop_photo

# The kind, whether glare hides some of its bars, and how many pictures.
SETS = [
    ("EAN-13", False, 400),
    ("UPC-A", False, 200),
    ("EAN-13", True, 200),
    ("UPC-A", True, 100),
    ("EAN-8", False, 150),
    ("UPC-E", False, 150),
]


def readers():
    from catalogue.photos.scanning import LONG, SHORT, TILTS, read_code, turned

    def first_read(formats):
        def read(picture):
            for tilt in TILTS:
                if found := zxingcpp.read_barcode(turned(picture, tilt), formats=formats):
                    return (found.extra or {}).get("UPCE", found.text)
            return None

        return read

    return {
        "long codes only": first_read(LONG),
        "any code, unchecked": first_read(zxingcpp.BarcodeFormats([*LONG, *SHORT])),
        "the site": read_code,
    }


def scanning():
    report.heading("Barcodes: generated pictures at any tilt")
    ways = readers()
    for kind, glare, count in SETS:
        chance, right, false = random.Random(f"{kind} {glare}"), Counter(), Counter()
        for _ in range(count):
            code, picture = shop_photo(kind, chance, glare=glare)
            for name, read in ways.items():
                found = read(picture)
                right[name] += found == code
                false[name] += found not in (code, None)
        for name in ways:
            label = f"{count} {kind}{' under glare' * glare}, {name}: {right[name]} right"
            limit = false["long codes only"] if name == "the site" else None
            report.figure(label, false[name], "false", at_most=limit)
        if not glare:
            report.figure("  read by the site", 100 * right["the site"] / count, "%", at_least=90)


if __name__ == "__main__":
    set_up_site()
    scanning()
