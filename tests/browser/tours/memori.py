from dataclasses import replace

from memori.models import Game, Phrase
from memori.rules import Mode, Options
from tests.browser.memori.voices import BRITISH, with_voices
from tests.memori.support import (
    SELF_PACED,
    STANDARD,
    class_of,
    finished_game,
    guests,
    homework_of,
    let_showings_end,
    list_class_of,
    live_text,
    play_attempts,
    play_class_round,
    play_round,
    reach,
    room_of,
    room_url,
    work_through,
)


def step_through(page, letters):
    page.click("#show")
    page.wait_for_selector("#stage .lit")
    page.eval_on_selector(
        "#step",
        "async (step, times) => { while (times--) await step.click(), await 0; }",
        letters - 1,
    )


def tour_start_and_progress(open_page, user):
    page = open_page(user)
    page.goto("/memori/progress/")
    yield "no-progress", page
    for level, score in [(1, 4), (1, 6), (1, 5), (1, 8), (2, 5), (2, 7)]:
        finished_game(user, score, Options.standard(level))
    perfect = Game.objects.start(user, STANDARD, names=["W" * 20, "M" * 20])
    reach(perfect, 39)
    play_round(perfect)
    perfect.stop()
    reach(Game.objects.start(user, STANDARD), 4)
    page.reload()
    yield "progress", page
    page.goto("/memori/")
    yield "start", page
    page.goto("/memori/training/")
    yield "training", page
    page.click("summary >> nth=-1")
    page.check("[value=device][name=company]")
    page.check("[value=phrases]")
    page.fill("#id_pace", "0.1")
    page.click("#start")
    page.wait_for_selector("#id_pace_error")
    yield "start-errors", page


def tour_solo(open_page, user):
    game = play_attempts(Game.objects.start(user, SELF_PACED), 5, 0, 8, 3)
    reach(game, 39)
    page = open_page(user)
    page.goto(game.get_absolute_url())
    yield "ready", page
    step_through(page, 40)
    yield "showing", page
    page.click("#step")
    page.click("#check")
    page.wait_for_selector("#answer-error")
    text = live_text(game)
    page.fill("#answer", text[:23])
    yield "answer", page
    page.reload()
    yield "cut", page
    page.click("#leave")
    yield "leaving", page
    page.keyboard.press("Escape")
    page.fill("#answer", f"{text[:12]}{text[13:30]}Y{text[31:]}")
    page.click("#check")
    page.wait_for_selector("#verdict")
    yield "ending", page
    page.click("#continue")
    page.click(".standings summary")
    yield "results", page


def tour_modes(open_page, user):
    page = open_page(user)
    slow = Options(1, beat_ms=10_000, singly=True)
    game = Game.objects.start(user, slow, names=["Neighbour", "Book club"])
    page.goto(game.get_absolute_url())
    yield "hand-over", page
    page.click("#show")
    page.wait_for_selector("#stage .lit")
    yield "singly", page
    Phrase.objects.all().delete()
    Phrase.objects.create(language="fr", text="C’est en forgeant qu’on devient forgeron")
    game = Game.objects.start(user, replace(SELF_PACED, phrase_language="fr"))
    page.goto(game.get_absolute_url())
    step_through(page, 33)
    yield "phrase", page
    page.click("#step")
    page.fill("#answer", "c'est en forgant qu'on devient forgeront")
    yield "phrase-answer", page
    let_showings_end()
    page.click("#check")
    page.wait_for_selector("#verdict")
    yield "phrase-ending", page


def tour_room(open_page, user):
    room = room_of(user, *guests(3))
    play_attempts(room.games[1], 39)
    reach(room.games[2], 5)
    visitor = open_page()
    visitor.goto(room.get_absolute_url())
    visitor.fill("#id_name", "Seat 2")
    visitor.click("#join")
    visitor.wait_for_selector("#id_name_error")
    yield "join", visitor
    visitor.close()
    page = open_page(user)
    page.goto(room.get_absolute_url())
    yield "lobby", page
    page.click("#take-turn")
    page.wait_for_selector("#rivals li")
    yield "seat", page
    page.go_back()
    page.click("#end")
    yield "ending", page
    page.click("#confirm-end")
    page.wait_for_selector("#rematch")
    yield "over", page


def tour_class(open_page, user):
    room = class_of(user, *guests(24), strings=["KOMURA", "ETAVILO"])
    host, pupil = open_page(user), open_page(room.players[2].player)
    pupil.goto(room.get_absolute_url())
    yield "pupil-in", pupil
    host.goto(room_url("projector", room))
    yield "wall-code", host
    host.goto(room.get_absolute_url())
    yield "host-lobby", host
    play_class_round(room, "KOMURA", "KOMURA", "KOUMRA", "KOUMRA", "KOM")
    play_class_round(room, "ETAVILO", "ETAVIL", "ETAVIL", "ETAVILO")
    pupil.wait_for_selector(".comparison")
    yield "pupil-verdict", pupil
    host.wait_for_selector("#right")
    yield "host-closed", host
    host.goto(room_url("projector", room))
    yield "wall-closed", host
    room.end()
    pupil.wait_for_selector("#own-score")
    yield "pupil-over", pupil


def tour_training(open_page, user):
    game = Game.objects.start(user, Options(1, None, mode=Mode.SPAN, digits=True, backwards=True))
    for is_right in [True] * 4 + [False] * 9:
        play = game.show(game.load_play().turn)
        game.answer(play.turn, play.rounds[-1].text[::-1] if is_right else "000")
    page = open_page(user)
    page.goto(game.get_absolute_url())
    yield "span-slip", page
    play_round(game, "12")
    page.reload()
    yield "span-result", page
    page.goto("/memori/lists/new/")
    page.fill("#id_title", "Semaine 3")
    page.fill("#id_text", "forêt\nRoute 66\nà\nl’été")
    page.click("#save")
    page.wait_for_selector("#id_text_error")
    yield "list-errors", page
    page.fill("#id_text", "1. forêt\n2. l’été\tIl fait chaud l’été.\n3. à")
    page.click("#save")
    page.wait_for_url("**/words/")
    yield "list", page
    page.click("#class-game")
    page.check("[name=dictation][value=device]")
    yield "list-class", page
    page.goto("/memori/class/")
    yield "class", page


def tour_homework(open_page, user):
    homework = homework_of(user, "it’s\nParis\nbecause\nnecessary\na lot\nrhythm\nseparate")
    page = with_voices(open_page(), BRITISH)
    page.goto(homework.get_absolute_url())
    yield "join", page
    page.fill("#id_name", "Léa")
    page.click("#join")
    page.wait_for_selector("#practise")
    yield "pupil", page
    page.click("#practise")
    page.wait_for_selector("#cover")
    yield "look", page
    page.click("#cover")
    page.fill("#answer", "its")
    yield "write", page
    page.click("#check")
    page.wait_for_selector("#continue")
    yield "miss", page
    test = homework.pupils.get().start_test()
    page.goto(test.get_absolute_url())
    yield "test", page
    work_through(test, {"necessary": "neccesary", "a lot": "alot"})
    page.reload()
    yield "summary", page
    for name, guest in zip(["Tom", "W" * 20], guests(2), strict=True):
        work_through(homework.join(guest, name).start_practice(), {"necessary": "neccesary"})
    teacher = open_page(user)
    teacher.goto("/memori/teachers/")
    yield "teachers", teacher
    teacher.goto(homework.results_url)
    teacher.click("#manage")
    yield "results", teacher


def tour_dictation(open_page, user):
    room = list_class_of(user, *guests(1), dictation="teacher")
    room.advance(0)
    pupil = open_page(room.players[0].player)
    pupil.goto(room.get_absolute_url())
    pupil.wait_for_selector("#answer")
    yield "pupil", pupil
    host = open_page(user)
    host.goto(room.get_absolute_url())
    yield "host", host
