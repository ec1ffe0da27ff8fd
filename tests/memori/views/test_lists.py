import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from memori.models import Game, Room, Visit, WordList
from memori.rules import Options
from tests.memori.support import exported, play_round, reread, room_url, send, spell
from tests.support import confirm, submit

NEW = "/memori/lists/new/"
FIELDS = {"title": "Week 3", "language": "fr"}
# How a list was played in the games that are stored.
KNOCK_OUT = Options(1, None, phrase_language="fr", mode="list", accents_count=True)


@pytest.fixture
def words(user):
    return user.memori_lists.create(**FIELDS, text="forêt\nl’été", accents_count=True)


def url_of(name, words):
    return reverse(f"memori:{name}", args=[words.pk])


def test_a_list_is_stored_and_shown_as_it_was_understood(user_client):
    text = " 1. l’été \r\n\r\n2. L'été\r\n3) à\r\n4.\toù\tOù vas-tu donc ?"
    page = submit(user_client, NEW, FIELDS | {"text": text, "sentences": "Il pleut."}, follow=True)
    words = WordList.objects.get()
    assert (words.text, words.accents_count) == ("l’été\nà\noù", True)
    assert page.context["entries"] == [("l’été", ""), ("à", ""), ("où", "Où vas-tu donc ?")]
    assertContains(page, "No word goes with the sentence “Il pleut.”")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nchat\nRoute 66", "Line 3, “Route 66”: Use the letters"),
        ("cat, R2D2, dog", "Line 1, “R2D2”"),
        ("?!", "at least one word"),
        ("x" * 41, "This one has 41."),
        ("ab" + "." * 80, "at most 80 characters"),
        ("1\n" * 13, "3 more lines"),
        ("ab\n" * 201, "at most 200 words"),
        ("x" * 30_000, "at most 20000 characters"),
        (" \n ", "at least one word"),
        ("ab\0", "Null characters"),
    ],
)
def test_a_line_that_cannot_be_played_is_named_and_nothing_is_lost(user_client, text, message):
    page = submit(user_client, NEW, FIELDS | {"text": text})
    assertContains(page, message)
    assertContains(page, text)
    assert not WordList.objects.exists()


@pytest.mark.parametrize(
    ("stored", "entries"),
    [
        ("a) cat\nb) dog\n• sun", ["cat", "dog", "sun"]),
        ("a. cat\nb. dog", ["cat", "dog"]),
        ("Yes, please", ["Yes, please"]),
        ("J. K. Rowling\na)", ["J. K. Rowling", "a)"]),
    ],
)
def test_a_list_that_was_stored_with_markers_is_played_without(user_client, words, stored, entries):
    WordList.objects.update(text=stored)
    submit(user_client, words.get_absolute_url(), action=url_of("practise", words))
    assert Visit.objects.get().queue == entries


def test_a_member_has_a_limited_number_of_lists(user_client, words, monkeypatch):
    monkeypatch.setattr("memori.views.lists.MOST_LISTS", 1)
    assertContains(submit(user_client, NEW, FIELDS | {"text": "chat"}), "Delete one first")
    assert (
        submit(user_client, url_of("edit_list", words), FIELDS | {"text": "chat"}).status_code
        == 302
    )


def test_a_stale_form_keeps_the_other_tab_s_change(user_client, words):
    older = user_client.get(url_of("edit_list", words))
    WordList.objects.update(text="hiver")
    submit(user_client, older, {"title": "Week 4"})
    assert (reread(words).title, reread(words).lines) == ("Week 4", ["hiver"])


def test_a_list_is_practised_alone_as_homework_is(user, user_client, words):
    def practise():
        submit(user_client, words.get_absolute_url(), action=url_of("practise", words))
        return Visit.objects.latest("pk")

    visit = practise()
    assertContains(spell(user_client, visit, "forêt"), "Right!")
    assertContains(spell(user_client, visit, "lété"), "Not quite")
    assertContains(user_client.get(words.get_absolute_url()), "1 of 2 right at the first try")
    assert practise().queue == ["l’été", "forêt"]
    assert (Game.objects.count(), exported(user)["practice"][0]["title"]) == (0, "Week 3")


def test_nobody_else_can_choose_a_list(stranger_client, client, words):
    for visitor in (stranger_client, client):
        page = submit(visitor, "/memori/class/", {"name": "Host", "word_list": words.pk})
        assertContains(page, "no such list")
        assertNotContains(page, "Week 3")
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("counts", "help_text"), [(True, "hyphens count"), (False, "do not count")]
)
def test_the_class_page_says_what_counts_in_its_list(user_client, words, counts, help_text):
    WordList.objects.update(accents_count=counts)
    page = user_client.get(url_of("list_class_game", words))
    assertContains(page, help_text)
    assert ("do not count" in page.text) is not counts


def test_a_class_gets_the_whole_list_and_a_rematch_gets_it_as_edited(user_client, stranger, words):
    WordList.objects.update(accents_count=False)
    submit(user_client, url_of("list_class_game", words), {"name": "Host"})
    room = Room.objects.get()
    assert room.strings == ["l’été", "forêt"]
    room.join(stranger, "Pupil", room.options)
    room.end()
    edit = {"text": "à, forêt, printemps", "accents_count": "on", "language": "en"}
    submit(user_client, url_of("edit_list", words), edit)
    submit(user_client, room.get_absolute_url(), action=room_url("rematch", room))
    rematch = reread(room).rematch
    assert rematch.strings == ["à", "forêt", "printemps"]
    for row in (rematch, *rematch.games):
        assert (row.accents_count, row.marks_count, row.phrase_language) == (True, True, "en")


def test_a_stored_game_of_a_list_is_judged_as_it_was_and_leads_to_practice(
    user, user_client, words
):
    game = Game.objects.start(user, KNOCK_OUT, word_list=words)
    assert send(user_client, "show", game).context["screen"].pad == ()
    send(user_client, "answer", game, answer="lété")
    send(user_client, "show", game)
    verdict = send(user_client, "answer", game, answer="foret")
    assertContains(verdict, "One letter off")
    assertContains(verdict, "This attempt scores 4.")
    game.stop()
    again = submit(user_client, game.get_absolute_url())
    assert again.url == Visit.objects.get().get_absolute_url()


def test_a_list_s_last_word_has_no_fresh_string(user, user_client, words):
    game = Game.objects.start(user, KNOCK_OUT, word_list=words)
    play_round(game)
    assertNotContains(send(user_client, "show", game), "Fresh string")
    assertContains(send(user_client, "show", game), "cut short can be seen", status_code=422)


def test_a_stored_room_plays_a_list_without_being_given_it(user, stranger_client, stranger, words):
    room = Room.objects.open(user, "Host", KNOCK_OUT, words)
    page = submit(stranger_client, room.get_absolute_url(), {"name": "Pupil"}, follow=True)
    assert play_round(reread(room).games[1]).rounds[-1].text == "l’été"
    for text in (page.text, str(exported(stranger))):
        assert "forêt" not in text
        assert "Week 3" not in text
    room.end()
    submit(stranger_client, room.get_absolute_url(), action=room_url("rematch", room))
    assert reread(room).rematch is None


def test_a_game_whose_list_was_deleted_says_so(user, user_client, words):
    game = Game.objects.start(user, KNOCK_OUT, word_list=words)
    question = submit(user_client, url_of("edit_list", words), action=url_of("delete_list", words))
    confirm(user_client, question)
    assertContains(send(user_client, "show", game), "has been deleted", status_code=422)
    game.stop()
    assertContains(submit(user_client, game.get_absolute_url(), follow=True), "has been deleted")
