import pytest
from hypothesis import given
from hypothesis import strategies as st

from memori.rules.comparison import compare_spelling
from memori.rules.spelling import Try, match_sentences, practice_order, queue_after, spelling_of


@pytest.mark.parametrize(
    ("word", "typed", "is_right"),
    [
        ("it’s", "IT'S ", True),
        ("it’s", "itʼs", True),
        ("it’s", "its", False),
        ("its", "it's", False),
        ("dogs’", "dogs", False),
        ("peut-être", "peut‑être", True),
        ("peut-être", "peut être", False),
        ("forêt", "foret", False),
        ("cœur", "coeur", True),
        ("a lot", "alot", False),
        ("Oui, merci !", "oui  merci", True),
    ],
)
def test_what_counts_when_spelling_does(word, typed, is_right):
    assert (spelling_of(typed, strict=True) == spelling_of(word, strict=True)) is is_right
    assert spelling_of(typed, strict=False) == spelling_of(word, strict=False)


@pytest.mark.parametrize(
    ("word", "typed", "strict", "rows"),
    [
        ("it’s", "its", True, ["it's", "it_s"]),
        ("Paris", "pari", True, ["Paris", "pari_"]),
        ("a lot", "alot", True, ["a␣ lot", "a_ lot"]),
        ("a lot", "a lott", True, ["a lot_", "a lott"]),
        ("l’été", "lite", False, ["l’été", "lite"]),
    ],
)
def test_a_miss_is_lined_up_in_its_own_case(word, typed, strict, rows):
    words = compare_spelling(word, typed, strict=strict)
    for row, side in zip(rows, ["shown", "typed"], strict=True):
        assert row == " ".join("".join(getattr(p, side) or "_" for p in word) for word in words)


@given(st.text("aAé'- ", max_size=6), st.text("aeé’- 1<ﬃ", max_size=8), st.booleans())
def test_every_wrong_answer_shows_a_fault_and_no_right_one_does(rest, typed, strict):
    word = f"a{rest}"
    pairs = [pair for pairs in compare_spelling(word, typed, strict=strict) for pair in pairs]
    is_right = spelling_of(word, strict=strict) == spelling_of(typed, strict=strict)
    assert any(pair.is_wrong for pair in pairs) is not is_right


def test_a_miss_comes_back_after_a_few_other_words():
    assert queue_after("abcde", comes_back=True) == list("bcdae")
    assert queue_after("a", comes_back=True) == ["a"]
    assert queue_after("ab", comes_back=False) == ["b"]


def test_misses_come_first_until_a_visit_gets_them_right_at_once():
    tries = [Try(1, "a", True), Try(1, "b", False), Try(1, "c", False), Try(1, "c", True)]
    assert practice_order("abcd", tries) == list("bcda")
    assert practice_order("abcd", [*tries, Try(2, "b", True)]) == list("cdab")


def test_each_word_gets_the_sentence_that_was_meant_for_it():
    sentences = ["Où est le chat ?", "Du thé ou du lait, le matin.", "Voici le chien."]
    assert match_sentences(["ou", "où", "le", "hie"], sentences) == {
        "ou": sentences[1],
        "où": sentences[0],
        "le": sentences[2],
    }
