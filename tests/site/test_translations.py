import re
from datetime import date
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils import translation
from django.utils.formats import date_format

FOLDER = Path(settings.LOCALE_PATHS[0], "fr", "LC_MESSAGES")
PLACEHOLDER = re.compile(r"%\((\w+)\)|\{(\w+)\}")


@pytest.fixture(scope="module")
def messages():
    return polib.pofile(FOLDER / "django.po")


def french(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_every_message_has_its_french(messages):
    assert [entry.msgid for entry in messages if not entry.translated()] == []


def test_the_compiled_file_matches_its_source(messages):
    def contents(catalogue):
        return {(entry.msgctxt, entry.msgid): french(entry) for entry in catalogue}

    assert contents(polib.mofile(FOLDER / "django.mo")) == contents(messages)


def test_the_french_uses_no_placeholder_that_the_english_lacks(messages):
    def strays(entry):
        known = PLACEHOLDER.findall(entry.msgid + entry.msgid_plural)
        return set(PLACEHOLDER.findall("".join(french(entry)))) - set(known)

    assert [entry.msgid for entry in messages if strays(entry)] == []


def test_french_punctuation_cannot_start_a_line(messages):
    assert [
        text for entry in messages for text in french(entry) if re.search(" [:;?!»]", text)
    ] == []


def test_short_months_are_french_ones():
    with translation.override("fr"):
        names = [date_format(date(2024, month, 1), "M") for month in (6, 7, 8)]
    assert names == ["Juin", "Juil", "Août"]
