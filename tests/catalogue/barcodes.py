"""Barcodes as a phone sees them in a shop: tilted, cut short, blurred, or partly under glare."""

import string

import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFilter
from zxingcpp import BarcodeFormat

# The symbology, how a code starts, and how many digits follow before the last and the check.
KINDS = {
    "EAN-13": (BarcodeFormat.EAN13, "", 11),
    "UPC-A": (BarcodeFormat.EAN13, "0", 10),
    "EAN-8": (BarcodeFormat.EAN8, "", 6),
    "UPC-E": (BarcodeFormat.UPCE, "0", 5),
}


def shop_photo(kind, chance, *, glare=False):
    """A random code of this kind, as printed under its bars, and a grey picture of it."""
    symbology, start, count = KINDS[kind]
    # A UPC-E stands for zeros that were left out, so it cannot have a low digit just anywhere.
    digits = start + "".join(
        chance.choices("3456789" if kind == "UPC-E" else string.digits, k=count)
    )
    digits += chance.choice(string.digits)
    symbol = zxingcpp.create_barcode(digits, symbology)
    label = Image.fromarray(np.asarray(zxingcpp.write_barcode_to_image(symbol, scale=4)))
    code = digits + symbol.text[-1]
    label = label.crop((0, 0, label.width, round(label.height * chance.uniform(0.4, 0.9))))
    if glare:
        left = label.width * chance.choice([chance.uniform(0, 0.15), chance.uniform(0.55, 0.85)])
        ImageDraw.Draw(label).rectangle(
            (left, 0, left + label.width * 0.12, label.height), fill=255
        )
    box = Image.new("L", (560, 560), chance.choice([255, 255, 200, 120]))
    box.paste(label, ((box.width - label.width) // 2, (box.height - label.height) // 2))
    side = chance.randrange(340, 560)
    box = box.rotate(chance.uniform(0, 360), Image.Resampling.BICUBIC, fillcolor=200)
    box = box.resize((side, side)).filter(ImageFilter.GaussianBlur(chance.uniform(0, 0.9)))
    grain = np.random.default_rng(chance.randrange(2**32)).normal(0, 3, (side, side))
    return code, Image.fromarray((np.asarray(box) * 0.75 + 35 + grain).clip(0, 255).astype("uint8"))
