from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from memori.models import Game, Preferences, Room
from memori.rules import Options
from tests.memori.support import (
    class_of,
    guests,
    list_class_of,
    play_attempts,
    play_round,
    reread,
    room_of,
    stored_text,
)

migration = import_module("memori.migrations.0004_modes_and_endings")
EDITOR = SimpleNamespace(connection=connection)


def test_each_stored_game_gets_the_mode_that_it_was_played_in(user):
    modes = {
        Options.standard(1): "standard",
        Options.standard(4): "standard",
        Options(1, 500): "practice",
        Options(2, 500, spoken=True): "practice",
        Options(1, None): "self-paced",
        Options(1, None, phrase_language="fr"): "phrases",
        Options(1, 1000, phrase_language="en"): "phrases",
    }
    for options in modes:
        Game.objects.start(user, options)
    Game.objects.update(mode="standard")
    migration.store_modes(apps, EDITOR)
    assert [game.mode for game in Game.objects.order_by("pk")] == list(modes.values())


def test_the_rooms_that_were_over_stay_over(db):
    finished, playing, alone = rooms = [room_of(*guests(count)) for count in (2, 2, 1)]
    for seat in (*finished.games, playing.host, alone.host):
        play_attempts(seat, 3)
    migration.store_endings(apps, EDITOR)
    assert [reread(room).is_over for room in rooms] == [True, False, False]
    assert Room.objects.get(pk=finished.pk).ended_at == finished.games[1].finished_at


def test_what_accounts_deleted_earlier_had_typed_is_removed(user, stranger):
    words = user.memori_lists.create(title="Week 3", text="zqzone", language="en")
    options = Options(1, None, phrase_language="en", mode="list")
    lesson = Room.objects.open(user, "Host", options, words, range(2, 41))
    pupil = lesson.join(stranger, "Pupil", options)
    lesson.advance(0)
    play_round(pupil)
    race = room_of(stranger, user)
    play_round(race.games[0])
    play_round(race.games[1], "zqz")
    words.delete()
    user.memori_games.update(player=None, names=[])
    import_module("memori.migrations.0005_text_of_deleted_accounts").remove_text(apps, EDITOR)
    assert "zqz" not in stored_text()
    assert (race.games[0].rounds.count(), reread(race).is_over) == (1, False)


def test_stored_classes_get_their_lengths_and_a_self_paced_player_stays_so(user):
    rooms = class_of(user, strings=["Cœur", "L’été, enfin !"]), list_class_of(user)
    Room.objects.update(lengths=[])
    Preferences.remember(user, mode="self-paced")
    later = import_module("memori.migrations.0007_lengths_and_self_paced")
    later.store_lengths(apps, EDITOR)
    later.move_self_paced(apps, EDITOR)
    assert [reread(room).lengths for room in rooms] == [[5, 9], [1, 40]]
    assert (Preferences.of(user).mode, Preferences.of(user).self_paced) == ("practice", True)
