import pytest
from hypothesis import given
from hypothesis import strategies as st

from memori.rules.pasting import Entry, read_list


def texts(pasted):
    return [entry.text for entry in read_list(pasted)]


@pytest.mark.parametrize(
    "pasted",
    [
        "1. cat\n2. dog\n3. sun",
        "1) cat\r\n2) dog\r\n3) sun\r\n",
        "1.\tcat\n2.\tdog\n3.\tsun",
        "1\tcat\n2\tdog\n3\tsun",
        "11 cat\n12 dog\n13 sun",
        "1.cat\n 2 - dog\n(3)\xa0sun",
        "a) cat\nb) dog\nc) sun",
        "A. cat\nB. dog\nC. sun",
        "(a) cat\n(b) dog\nc.\tsun",
        "i. cat\nii. dog\niii. sun",
        "• cat\n- dog\n* sun",
        "\uf0b7\tcat\no\tdog\n☐ sun",
        "\ufeffcat\n\n\u200bdog \nsun",
        "cat, dog, sun",
        "‘cat’, 'dog', « sun »",
        "1-cat\n2-dog\n3-sun",
        "cat,dog,sun.",
        "cat; dog ; sun;\n",
        "cat\tdog\tsun",
        "cat,\ndog,\nsun",
        "1. cat 2. dog 3. sun",
        "1. cat, 2. dog, 3. sun",
        "1. cat\t2. dog\n3. sun",
        "1.\tcat\t2.\tdog\n3.\tsun\n4.",
        "1\tcat\t2\tdog\n3\tsun",
        "1°) cat\n2°) dog\n3/ sun",
        "• cat • dog • sun",
        "cat    dog\nsun",
        "cat / dog / sun",
        "cat - dog – sun",
        "cat, dog, and sun",
        "Week 3:\n1 cat\n2 dog\n3 sun",
        "Mots de la semaine : cat, dog, sun",
    ],
)
def test_a_list_reads_the_same_however_it_was_laid_out(pasted):
    assert texts(pasted) == ["cat", "dog", "sun"]


@pytest.mark.parametrize(
    "pasted",
    [
        "a\nI\nà",
        "a cat\nI am",
        "Yes, please\nNo, thanks",
        "Il pleut, il pleut, bergère.",
        "Hello, world!",
        "J. K. Rowling\nA. A. Milne",
        "J. K. Rowling\nK. Smith",
        "3 little pigs\ncat",
        "3-D\ncat",
        "’tis\nT-shirt\na.m.",
        "Note: bring a pen",
        "Attention : il pleut.",
        "Oui, merci, à demain\nBonjour",
        "étudiant·e",
        "and/or\nand so",
    ],
)
def test_what_only_looks_like_a_marker_or_a_separator_stays(pasted):
    assert texts(pasted) == pasted.split("\n")


def test_commas_part_phrases_on_one_line_and_words_on_a_wrapped_one():
    assert texts("ice cream, a, it’s") == ["ice cream", "a", "it’s"]
    assert texts("cat, dog, sun,\nmoon, star") == ["cat", "dog", "sun", "moon", "star"]
    wrapped = "le chat, la souris,\nle coq, la vache, l’âne"
    assert texts(wrapped) == ["le chat", "la souris", "le coq", "la vache", "l’âne"]


def test_a_sentence_that_inflects_its_word_is_not_a_phrase_to_spell():
    assert read_list("run: He runs.\ncat\tCats purr.") == [
        Entry(1, "run", "He runs."),
        Entry(2, "cat", "Cats purr."),
    ]


@pytest.mark.parametrize("separator", ["\t", ": ", " – "])
def test_a_sentence_beside_its_word_is_its_example(separator):
    entries = read_list(f"\n1. their{separator}They lost their ball, sadly.")
    assert entries == [Entry(2, "their", "They lost their ball, sadly.")]


@given(
    st.lists(
        st.from_regex(r"[a-zé]{1,6}([’-][a-z]{1,3})?", fullmatch=True), min_size=1, max_size=9
    ),
    st.sampled_from(["{}", "{n}. {}", "{n})\t{}", "• {}"]),
)
def test_any_words_come_back_as_they_were(words, line):
    assert texts("\n".join(line.format(word, n=n) for n, word in enumerate(words, 1))) == words
    assert texts(", ".join(words)) == words
