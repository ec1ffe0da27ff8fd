import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue.models import Loan, Photo, Puzzle, Sitting, Solve
from tests.catalogue.pages import notices, titles, url
from tests.support import submit


@pytest.fixture
def maps(user):
    return [user.puzzles.create(title="Map", tags=tags) for tags in ("", "Gift", "lake, gift")]


def act(client, action, puzzles=(), query=None, **more):
    """Follows a button of the list to the page that asks, and answers it with `more`."""
    selection = {name: more.pop(name) for name in ("everything", "spared") if name in more}
    selection["selected"] = more.pop("selected", [puzzle.pk for puzzle in puzzles])
    asked = client.get(url("bulk", action=action, **selection, **query or {}), follow=True)
    if asked.redirect_chain:
        return asked
    return submit(client, asked, more, follow=True)


def column(user, name):
    return list(user.puzzles.order_by("pk").values_list(name, flat=True))


def test_a_status_is_set_on_the_ticked_puzzles_of_ones_own(maps, user, stranger, user_client):
    ticked = [*maps[:2], stranger.puzzles.create()]
    response = act(user_client, "status", ticked, {"q": "map"}, new_status="gone")
    assert column(user, "status") + column(stranger, "status") == ["gone"] * 2 + ["waiting"] * 2
    assert notices(response) == ["2 puzzles changed."]
    assert response.redirect_chain == [("/catalogue/?q=map", 302)]


def test_tags_are_added_once_and_can_be_found(maps, user, user_client):
    act(user_client, "tag", maps, tags="GIFT, Été")
    assert column(user, "tags") == ["GIFT, Été", "Gift, Été", "lake, gift, Été"]
    assert len(titles(user_client.get(url("index", q="ete", tag="gift")))) == 3


def test_a_tag_is_removed_in_any_spelling(maps, user, user_client):
    act(user_client, "untag", everything="on", tags="GIFT")
    assert column(user, "tags") == ["", "", "lake"]


def test_tags_that_overflow_one_puzzle_change_none(maps, user, user_client):
    response = act(user_client, "tag", maps, tags="x" * 493)
    assert "500 characters in all" in response.text
    assert column(user, "tags") == ["", "Gift", "lake, gift"]


def test_deleting_all_that_match_needs_their_number_confirmed(maps, user, user_client):
    def delete(**more):
        return act(user_client, "delete", query={"tag": "gift"}, everything="on", **more)

    assert "Delete 2 puzzles?" in delete(confirmed=None).text
    user.puzzles.create(tags="gift")
    assert "Delete 3 puzzles?" in delete(confirmed=2).text
    assert notices(delete(confirmed=3)) == ["3 puzzles deleted."]
    assert list(user.puzzles.all()) == maps[:1]


def test_a_missing_value_is_asked_for_with_the_selection_kept(maps, user_client):
    response = act(user_client, "status", maps[:1])
    assert "Choose a status." in response.text
    assert f'name="selected" value="{maps[0].pk}"' in response.text


@pytest.mark.parametrize("selected", [[], ["x"], ["9" * 30]])
def test_no_usable_selection_changes_nothing(maps, user_client, selected):
    response = act(user_client, "delete", selected=selected, confirmed=3)
    assert notices(response) == ["Tick at least one puzzle first."]
    assert len(titles(response)) == 3


@pytest.mark.parametrize("action", ["place", "brand"])
def test_a_place_or_brand_is_set_and_can_be_found(maps, user, user_client, action):
    act(user_client, action, maps[:2], **{f"new_{action}": "Étagère"})
    assert column(user, action) == ["Étagère", "Étagère", ""]
    assert len(titles(user_client.get(url("index", q="map etagere")))) == 2
    for puzzle in user.puzzles.all():
        stored = dict(vars(puzzle))
        puzzle.derive()
        assert vars(puzzle) == stored


def test_a_brand_takes_its_usual_spelling_unless_all_of_it_is_respelled(maps, user, user_client):
    act(user_client, "brand", maps[:1], new_brand="Coca-Cola & Co")
    act(user_client, "brand", maps[1:], new_brand="coca cola and co.")
    assert column(user, "brand") == ["Coca-Cola & Co"] * 3
    act(user_client, "brand", maps, new_brand="Coca Cola & Co")
    assert column(user, "brand") == ["Coca Cola & Co"] * 3


def test_all_but_one_covers_every_page(user, user_client):
    spared, *_others = [user.puzzles.create(title="Map") for _ in range(30)]
    asked = user_client.get(
        url("bulk", action="status", everything="on", spared=spared.pk, q="map")
    )
    assert "Change 29 puzzles" in asked.text
    assert set(column(user, "status")) == {"waiting"}
    submit(user_client, asked, {"new_status": "gone"})
    assert column(user, "status") == ["waiting"] + ["gone"] * 29


def test_a_change_is_asked_again_if_it_would_reach_more_puzzles(maps, user, user_client):
    asked = user_client.get(url("bulk", action="tag", everything="on"))
    user.puzzles.create()
    again = submit(user_client, asked, {"tags": "new"})
    assert "the number of puzzles has changed" in again.text
    assert not user.puzzles.tagged("new").exists()
    submit(user_client, again)
    assert user.puzzles.tagged("new").count() == 4


def test_an_unreadable_exception_spares_everything(maps, user, user_client):
    act(user_client, "delete", everything="on", spared="x", confirmed=3)
    assert user.puzzles.count() == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda user: user.puzzles.add_tags("new"),
        lambda user: user.puzzles.remove_tags("old"),
        lambda user: user.puzzles.set_place("Attic"),
        lambda user: user.puzzles.set_status("gone"),
        lambda user: user.puzzles.set_brand("Ambre"),
        lambda user: user.puzzles.discard(),
    ],
    ids=["tag", "untag", "place", "status", "brand", "discard"],
)
def test_the_number_of_queries_does_not_grow_with_the_puzzles(user, stranger, change):
    def queries(owner, count):
        made = [Puzzle(owner=owner, tags=f"old, n{index}") for index in range(count)]
        Puzzle.objects.bulk_create(made)
        sizes = dict.fromkeys(["width", "height", "stored_bytes"], 1)
        for model, more in (Solve, {}), (Loan, {"borrower": "Club"}), (Sitting, {}), (Photo, sizes):
            model.objects.bulk_create(model(puzzle=puzzle, **more) for puzzle in made)
        with CaptureQueriesContext(connection) as captured:
            change(owner)
        return len(captured)

    assert queries(stranger, 2) == queries(user, 90)
    connection.check_constraints()
