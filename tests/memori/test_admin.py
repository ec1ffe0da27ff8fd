import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from memori.models import Answer, Game, Homework, Phrase, Preferences, Pupil, Room, Round, Visit
from tests.memori.support import (
    STANDARD,
    finished_game,
    homework_of,
    live_text,
    play_round,
    reread,
    room_of,
)
from tests.support import submit

MODELS = list(apps.get_app_config("memori").get_models())


def admin_url(model, page, *args):
    return reverse(f"admin:memori_{model._meta.model_name}_{page}", args=args)


def delete(client, row):
    url = admin_url(type(row), "delete", row.pk)
    return submit(client, url, action=url)


def listed(client, model, **query):
    return list(client.get(admin_url(model, "changelist"), query).context["cl"].result_list)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_can_be_searched_and_opened(admin_client, user, model):
    play_round(room_of(user).host)
    Preferences.remember(user, level=2)
    Phrase.objects.create(language="en", text="The owner is away")
    homework_of(user).join(user, "Léa").start_practice().answer(0, "its")
    (row,) = listed(admin_client, model, q="owner")
    assert admin_client.get(admin_url(model, "change", row.pk)).status_code == 200
    assert listed(admin_client, model, q="nobody-at-all") == []


@pytest.mark.parametrize("model", [Game, Room, Round, Preferences])
def test_guests_are_filtered_out_until_asked_for(admin_client, guest, model):
    play_round(room_of(guest).host)
    Preferences.remember(guest, level=2)
    assert listed(admin_client, model) == []
    assertContains(admin_client.get(admin_url(model, "changelist")), "rows are hidden")
    assert len(listed(admin_client, model, guests="only")) == 1


def test_a_game_shows_its_rounds_but_no_live_string(admin_client, game, distinct_strings):
    answered = play_round(game).rounds[-1].text
    game.show(2)
    live, round_ = live_text(game), game.rounds.last()
    assertContains(admin_client.get(admin_url(Game, "change", game.pk)), answered)
    for url in (
        admin_url(Game, "change", game.pk),
        admin_url(Game, "delete", game.pk),
        admin_url(Round, "changelist"),
        admin_url(Round, "change", round_.pk),
    ):
        assertNotContains(admin_client.get(url), live)
    assert listed(admin_client, Round, q=live) == []
    for model, lookup in [(Round, "text__startswith"), (Game, "rounds__text__startswith")]:
        assert admin_client.get(admin_url(model, "changelist"), {lookup: "Q"}).status_code == 400


def test_names_can_be_corrected_but_nothing_else(admin_client, user):
    game = finished_game(user, 5, names=["Left", "Rihgt"])
    url = admin_url(Game, "change", game.pk)
    assertContains(submit(admin_client, url, {"name_2": "left"}, action=url), "same name")
    submit(admin_client, url, {"name_2": "Right", "score": 40, "level": 4}, action=url)
    game = reread(game)
    assert (game.names, game.score, game.options) == (["Left", "Right"], 5, STANDARD)


def test_a_name_with_an_accent_is_found(admin_client, user):
    game = Game.objects.start(user, STANDARD, names=["Équipe", "Right"])
    assert listed(admin_client, Game, q="Équipe") == [game]


def test_saving_a_solo_game_keeps_it_solo(admin_client, game):
    url = admin_url(Game, "change", game.pk)
    assert submit(admin_client, url, {"name_1": "Left"}, action=url).status_code == 302
    assert reread(game).is_solo


def test_a_round_goes_only_with_its_game(admin_client, game):
    play_round(game)
    round_, confirmed = game.rounds.get(), {"post": "yes"}
    assert admin_client.post(admin_url(Round, "delete", round_.pk), confirmed).status_code == 403
    assert admin_client.post(admin_url(Round, "change", round_.pk), {}).status_code == 403
    delete(admin_client, game)
    assert not Round.objects.exists()


@pytest.mark.parametrize("from_its_page", [False, True])
def test_an_admin_ends_games_and_rooms_and_all_can_tell(
    admin_client, user_client, user, game, from_its_page
):
    room = room_of(user)
    for row in (game, room):
        page = admin_url(type(row), "change", row.pk)
        if from_its_page:
            submit(admin_client, page, {"end_now": "on"}, action=page)
        else:
            data = {"action": "end_games", "_selected_action": [row.pk]}
            submit(
                admin_client, admin_url(type(row), "changelist"), data, form_id="changelist-form"
            )
        assertContains(user_client.get(row.get_absolute_url()), "An admin ended this game")
    assert [entry.get_change_message() for entry in LogEntry.objects.all()] == [
        "Ended the game."
    ] * 2
    assertContains(admin_client.get(page), "An admin (admin)")


def test_a_guests_room_is_found_and_says_who_ended_it(admin_client, guest, guest_client):
    room = room_of(guest)
    for query in (
        {"q": room.code},
        {"q": room.join_code.lower()},
        {"seats__player__id__exact": guest.pk},
    ):
        assert listed(admin_client, Room, **query) == [room]
    submit(guest_client, room.get_absolute_url(), form_id="ending-form")
    page = admin_client.get(admin_url(Room, "change", room.pk))
    assertContains(page, f"A player (Seat 1, {guest})")
    assertContains(page, "<p>Seat 1</p>", html=True)


def test_two_admins_correct_two_names_and_both_stay(admin_client, user):
    game = finished_game(user, 5, names=["Lfet", "Rihgt"])
    url = admin_url(Game, "change", game.pk)
    first = admin_client.get(url)
    second = admin_client.get(url)
    submit(admin_client, first, {"name_1": "Left"}, action=url)
    submit(admin_client, second, {"name_2": "Right"}, action=url)
    assert reread(game).names == ["Left", "Right"]


def test_a_room_whose_only_seat_was_deleted_still_opens(admin_client, user):
    room = room_of(user)
    delete(admin_client, room.host)
    assertContains(admin_client.get(room.get_absolute_url()), "Nobody played")


def test_an_admin_adds_a_phrase_once(admin_client):
    def add(text):
        url = admin_url(Phrase, "add")
        return submit(admin_client, url, {"language": "fr", "text": text}, action=url)

    assertContains(add("24 h"), "Spell numbers out")
    assert add("Déjà vu").status_code == 302
    assertContains(add("Déjà vu"), "already exists")


def test_two_seats_of_a_room_cannot_be_given_one_name(admin_client, user, stranger):
    seat = room_of(user, stranger).games[1]
    url = admin_url(Game, "change", seat.pk)
    assertContains(submit(admin_client, url, {"name_1": "SÉAT 1"}, action=url), "same name")
    submit(admin_client, url, {"name_1": "SEAT 2"}, action=url)
    assert reread(seat).name == "SEAT 2"


@pytest.mark.parametrize("value", ["x", "²", "", "9" * 40, "\0"])
@pytest.mark.parametrize(
    ("model", "parameter"),
    [
        (Room, "seats__player__id__exact"),
        (Game, "player__id__exact"),
        (Game, "level__exact"),
        (Round, "game__level__exact"),
    ],
)
def test_an_id_that_is_no_number_lists_nothing(admin_client, user, model, parameter, value):
    play_round(room_of(user).host)
    response = admin_client.get(admin_url(model, "changelist"), {parameter: value})
    assert response.status_code in (302, 400) or not response.context["cl"].result_list


def test_an_admin_corrects_a_pupil_s_name_unless_another_has_it(admin_client, user, guest):
    homework = homework_of(user)
    pupil = [homework.join(guest, name) for name in ("Léa", "Tmo")][1]
    url = admin_url(Pupil, "change", pupil.pk)
    assertContains(submit(admin_client, url, {"name": "lea"}, action=url), "same name")
    submit(admin_client, url, {"name": "Tom"}, action=url)
    assert reread(pupil).name == "Tom"
    assert "Tom" not in str(LogEntry.objects.values())


def test_an_admin_edits_homework_and_lets_a_test_be_taken_again(admin_client, user, guest):
    homework = homework_of(user)
    url = admin_url(Homework, "change", homework.pk)
    submit(admin_client, url, {"text": "1. cat\n2. dog"}, action=url)
    test = reread(homework).join(guest, "Léa").start_test()
    assert sorted(test.queue) == ["cat", "dog"]
    test.answer(0, "cow")
    tests = admin_client.get(admin_url(Visit, "changelist"))
    assertContains(tests, "Léa")
    assertContains(tests, "Week 3")
    delete(admin_client, test)
    assert (Visit.objects.count(), Answer.objects.count()) == (0, 0)
