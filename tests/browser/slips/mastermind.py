from mastermind.models import Challenge, Entry, Game, Move, Preferences
from tests.browser.mastermind.board import open_game
from tests.browser.slips import Form, form_for
from tests.mastermind.games import make_game


def at(open_page, user, path):
    page = open_page(user)
    page.goto(path)
    return page


def clicking(page, *selectors):
    return lambda: [page.click(selector) for selector in selectors]


def challenge_of(user):
    return Challenge.objects.from_game(make_game(user, "0315"), "Ann")


@form_for("mastermind:start")
def start(open_page, user):
    return Form(at(open_page, user, "/mastermind/"), "#start", Game.objects.all)


@form_for("mastermind:daily")
def daily(open_page, user):
    return Form(at(open_page, user, "/mastermind/daily/"), "#start-daily", Game.objects.all)


@form_for("mastermind:day")
def past_day(open_page, user):
    page = at(open_page, user, "/mastermind/daily/2025-03-01/")
    return Form(page, "#start-daily", Game.objects.all)


@form_for("mastermind:move")
def move(open_page, user):
    page = open_game(open_page, make_game(user))
    return Form(page, "#check", Move.objects.all, prepare=lambda: page.keyboard.type("1234"))


@form_for("mastermind:aids")
def aids(open_page, user):
    page = open_game(open_page, make_game(user))
    ticking = clicking(page, "#open-options", "#id_warns")
    return Form(page, "#apply-aids", Game.objects.filter(warns=True).all, prepare=ticking)


@form_for("mastermind:give_up")
def give_up(open_page, user):
    page = open_game(open_page, make_game(user))
    asking = clicking(page, "#open-options", "#give-up")
    return Form(page, "#confirm-give-up", Game.objects.finished, prepare=asking)


@form_for("mastermind:discard")
def discard(open_page, user):
    page = open_game(open_page, make_game(user))

    def gone():
        return [] if Game.objects.exists() else ["gone"]

    return Form(page, "#discard", gone, prepare=clicking(page, "#open-options"))


@form_for("mastermind:settings")
def settings(open_page, user):
    page = at(open_page, user, "/mastermind/settings/")
    return Form(page, "#id_warns", Preferences.objects.filter(warns=True).all)


@form_for("mastermind:make_challenge")
def send_a_game(open_page, user):
    page = open_game(open_page, make_game(user, "0315"))
    page.click("#challenging summary")
    return Form(
        page, "#make-challenge", Challenge.objects.values_list("name", flat=True).all, "#id_name"
    )


@form_for("mastermind:challenges")
def set_a_code(open_page, user):
    page = at(open_page, user, "/mastermind/challenges/")
    clicking(page, *(f"#id_hole_{hole + 1}_{hole}" for hole in range(4)))()
    return Form(
        page, "#make-challenge", Challenge.objects.values_list("name", flat=True).all, "#id_name"
    )


@form_for("mastermind:challenge")
def accept(open_page, user):
    page = at(open_page, None, challenge_of(user).get_absolute_url())
    names = Entry.objects.exclude(player=user).values_list("name", flat=True)
    return Form(page, "#accept", names.all, "#id_name")


@form_for("mastermind:close")
def close(open_page, user):
    page = at(open_page, user, challenge_of(user).get_absolute_url())
    closed = Challenge.objects.filter(is_closed=True)
    return Form(page, "#close", closed.all, prepare=clicking(page, "#manage summary"))


@form_for("mastermind:remove")
def remove(open_page, user):
    page = at(open_page, user, challenge_of(user).get_absolute_url())
    clicking(page, "#manage summary", ".removal button")()
    return Form(page, "[name=confirmed]", Entry.objects.filter(is_removed=True).all)
