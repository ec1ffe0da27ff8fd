import random

import numpy as np
import pytest
import zxingcpp
from PIL import Image, ImageDraw

from catalogue.photos.scanning import SHORT, TILTS, read_code, turned
from tests.catalogue.barcodes import KINDS, shop_photo


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_read_as_it_is_printed(kind):
    chance = random.Random(1)
    for _ in range(6):
        code, picture = shop_photo(kind, chance)
        assert read_code(picture) == code


@pytest.mark.parametrize("seed", [9, 76, 94])
def test_part_of_a_long_code_does_not_pass_for_a_short_one(seed):
    """These pictures fool the reader when it is taken at its word."""
    _code, picture = shop_photo("EAN-13", random.Random(seed), glare=True)
    assert any(zxingcpp.read_barcode(turned(picture, tilt), formats=SHORT) for tilt in TILTS)
    assert read_code(picture) is None


def test_the_middle_of_a_long_code_does_not_pass_for_a_short_one():
    """With its first bars under glare, 00154147 lies between a margin and the wide space of a 6."""
    symbol = zxingcpp.create_barcode("0130015414766", zxingcpp.BarcodeFormat.EAN13)
    bars = zxingcpp.write_barcode_to_image(symbol, scale=3, add_quiet_zones=False)
    picture = Image.new("L", (500, 400), 255)
    picture.paste(Image.fromarray(np.asarray(bars)), (100, 100))
    ImageDraw.Draw(picture).rectangle((0, 0, 100 + 3 * 14, 400), fill=255)
    assert zxingcpp.read_barcode(picture, formats=SHORT).text == "00154147"
    assert read_code(picture) is None
