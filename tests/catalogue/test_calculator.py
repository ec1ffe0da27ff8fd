import re
from html import unescape

import pytest

from catalogue.models import Puzzle
from tests.catalogue.cases import SOLVER_CASES
from tests.catalogue.pages import url
from tests.support import FRENCH, HTMX, PASSWORD, fields_of, submit

pytestmark = pytest.mark.django_db
JSON = {"Accept": "application/json"}


def answer(client, **typed):
    return client.get(url("solve", **typed), headers=JSON)


def save(client, page=None, **typed):
    """Presses "Save puzzle", which sends the calculator's form to another URL than its own."""
    shown = fields_of(page or client.get(url("solve")), form_id="calculator")
    return client.post(url("save"), shown | typed)


def follow(client, response, link_text):
    """The facts that the link with this text leads to."""
    pattern = rf'href="([^"]+)">(?:<b>)?{link_text}'
    return client.get(unescape(re.search(pattern, response.text)[1])).context["calculation"]


def test_json_gives_the_recorded_answers(client):
    for case in SOLVER_CASES:
        body, expected = answer(client, **case["given"]).json(), case["answer"]
        if expected["status"] == "contradictory":
            assert sorted(body["conflict"]) in expected["smallestConflicts"]
        else:
            assert expected.items() <= body.items()


def test_json_lists_candidates_squarest_first_and_likely_grids_best_first(client):
    body = answer(client, pieces="1 000", width="70", height="50,0").json()
    assert body["candidates"][:2] == [{"rows": 25, "columns": 40}, {"rows": 40, "columns": 25}]
    assert body["likely"][0] == {"rows": 28, "columns": 36}


def test_a_size_in_inches_ranks_like_the_same_size_in_centimetres(client):
    inches = answer(client, boxPieces=1000, width=27.56, height=19.69, unit="in").json()
    assert inches == answer(client, boxPieces=1000, width=70, height=50).json()


@pytest.mark.parametrize(
    ("typed", "at_fault"),
    [
        ({"rows": "0", "aspectRatio": "wide"}, {"rows", "aspectRatio"}),
        ({"rows": 2000, "columns": 2000}, {"rows", "columns"}),
        ({"format": "oval", "boxPieces": "-1"}, {"format", "boxPieces"}),
        ({"width": "nan", "height": "1e999", "unit": "\0"}, {"width", "height", "unit"}),
        ({"width": "0", "pieces": "9" * 9000}, {"width", "pieces"}),
        ({"rows": 7, "aspectRatio": "9" * 90}, {"rows", "aspectRatio"}),
    ],
)
def test_invalid_input_is_named_in_json_and_kept_on_the_page(client, typed, at_fault):
    response = answer(client, **typed)
    assert (response.status_code, response.json()["status"]) == (400, "invalid")
    assert set(response.json()["errors"]) == at_fault
    page = client.get(url("solve", **typed)).text
    assert page.count('class="field-error"') == len(at_fault)
    assert all(f'value="{typed[name]}"' in page for name in at_fault - {"format", "unit"})


@pytest.mark.parametrize(
    "typed",
    [
        {"aspectRatio": "9" * 100},
        {"aspectRatio": "0." + "0" * 90 + "1", "boxPieces": 1000},
        {"columns": 1_000_000, "format": "landscape"},
        {"border": 1_000_000, "boxPieces": 1_000_000, "width": "0.1", "height": "3000"},
    ],
)
def test_extreme_facts_still_get_a_page(client, typed):
    assert answer(client, **typed).json()["status"] == "insufficient"
    assert client.get(url("solve", **typed)).status_code == 200


def test_caches_keep_json_pages_and_fragments_apart(client):
    assert {"Accept", "HX-Request"} <= set(answer(client)["Vary"].split(", "))


def test_typing_gets_the_answer_and_a_tidy_address_but_no_input(client):
    response = client.get(url("solve", pieces=96, aspectRatio="3:2", rows=""), headers=HTMX)
    assert "One grid fits: 12 columns × 8 rows" in response.text
    assert "<input" not in response.text
    assert response["HX-Replace-Url"] == "/catalogue/solve/?pieces=96&aspectRatio=3%3A2"


def test_several_grids_come_with_what_is_certain_and_what_would_settle_it(client):
    response = client.get(url("solve", pieces=12, border=10))
    derived = {
        line.fact: line.text for line in response.context["calculation"].lines if line.derived
    }
    assert derived == {"inside": "2"}
    assert "would settle it: rows, columns, aspect ratio or format." in response.text
    assert str(follow(client, response, "3 × 4").grid) == "3 × 4"


def test_an_endless_family_is_said_to_be_endless(client):
    assert "Endlessly many grids fit" in client.get(url("solve", rows=25)).text


def test_picking_an_estimate_moves_the_count_to_the_box(client):
    picked = follow(client, client.get(url("solve", pieces=1000, width=70, height=50)), "36 × 28")
    assert (picked.grid.pieces, picked.box_pieces, picked.size.width) == (1008, 1000, 70)


def test_a_contradiction_is_a_sentence_with_ways_out(client):
    response = client.get(url("solve", pieces=1000, columns=36, rows=28))
    assert "No grid has 1,000 pieces and 28 rows." in response.text
    assert follow(client, response, "Change “Pieces” to 1,008").facts.pieces == 1008
    assert follow(client, response, "Keep 1,000 as the count").box_pieces == 1000


def test_a_repair_works_with_french_thousands_marks(client):
    response = client.get(url("solve", pieces=1000, columns=36, rows=28), headers=FRENCH)
    assert "1\xa0000 pièces et 28 lignes" in response.text
    assert follow(client, response, "Mettre").facts.pieces == 1008


@pytest.mark.parametrize(
    ("typed", "headers", "shown"),
    [("1.6", FRENCH, "1,6"), ("1,6", {}, "1.6"), ("1.333...", FRENCH, "1,333...")],
)
def test_a_ratio_is_quoted_with_the_readers_decimal_mark(client, typed, headers, shown):
    page = client.get(url("solve", aspectRatio=typed, format="square"), headers=headers)
    assert f" {shown} " in page.text


def test_saving_takes_one_step_and_a_repeat_adds_nothing(user, user_client):
    page = user_client.get(url("solve"))
    for _ in range(2):
        response = save(user_client, page, pieces="96", aspectRatio="3:2")
    puzzle = user.puzzles.get()
    assert response.url == puzzle.get_absolute_url()
    assert (puzzle.columns, puzzle.facts.given) == (12, ("pieces", "aspectRatio"))


def test_saving_survives_a_login(user, client):
    login = save(client, columns="36", rows="28", width="70").url
    assert not Puzzle.objects.exists()
    page = submit(client, login, {"login": user.username, "password": PASSWORD}, follow=True)
    assert (page.context["puzzle"].pieces, page.context["puzzle"].width) == (1008, 70)
    client.get(url("save"))
    assert user.puzzles.count() == 1


def test_saving_survives_a_sign_up(client):
    login = client.get(save(client, pieces="12").url)
    typed = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    page = submit(client, login.context["signup_url"], typed, follow=True)
    assert (page.context["puzzle"].pieces, page.context["mine"]) == (12, True)


def test_a_link_alone_saves_nothing(user_client):
    user_client.get(url("save", pieces=12))
    assert not Puzzle.objects.exists()


def test_a_contradiction_is_not_saved_and_stays_typed(user_client):
    response = save(user_client, pieces="10", rows="3")
    assert response.url == url("solve", pieces=10, rows=3, unit="cm")
    assert not Puzzle.objects.exists()


def test_an_empty_calculator_saves_nothing(user_client):
    page = user_client.get(save(user_client, pieces=" ").url)
    assert "Type what you know of the puzzle" in page.text
    assert not Puzzle.objects.exists()


def test_a_correction_after_a_lost_reply_changes_the_same_puzzle(user, user_client):
    page = user_client.get(url("solve"))
    for pieces in ("96", "96", "108"):
        save(user_client, page, pieces=pieces)
    assert user.puzzles.get().pieces == 108


def test_a_grid_picked_in_the_calculator_is_saved_as_an_estimate(user, user_client):
    page = user_client.get(url("solve", pieces=1000, aspectRatio="1.4"))
    assert answer(user_client, pieces=1000, aspectRatio="1.4").json()["status"] == "contradictory"
    link = unescape(re.search(r'href="([^"]+)"><b>38 × 27', page.text)[1])
    save(user_client, user_client.get(link))
    puzzle = user.puzzles.get()
    assert (puzzle.pieces, puzzle.box_pieces, puzzle.grid_source) == (1026, 1000, "estimate")


def test_strips_are_folded_away_on_the_page_and_kept_in_json(client):
    shown, folded = client.get(url("solve", pieces=500)).text.split('<details id="strips">')
    assert ("25 × 20" in shown, "500 × 1" in shown, "500 × 1" in folded) == (True, False, True)
    assert {"columns": 500, "rows": 1} in answer(client, pieces=500).json()["candidates"]


def test_the_calculator_makes_no_query_for_a_visitor(client, django_assert_num_queries):
    with django_assert_num_queries(0):
        client.get(url("solve", boxPieces=1000, width=70, height=50))


@pytest.mark.parametrize(("page", "queries"), [("solve", 3), ("check", 2)])
def test_the_queries_of_a_members_pages(user_client, django_assert_num_queries, page, queries):
    with django_assert_num_queries(queries):
        user_client.get(url(page))
