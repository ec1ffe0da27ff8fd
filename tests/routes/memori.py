from django.utils import timezone

from config.kit.models import User
from memori.models import Game, Homework, Preferences, Room
from memori.rules import Options
from tests.routes import LOGIN, MARKUP, members_only, owner_only, public

SELF_PACED = Options(1, beat_ms=None)


def routes(owner):
    Preferences.remember(owner, name=MARKUP, names=[MARKUP, "Neighbour"])
    game, finished = (
        Game.objects.start(owner, SELF_PACED, names=[MARKUP, "Neighbour"]) for _ in range(2)
    )
    room, ended = (Room.objects.open(owner, MARKUP, SELF_PACED) for _ in range(2))
    for played in (finished, ended.host):
        played.show(0)
        played.answer(1, MARKUP)
    finished.stop()
    ended.end()
    words = owner.memori_lists.create(
        title=MARKUP, text=f"{MARKUP} word", sentences=f"A {MARKUP} word.", language="en"
    )
    lesson = Room.objects.open(owner, MARKUP, SELF_PACED, class_lengths=range(3, 5))
    pupil = lesson.join(User.objects.create_guest(), f"{MARKUP}2", SELF_PACED)
    lesson.advance(0)
    pupil.answer(pupil.show(0).turn, MARKUP)
    lesson.advance(1)
    homework = Homework.objects.set_from(words, timezone.localdate())
    learner = homework.join(owner, MARKUP)
    practice, test = learner.start_practice(), learner.start_test()
    for visit in (practice, test):
        visit.answer(0, MARKUP)
    return [
        public("memori:index"),
        public("memori:progress"),
        public("memori:start", data={}, status=302),
        public("memori:start", data={"company": "device", "names": [MARKUP], "level": MARKUP}),
        owner_only("memori:game", game.pk),
        owner_only("memori:game", finished.pk),
        owner_only("memori:game", room.host.pk),
        owner_only("memori:show", game.pk, data={"turn": 0}, status=302),
        owner_only("memori:answer", game.pk, data={"turn": 1, "answer": "A"}, status=302),
        owner_only("memori:stop", game.pk, data={}, status=302),
        owner_only("memori:again", finished.pk, data={}, status=302),
        # The code in a room's link is the invitation.
        public("memori:room", room.code),
        public("memori:room", ended.code),
        public("memori:room", room.code, data={"name": f"{MARKUP}2"}, status=302),
        public("memori:scores", room.code),
        owner_only("memori:rivals", room.code),
        owner_only("memori:end", room.code, data={}, status=302),
        owner_only("memori:rematch", ended.code, data={}, status=302),
        public("memori:join"),
        public("memori:join", data={"code": MARKUP}),
        public("memori:join", data={"code": room.join_code}, status=302),
        public("memori:room", lesson.code),
        owner_only("memori:class_round", lesson.host.pk, status=302),
        owner_only("memori:lock", room.code, data={"locked": "yes"}, status=302),
        owner_only("memori:watch", room.code, data={"watches": "yes"}, status=302),
        owner_only(
            "memori:remove", lesson.code, data={"seat": pupil.pk, "confirmed": "yes"}, status=302
        ),
        owner_only("memori:advance", lesson.code, data={"step": 2}, status=302),
        owner_only("memori:projector", lesson.code),
        owner_only("memori:spreadsheet", lesson.code),
        public("memori:training"),
        public("memori:teachers"),
        public("memori:class_game"),
        owner_only("memori:list_class_game", words.pk),
        owner_only("memori:word_list", words.pk, anonymous=LOGIN),
        owner_only("memori:practise", words.pk, data={}, status=302, anonymous=LOGIN),
        # The code in a homework's link is the invitation.
        public("memori:homework", homework.code),
        public("memori:homework", homework.code, data={"name": f"{MARKUP}2"}, status=302),
        owner_only("memori:pupil", learner.pk),
        owner_only("memori:start_visit", learner.pk, data={}, status=302),
        owner_only("memori:visit", practice.pk),
        owner_only("memori:visit", test.pk),
        owner_only("memori:spell", practice.pk, data={"turn": 1, "answer": "A"}, status=302),
        owner_only("memori:homework_results", homework.code, anonymous=LOGIN),
        owner_only("memori:homework_spreadsheet", homework.code, anonymous=LOGIN),
        owner_only("memori:update_homework", homework.code, data={}, status=302, anonymous=LOGIN),
        owner_only("memori:remove_pupil", homework.code, learner.pk, data={}, anonymous=LOGIN),
        owner_only("memori:delete_homework", homework.code, data={}, anonymous=LOGIN),
        members_only("memori:lists"),
        members_only("memori:new_list"),
        members_only("memori:new_list", data={"title": MARKUP, "text": f"{MARKUP}1"}),
        owner_only("memori:edit_list", words.pk, anonymous=LOGIN),
        owner_only(
            "memori:delete_list", words.pk, data={"confirmed": "yes"}, status=302, anonymous=LOGIN
        ),
    ]
