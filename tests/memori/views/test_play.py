from functools import partial

import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from memori.models import Game
from tests.memori.support import (
    STANDARD,
    WRONG,
    exported,
    let_showings_end,
    live_text,
    play_attempts,
    reach,
    reread,
    send,
)
from tests.support import FRENCH, HTMX, client_for, in_parallel, submit


def holds(response, text):
    """Even with markup or quotes between its letters."""
    return text in "".join(filter(str.isupper, response.text))


@pytest.fixture
def asking(game):
    """A game whose first string has been shown in full."""
    game.show(0)
    let_showings_end()
    return game


def test_one_post_brings_the_whole_sequence_with_its_beat(user_client, game):
    response = send(user_client, "show", game)
    assert response.context["words"] == [list(live_text(game))]
    assertContains(response, 'data-beat="1000"')
    assertNotContains(response, "<html")
    assert "no-store" in response["Cache-Control"]


def test_a_string_is_served_once(user, user_client, game, distinct_strings):
    first = send(user_client, "show", game)
    text, url = live_text(game), game.get_absolute_url()
    assert holds(first, text)
    later = [
        send(user_client, "show", game, turn=0),
        send(user_client, "answer", game, answer=""),
        send(user_client, "answer", game, answer="early"),
        user_client.get(url),
        user_client.get(url, headers=HTMX),
        user_client.get(f"{url}show/"),
        user_client.get("/memori/"),
        user_client.get("/memori/progress/"),
        send(user_client, "show", game),
        submit(user_client, url, action=f"{url}stop/", follow=True),
    ]
    assert [response.request["PATH_INFO"] for response in later if holds(response, text)] == []
    assert text not in str(exported(user))


def test_a_plain_post_draws_nothing(user_client, game):
    response = user_client.post(f"{game.get_absolute_url()}show/", {"turn": 0})
    assertRedirects(response, game.get_absolute_url())
    assert not game.rounds.exists()


def test_a_right_answer_offers_a_longer_string(user_client, asking):
    response = send(user_client, "answer", asking, answer=live_text(asking).lower())
    assertContains(response, "4 letters")
    assert reread(asking).score == 3


def test_a_wrong_answer_shows_both_strings_and_says_so(user_client, asking):
    text = live_text(asking)
    response = send(user_client, "answer", asking, answer=f"{text[:2]}y")
    for expected in ("One letter off", " ".join(text), " ".join(f"{text[:2]}Y"), "A false start"):
        assertContains(response, expected)
    assert "This attempt scores 0." in response["HX-Trigger-After-Settle"]


def test_forty_letters_have_a_message_of_their_own(user_client, game):
    reach(game, 39)
    send(user_client, "show", game)
    let_showings_end()
    assertContains(send(user_client, "answer", game, answer=live_text(game)), "All forty letters")


@pytest.mark.parametrize(
    ("typed", "message"),
    [(" ", "Type the letters"), ("A" * 101, "at most 100"), ("A\0", "Null characters")],
)
def test_an_unusable_answer_is_asked_for_again(user_client, asking, typed, message):
    response = send(user_client, "answer", asking, answer=typed)
    assertContains(response, message, status_code=422)
    assertContains(response, f'value="{typed}"', status_code=422)
    assert asking.load_play().turn == 1


@pytest.mark.parametrize("typed", ["ß" * 100, "ﬃ" * 100, "😀", "٣", "İ"])
def test_any_other_text_is_simply_wrong(user_client, asking, typed):
    assertContains(send(user_client, "answer", asking, answer=typed), "This attempt scores 0.")


def test_an_early_answer_is_kept_but_not_accepted(user_client, game):
    reach(game, 39)
    send(user_client, "show", game)
    response = send(user_client, "answer", game, answer="kom")
    assertContains(response, "cannot be over yet", status_code=422)
    assertContains(response, 'value="kom"', status_code=422)
    assert game.rounds.last().answer == ""


@pytest.mark.parametrize("move", ["show", "answer"])
@pytest.mark.parametrize("turn", ["", "x", "-1", "2", "9" * 40, "9" * 5000])
def test_a_move_with_the_wrong_turn_changes_nothing(user_client, asking, move, turn):
    assert send(user_client, move, asking, turn=turn, answer="A").status_code in {200, 409}
    assert asking.load_play().turn == 1


def test_a_repeated_answer_plays_once_and_still_shows_the_verdict(user_client, asking):
    for status in (200, 409):
        response = send(user_client, "answer", asking, turn=1, answer=WRONG)
        assertContains(response, "This attempt scores 0.", status_code=status)
    assert asking.load_play().attempt == 2


def test_a_reload_offers_one_fresh_string(user_client, asking):
    assertContains(user_client.get(asking.get_absolute_url()), 'id="fresh"')
    send(user_client, "show", asking)
    assertNotContains(user_client.get(asking.get_absolute_url()), 'id="fresh"')
    assertContains(send(user_client, "show", asking), "has had its fresh", status_code=422)
    assert [len(round_.text) for round_ in asking.rounds.all()] == [3, 3]


def test_the_pad_is_azerty_in_french(user_client, asking):
    for headers, first_row in [({}, "QWERTYUIOP"), (FRENCH, "AZERTYUIOP")]:
        pad = user_client.get(asking.get_absolute_url(), headers=headers).context["screen"].pad
        assert pad[0] == first_row
        assert len(set("".join(pad))) == 26


def test_a_hand_over_parts_two_players(user, user_client):
    game = play_attempts(Game.objects.start(user, STANDARD, names=["Left", "Right"]), 4)
    assertNotContains(user_client.get(game.get_absolute_url()), 'id="show"')
    hand_over = user_client.get(f"{game.get_absolute_url()}?onward", headers=HTMX)
    assertContains(hand_over, "<bdi>Right</bdi>")
    assertNotContains(hand_over, "Shown")


def test_a_move_in_a_stopped_game_leads_to_its_results(user_client, asking):
    asking.stop()
    response = send(user_client, "answer", asking, answer=live_text(asking))
    assert response["HX-Redirect"] == asking.get_absolute_url()
    assert reread(asking).score == 0


def test_twenty_parallel_submits_play_a_turn_once(transactional_db, user, game):
    clients = [client_for(user) for _ in range(20)]
    shows = in_parallel([partial(send, client, "show", game, turn=0) for client in clients])
    assert sum("data-letters" in response.text for response in shows) == 1
    let_showings_end()
    move = partial(send, move="answer", game=game, turn=1, answer=live_text(game))
    answers = in_parallel([partial(move, client) for client in clients])
    for responses in (shows, answers):
        assert sorted(response.status_code for response in responses) == [200] + [409] * 19
    assert (game.rounds.count(), reread(game).score) == (1, 3)


def test_a_correction_that_comes_too_late_says_what_counted(user_client, asking):
    send(user_client, "answer", asking, turn=1, answer="zzz")
    repeat, correction = (
        send(user_client, "answer", asking, turn=1, answer=a) for a in ("z zZ", "kom")
    )
    assertNotContains(repeat, "earlier answer", status_code=409)
    assertContains(correction, "Your earlier answer, ZZZ, had arrived", status_code=409)


def test_two_letters_swapped_are_said_to_be(user_client, game, monkeypatch):
    monkeypatch.setattr("memori.rules.play.draw_string", lambda *_: "KOM")
    game.show(0)
    let_showings_end()
    assertContains(send(user_client, "answer", game, answer="kmo"), "Two letters swapped")


def test_lost_strings_are_counted_across_requests(user_client, asking):
    send(user_client, "show", asking)
    replies = [send(user_client, "show", asking, was_lost="yes") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 422]
