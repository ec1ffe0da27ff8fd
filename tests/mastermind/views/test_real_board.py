import html
import re

import pytest
from bs4 import BeautifulSoup

from config.kit.models import User
from mastermind.rules import score, to_digits
from tests.mastermind.games import fresh, make_game
from tests.support import HTMX, fields_of, submit

pytestmark = pytest.mark.django_db

PAGE = "/mastermind/real-board/"


def url_of(*rows, more=""):
    return f"{PAGE}?pegs=4&colours=6{more}" + "".join(f"&row={row}" for row in rows)


def holes(digits, prefix=""):
    return {f"{prefix}hole_{hole}": digit for hole, digit in enumerate(digits, start=1)}


def save_row(client, page, values):
    sent = fields_of(client.get(page), form_id="row-form") | values
    return client.get(PAGE, sent)


def ask(client, page, question):
    return submit(client, page, {"ask": question}, form_id="ask", headers=HTMX)


def links(response, selector):
    return [link["href"] for link in BeautifulSoup(response.text, "html.parser").select(selector)]


def test_a_row_goes_into_the_url_and_nothing_is_told_or_stored(client):
    added = save_row(client, PAGE, holes("0012") | {"exact": 1, "misplaced": 1})
    assert added.url == url_of("0012-1-1") + "#row-form"
    page = client.get(added.url).text
    assert "4 pegs · 6 colours · any repeats" in page
    assert "230" not in re.sub("<[^>]*>", "", page)
    assert "230 codes still fit" in ask(client, added.url, "count").text
    assert not User.objects.exists()


def test_a_row_is_changed_or_removed(client):
    (_, change) = links(client.get(url_of("0012-1-1", "3345-0-1")), "#entered a")
    assert save_row(client, change, {"exact": 2}).url.startswith(url_of("0012-1-1", "3345-2-1"))
    assert links(client.get(change), "#remove-row") == [url_of("0012-1-1")]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (holes("001"), "Fill all 4 holes"),
        (holes("0012") | {"exact": 3, "misplaced": 2}, "at most 4 marks"),
        (holes("0012") | {"exact": "x"}, "Select a valid choice"),
    ],
)
def test_a_bad_row_is_refused_and_kept(client, values, cause):
    page = save_row(client, url_of("3345-0-1"), values)
    assert cause in page.text
    assert fields_of(page, form_id="row-form")["hole_3"] == "1"
    assert len(page.context["rows"]) == 1


@pytest.mark.parametrize(
    ("query", "cause", "rows"),
    [
        ("row=0012-1-1&row=0016-1-1&row=%00&row=0012-4-1", "colours: rows 2, 3 and 4.", 1),
        ("pegs=99&row=0012-1-1", "3 to 8 pegs", 1),
        ("colours=%C2%B2", "4 to 10 colours", 0),
        ("repeats=0", "1, 2 or 3, or none", 0),
        ("pegs=5&colours=4&repeats=1", "a colour has to repeat", 0),
        ("pegs=8&colours=10", "100,000,000 codes", 0),
        ("row=0012-1-1&" * 31, "at most 30 rows", 30),
    ],
    ids=range(7),
)
def test_a_bad_link_names_its_fault_and_keeps_the_rest(client, query, cause, rows):
    page = client.get(f"{PAGE}?{query}")
    assert (cause in page.text, len(page.context["rows"])) == (True, rows)


def test_what_is_certain_comes_with_its_reasons(client):
    said = html.unescape(ask(client, url_of("5555-0-0", "0000-2-0", "5551-1-0"), "certain").text)
    assert "Blue goes in hole 4. The code has two reds, and there is no purple." in said
    assert "Row 1 has no mark, so there is no purple." in said
    assert "nothing certain" in ask(client, PAGE, "certain").text


@pytest.mark.parametrize(("start", "code"), [(PAGE, (5, 5, 2, 5)), (f"{PAGE}?pegs=3", (0, 4, 1))])
def test_the_coach_breaks_a_code_that_the_player_thinks_of(client, start, code):
    page, guess = start, None
    for _ in range(6):
        answer = ask(client, page, "guess")
        guess = answer.context["outlook"].guess
        (prefilled,) = links(answer, "#use-suggestion")
        page = save_row(client, prefilled, score(guess, code)._asdict()).url
        if guess == code:
            break
    assert f"row={to_digits(code)}-{len(code)}-0" in page
    assert "Cracked" in client.get(page).text


def test_a_wrongly_marked_row_is_found_and_each_offer_mends_the_board(client):
    page = client.get(url_of("0000-1-0", "1111-0-0", "0000-2-0"))
    assert "No code of this format fits these rows" in page.text
    answer = ask(client, page, "guess")
    assert [suspect["move"].number for suspect in answer.context["suspects"]] == [1, 3]
    offers = links(answer, ".suspect a")
    assert url_of("0000-2-0", "1111-0-0", "0000-2-0") in offers
    assert not any(client.get(offer).context["is_impossible"] for offer in offers)


def test_with_the_code_every_row_is_checked(client):
    def check(page, code):
        return submit(client, page, holes(code, "code-"), form_id="code-form", headers=HTMX)

    checked = check(url_of("0123-1-2", "0011-2-1"), "0315")
    assert "Row 2 should have: 2 exact, 0 misplaced." in checked.text
    assert "Row 1 should" not in checked.text
    (corrected,) = links(checked, "#correct-rows")
    assert "Every row is marked rightly" in check(corrected, "0315").text
    assert "Fill all 4 holes" in check(corrected, "031").text


@pytest.mark.parametrize(
    ("asked", "is_marked"),
    [
        (["0123-1-2", "4444-0-0", "0135-2-2"], True),
        (["0135-2-2"], True),
        (["0135-2-2", "2222-0-0", "0123-1-2"], True),
        (["0123-1-2", "5555-0-0"], False),
        (["0123-2-1"], False),
        ([], False),
    ],
)
def test_asking_about_one_s_own_game_marks_it(user, stranger, user_client, asked, is_marked):
    rows = ["0123", "4444", "0135"]
    own, over, other = (
        make_game(user, *rows),
        make_game(user, *rows, "0315"),
        make_game(stranger, *rows),
    )
    page = user_client.get(url_of(*asked))
    assert not fresh(own).assisted
    answer = ask(user_client, page, "count")
    assert fresh(own).assisted == (own.get_absolute_url() in answer.text) == is_marked
    assert not fresh(over).assisted
    assert not fresh(other).assisted


@pytest.mark.parametrize(
    ("guess", "verdict", "answer"),
    [("0315", "Cracked", "1 code still fits"), ("3015", "No code of", "No code of")],
)
def test_a_guess_at_one_s_own_game_is_not_judged_until_one_asks(
    user, user_client, stranger_client, guess, verdict, answer
):
    own = make_game(user, "0123", "0135")
    page = url_of("0123-1-2", "0135-2-2", f"{guess}-4-0")
    assert verdict in stranger_client.get(page).text
    shown = user_client.get(page)
    assert verdict not in shown.text
    assert "Which row is wrong?" not in shown.text
    assert not fresh(own).assisted
    assert answer in ask(user_client, shown, "count").text
    assert fresh(own).assisted


def test_the_limit_on_hints_applies(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hints": (2, 60)}
    assert [ask(client, PAGE, "count").status_code for _ in range(3)] == [200, 200, 429]
