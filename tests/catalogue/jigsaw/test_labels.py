import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalogue.jigsaw.labels import join_tags, split_tags


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("gift,  Old   maps ,, GIFT", ["gift", "Old maps"]),
        ("#lake #gift", ["lake", "gift"]),
        ("series #2, C#", ["series #2", "C#"]),
    ],
)
def test_tags_are_split_at_commas_or_as_hashtags(text, tags):
    assert split_tags(text) == tags


@given(st.text("aÉ #,\n\u0301"))
def test_stored_tags_read_back_the_same(text):
    assert split_tags(join_tags(split_tags(text))) == split_tags(text)
