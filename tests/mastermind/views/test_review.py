import re
from random import Random

import pytest
from django.urls import reverse

from mastermind import coach, solver
from mastermind.levels import LEVELS
from mastermind.models import Game, Move
from mastermind.models import coach as stored
from mastermind.views import coach as views
from tests.mastermind.brute_force import fitting
from tests.mastermind.games import fresh, make_game, play, start_game, url, wrong_guess
from tests.support import FRENCH, HTMX, submit


def step(client, game, **headers):
    return " ".join(client.post(url("review", game), headers=HTMX | headers).text.split())


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(views, "REVIEW_STEP_SECONDS", 3600)


def test_a_review_counts_grades_and_finds_the_point_of_certainty(user, user_client):
    page = step(user_client, make_game(user, "4444", "4444", "0351", "3015", "1305", "0315"))
    assert "360 → <b>120</b>" in page
    assert "<td>200</td>" in page.partition('<details id="figures"')[2]
    assert "Wasted guess" in page
    assert "The code was certain after row 5." in page


@pytest.mark.parametrize(
    ("guesses", "verdict"),
    [([], "nothing to review"), (["0123"], "never narrowed"), (["0315"], "in row 1, before")],
)
def test_other_verdicts(user, user_client, guesses, verdict):
    game = make_game(user, *guesses)
    game.give_up()
    assert verdict in step(user_client, game)


def test_a_review_advances_by_steps_and_is_computed_once(user, user_client, monkeypatch):
    monkeypatch.setattr(views, "REVIEW_STEP_SECONDS", 0)
    game = make_game(user, "0123", "0315")
    assert 'value="0"></progress>' in user_client.get(url("review", game)).text
    assert not Move.objects.filter(review__isnull=False).exists()
    assert 'value="1"></progress>' in step(user_client, game)
    finished = step(user_client, game)
    monkeypatch.delattr(coach, "review_move")
    assert "<progress" not in finished
    assert step(user_client, game) == finished


def test_a_sampled_grade_is_called_an_estimate_and_bars_are_not_localised(user, user_client):
    page = step(user_client, make_game(user, "012345", "880412", level="hard"), **FRENCH)
    assert "(estimation)" in page
    assert 'width="100.0%"' in page


def test_a_game_in_progress_has_no_review(user, user_client):
    game = make_game(user, "0123")
    assert user_client.post(url("review", game)).url == game.get_absolute_url()
    assert game.moves.get().review is None


def test_review_steps_are_rate_limited_but_reading_is_not(user, user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": (1, 60)}
    address = url("review", make_game(user, "0315"))
    calls = [user_client.post, user_client.post, user_client.get]
    assert [call(address).status_code for call in calls] == [200, 429, 200]


def test_a_lost_last_chance_is_explained(user, user_client):
    game = start_game(user, "last_chance", "easy", LEVELS["easy"], Random(1))
    row = coach.ruling_row(game.clues(), tuple(map(int, wrong_guess(game)))) + 1
    page = step(user_client, play(game, wrong_guess(game)))
    assert re.search(rf"Row {row} has [^.]*, but would have \w+ if this were the code", page)
    assert "Step 1 of" in page


def test_a_sound_guess_that_lost_is_called_unlucky(user, user_client):
    page = step(user_client, make_game(user, "4444", "0123", mode="last_chance", rows=2))
    assert "were unlucky" in page
    assert "120 codes fit them all" in page


def test_the_example_has_one_solution_and_works_towards_it(client, db):
    shown = client.get(reverse("mastermind:example")).context
    clues = [(move.code, move.answer) for move in shown["moves"]]
    assert solver.count(shown["format"], clues) == 1
    assert len(shown["steps"]) > 1
    grid = shown["steps"][-1].grid
    placed = [line.colour for hole in range(4) for line in grid if line.cells[hole].state == "sure"]
    assert tuple(placed) == shown["code"]


def test_a_step_lights_the_pegs_that_count_and_the_notes_that_change(user, user_client):
    game = make_game(user, "2244", "0124", "0315", mode="last_chance", rows=3)
    steps = user_client.post(url("review", game)).context["steps"]
    (paragraph, sequel), grid = steps[0].paragraphs, steps[0].grid
    assert paragraph.text == "Row 1 has no mark, so there is no yellow and no white."
    assert [light for _, light in paragraph.rows[0].pegs] == ["barred"] * 4
    assert [line.colour for line in grid if line.cells[0].is_new] == [2, 4]
    assert sequel.text.startswith("Only red, blue, green and purple are left")


def test_a_long_step_shows_its_consequences_beside_a_grid_of_their_own(user, user_client):
    game = start_game(user, "last_chance", "easy", LEVELS["easy"], Random(1))
    response = user_client.post(url("review", play(game, game.secret)))
    *_, argument, sequel = response.context["steps"]
    assert (argument.kind, sequel.kind) == ("One row", "What follows")
    assert response.text.count("Step 7 of 7") == 2
    green = [step.grid[3] for step in (argument, sequel)]
    assert [(line.most, line.amount_is_new) for line in green] == [(1, False), (0, True)]


def test_a_review_names_the_row_that_a_guess_contradicted_and_why(user, user_client):
    page = step(user_client, make_game(user, "0123", "0124", "0123", "0132", "0315"))
    assert (
        "Row 1 has three marks, but would have four if this were the code: "
        "red, blue, yellow and green."
    ) in page
    assert (
        "Row 1 has one peg in the right place, but would have three if this were the code: "
        "red in hole 1, blue in hole 2 and yellow in hole 3."
    ) in page


def test_the_codes_left_are_listed_when_few(user, user_client):
    game = make_game(user, "0123", "0135", "0135", "0315")
    many, few, same, won = user_client.post(url("review", game)).context["reviewed"]
    assert many.codes_left == same.codes_left == won.codes_left == ()
    assert list(few.codes_left) == fitting(game.format, game.clues()[:2])


def test_a_position_that_could_be_deduced_is_offered_as_a_puzzle(user, user_client):
    game = make_game(user, "4444", "4444", "0351", "3015", "1305", "0315")
    page = user_client.post(url("review", game))
    submit(user_client, page, action=url("puzzle", game))
    assert Game.objects.get(mode="puzzle").turn == 5
    assert "as-puzzle" not in step(user_client, make_game(user, "0315"))


def test_a_wasted_last_row_is_shown_a_guess_that_could_win(user, user_client):
    game = make_game(user, "0351", "0134", rows=2)
    response = user_client.post(url("review", game))
    last = response.context["reviewed"][-1].review
    assert last.grade == "wasted"
    assert last.best.guess in fitting(game.format, game.clues()[:1])
    assert "On the last row, all that counts" in response.text


def test_a_lower_grade_beside_equal_figures_gives_its_reason(user, user_client):
    page = step(user_client, make_game(user, "4444", "0351", "3015", "0335", "0315"))
    assert "Unlike yours, the better guess could have been the code." in page


def test_a_better_guess_says_so_if_it_cannot_be_the_code(user, user_client):
    note = "It cannot be the code, but it sorts the others well."
    opening = step(user_client, make_game(user, "4444", "0315"))
    assert note in opening
    last_row = step(user_client, make_game(user, "4444", rows=1))
    assert "Better:" in last_row
    assert note not in last_row


def test_a_review_gives_reasons_and_folds_its_figures_away(user, user_client):
    page = step(user_client, make_game(user, "4444", "4401", "0315"))
    shown, _, folded = page.partition('<details id="figures"')
    assert "Your guess spent pegs on what the rows had already ruled out: white." in shown
    for word in ("average", "logarithm"):
        assert (word in shown, word in folded) == (False, True)


def test_a_result_grades_a_last_chance_board(user, user_client):
    game = start_game(user, "last_chance", "easy", LEVELS["easy"], Random(1))
    page = user_client.get(play(game, game.secret).get_absolute_url()).text
    assert "Each step reads a single row." in page


def test_a_result_asks_for_its_skill_and_then_has_it(user, user_client):
    game = make_game(user, "0123", "0123", "0315")
    assert "Skill:" not in user_client.get(game.get_absolute_url()).text
    summary = step(user_client, game, **{"HX-Target": "summary"})
    assert 0 < fresh(game).skill < 67
    assert f"Skill: {fresh(game).skill} / 100" in summary
    assert f"Skill: {fresh(game).skill} / 100" in user_client.get(game.get_absolute_url()).text


def test_skill_is_measured_for_finished_classic_games_with_a_guess(user):
    empty, playing = make_game(user), make_game(user, "0123")
    empty.give_up()
    dealt = make_game(user, "4444", "0315", mode="last_chance", rows=2)
    older, newer = make_game(user, "0315"), make_game(user, "0315")
    assert not stored.measure_skills(Game.objects.all(), seconds=0)
    assert fresh(older).skill is None
    assert stored.measure_skills(Game.objects.all(), seconds=0)
    assert fresh(older).skill == fresh(newer).skill > 90
    assert [fresh(game).skill for game in (empty, playing, dealt)] == [None] * 3
