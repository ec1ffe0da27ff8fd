from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
import zxingcpp
from django.apps import apps
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from catalogue import migrations
from catalogue.matching import (
    barcode_key,
    has_wrong_check_digit,
    is_retail_barcode,
    name_key,
    search_text,
    search_words,
)

SAME = [
    ("Coca Cola", "Coca-Cola", "CocaCola", "COCA–COLA®"),
    ("Paris, France", "Paris France", "Paris (France)"),
    ("Noah's Ark", "Noah’s Ark", "Noahs ark", "Noah´s Ark"),
    ("Cats & Dogs", "Cats and Dogs", "Cats + dogs"),
    ("Chats & chiens", "Chats et chiens"),
    ("The Owl", "Owl", "Owl, The", "An owl", "“The Owl”"),
    ("L’Été", "été", "l'ete"),
    ("Wasgij No. 2", "Wasgij 2", "Wasgij #2", "Wasgij n°2", "Wasgij Nº 2", "wasgij number 2"),
    ("20,000 Leagues", "20000 leagues"),
    ("F.X. Schmid", "FX Schmid"),
    ("Disney™ Cœur", "disney coeur"),
    ("E.T.", "ET"),
]
DIFFERENT = [
    ("Part 1-2", "Part 12"),
    ("Wasgij 2", "Wasgij 3"),
    ("No Way Home", "Way Home"),
    ("Theatre", "atre"),
    ("The", "A"),
    ("?", "!"),
    ("猫", "犬"),
]


@pytest.mark.parametrize("spellings", SAME, ids=lambda spellings: spellings[0])
def test_spellings_of_one_name_have_one_key(spellings):
    assert len({name_key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_other_names_keep_other_keys(one, other):
    assert name_key(one) != name_key(other)


@given(st.text("aeln t1,.&-É", min_size=1).filter(str.strip))
def test_a_name_has_a_key_and_is_found_by_its_own_words(name):
    assert name_key(name)
    assert all(word in search_text(name) for word in search_words(name))


@pytest.mark.parametrize("short", ["04252614", "01234531", "01234543", "01234565"])
def test_a_upc_e_has_the_key_of_the_long_form_that_scanners_give(short):
    symbol = zxingcpp.create_barcode(short, zxingcpp.BarcodeFormat.UPCE)
    long = zxingcpp.read_barcode(zxingcpp.write_barcode_to_image(symbol, scale=2)).text
    assert barcode_key(short) == barcode_key(long)
    assert is_retail_barcode(short)


def test_a_barcode_of_zeros_is_not_a_blank_one():
    assert (barcode_key("0 00"), barcode_key(" ")) == ("0", "")


@pytest.mark.parametrize(
    ("code", "is_retail", "is_mistyped"),
    [
        ("4 006381 333931", True, False),
        ("4006381333932", False, True),
        ("012345678905", True, False),
        ("12345678905", True, False),
        ("012345678906", False, True),
        ("96385074", True, False),
        ("96385075", False, True),
        ("19432", False, False),
        ("RB-19432", False, False),
        ("", False, False),
    ],
)
def test_check_digits(code, is_retail, is_mistyped):
    assert (is_retail_barcode(code), has_wrong_check_digit(code)) == (is_retail, is_mistyped)


def test_the_migration_gives_stored_puzzles_the_keys_of_new_ones(user):
    user.puzzles.create(title="The Owl's Nest", brand="F.X. Schmid", barcode="04252614")
    expected = user.puzzles.values().get()
    user.puzzles.update(title_key="old", brand_key="old", barcode_key="old", public_text="old")
    (file,) = Path(migrations.__file__).parent.glob("*_fold_keys.py")
    migration = import_module(f"catalogue.migrations.{file.stem}")
    migration.fold_keys(apps, SimpleNamespace(connection=connection))
    assert user.puzzles.values().get() == expected
