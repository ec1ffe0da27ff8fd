"""After an account is deleted, nothing that its owner typed is in any table or file."""

import threading
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models.signals import pre_delete
from django.urls import reverse

from config.accounts import user_data
from config.kit.models import User
from tests.routes.tables import fill_site
from tests.support import PASSWORD, client_for, in_parallel, submit

MARKER = "quokka"
TEXT_FIELDS = "textarea[name], input[name]:is([type=text], [type=search], :not([type]))"
# These tables must get the marker, or the test would prove nothing about them.
TYPED_INTO = {
    "catalogue_collection",
    "catalogue_loan",
    "catalogue_puzzle",
    "catalogue_solve",
    "kit_user",
    "mastermind_challenge",
    "memori_game",
    "memori_wordlist",
}


def post_forms(page):
    return BeautifulSoup(page.text, "html.parser").select("main form[method=post]")


def type_into_every_form(client, url):
    page = client.get(url)
    if page.status_code != 200 or "html" not in page["Content-Type"]:
        return
    for form in post_forms(page):
        action = form.get("action") or form.get("hx-post") or ""
        typed = {field["name"]: MARKER for field in form.select(TEXT_FIELDS)}
        if not typed:
            continue
        reply = submit(client, page, typed, action=action)
        if reply.status_code == 200:
            # Some fields want a number or a date. They go back to what the page had.
            for refused in BeautifulSoup(reply.text, "html.parser").select("[aria-invalid=true]"):
                typed.pop(refused.get("name"), None)
            submit(client, page, typed, action=action)


def tables_with_the_marker():
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if MARKER in str(cursor.fetchall()).lower():
                found.add(table)
    return found


def files_with_the_marker(settings):
    paths = [*Path(settings.MEDIA_ROOT).rglob("*"), *settings.DATA_DIR.glob("*")]
    return [p.name for p in paths if p.is_file() and MARKER.encode() in p.read_bytes().lower()]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_deleted_account_leaves_no_typed_text(user, settings):
    routes = fill_site(user)
    client = client_for(user)
    other_device = client_for(user)
    for route in routes:
        if route.data is None:
            type_into_every_form(client, reverse(route.name, args=route.args, query=route.query))
    submit(client, "/memori/", {"company": "room", "name": MARKER}, action="/memori/games/")
    submit(client, "/accounts/email/", {"email": f"{MARKER}@example.org", "password": PASSWORD})
    table = SimpleUploadedFile(f"{MARKER}.csv", f"title,pieces\n{MARKER},500".encode())
    submit(other_device, "/catalogue/import/", {"file": table})
    assert TYPED_INTO - tables_with_the_marker() == set()
    assert files_with_the_marker(settings)

    reply = submit(client, "/accounts/delete/", {"password": PASSWORD}, follow=True)

    assert "all its data are deleted" in reply.text
    assert tables_with_the_marker() == set()
    assert files_with_the_marker(settings) == []
    # Sessions are compressed, so a search would miss what they hold.
    assert [one for one in Session.objects.all() if SESSION_KEY in one.get_decoded()] == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("url", "action"), [("/", "/mastermind/games/"), ("/catalogue/puzzles/add/", "")]
)
def test_a_row_added_in_another_tab_does_not_stop_the_deletion(user, url, action):
    """SQLite has one writer at a time, so only PostgreSQL needs the user's row to be locked."""
    tab = client_for(user)
    form = tab.get(url)
    rows_are_listed = threading.Event()
    row_is_added = threading.Event()

    def let_the_other_tab_in(**signal):
        rows_are_listed.set()
        # The wait runs out if the other tab is held up, as it should be.
        row_is_added.wait(0.5)

    def add_a_row():
        assert rows_are_listed.wait(30)
        reply = submit(tab, form, {"title": "Harbour"}, action=action)
        row_is_added.set()
        return reply

    pre_delete.connect(let_the_other_tab_in, sender=User)
    try:
        _, reply = in_parallel([lambda: user_data.erase(user), add_a_row])
    finally:
        pre_delete.disconnect(let_the_other_tab_in, sender=User)
    assert not User.objects.exists()
    assert reply.status_code in {302, 403}
