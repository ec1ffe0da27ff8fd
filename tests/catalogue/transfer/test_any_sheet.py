"""However a list is written, each value comes back right, or its column or line is named."""

from collections import Counter

import pytest

from catalogue.parsing import read_status
from catalogue.transfer.read.headers import meaning
from config.kit.errors import RefusedError
from tests.catalogue.transfer import sheets


@pytest.mark.slow
def test_no_value_is_wrong_in_silence(user, workbooks_in_this_process):
    counts = Counter()
    for seed in range(30):
        grade = sheets.grade(sheets.write_sheet(seed), user)
        assert grade.silent == [], f"seed {seed}"
        counts += grade.counts
    # Asking about everything would be no feat.
    assert counts["right"] > 0.8 * counts.total()


@pytest.mark.parametrize("word", sheets.UNKNOWN_WORDS.split())
def test_the_sheets_use_words_that_the_importer_does_not_know(word):
    written = str([sheets.HEADERS, sheets.EXTRA_WORDS, sheets.STATUSES]).lower()
    assert word in written
    assert meaning(word).senses == {}
    with pytest.raises(RefusedError):
        read_status(word)
