from mastermind.models import Game
from tests.browser.slips import Form, form_for
from tests.mastermind.games import fresh, make_game, url


@form_for("mastermind:hint")
def hint(open_page, user):
    game, page = make_game(user, "4444"), open_page(user)
    page.goto(game.get_absolute_url())
    return Form(page, "#hint", lambda: [told for told in fresh(game).hints if "rows" in told])


@form_for("mastermind:puzzle")
def puzzle(open_page, user):
    game, page = make_game(user, "0351", "3015", "1305", "0315"), open_page(user)
    page.goto(url("review", game))
    page.wait_for_selector("#as-puzzle")
    return Form(page, "#as-puzzle", lambda: Game.objects.filter(mode="puzzle"))
