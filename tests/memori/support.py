"""Plays games without waiting out their beats."""

import io
import json
from datetime import timedelta

import openpyxl
from django.apps import apps
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from config.kit.models import User
from memori import account
from memori.models import Game, Homework, Room, Round
from memori.rules import Options
from tests.support import HTMX

STANDARD = Options.standard(1)
SELF_PACED = Options(1, beat_ms=None)
WRONG = "0"


def let_showings_end():
    Round.objects.filter(answer="").update(shown_at=F("shown_at") - timedelta(minutes=10))


def live_text(game):
    return game.rounds.last().text


def reach(game, score):
    """Takes the attempt under way straight to a score."""
    play = game.load_play()
    text = ("KOMURA" * 7)[:score]
    number = len(play.rounds) + 1
    game.rounds.create(
        number=number, attempt=play.attempt, text=text, answer=text, shown_at=game.started_at
    )
    Game.objects.filter(pk=game.pk).update(score=max(score, play.best))
    Room.objects.filter(pk=game.room_id).note_change()


def play_round(game, answer=None):
    """Answers rightly unless told what to type."""
    play = game.show(game.load_play().turn)
    let_showings_end()
    return game.answer(play.turn, answer or play.rounds[-1].text)


def play_attempts(game, *scores):
    for score in scores:
        if score:
            reach(game, score)
        play_round(game, WRONG)
    return game


def finished_game(player, score, options=STANDARD, **fields):
    game = play_attempts(Game.objects.start(player, options, **fields), score)
    game.stop()
    return game


def room_of(*players, options=STANDARD):
    """Its players are named after their seats: "Seat 1" is the host."""
    room = Room.objects.open(players[0], "Seat 1", options)
    for number, player in enumerate(players[1:], 2):
        room.join(player, f"Seat {number}", options)
    return reread(room)


def class_of(teacher, *pupils, strings=("KOM", "KOMU"), beat_ms=None):
    """Its pupils are "Pupil 1" and so on."""
    options = Options(1, beat_ms)
    room = Room.objects.open(teacher, "Teacher", options, class_lengths=range(3, 4))
    Room.objects.filter(pk=room.pk).update(
        strings=list(strings), lengths=[len(strings[0]), len(strings[-1])]
    )
    for number, pupil in enumerate(pupils, 1):
        room.join(pupil, f"Pupil {number}", options)
    return reread(room)


def play_class_round(room, *answers):
    """Starts a round, gives the first pupils' answers, and closes it."""
    room.advance(reread(room).step)
    for seat, answer in zip(room.players, answers, strict=False):
        play_round(seat, answer)
    room.advance(room.step)


def list_class_of(teacher, *pupils, text="it’s\nbecause", **options):
    """A class game of a list in which spelling counts."""
    words = teacher.memori_lists.create(
        title="Week 3", text=text, sentences="I think it’s late.", language="en", accents_count=True
    )
    options = words.apply_to(Options(1, None, **options))
    room = Room.objects.open(teacher, "Teacher", options, words, range(1, 41))
    for number, pupil in enumerate(pupils, 1):
        room.join(pupil, f"Pupil {number}", options)
    return reread(room)


def homework_of(teacher, text="it’s\nParis\nbecause"):
    """It lasts a week, and spelling counts."""
    words = teacher.memori_lists.create(
        title="Week 3", text=text, sentences="I think it’s late.", language="en", accents_count=True
    )
    return Homework.objects.set_from(words, timezone.localdate() + timedelta(days=7))


def work_through(visit, misspellings=None):
    """Answers every word rightly, except that each misspelling is typed once."""
    misspellings = dict(misspellings or {})
    while visit.queue:
        visit.answer(visit.turn, misspellings.pop(visit.word, visit.word))
    return visit


def spell(client, visit, typed, **data):
    """Sends an answer of a practice or a test as htmx does."""
    data = {"turn": reread(visit).turn, "answer": typed} | data
    return client.post(reverse("memori:spell", args=[visit.pk]), data, headers=HTMX)


def sheets_of(response):
    """The rows of each sheet of a workbook, which must hold no formula."""
    workbook = openpyxl.load_workbook(io.BytesIO(response.getvalue()))
    assert not any(cell.data_type == "f" for sheet in workbook for row in sheet for cell in row)
    return [list(sheet.values) for sheet in workbook]


def guests(count):
    return [User.objects.create_guest() for _ in range(count)]


def room_url(name, room):
    return reverse(f"memori:{name}", args=[room.code])


def reread(row):
    return type(row).objects.get(pk=row.pk)


def send(client, move, game, **data):
    """Sends a move as htmx does, by default for the current turn."""
    data = {"turn": game.load_play().turn} | data
    return client.post(reverse(f"memori:{move}", args=[game.pk]), data, headers=HTMX)


def exported(user):
    """Memori's part of "Download my data", as it reads once written."""
    parts = {name: part for name, part in account.export(user).items() if name != "settings"}
    return json.loads(json.dumps({name: list(part) for name, part in parts.items()}, default=str))


def stored_text():
    """All that Memori's tables hold, in lower case."""
    models = apps.get_app_config("memori").get_models()
    return str([list(model.objects.values()) for model in models]).lower()
