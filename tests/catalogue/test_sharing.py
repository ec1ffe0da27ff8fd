from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalogue import account
from catalogue.models import Collection
from catalogue.photos.storage import add_photo
from catalogue.serializers import Audience
from tests.catalogue.pages import titles, url
from tests.catalogue.pictures import upload
from tests.support import confirm, submit

SECRETS = ["77.31", "hush", "Attic", "Club", "Neighbour", "Overdue", "Lent out", "data-ticks-from"]


@pytest.fixture
def shared(user):
    user.puzzles.create(title="Plain", price=1)
    puzzle = user.puzzles.create(title="Harbour", price="77.31", notes="hush", place="Attic")
    puzzle.loans.create(borrower="Club", lent=date(2020, 1, 1), due=date(2020, 2, 1))
    puzzle.solves.create(finished=date(2020, 1, 1), companions="Neighbour")
    puzzle.sittings.create()
    return Collection.objects.create(owner=user, public=True)


def test_a_collection_is_private_until_shared_and_can_be_closed_again(user, user_client, client):
    puzzle = user.puzzles.create()
    addresses = [url("puzzle", puzzle), url("photo", add_photo(puzzle, upload()))]

    def outcomes():
        listed = "owner’s puzzles" in client.get(url("index")).text
        return listed, {client.get(address).status_code for address in addresses}

    assert outcomes() == (False, {404})
    share(user_client, sharing="public")
    assert outcomes() == (True, {200})
    share(user_client, sharing="private")
    assert outcomes() == (False, {404})


def test_a_disabled_account_shares_nothing(shared, user, client):
    user.is_active = False
    user.save()
    assert client.get(url("shared", shared)).status_code == 404
    assert client.get(url("puzzle", user.puzzles.first())).status_code == 404


def test_visitors_see_nothing_private(shared, user, user_client, stranger_client):
    puzzle = url("puzzle", user.puzzles.get(title="Harbour"))
    own = user_client.get(puzzle).text + user_client.get(url("index")).text
    assert [secret for secret in SECRETS if secret not in own] == []
    pages = [puzzle, url("shared", shared), url("shared", shared, view="table"), url("directory")]
    seen = "".join(stranger_client.get(page).text for page in pages)
    seen += stranger_client.get(url("shared_statistics", shared)).text
    assert "Harbour" in seen
    assert [secret for secret in [*SECRETS, "€"] if secret in seen] == []


@pytest.mark.parametrize("word", ["hush", "attic", "club", "neighbour", "77.31"])
def test_visitors_find_nothing_by_private_text(shared, client, word):
    assert titles(client.get(url("shared", shared, q=word))) == []


@pytest.mark.parametrize("query", [{"sort": "price"}, {"sort": "-price"}, {"loan": "out"}])
def test_visitors_cannot_sort_or_filter_by_private_fields(shared, client, query):
    assert titles(client.get(url("shared", shared, **query))) == ["Harbour", "Plain"]


def test_the_directory_costs_the_same_for_more_collections(shared, stranger, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url("directory"))
        return len(made)

    before = queries()
    stranger.puzzles.create()
    Collection.objects.create(owner=stranger, public=True)
    assert queries() == before


def test_a_name_is_private_until_it_is_listed(shared, user):
    puzzle = user.puzzles.get(title="Harbour")
    shown = Audience(shared).show(puzzle)
    solve = Audience(shared).show(puzzle.solves.get())
    assert (shown.title, solve.finished) == ("Harbour", date(2020, 1, 1))
    private = ["price", "notes", "place", "owner", "uuid", "loans", "sittings", "solves"]
    assert [name for name in private if hasattr(shown, name)] == []
    assert not hasattr(solve, "companions")
    assert not hasattr(Audience(shared).show(puzzle.loans.get()), "borrower")


def share(client, **choices):
    return submit(client, url("settings"), choices, form_id="settings", follow=True)


def crawl(client, start):
    """Every page and photo of the catalogue that its links lead to, with their outcomes."""
    seen, waiting = {}, [start]
    while waiting:
        address = waiting.pop()
        if address not in seen:
            seen[address] = response = client.get(address)
            if "html" in response["Content-Type"]:
                main = BeautifulSoup(response.text, "html.parser").main
                found = [one.get("href") or one["src"] for one in main.select("a[href], img")]
                waiting += [one for one in found if one.startswith("/catalogue/")]
    return seen


@pytest.fixture
def wished(shared, user):
    Collection.objects.update(public=False)
    wish = user.puzzles.create(title="Moon", status="wishlist", price="77.31", notes="hush")
    add_photo(wish, upload("red"))
    add_photo(user.puzzles.get(title="Harbour"), upload())
    return wish


def test_a_link_opens_every_page_unlisted_and_only_while_it_is_current(wished, user_client, client):
    link = share(user_client, sharing="link").context["address"]
    pages = crawl(client, link)
    assert {response.status_code for response in pages.values()} == {200}
    assert {response["X-Robots-Tag"] for response in pages.values()} == {"noindex, nofollow"}
    text = "".join(page.text for page in pages.values() if not page.streaming)
    assert sum(page.streaming for page in pages.values()) == 4
    assert [secret for secret in SECRETS if secret in text] == []
    assert "owner’s puzzles" not in client.get(url("directory")).text
    bare = [
        url("shared", Collection.objects.get()),
        url("puzzle", wished),
        url("photo", wished.cover),
    ]
    assert {client.get(address).status_code for address in bare} == {404}

    question = submit(
        user_client, url("settings"), {"link": "collection"}, action=url("renew_link")
    )
    renewed = confirm(user_client, question, follow=True).context["address"]
    assert {client.get(address).status_code for address in pages} == {404}
    assert client.get(renewed).status_code == 200
    share(user_client, sharing="private")
    share(user_client, sharing="link")
    assert client.get(renewed).status_code == 404


def test_the_wish_lists_link_opens_nothing_else(wished, user, user_client, client):
    link = share(user_client, wishlist="on").context["wishlist_address"]
    key, harbour = Collection.objects.get().wishlist_key, user.puzzles.get(title="Harbour")
    pages = crawl(client, link)
    assert {response.status_code for response in pages.values()} == {200}
    assert titles(client.get(link)) == ["Moon"]
    assert titles(client.get(link, {"status": "waiting"})) == []
    others = [
        url("puzzle", harbour, key=key),
        url("photo", harbour.cover, key=key),
        f"{link}statistics/",
    ]
    assert {client.get(address).status_code for address in others} == {404}
    wished.set_status("waiting")
    assert client.get(url("puzzle", wished, key=key)).status_code == 404


@pytest.mark.parametrize("key", ["theirs", "", " ", "\0", "é"])
def test_no_other_key_opens_a_puzzle(wished, stranger, client, key):
    Collection.objects.create(owner=stranger, link_key="theirs")
    assert client.get(url("puzzle", wished, key=key)).status_code == 404


def test_a_chat_gets_a_title_and_a_picture(wished, user_client, client):
    page = client.get(share(user_client, sharing="link", name="Attic finds").context["address"])
    head = BeautifulSoup(page.text, "html.parser")
    assert head.find(property="og:title")["content"] == "Attic finds"
    assert client.get(head.find(property="og:image")["content"])["Content-Type"] == "image/jpeg"


def test_seeing_it_as_a_visitor_never_leads_back_to_ones_own_pages(shared, user_client):
    pages = crawl(user_client, url("shared", shared))
    text = "".join(page.text for page in pages.values())
    assert any("/puzzles/" in address for address in pages)
    assert [secret for secret in SECRETS if secret in text] == []


def test_a_browser_must_ask_again_for_a_photo(shared, user, client):
    address = url("photo", add_photo(user.puzzles.first(), upload()))
    first = client.get(address)
    assert first["Cache-Control"] == "private, no-cache"
    again = {"If-None-Match": first["ETag"]}
    assert client.get(address, headers=again).status_code == 304
    Collection.objects.update(public=False)
    assert client.get(address, headers=again).status_code == 404


@pytest.mark.parametrize("choice", [{"sharing": "public"}, {"sharing": "link"}, {"wishlist": "on"}])
def test_an_owner_cannot_reopen_what_an_admin_has_hidden(shared, user_client, client, choice):
    shared.hide("Adverts")
    response = share(user_client, **choice)
    assert "Their reason: “Adverts”" in response.text
    assert list(response.context["form"].errors) == ["sharing"]
    shared.refresh_from_db()
    assert (shared.public, shared.link_key, shared.wishlist_key) == (False, "", "")
    assert client.get(url("shared", shared)).status_code == 404


def test_a_visitor_reports_a_public_collection(shared, client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reports": (3, 600)}
    assert url("report", shared) in client.get(url("shared", shared)).text
    assert submit(client, url("report", shared), {"reason": " "}).context["form"].errors
    outcomes = [
        submit(client, url("report", shared), {"reason": "Spam"}).status_code for _ in "abc"
    ]
    assert outcomes == [302, 302, 429]
    assert {(report.reason, report.handled) for report in shared.reports.all()} == {("Spam", False)}


def test_a_report_is_in_its_senders_data_and_goes_with_their_account(
    shared, stranger, stranger_client, admin_client
):
    submit(stranger_client, url("report", shared), {"reason": "Spam"})
    assert account.export(stranger)["sent_reports"][0]["reason"] == "Spam"
    asked = admin_client.get("/admin/catalogue/report/", {"sender__id__exact": stranger.pk})
    assert asked.status_code == 400
    stranger.delete()
    assert not shared.reports.exists()


@pytest.mark.parametrize("name", ["name", "sharing", "wishlist", "unit", "initial-name"])
def test_a_null_character_in_the_settings_is_never_stored(shared, user_client, name):
    assert share(user_client, **{name: "a\0b"}).status_code == 200
    assert "\0" not in "".join(map(str, Collection.objects.values_list().get()))
