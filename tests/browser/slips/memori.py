from memori.models import Answer, Game, Pupil, Role, Room, Round, WordList
from tests.browser.slips import Form, form_for
from tests.memori.support import SELF_PACED, class_of, finished_game, guests, homework_of, room_of


def at(page, row):
    page.goto(row if isinstance(row, str) else row.get_absolute_url())
    return page


def names_of(games):
    return lambda: [game.name for game in games.all()]


def having(rows, **state):
    return rows.filter(**state).all


def list_of(user):
    return user.memori_lists.create(title="Week 3", text="cat", language="en")


@form_for("memori:start")
def start(open_page, user):
    page = at(open_page(user), "/memori/")
    page.check("[value=room]")
    return Form(page, "#start", names_of(Game.objects), "#id_name")


@form_for("memori:again")
def again(open_page, user):
    page = at(open_page(user), finished_game(user, 4))
    return Form(page, "#again", having(Game.objects, finished_at=None))


@form_for("memori:show")
def show(open_page, user):
    page = at(open_page(user), Game.objects.start(user, SELF_PACED))
    return Form(page, "#show", Round.objects.all)


@form_for("memori:answer")
def answer(open_page, user):
    game = Game.objects.start(user, SELF_PACED)
    game.show(0)
    answers = Round.objects.values_list("answer", flat=True)
    return Form(at(open_page(user), game), "#check", answers.all, "#answer", "QXZQ", "QZXQ")


@form_for("memori:stop")
def stop(open_page, user):
    page = at(open_page(user), Game.objects.start(user, SELF_PACED))
    page.click("#leave")
    return Form(page, "#stop", having(Game.objects, finished_at__isnull=False))


@form_for("memori:join")
def enter_a_code(open_page, user):
    room, arrivals = room_of(user), []
    page = at(open_page(), "/memori/join/")
    page.on(
        "framenavigated", lambda frame: room.code in frame.url and arrivals.append(room.join_code)
    )
    return Form(page, "#enter-code", lambda: arrivals[:1], "#id_code", "BBBBBB", room.join_code)


@form_for("memori:room")
def join(open_page, user):
    page = at(open_page(), room_of(user))
    return Form(page, "#join", names_of(Game.objects.exclude(player=user)), "#id_name")


@form_for("memori:end")
def end(open_page, user):
    page = at(open_page(user), room_of(user))
    page.click("#end")
    return Form(page, "#confirm-end", having(Room.objects, ended_by=user))


@form_for("memori:rematch")
def rematch(open_page, user):
    room = room_of(user)
    room.end()
    page = hosting(open_page, user, room)
    return Form(page, "#rematch", having(Room.objects, ended_at=None))


def hosting(open_page, user, room):
    """Without its poll, which would bring the news before the button is tapped again."""
    page = open_page(user)
    page.context.route("**/scores/**", lambda route: route.fulfill(status=204))
    return at(page, room)


@form_for("memori:lock")
def lock(open_page, user):
    page = hosting(open_page, user, room_of(user))
    return Form(page, "#lock", having(Room.objects, is_locked=True))


@form_for("memori:watch")
def watch(open_page, user):
    page = hosting(open_page, user, room_of(user))
    return Form(page, "#watch", having(Game.objects, role=Role.WATCHER))


@form_for("memori:remove")
def remove(open_page, user):
    room = room_of(user, *guests(2))
    page = hosting(open_page, user, room)
    page.click(f"#remove-{room.games[1].pk}")
    return Form(page, "[name=confirmed]", having(Game.objects, role=Role.REMOVED))


@form_for("memori:advance")
def advance(open_page, user):
    page = hosting(open_page, user, class_of(user))
    return Form(page, "#advance", having(Room.objects, step=1))


@form_for("memori:new_list")
def new_list(open_page, user):
    page = at(open_page(user), "/memori/lists/new/")
    page.fill("#id_title", "Week 3")
    return Form(page, "#save", WordList.objects.values_list("text", flat=True).all, "#id_text")


@form_for("memori:edit_list")
def edit_list(open_page, user):
    page = at(open_page(user), f"/memori/lists/{list_of(user).pk}/")
    return Form(page, "#save", WordList.objects.values_list("text", flat=True).all, "#id_text")


@form_for("memori:delete_list")
def delete_list(open_page, user):
    page = at(open_page(user), f"/memori/lists/{list_of(user).pk}/")
    page.click("#delete")
    return Form(page, "[name=confirmed]", lambda: [] if WordList.objects.exists() else ["gone"])


@form_for("memori:homework")
def join_homework(open_page, user):
    page = at(open_page(), homework_of(user))
    return Form(page, "#join", Pupil.objects.values_list("name", flat=True).all, "#id_name")


@form_for("memori:spell")
def spell(open_page, user):
    page = at(open_page(user), homework_of(user).join(user, "Léa").start_test())
    return Form(page, "#check", Answer.objects.values_list("typed", flat=True).all, "#answer")
