import pytest
from hypothesis import given
from hypothesis import strategies as st

from memori.rules import Round
from memori.rules.comparison import commonest_mistake, compare, count_slips, slip_places


def drawn(text, answer):
    """Shown over typed, with a dash for a gap and a caret under each fault."""
    words = compare(text, answer)
    marks = [lambda p: p.shown or "-", lambda p: p.typed or "-", lambda p: ".^"[p.is_wrong]]
    return [" ".join("".join(map(mark, word)) for word in words) for mark in marks]


@pytest.mark.parametrize(
    ("text", "answer", "drawing"),
    [
        ("KOMURA", "KOMURA", ["KOMURA", "KOMURA", "......"]),
        ("KOMURA", "KOMULA", ["KOMURA", "KOMULA", "....^."]),
        ("KOMURA", "KMURA", ["KOMURA", "K-MURA", ".^...."]),
        ("KOMURA", "XKOMURA", ["-KOMURA", "XKOMURA", "^......"]),
        ("KOMURA", "KOUMRA", ["KOMURA", "KOUMRA", "..^^.."]),
        ("KOM", "KOMUR", ["KOM--", "KOMUR", "...^^"]),
        ("Ça va ?", "CAVU", ["ÇA VA", "CA VU", ".. .^"]),
        ("Un cœur", "UNCOUR", ["UN COEUR", "UN CO-UR", ".. ..^.."]),
    ],
)
def test_faults_are_marked_where_a_reader_sees_them(text, answer, drawing):
    assert drawn(text, answer) == drawing


@given(st.text("ABC", min_size=1, max_size=12), st.text("ABC1<", min_size=1, max_size=12))
def test_both_strings_are_kept_whole(text, answer):
    shown, typed, marks = drawn(text, answer)
    assert (shown.replace("-", ""), typed.replace("-", "")) == (text, answer)
    assert ("^" in marks) == (text != answer)


@pytest.mark.parametrize(
    ("answer", "slips"), [("KOMURA", 0), ("KOUMRA", 1), ("OKMUAR", 2), ("KOUMR", 2), ("KUMORA", 2)]
)
def test_two_letters_swapped_are_one_slip(answer, slips):
    assert count_slips(compare("KOMURA", answer)) == slips


def test_an_accent_is_a_slip_where_accents_count():
    assert count_slips(compare("L’été", "LETÉ", accents=True)) == 1


def answered(answer, text="KOMURA"):
    return Round(1, text, None, answer=answer)


def test_slips_are_placed_in_the_string_as_it_was_shown():
    assert slip_places("KOMURA", "XOMRAB") == {0, 3, 5}
    assert slip_places("KOMURA", "ARUMOX", backwards=True) == {0}


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["KOMURA", "KOMURA", "KOMURA", "KOMULA", "KOM", "KOM"], ("KOM", 2)),
        (["KOM", "KOMULA"], ("KOMULA", 1)),
        (["KOMURA", ""], None),
        (["HELLOEVERYONE"], None),
        (["MERDE", "MERDE"], None),
    ],
)
def test_the_commonest_mistake_is_fit_for_a_wall(answers, expected):
    found = commonest_mistake(map(answered, answers))
    assert (found and (found[0].answer, found[1])) == expected


@pytest.mark.parametrize(
    ("word", "answer", "is_shown"),
    [
        ("second", "SECONT", True),
        ("second", "SEKOND", True),
        ("second", "FUCK", False),
        ("second", "CON", False),
        ("second", "GROSCON", False),
        ("pass", "ASS", False),
        ("conte", "CONNE", False),
    ],
)
def test_a_word_that_holds_a_listed_stem_excuses_no_rude_answer(word, answer, is_shown):
    assert bool(commonest_mistake([answered(answer, word)] * 2)) is is_shown


def test_a_missing_hyphen_is_one_slip_where_marks_count():
    assert count_slips(compare("Week-end", "WEEKEND", accents=True, marks=True)) == 1
