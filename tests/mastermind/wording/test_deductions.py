import re
from random import Random

import pytest
from django.utils import translation

from mastermind import coach
from mastermind.coach.notes import Note, Rule
from mastermind.rules import Format, score
from mastermind.wording.deductions import explain
from mastermind.wording.phrases import statement
from tests.mastermind.brute_force import board

ENGLISH = re.compile(r"\b(row|hole|peg|mark|the|so|and|no|red|one|two)s?\b", re.IGNORECASE)


def told(fmt, clues):
    steps = coach.deduce(fmt, clues)
    return [text for step in steps for _, text in explain(step.reasons + step.consequences)]


@pytest.mark.parametrize(
    ("fmt", "clues", "english", "french"),
    [
        (
            Format(4, 8, 1),
            board("0000 x", "1111 x", "0134 oo"),
            "Row 3 has two marks. Red and blue account for both, "
            "so there is no green and no white.",
            "La ligne 3 a deux indices. Le rouge et le bleu suffisent à les expliquer, "
            "donc il n’y a ni vert ni blanc.",
        ),
        (
            Format(3, 8, 1),
            board("012 oo", "016 o"),
            "Row 1 has two marks, and row 2 has one mark. So row 1 scores with one peg that row 2 "
            "lacks, and only yellow can. That leaves no mark for the other pegs of row 2, so there "
            "is no orange.",
            "La ligne 1 a deux indices, et la ligne 2 a un indice. La ligne 1 marque donc avec un "
            "pion que la ligne 2 n’a pas : ce ne peut être que le jaune. Il ne reste aucun indice "
            "pour les autres pions de la ligne 2, donc il n’y a pas d’orange.",
        ),
        (
            Format(4, 6, 2),
            board("0012 x"),
            "Row 1 has one mark. Two reds would make two, so there is no second red.",
            "La ligne 1 a un indice. Deux rouges en feraient deux, "
            "donc il n’y a pas de deuxième rouge.",
        ),
    ],
)
def test_a_step_is_a_sentence_with_its_reason(fmt, clues, english, french):
    assert english in told(fmt, clues)
    with translation.override("fr"):
        assert french in [" ".join(text.split()) for text in told(fmt, clues)]


@pytest.mark.parametrize(
    ("notes", "english", "french"),
    [
        (
            [Note(3, 3, 0, True), Note(0, 4, 0, True), Note(3, 5, 0, True)],
            "green goes in holes 4 and 6 and red goes in hole 5",
            "le vert va en cases 4 et 6 et le rouge va en case 5",
        ),
        (
            [Note(6, 2, 0, False), Note(6, 5, 0, False)],
            "orange is ruled out of holes 3 and 6",
            "l’orange est exclu des cases 3 et 6",
        ),
        (
            [Note(2, None, 2, True), Note(2, None, 3, True), Note(1, None, 2, True)],
            "the code has three yellows and a second blue",
            "le code contient trois jaunes et un deuxième bleu",
        ),
    ],
)
def test_a_colour_is_named_once(notes, english, french):
    assert statement(notes) == english
    with translation.override("fr"):
        assert statement(notes) == french


@pytest.mark.slow
def test_every_rule_has_whole_sentences_in_both_languages():
    rng, reasons = Random(1), []
    for fmt in [Format(4, 6, 1), Format(5, 6, 1), Format(4, 5, 2), Format(5, 4, 3)] * 40:
        secret = fmt.draw(rng)
        rows = [rng.choices(range(fmt.colours), k=fmt.pegs) for _ in range(rng.randint(2, 4))]
        steps = coach.deduce(fmt, [(row, score(row, secret)) for row in rows])
        reasons += [reason for step in steps for reason in step.reasons + step.consequences]
    reasons = list(dict.fromkeys(reasons))
    assert {reason.rule for reason in reasons} == set(Rule) - {Rule.PLAIN}
    for language in ("en", "fr"):
        with translation.override(language):
            for _, text in explain(reasons):
                assert re.fullmatch(r"[A-ZÀ][^%]+\w\.", text), text
                assert not re.search(r"  | [,.]|\b(de|à) les?\b(?! expliquer)", text), text
                assert bool(ENGLISH.search(text)) == (language == "en"), text
