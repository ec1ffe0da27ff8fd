import pytest
from pytest_django.asserts import assertContains, assertRedirects

from config.kit.models import User
from memori.models import Game, Phrase, Preferences, Room
from memori.rules import Mode, Options
from tests.memori.support import STANDARD, finished_game, play_round
from tests.support import FRENCH, submit

pytestmark = pytest.mark.django_db
START = "/memori/games/"
TRAINING = "/memori/training/"


def start(client, values=None, **options):
    """Sends the form of the 1989 game, or that of Training if the values name a mode."""
    url = TRAINING if "mode" in (values or {}) else "/memori/"
    return submit(client, client.get(url, **options), values, action=START, **options)


def test_a_visitor_plays_the_standard_game_at_once(client):
    response = submit(client, "/", action=START)
    game = Game.objects.get()
    assertRedirects(response, game.get_absolute_url())
    assert (game.options, game.load_play().attempts, game.player.is_guest) == (STANDARD, 5, True)


@pytest.mark.parametrize(
    "url", ["/memori/", "/memori/progress/", "/memori/teachers/", "/memori/class/", TRAINING, START]
)
def test_looking_makes_no_guest(client, url):
    assert client.get(url, follow=True).status_code == 200
    assert not User.objects.exists()


def test_level_and_players_are_remembered_but_one_tap_still_plays_standard_and_alone(client):
    names = ["Neighbour", "", " Book   club "]
    start(client, {"level": 4, "company": "device", "names": names})
    submit(client, "/", action=START)
    shared, solo = Game.objects.order_by("pk")
    assert (shared.names, shared.load_play().attempts) == (["Neighbour", "Book club"], 2)
    assert (solo.names, solo.options) == ([], Options.standard(4))
    page = client.get("/memori/")
    assertContains(page, 'value="Book club"')
    assert [page.context["form"][name].value() for name in ("level", "company")] == [4, "device"]


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ({"level": 3}, Options(3, 1000)),
        ({"mode": "practice", "pace": "0,4", "singly": "on"}, Options(1, 400, singly=True)),
        ({"mode": "practice", "pace": " 10 "}, Options(1, 10_000)),
        ({"mode": "practice", "level": 2, "spoken": "on"}, Options(2, 500, spoken=True)),
        ({"mode": "practice", "self_paced": "on", "pace": "nonsense"}, Options(1, None)),
        ({"pace": "2", "singly": "on", "names": ["A", "A"]}, STANDARD),
        ({"mode": "span", "company": "room"}, Options(1, 1000, mode=Mode.SPAN)),
        ({"mode": "phrases", "level": 4}, Options(1, 1000, phrase_language="fr")),
        ({"mode": "practice"}, Options(1, 1000, mode=Mode.PRACTICE)),
        (
            {"mode": "practice", "first_length": 7, "digits": "on"},
            Options(1, 1000, first_length=7, digits=True),
        ),
        (
            {"mode": "practice", "self_paced": "on", "spelled": "on", "backwards": "on"},
            Options(1, None, backwards=True),
        ),
        ({"mode": "span", "first_length": "x"}, Options(1, 1000, mode=Mode.SPAN)),
        ({"mode": "phrases"}, Options(1, 1000, phrase_language="fr")),
        ({"mode": "phrases", "self_paced": "on"}, Options(1, None, phrase_language="fr")),
    ],
)
def test_each_mode_takes_its_own_fields_and_ignores_the_rest(client, data, options):
    Phrase.objects.create(language="fr", text="Une phrase")
    start(client, data, headers=FRENCH)
    assert Game.objects.get().options == options


@pytest.mark.parametrize(
    ("data", "message"),
    [
        *[({"level": level}, "from 1 to 4") for level in ("0", "5", "x", "²", "9" * 5000, "\0")],
        *[
            ({"mode": "practice", "pace": pace}, "from 0.4 to 10")
            for pace in ("0.39", "0", "10.1", "-1", "nan", "inf", "1e999", "fast", "\0")
        ],
        *[({"mode": "practice", "first_length": n}, "from 2 to 40") for n in (1, 41, "x")],
        ({"mode": "list"}, "valid choice"),
        ({"mode": "blitz"}, "valid choice"),
        ({"mode": "phrases", "phrase_language": "de"}, "valid choice"),
        ({"company": "device"}, "at least two players"),
        ({"company": "device", "names": ["Only", "\u200b"]}, "at least two players"),
        ({"company": "device", "names": ["Équipe", "equipe"]}, "same name"),
        ({"company": "device", "names": list("ABCDEFGHI")}, "At most 8"),
        ({"company": "device", "names": ["A", "B" * 21]}, "at most 20 characters"),
        ({"company": "room", "name": " \0"}, "Type a name"),
    ],
)
def test_bad_input_names_its_cause_and_makes_nothing(client, data, message):
    assertContains(start(client, data), message)
    assert not any(model.objects.exists() for model in (User, Game, Room, Preferences))


def test_a_refused_form_keeps_what_was_typed(client):
    data = {"company": "device", "names": ["Neighbour"], "mode": "practice", "pace": "0.25"}
    page = start(client, data)
    assertContains(page, 'value="Neighbour"')
    assertContains(page, 'value="0.25"')


def test_phrases_need_a_language_that_has_some(client):
    Phrase.objects.all().delete()
    assertContains(start(client, {"mode": "phrases"}), "no phrase in this language")


def test_playing_again_keeps_options_and_players(user, user_client):
    old = finished_game(user, 4, Options(2, 700, singly=True), names=["Left", "Right"])
    response = submit(user_client, old.get_absolute_url())
    new = Game.objects.exclude(pk=old.pk).get()
    assertRedirects(response, new.get_absolute_url())
    assert (new.options, new.names, new.score) == (old.options, old.names, 0)


def test_only_a_begun_and_unfinished_game_is_offered_for_resuming(user, user_client, game):
    finished_game(user, 4)
    Game.objects.start(user, STANDARD)
    play_round(game)
    assert [row.url for row in user_client.get("/memori/").context["unfinished"]] == [
        game.get_absolute_url()
    ]


def test_practice_at_the_level_s_own_pace_sets_no_record(user, user_client):
    start(user_client, {"mode": "practice"})
    game = Game.objects.get()
    play_round(game)
    assert (game.sets_records, user.memori_games.best_by_level()) == (False, {})
    assert game.start_again().mode == Mode.PRACTICE


@pytest.mark.parametrize(("company", "rooms"), [("alone", 0), ("room", 1)])
def test_a_start_sent_again_or_corrected_leaves_one_game(user_client, company, rooms):
    page = user_client.get("/memori/")
    for level in (1, 1, 3):
        submit(
            user_client, page, {"company": company, "name": "Host", "level": level}, action=START
        )
    assert ([game.level for game in Game.objects.all()], Room.objects.count()) == ([3], rooms)


def test_the_first_page_plays_the_1989_game_whatever_was_trained_last(user_client):
    start(user_client, {"mode": "span", "digits": "on", "self_paced": "on"})
    start(user_client, {"level": 4})
    submit(user_client, TRAINING)
    submit(user_client, "/memori/class/", {"name": "Host"})
    span, standard, span_again, lesson = (game.options for game in Game.objects.order_by("pk"))
    assert (standard, lesson) == (Options.standard(4), Options.standard(4))
    assert span == span_again == Options(1, None, mode=Mode.SPAN, digits=True)


def test_training_can_be_played_with_others(user_client):
    start(user_client, {"mode": "practice", "digits": "on", "company": "room", "name": "Host"})
    assert Room.objects.get().options == Options(1, 1000, digits=True)
