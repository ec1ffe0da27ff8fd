import pytest
from pytest_django.asserts import assertContains, assertNotContains

from memori.models import Game, Room, WordList
from tests.memori.support import exported, play_round, reread, room_url, send
from tests.support import confirm, fields_of, submit

NEW = "/memori/lists/new/"
START = "/memori/games/"
FIELDS = {"title": "Week 3", "language": "fr"}


@pytest.fixture
def words(user):
    return user.memori_lists.create(**FIELDS, text="forêt\nété", accents_count=True)


def choose(words, **more):
    return {"mode": "phrases", "word_list": words.pk, "self_paced": "on"} | more


def test_pasted_lines_lose_their_blanks_and_repeats(user_client):
    user_client.post(NEW, FIELDS | {"text": " l’été \r\n\r\nL'été\r\nou\r\noù\tça"})
    assert WordList.objects.get().lines == ["l’été", "ou", "où ça"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nchat\nRoute 66", "Line 3, “Route 66”: Use the letters"),
        ("a", "This one has 1."),
        ("?!", "This one has 0."),
        ("x" * 41, "This one has 41."),
        ("ab" + "." * 80, "at most 80 characters"),
        ("1\n" * 13, "3 more lines"),
        ("ab\n" * 201, "at most 200 lines"),
        ("x" * 30_000, "at most 20000 characters"),
        (" \n ", "at least one word"),
        ("ab\0", "Null characters"),
    ],
)
def test_a_line_that_cannot_be_played_is_named_and_nothing_is_lost(user_client, text, message):
    page = user_client.post(NEW, FIELDS | {"text": text})
    assertContains(page, message)
    assertContains(page, text)
    assert not WordList.objects.exists()


def test_a_member_has_a_limited_number_of_lists(user_client, words, monkeypatch):
    monkeypatch.setattr("memori.views.lists.MOST_LISTS", 1)
    assertContains(user_client.post(NEW, FIELDS | {"text": "chat"}), "Delete one first")
    assert user_client.post(words.get_absolute_url(), FIELDS | {"text": "chat"}).status_code == 302


def test_a_stale_form_keeps_the_other_tab_s_change(user_client, words):
    older = fields_of(user_client.get(words.get_absolute_url()))
    WordList.objects.update(text="hiver")
    user_client.post(words.get_absolute_url(), older | {"title": "Week 4"})
    assert (reread(words).title, reread(words).lines) == ("Week 4", ["hiver"])


def test_a_list_is_played_alone_with_its_accents(user_client, words):
    user_client.post(START, choose(words))
    game = Game.objects.get()
    assert send(user_client, "show", game).context["screen"].pad == ()
    send(user_client, "answer", game, answer="été")
    send(user_client, "show", game)
    verdict = send(user_client, "answer", game, answer="foret")
    assertContains(verdict, "One letter off")
    assertContains(verdict, "This attempt scores 3.")


def test_nobody_else_can_choose_or_see_a_list(stranger_client, client, words):
    for visitor in (stranger_client, client):
        assertNotContains(visitor.get("/memori/", choose(words)), "Week 3")
        assertContains(visitor.post(START, choose(words)), "valid choice")
    assert not Game.objects.exists()


def test_a_room_plays_a_list_without_being_given_it(user_client, stranger_client, stranger, words):
    user_client.post(START, choose(words, company="room", name="Host"))
    room = Room.objects.get()
    page = stranger_client.post(room_url("room", room), {"name": "Pupil"}, follow=True)
    seat = room.games[1]
    assert play_round(seat).rounds[-1].text == "été"
    for text in (page.text, str(exported(stranger))):
        assert "forêt" not in text
        assert "Week 3" not in text
    room.end()
    stranger_client.post(room_url("rematch", room))
    assert reread(room).rematch is None


def test_a_class_gets_the_whole_list_and_it_goes_with_its_owner(user, user_client, stranger, words):
    user_client.post(START, choose(words, company="room", name="Host", is_class="on"))
    room = Room.objects.get()
    assert room.strings == ["été", "forêt"]
    room.join(stranger, "Pupil", room.options)
    room.advance(0)
    user.delete()
    assert (reread(room).strings, WordList.objects.count()) == ([""], 0)


def test_a_game_whose_list_was_deleted_says_so(user_client, words):
    user_client.post(START, choose(words))
    game = Game.objects.get()
    page = words.get_absolute_url()
    confirm(user_client, submit(user_client, page, action=f"{page}delete/"))
    assertContains(send(user_client, "show", game), "has been deleted", status_code=422)
    again = user_client.post(f"{game.get_absolute_url()}again/", follow=True)
    assertContains(again, "has been deleted")
