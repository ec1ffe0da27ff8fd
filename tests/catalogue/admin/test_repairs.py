import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue.models import MAX_TAGS_LENGTH, Puzzle
from tests.catalogue.admin.pages import admin_url, choose, history, send, shown


def repair(client, action, rows, query="", **typed):
    preview = send(client, choose(client, action, rows, query), **typed)
    return send(client, preview, apply="yes")


def stored(field):
    return list(Puzzle.objects.order_by("pk").values_list(field, flat=True))


def test_spellings_of_a_brand_are_proposed_previewed_then_merged(admin_client, user, stranger):
    brands = ["Éduca", "educa", "Éduca", "E-duca", "Heye"]
    puzzles = [user.puzzles.create(brand=brand) for brand in brands]
    stranger.puzzles.create(brand="educa")
    preview = send(admin_client, choose(admin_client, "merge_brands", puzzles))
    assert "Make 2 changes" in preview.text
    assert stored("brand") == [*brands, "educa"]
    send(admin_client, preview, apply="yes")
    assert stored("brand") == [*["Éduca"] * 4, "Heye", "educa"]
    assert user.puzzles.search("educa", private=False).count() == 4
    assert (history(puzzles[0]), history(puzzles[1])) == ([], ["Brand: “educa” became “Éduca”."])


def test_merged_tags_are_not_doubled_and_must_fit(admin_client, user):
    full = f"mer, {'x' * (MAX_TAGS_LENGTH - 5)}"
    puzzles = [user.puzzles.create(tags=tags) for tags in ("mer, night", "ocean, mer", full)]
    form = choose(admin_client, "merge_tags", puzzles)
    assert "Give a single tag." in send(admin_client, form, spellings="mer", into="a, b").text
    preview = send(admin_client, form, spellings="mer", into="ocean")
    assert "Left as it is." in preview.text
    send(admin_client, preview, apply="yes")
    assert stored("tags") == ["ocean, night", "ocean", full]
    assert user.puzzles.tagged("ocean").count() == 2


def test_select_all_covers_the_filter_and_no_more(admin_client, user):
    puzzles = [user.puzzles.create(status=status) for status in ("waiting", "waiting", "wishlist")]
    repair(admin_client, "set_status", puzzles[:1], "?status__exact=waiting&q=owner", status="gone")
    assert stored("status") == ["gone", "gone", "wishlist"]
    assert history(puzzles[1]) == ["Status: “Waiting” became “Gone”."]


def test_a_grid_is_set_only_where_it_fits(admin_client, user):
    fitting = [{"box_pieces": 1000}, {"pieces": 1000}, {}]
    other = [{"format": "portrait"}, {"irregular": True}, {"box_pieces": 500}]
    puzzles = [user.puzzles.create(**one) for one in fitting + other]
    repair(admin_client, "set_grid", puzzles, grid_columns="36", grid_rows="28")
    assert stored("known_columns") == [36, 36, 36, None, None, None]
    assert stored("box_pieces")[:3] == [1000, 1000, None]
    assert stored("grid_source")[:3] == ["copied"] * 3
    assert history(puzzles[1]) == ["Grid: “1,000 pieces” became “36 × 28”."]


@pytest.mark.parametrize(("columns", "error"), [("0", "starts at 1"), ("9000", "1,000,000")])
def test_an_impossible_grid_is_a_form_error(admin_client, user, columns, error):
    form = choose(admin_client, "set_grid", [user.puzzles.create()])
    assert error in send(admin_client, form, grid_columns=columns, grid_rows="9000").text


def test_only_what_was_previewed_is_applied(admin_client, user):
    puzzles = [user.puzzles.create(), user.puzzles.create()]
    form = choose(admin_client, "set_status", puzzles)
    retyped = send(
        admin_client, send(admin_client, form, status="gone"), status="wishlist", apply=1
    )
    assert "nothing was done" in retyped.text
    puzzles[0].set_status("completed")
    outdated = send(admin_client, retyped, apply="yes")
    assert stored("status") == ["completed", "waiting"]
    fields = shown(outdated) | {"apply": "yes"}
    for _tap in range(2):
        assert admin_client.post(admin_url("puzzle", "changelist"), fields).status_code == 302
    assert stored("status") == ["wishlist", "wishlist"]
    assert len(history(puzzles[0])) == 1


def test_staff_who_may_only_view_repair_nothing(stranger, stranger_client, admin_client, user):
    stranger.is_staff = True
    stranger.save()
    stranger.user_permissions.add(Permission.objects.get(codename="view_puzzle"))
    form = choose(admin_client, "set_status", [user.puzzles.create()])
    send(stranger_client, send(admin_client, form, status="gone"), apply="yes")
    assert stored("status") == ["waiting"]


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("merge_brands", {"spellings": "a", "into": "b"}),
        ("merge_tags", {"spellings": "a", "into": "b"}),
        ("set_status", {"status": "gone"}),
        ("set_grid", {"grid_columns": 4, "grid_rows": 3}),
    ],
)
def test_more_puzzles_take_no_more_queries(admin_client, user, action, typed):
    def queries(count):
        puzzles = [user.puzzles.create(brand="a", tags="a") for _ in range(count)]
        with CaptureQueriesContext(connection) as captured:
            assert repair(admin_client, action, puzzles, **typed).status_code == 302
        return len(captured)

    queries(1)
    assert queries(12) == queries(2)
