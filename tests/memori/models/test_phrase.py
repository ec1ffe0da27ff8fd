from contextlib import nullcontext
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.utils import timezone

from memori.models import Game, Phrase
from memori.models.phrase import validate_phrase
from memori.rules import Options, Phase, Play
from tests.memori.support import send


@pytest.fixture
def seeded(db):
    migration = import_module("memori.migrations.0002_phrases")
    migration.add_phrases(apps, SimpleNamespace(connection=connection))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_seeded_phrases_are_valid_and_lead_up_to_forty_letters(seeded, language):
    phrases = Phrase.objects.texts_in(language)
    for phrase in phrases:
        validate_phrase(phrase)
    play, rng, now = Play(Options(1, None, phrase_language=language), 1), Random(1), timezone.now()
    while play.phase is not Phase.OVER:
        play = play.show(play.turn, rng, now, phrases)
        play = play.answer(play.turn, play.rounds[-1].text, now)
    assert play.best == 40
    assert len(play.rounds) >= 12


@pytest.mark.parametrize(
    ("text", "message"),
    [("Hi!", "has 2"), ("x" * 41, "has 41"), ("Route 66", "Spell numbers"), ("Привет", "A to Z")],
)
def test_a_phrase_must_be_playable(text, message):
    with pytest.raises(ValidationError, match=message):
        validate_phrase(text)


def test_a_phrase_is_served_a_letter_a_beat_in_the_chosen_language(user, user_client):
    Phrase.objects.all().delete()
    Phrase.objects.create(language="en", text="Yes")
    Phrase.objects.create(language="fr", text="L’œuf, déjà ?")
    game = Game.objects.start(user, Options(1, None, phrase_language="fr"))
    words = send(user_client, "show", game).context["words"]
    assert words == [["L’", "O", "E", "U", "F,"], ["D", "É", "J", "À"]]
    send(user_client, "answer", game, answer="l'oeuf deja")
    assert game.load_play().best == 9
    assert user.memori_games.best_by_level() == {}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_equal_play_in_turns_scores_the_same(seeded, language):
    phrases, rng, now = Phrase.objects.texts_in(language), Random(1), timezone.now()
    play = Play(Options(1, None, phrase_language=language), attempts=8)
    for _player in range(8):
        for is_right in (True, True, True, False):
            play = play.show(play.turn, rng, now, phrases)
            play = play.answer(play.turn, play.rounds[-1].text if is_right else "Q", now)
    assert len({play.score_of(attempt) for attempt in range(1, 9)}) == 1


@pytest.mark.parametrize(
    ("text", "is_duplicate"),
    [("L'ÉTÉ  indien", True), ("l’été indien", True), ("L’ete indien", False)],
)
def test_phrases_that_differ_only_by_case_or_apostrophe_are_duplicates(db, text, is_duplicate):
    Phrase.objects.create(language="fr", text="L’été indien").full_clean()
    Phrase(language="en", text=text).full_clean()
    with pytest.raises(ValidationError, match="already exists") if is_duplicate else nullcontext():
        Phrase(language="fr", text=text).full_clean()
