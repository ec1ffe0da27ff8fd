from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from mastermind import account
from mastermind.models import Challenge, DailyCode, Entry, Game, Move, Preferences
from tests.mastermind.games import fresh, make_game, send, start_daily
from tests.support import client_for, submit

MODELS = list(apps.get_app_config("mastermind").get_models())


def page(model, view, *args):
    return reverse(f"admin:mastermind_{model._meta.model_name}_{view}", args=args)


def edit(client, row, values=None):
    form_id = f"{row._meta.model_name}_form"
    return submit(client, page(type(row), "change", row.pk), values, form_id=form_id)


def listed(client, model, **query):
    return client.get(page(model, "changelist"), query).context["cl"].result_count


@pytest.mark.parametrize("model", [Game, Move, Preferences])
def test_lists_search_and_leave_guests_out(admin_client, user, stranger, guest, model):
    for player in (user, stranger, guest):
        make_game(player, "0123")
        Preferences.remember(player, palette="soft")
    assert listed(admin_client, model) == 2
    assert listed(admin_client, model, guests="all") == 3
    assert listed(admin_client, model, q="owner") == 1


def test_daily_codes_are_found_by_date_and_count_their_games(admin_client, user, stranger):
    game = start_daily(user)
    game.play(game.code)
    start_daily(stranger)
    found = admin_client.get(page(DailyCode, "changelist"), {"q": f"{game.daily_id:%Y-%m}"})
    assert [(code.played, code.won) for code in found.context["cl"].result_list] == [(2, 1)]
    assert listed(admin_client, DailyCode, q="1999") == 0


def test_a_game_shows_its_moves(admin_client, user):
    game = make_game(user, "0123")
    assert "red, blue, yellow, green" in admin_client.get(page(Game, "change", game.pk)).text


def test_an_edit_reaches_nothing_that_the_rules_depend_on(admin_client, user):
    game = make_game(user, "0123", "0315")
    before, rows = Game.objects.values().get(), list(Move.objects.values())
    meddling = {"status": "playing", "pegs": 3, "secret": "1111", "turn": 0, "elapsed": "0:01:30"}
    first = {"moves-TOTAL_FORMS": 1, "moves-INITIAL_FORMS": 1, "moves-0-id": rows[0]["id"]}
    first |= {"moves-0-game": game.pk, "moves-0-exact": 4, "moves-0-DELETE": "on"}
    assert admin_client.post(page(Game, "change", game.pk), meddling | first).status_code == 302
    assert Game.objects.values().get() == before | {"elapsed": timedelta(seconds=90)}
    assert list(Move.objects.values()) == rows


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"elapsed": "-1"}, "between zero and a year"),
        ({"elapsed": "999999999 00:00:00"}, "between zero and a year"),
        ({"assisted": None}, "had a hint or an aid"),
    ],
)
def test_an_impossible_edit_is_a_form_error(admin_client, user, values, cause):
    game = make_game(user, "0315", warns=True)
    assert cause in edit(admin_client, game, values).text


def test_a_game_in_progress_can_be_ended_but_not_edited(admin_client, user):
    live, won = make_game(user), make_game(user, "0315")
    edit(admin_client, live, {"elapsed": "50"})
    action = {"action": "end_games", "_selected_action": [live.pk, won.pk]}
    submit(admin_client, page(Game, "changelist"), action, form_id="changelist-form")
    assert (fresh(live).status, fresh(live).elapsed) == ("given_up", timedelta())
    assert fresh(won).status == "won"
    assert [
        entry.object_id for entry in LogEntry.objects.filter(change_message__contains="Ended")
    ] == [str(live.pk)]
    assert "Ended as given up" in admin_client.get(page(Game, "history", live.pk)).text


def test_a_game_ended_by_an_admin_says_so_to_its_player(user, user_client):
    ended, given_up = make_game(user), make_game(user)
    given_up.give_up()
    Game.objects.end_by_admin()
    told = user_client.get(send(user_client, ended, "0123")["HX-Redirect"]).text
    assert "An administrator ended this game" in told
    assert "your row was not played" in told
    assert "administrator" not in user_client.get(given_up.get_absolute_url()).text


@pytest.mark.parametrize("rows", [["0315"], []])
def test_a_duration_reads_as_a_clock_and_survives_an_untouched_save(admin_client, user, rows):
    game, elapsed = make_game(user, *rows), timedelta(seconds=3725.5)
    Game.objects.update(elapsed=elapsed)
    text = admin_client.get(page(Game, "change", game.pk)).text
    assert ('value="1:02:05"' if rows else ">1:02:05<") in text
    assert edit(admin_client, game).status_code == 302
    assert fresh(game).elapsed == elapsed


def test_an_old_tab_changes_only_what_its_admin_changed(admin_client, user):
    game = make_game(user, "0315")
    old_tab = admin_client.get(page(Game, "change", game.pk))
    Game.objects.update(elapsed=timedelta(seconds=90))
    submit(admin_client, old_tab, {"assisted": "on"}, form_id="game_form")
    assert (fresh(game).assisted, fresh(game).elapsed.seconds) == (True, 90)


def test_a_challenge_is_found_by_its_link_renamed_and_closed(admin_client, guest):
    challenge = Challenge.objects.from_game(make_game(guest, "0315"), "Rude")
    assert [listed(admin_client, model, q=challenge.slug) for model in (Challenge, Game)] == [1, 1]
    edit(admin_client, challenge, {"name": "", "is_closed": "on", "secret": "1111"})
    assert Challenge.objects.values_list("name", "is_closed", "secret").get() == ("", True, "0315")


def test_a_move_goes_only_with_its_game(admin_client, user):
    game = make_game(user, "0123")
    move = game.moves.get()
    assert admin_client.post(page(Move, "delete", move.pk), {"post": "yes"}).status_code == 403
    action = {"action": "delete_selected", "_selected_action": move.pk, "post": "yes"}
    admin_client.post(page(Move, "changelist"), action)
    assert Move.objects.exists()
    submit(admin_client, page(Game, "delete", game.pk), form_id="content form")
    assert not Move.objects.exists()


@pytest.mark.parametrize("model", MODELS)
def test_only_play_adds_rows(admin_client, model):
    assert admin_client.get(page(model, "add")).status_code == 403


def test_a_line_of_the_standings_is_renamed_and_removed(admin_client, guest):
    challenge = Challenge.objects.from_game(make_game(guest, "0315"), "Rude")
    assert listed(admin_client, Entry, q=challenge.slug) == 1
    edit(admin_client, Entry.objects.get(), {"name": "Kind"})
    assert challenge.standings().get().name == "Kind"
    edit(admin_client, Entry.objects.get(), {"is_removed": "on"})
    assert not challenge.standings().exists()


def test_second_tries_are_not_counted_as_players(admin_user, user, guest, time_machine):
    time_machine.move_to("2027-01-01 09:00Z")
    first = start_daily(user)
    first.give_up()
    second = start_daily(guest)
    second.play(second.code)
    account.adopt(guest, user)
    time_machine.shift(timedelta(days=2))
    Challenge.objects.from_game(second, "")
    admin_client = client_for(admin_user)
    (code,) = admin_client.get(page(DailyCode, "changelist")).context["cl"].result_list
    (challenge,) = admin_client.get(page(Challenge, "changelist")).context["cl"].result_list
    assert (code.played, code.won, challenge.player_count) == (1, 0, 1)


@pytest.mark.parametrize("model", [DailyCode, Challenge])
def test_a_list_joins_no_games(admin_client, user, model):
    """With a join, the subquery behind `is_live` ran once for each game, which is quadratic."""
    start_daily(user)
    Challenge.objects.from_game(make_game(user, "0315"), "")
    rows = admin_client.get(page(model, "changelist")).context["cl"].queryset
    assert "GROUP BY" not in str(rows.query)
    assert 'JOIN "mastermind_game"' not in str(rows.query)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("junk", ["x", "9" * 30])
def test_an_id_that_is_no_id_is_refused(admin_client, model, junk):
    urls = [page(model, view, junk) for view in ("change", "delete", "history")]
    names = ("id", "player", "game", "challenge", "maker")
    urls += [f"{page(model, 'changelist')}?{name}__id__exact={junk}" for name in names]
    assert {admin_client.get(url).status_code for url in urls} <= {200, 302, 400, 403}


@pytest.mark.parametrize("field", ["moves-0-id", "moves-0-game", "moves-INITIAL_FORMS"])
@pytest.mark.parametrize("junk", ["x", "987654"])
def test_a_game_is_saved_or_refused_whatever_ids_its_moves_come_with(
    admin_client, user, field, junk
):
    response = edit(admin_client, make_game(user, "0315"), {field: junk})
    assert response.status_code in (200, 302)
