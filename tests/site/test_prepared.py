import gc
import inspect
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest
import time_machine
from django.db import transaction
from django.db.models import F
from django.forms import model_to_dict
from django.urls import get_resolver

from catalogue.models import Puzzle
from config.kit import prepared as kit
from config.kit.prepared import prepared, prepared_values
from mastermind.models import Game
from tests.mastermind.games import make_game
from tests.support import in_parallel

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


def puzzles(**columns):
    return Puzzle.objects.filter(**columns).exclude(title="Left out").order_by("pk")


def prices(**columns):
    return puzzles(**columns).values_list("price", "title", "acquired", "created_at", "irregular")


@pytest.fixture
def collection(user, stranger):
    for owner, title in [(user, "100% o'clock"), (user, "Left out"), (stranger, "Theirs")]:
        Puzzle.objects.create(owner=owner, title=title, price="12.50", acquired=date(2026, 3, 1))
    Puzzle.objects.update(created_at=NOON)


@pytest.mark.parametrize(
    ("columns", "count"),
    [
        ({}, 2),
        ({"title": "100% o'clock"}, 1),
        ({"title": "%"}, 0),
        ({"price": Decimal("12.5"), "irregular": False}, 2),
        ({"acquired__lt": date(2026, 3, 1)}, 0),
        ({"acquired__lte": date(2026, 3, 1)}, 2),
        ({"created_at__gt": NOON}, 0),
        ({"created_at__gt": NOON - timedelta(microseconds=1)}, 2),
        ({"pk": 10**30}, 0),
    ],
)
def test_the_rows_are_those_of_the_queryset(collection, columns, count):
    found = prepared(puzzles)(**columns)
    assert len(found) == count
    assert [*map(model_to_dict, found)] == [*map(model_to_dict, puzzles(**columns))]
    assert prepared_values(prices)(**columns) == list(prices(**columns))


def test_durations_and_json_are_converted(user):
    make_game(user, "0123")
    Game.objects.update(elapsed=timedelta(seconds=1.5), hints=[{"turn": 0}])
    found = prepared_values(lambda: Game.objects.values_list("elapsed", "hints"))()
    assert found == [(timedelta(seconds=1.5), [{"turn": 0}])]


def test_an_instance_has_its_annotations_and_loads_what_was_deferred(collection):
    query = prepared(lambda: puzzles().only("title").annotate(made=F("created_at")))
    found = query()[0]
    assert (found.title, found.made) == ("100% o'clock", NOON)
    assert "price" in found.get_deferred_fields()
    assert found.price == Decimal("12.50")


def test_a_query_is_built_once_and_its_rows_are_never_kept(collection, user, stranger):
    built = []

    @prepared
    def titled(owner, title):
        built.append(title)
        return puzzles(title=title, owner=owner)

    assert [row.owner for row in titled(stranger.pk, "Theirs")] == [stranger]
    assert titled(user.pk, "Theirs") == []
    stranger.puzzles.update(owner=user)
    assert [row.owner for row in titled(user.pk, "Theirs")] == [user]
    assert len(built) == 1


def test_none_matches_nothing(collection):
    assert (puzzles(rating=None).count(), prepared(puzzles)(rating=None)) == (2, [])


def test_threads_each_get_their_own_rows(transactional_db, collection, user, stranger):
    lookup, owners = prepared_values(prices), [user.pk, stranger.pk] * 4
    found = in_parallel([lambda owner=owner: lookup(owner=owner) for owner in owners])
    assert [rows[0][1] for rows in found] == ["100% o'clock", "Theirs"] * 4


def queries_of_the_site():
    assert get_resolver().url_patterns
    wrappers = (each for each in gc.get_objects() if inspect.isfunction(each))
    made = [each.__wrapped__ for each in wrappers if is_prepared(each)]
    return [query for query in made if not query.__module__.startswith("tests")]


def is_prepared(function):
    return function.__code__.co_filename == kit.__file__ and hasattr(function, "__wrapped__")


def constants_of(query, when):
    kinds = [each.kind.name for each in inspect.signature(query).parameters.values()]
    count = kinds.count("POSITIONAL_OR_KEYWORD") + 4 * kinds.count("VAR_POSITIONAL")
    with time_machine.travel(when), transaction.atomic():
        # As text, since psycopg's wrappers of JSON are never equal.
        return repr(kit._compile.__wrapped__(query, count, ()).slots)


def test_no_query_of_the_site_keeps_the_time_at_which_it_was_built():
    queries, later = queries_of_the_site(), NOON + timedelta(days=400)
    assert len(queries) > 20
    stuck = [q.__name__ for q in queries if constants_of(q, NOON) != constants_of(q, later)]
    assert stuck == []
