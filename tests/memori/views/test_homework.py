from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from config.kit.locales import ZONE_COOKIE
from config.kit.models import User
from memori import account
from memori.models import Answer, Homework, Pupil, Visit
from tests.memori.support import (
    exported,
    finished_game,
    homework_of,
    reread,
    sheets_of,
    spell,
    stored_text,
    work_through,
)
from tests.support import (
    FRENCH,
    HTMX,
    PASSWORD,
    client_for,
    confirm,
    fields_of,
    in_parallel,
    submit,
)

pytestmark = pytest.mark.django_db
MISSING = "This homework is not available"


@pytest.fixture
def homework(user):
    return homework_of(user)


@pytest.fixture
def pupil(homework, guest):
    return homework.join(guest, "Léa")


def seen(response):
    return BeautifulSoup(response.text, "html.parser").get_text(" ", strip=True)


def table(response, name):
    rows = BeautifulSoup(response.text, "html.parser").select(f"#{name} tr")
    return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in rows]


def begin(client, pupil, **button):
    url = submit(client, pupil.get_absolute_url(), button).url
    return Visit.objects.get(pk=url.split("/")[-2])


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_one_tap_gives_a_link_and_a_code_for_a_week(user, user_client, client):
    words = user.memori_lists.create(title="Week 3", text="cat", language="en")
    page = submit(user_client, words.get_absolute_url(), follow=True)
    homework = Homework.objects.get()
    assert homework.last_day == timezone.localdate() + timedelta(days=7)
    assertContains(page, homework.get_absolute_url())
    code = BeautifulSoup(page.text, "html.parser").select_one("#join-code").text
    assertRedirects(submit(client, "/memori/", {"code": code.lower()}), homework.get_absolute_url())


def test_a_form_sent_again_with_another_day_sets_one_homework(user, user_client):
    words = user.memori_lists.create(title="Week 3", text="cat", language="en")
    page = user_client.get(words.get_absolute_url())
    for days in (3, 3, 4):
        submit(user_client, page, {"last_day": timezone.localdate() + timedelta(days=days)})
    assert Homework.objects.get().last_day == timezone.localdate() + timedelta(days=4)


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("2001-01-01", "is past"),
        ("9999-12-31", "within a year"),
        ("soon", "valid"),
        ("", "required"),
    ],
)
def test_a_day_that_cannot_be_the_last_is_refused(user_client, homework, day, message):
    for url in (homework.word_list.get_absolute_url(), homework.results_url):
        assertContains(submit(user_client, url, {"last_day": day}), message)
    assert Homework.objects.get().last_day == homework.last_day


def test_it_ends_at_the_teacher_s_midnight(user, user_client):
    words = user.memori_lists.create(title="Week 3", text="cat", language="en")
    user_client.cookies[ZONE_COOKIE] = "America/Montreal"
    day = timezone.localdate() + timedelta(days=2)
    submit(user_client, words.get_absolute_url(), {"last_day": day})
    midnight = datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(days=1)
    for hour, is_over in [(3, False), (6, True)]:
        with time_machine.travel(midnight + timedelta(hours=hour)):
            assert Homework.objects.get().is_over is is_over


def test_two_children_share_a_device_and_come_back_another_day(client, homework):
    link = homework.get_absolute_url()
    first, second = (submit(client, link, {"name": name}).url for name in ("Léa", "Tom"))
    assert first != second
    with days_later(3):
        for url in (link, "/memori/", "/"):
            for own_page in (first, second):
                assertContains(client.get(url), own_page)
        assert submit(client, link, {"name": "lea"}).url == first


def test_a_name_in_use_elsewhere_is_refused_and_gives_nothing_away(client, homework, pupil):
    visit = pupil.start_practice()
    assertNotContains(client.get(homework.get_absolute_url()), "Léa")
    assertContains(submit(client, homework.get_absolute_url(), {"name": "LEA"}), "another device")
    assert User.objects.count() == 2
    submit(client, homework.get_absolute_url(), {"name": "Tom"})
    for url in (pupil.get_absolute_url(), visit.get_absolute_url()):
        assert client.get(url).status_code == 404
    assert spell(client, visit, "x").status_code == 404


def test_a_child_is_told_how_to_get_past_a_parent_s_login(guest_client, homework, pupil, stranger):
    def type_name():
        return submit(guest_client, homework.get_absolute_url(), {"name": pupil.name})

    def log_in(**choice):
        login = {"login": stranger.username, "password": PASSWORD}
        submit(guest_client, "/accounts/login/", login | choice)

    log_in()
    assertContains(type_name(), "log out to go on")
    submit(guest_client, "/accounts/logout/", {})
    assert type_name().url == pupil.get_absolute_url()

    log_in(take_homework="on")
    submit(guest_client, "/accounts/logout/", {})
    assertContains(type_name(), "Log in to it to go on")
    log_in()
    assert type_name().url == pupil.get_absolute_url()


@pytest.mark.parametrize("takes_games", [False, True])
@pytest.mark.parametrize("takes_homework", [False, True])
def test_games_and_homework_join_an_account_each_by_its_own_box(
    guest, guest_client, pupil, stranger, takes_games, takes_homework
):
    game = finished_game(guest, 3)
    form = guest_client.get("/accounts/login/")
    assertContains(form, "Spelling homework: Léa")
    values = {"login": stranger.username, "password": PASSWORD}
    if not takes_games:
        values["leave_games"] = "on"
    if takes_homework:
        values["take_homework"] = "on"
    submit(guest_client, form, values)
    assert reread(game).player == (stranger if takes_games else guest)
    assert reread(pupil).player == (stranger if takes_homework else guest)
    assert User.objects.filter(is_guest=True).exists() is not (takes_games and takes_homework)


def test_starting_afresh_names_the_homework(guest_client, pupil):
    assertContains(guest_client.get("/accounts/start-afresh/"), "Spelling homework: Léa")


def test_a_name_corrected_after_a_lost_reply_replaces_only_an_unused_one(guest_client, homework):
    page = guest_client.get(homework.get_absolute_url())
    for name in ("Lae", "Lea"):
        submit(guest_client, page, {"name": name})
    Pupil.objects.get(name="Lea").start_practice()
    submit(guest_client, page, {"name": "Tom"})
    assert sorted(Pupil.objects.values_list("name", flat=True)) == ["Lea", "Tom"]


def test_a_full_homework_says_so(client, homework, pupil, monkeypatch):
    monkeypatch.setattr("memori.models.homework.MOST_PUPILS", 1)
    assertContains(submit(client, homework.get_absolute_url(), {"name": "Tom"}), "already has 1")


def test_practice_asks_every_word_and_a_miss_until_it_is_right(guest_client, pupil):
    visit = begin(guest_client, pupil)
    assertContains(guest_client.get(visit.get_absolute_url()), ">it’s</p>")
    miss = spell(guest_client, visit, "its")
    assertContains(miss, "This word will come back")
    assertContains(miss, '<span class="tile lit">&#x27;</span>')
    assertContains(guest_client.get(visit.get_absolute_url(), headers=HTMX), ">Paris</p>")
    for typed in ("paris", "because", "itz"):
        spell(guest_client, visit, typed)
    assert spell(guest_client, visit, "It's")["HX-Redirect"] == visit.get_absolute_url()
    assert [one.word for one in visit.answers.all()] == ["it’s", "Paris", "because", "it’s", "it’s"]
    summary = guest_client.get(visit.get_absolute_url()).context["summary"]
    assert (summary.right, summary.misses[0].answer.typed) == (["Paris", "because"], "its")


def test_the_next_visit_starts_with_the_misses(guest_client, pupil):
    work_through(pupil.start_practice(), {"because": "becos"})
    with days_later(1):
        assert begin(guest_client, pupil).queue == ["because", "it’s", "Paris"]


def test_the_test_asks_each_word_once_and_shows_none_until_it_is_over(guest_client, pupil):
    test = begin(guest_client, pupil, test="yes")
    pages = [guest_client.get(test.get_absolute_url())]
    pages += [spell(guest_client, test, "wrong") for _ in range(2)]
    said = []
    for page in pages:
        assert not any(word in seen(page) for word in ("it’s", "Paris", "because", "Not quite"))
        buttons = BeautifulSoup(page.text, "html.parser").select("[data-say]")
        said.append([button["data-say"] for button in buttons])
    assert sorted(said) == [["Paris"], ["because"], ["it’s", "I think it’s late."]]
    assert begin(guest_client, pupil, test="yes") == test
    spell(guest_client, test, reread(test).word)
    assertContains(guest_client.get(test.get_absolute_url()), "Right answers: 1 of 3")
    assertNotContains(guest_client.get(pupil.get_absolute_url()), 'id="take-test"')
    assert pupil.start_test() == test


@pytest.mark.parametrize(
    ("typed", "message"), [(" ?", "Type the word"), ("a" * 101, "at most 100"), ("a\0", "Null")]
)
def test_an_unusable_answer_is_asked_for_again_without_the_word(
    guest_client, pupil, typed, message
):
    response = spell(guest_client, pupil.start_practice(), typed)
    assertContains(response, message, status_code=422)
    assert "it’s" not in response.text
    assert not Answer.objects.exists()


def test_an_answer_sent_twice_or_from_an_old_tab_counts_once(guest_client, pupil):
    visit = pupil.start_practice()
    spell(guest_client, visit, "its")
    assertContains(spell(guest_client, visit, "its", turn=0), "Not quite", status_code=409)
    assertContains(spell(guest_client, visit, "it's", turn=0), "earlier answer", status_code=409)
    assertContains(spell(guest_client, visit, "x", turn="9" * 30), "moved on", status_code=409)
    assert visit.answers.count() == 1


def test_parallel_answers_and_names_count_once(transactional_db, homework, pupil, guest):
    visit = pupil.start_practice()
    clients = [client_for(guest) for _ in range(5)]
    replies = in_parallel([partial(spell, client, visit, "its", turn=0) for client in clients])
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 4
    link = homework.get_absolute_url()
    in_parallel([partial(submit, Client(), link, {"name": "Tom"}) for _ in range(5)])
    assert homework.pupils.count() == 2


def test_after_its_last_day_it_takes_nothing_until_the_teacher_extends_it(
    user_client, guest_client, client, homework, pupil
):
    visit = pupil.start_practice()
    forms = client.get(homework.get_absolute_url()), guest_client.get(pupil.get_absolute_url())
    with days_later(8):
        assertContains(submit(client, forms[0], {"name": "Late"}), "has ended")
        assertContains(submit(guest_client, forms[1], {"test": "yes"}, follow=True), "has ended")
        assert "HX-Redirect" in spell(guest_client, visit, "it's")
        assertContains(guest_client.get(visit.get_absolute_url()), "has ended")
        assert (Pupil.objects.count(), Visit.objects.count(), Answer.objects.count()) == (1, 1, 0)
        assert account.resumable(pupil.player) == []
        submit(user_client, homework.results_url, {"last_day": timezone.localdate()})
        assertContains(spell(guest_client, visit, "it's"), "Right!")


@pytest.fixture
def done(homework, pupil, stranger):
    for _ in range(2):
        work_through(pupil.start_practice(), {"it’s": "its"})
    work_through(pupil.start_test(), {"because": "=becos"})
    other = homework.join(stranger, "=Ali")
    other.start_practice().answer(0, "Its")
    return homework


def test_the_teacher_sees_pupils_by_words_and_the_commonest_misspellings(user_client, done):
    page = user_client.get(done.results_url)
    assert table(page, "practice") == [
        ["Name", "Right", "it’s", "Paris", "because", "Practices finished"],
        ["=Ali", "0/1 (2 not done)", "Its", "", "", "0"],
        ["Léa", "2/3", "its", "✓", "✓", "2"],
        ["Right", "", "0/2", "1/1", "1/1", ""],
    ]
    assert table(page, "test")[2] == ["Léa", "2/3", "✓", "✓", "=becos"]
    assert table(page, "misspellings")[1:] == [["it’s", "its", "2"], ["because", "=becos", "1"]]


def test_the_download_says_the_same(user_client, done):
    url = reverse("memori:homework_spreadsheet", args=[done.code])
    practice, test, misspellings = sheets_of(user_client.get(url))
    assert practice[1:] == [("=Ali", 0, 1, "Its", None, None), ("Léa", 2, 3, "its", "✓", "✓")]
    assert test[2] == ("Léa", 2, 3, "✓", "✓", "=becos")
    assert misspellings[1] == ("it’s", "its", 2)
    assert len(sheets_of(user_client.get(url, headers=FRENCH))) == 3


def test_editing_or_deleting_the_list_leaves_the_homework_unless_asked(user_client, done):
    submit(
        user_client, reverse("memori:edit_list", args=[done.word_list_id]), {"text": "Paris, sun"}
    )
    assert reread(done).lines == ["it’s", "Paris", "because"]
    confirm(user_client, submit(user_client, done.results_url, action=f"{done.results_url}update/"))
    done.word_list.delete()
    assert table(user_client.get(done.results_url), "practice")[2] == [
        "Léa",
        "1/1 (1 not done)",
        "✓",
        "",
        "2",
    ]


def test_a_word_retyped_with_other_capitals_or_apostrophes_keeps_its_answers(user_client, done):
    Homework.objects.update(text="It's\nparis\nbecause")
    done.pupil_named("Léa").start_practice().answer(0, "it's")
    page = user_client.get(done.results_url)
    assert table(page, "practice")[2] == ["Léa", "2/3", "its", "✓", "✓", "2"]
    assert table(page, "misspellings")[1] == ["It's", "its", "2"]


def test_ended_homework_does_not_invite_to_practise(guest_client, pupil):
    Homework.objects.update(last_day=timezone.localdate() - timedelta(days=2))
    assertContains(guest_client.get(pupil.get_absolute_url()), "You did not practise.")


def test_names_and_answers_go_with_the_homework(user_client, guest_client, done):
    confirm(user_client, submit(user_client, done.results_url, action=f"{done.results_url}delete/"))
    assert not any(text in stored_text() for text in ("léa", "becos"))
    assertContains(guest_client.get(done.get_absolute_url()), MISSING, status_code=404)


def test_the_teacher_removes_one_pupil(user_client, done, pupil):
    # The button has a `formaction`, which `submit` does not read.
    url = reverse("memori:remove_pupil", args=[done.code, pupil.pk])
    page = user_client.get(done.results_url)
    assertContains(page, f'formaction="{url}"')
    question = user_client.post(url, fields_of(page, done.results_url))
    assertContains(question, "Remove Léa?")
    confirm(user_client, question)
    assert [one.name for one in done.pupils.all()] == ["=Ali"]


@pytest.mark.parametrize(("days", "is_kept"), [(7 + 90, True), (7 + 91, False)])
def test_names_and_answers_go_ninety_days_after_the_end(done, days, is_kept):
    with days_later(days):
        account.tidy()
    assert [text in stored_text() for text in ("léa", "becos")] == [is_kept] * 2


def test_names_and_answers_go_with_the_pupil_s_or_the_teacher_s_account(done, user, guest):
    guest.delete()
    assert [text in stored_text() for text in ("léa", "becos", "=ali")] == [False, False, True]
    user.delete()
    assert not any(text in stored_text() for text in ("=ali", "it’s late", "week 3"))


def test_the_page_that_deletes_an_account_names_the_homework(
    done, user_client, stranger_client, admin_client
):
    def listed(client):
        page = BeautifulSoup(client.get("/accounts/delete/").text, "html.parser")
        return [item.get_text(strip=True) for item in page.select("#memori-deleted li")]

    assert listed(user_client) == [
        "1 word list",
        "The homework “Week 3”, with the results of 2 pupils",
    ]
    assert listed(stranger_client) == ["=Ali’s answers in “Week 3”"]
    assert listed(admin_client) == []


def test_a_suspended_teacher_s_homework_closes(user, guest_client, homework, pupil):
    visit = pupil.start_practice()
    User.objects.filter(pk=user.pk).update(is_active=False)
    for row in (homework, pupil, visit):
        page = guest_client.get(row.get_absolute_url())
        assertContains(page, MISSING, status_code=404)
        assert seen(page) == seen(guest_client.get("/memori/homework/never-set/"))
    assert spell(guest_client, visit, "its").text.startswith(MISSING)
    assertContains(submit(guest_client, "/memori/", {"code": homework.join_code}), "No open room")
    assertNotContains(guest_client.get("/memori/"), "Week 3")


def test_a_guest_s_homework_joins_the_account_beside_its_own(done, guest, guest_client, stranger):
    values = {"login": stranger.username, "password": PASSWORD, "take_homework": "on"}
    submit(guest_client, "/accounts/login/", values)
    assert sorted(one.name for one in stranger.memori_pupils.all()) == ["=Ali", "Léa"]
    assert account.count_resumable(stranger) == 2


def test_each_downloads_their_own_part_and_no_code(done, user, stranger):
    (homework,) = exported(user)["homework"]
    assert [one["name"] for one in homework["pupils"]] == ["Léa", "=Ali"]
    assert not any(code in str(homework) for code in (done.code, done.join_code))
    (own,) = exported(stranger)["practice"]
    assert own["visits"][0]["answers"] == [{"word": "it’s", "typed": "Its", "is_right": False}]
    assert "Léa" not in str(exported(stranger))
