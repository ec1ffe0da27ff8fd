"""Reads the palettes from their stylesheet, and compares colours in Oklab."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from django.contrib.staticfiles import finders

from mastermind.models.preferences import Palette
from mastermind.wording import COLOURS

# Machado, Oliveira and Fernandes (2009) at full severity, for linear RGB.
SIGHTS = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
# The default palette’s closest pair is 0.08 apart, and 0.02 is about the least that shows.
LEAST_DISTANCE = 0.07


def linear(hex_digits):
    channels = np.array(list(bytes.fromhex(hex_digits))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def distance(first, second, sight="typical"):
    seen = (np.clip(SIGHTS[sight] @ colour, 0, 1) for colour in (first, second))
    one, other = (TO_OKLAB @ np.cbrt(TO_CONES @ colour) for colour in seen)
    return np.linalg.norm(one - other)


def read(palette, variable="colour"):
    css = Path(finders.find("css/mastermind/palettes.css")).read_text()
    found = re.findall(rf"\.palette-{palette} .*--{variable}: #(\w{{6}})", css)
    assert len(found) == len(COLOURS)
    return [linear(colour) for colour in found]


@pytest.mark.parametrize("sight", SIGHTS)
@pytest.mark.parametrize("palette", Palette.values)
def test_any_two_colours_stay_apart(palette, sight):
    assert min(distance(*pair, sight) for pair in combinations(read(palette), 2)) > LEAST_DISTANCE


@pytest.mark.parametrize("palette", [Palette.SOFT, Palette.DEEP])
def test_each_shade_is_nearest_the_colour_whose_name_it_bears(palette):
    named = read(Palette.BRIGHT)
    nearest = [np.argmin([distance(shade, colour) for colour in named]) for shade in read(palette)]
    assert nearest == list(range(len(COLOURS)))


@pytest.mark.parametrize("palette", Palette.values)
def test_signs_can_be_read_on_their_pegs(palette):
    for pair in zip(read(palette), read(palette, "ink"), strict=True):
        darker, lighter = sorted(colour @ [0.2126, 0.7152, 0.0722] + 0.05 for colour in pair)
        assert lighter / darker >= 4.5
