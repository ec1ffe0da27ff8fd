"""Forms that many tests of the site send on their way."""

from tests.support import submit


def choose_language(client, language):
    return submit(client, "/", {"language": language}, form_id="site-menu [action='/language/']")


def choose_theme(client, theme):
    return submit(client, "/", {"theme": theme}, form_id="site-menu [action='/theme/']")


def log_out(client):
    return submit(client, "/", form_id="site-menu [action='/accounts/logout/']")


def start_game(client, action="/mastermind/games/"):
    return submit(client, "/", action=action)


def delete_in_the_admin(client, user):
    return submit(client, f"/admin/kit/user/{user.pk}/delete/", form_id="content form")
