import io
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import segno
from pytest_django.asserts import assertContains, assertNotContains

from memori.pages.standings import podium
from tests.memori.support import class_of, guests, reread, room_of


@pytest.fixture
def room(user, monkeypatch):
    monkeypatch.setattr("config.kit.addresses.network_address", lambda: "192.168.1.20")
    return room_of(user)


def encodes(invitation, link):
    svg = io.BytesIO()
    segno.make_qr(link).save(svg, kind="svg")
    modules = svg.getvalue().decode().rpartition(' d="')[2].partition('"')[0]
    return modules in unquote(invitation.qr_code)


def test_the_link_is_the_address_that_the_host_used(user_client, room):
    page = user_client.get(room.get_absolute_url(), headers={"Host": "192.168.1.5:8000"})
    link = f"http://192.168.1.5:8000{room.get_absolute_url()}"
    assertContains(page, f'value="{link}"')
    assert encodes(page.context["invitation"], link)
    assertNotContains(page, "--host 0.0.0.0")


@pytest.mark.parametrize("host", ["127.0.0.1:8123", "localhost:8123", "[::1]:8123"])
def test_a_loopback_room_says_how_others_reach_it(user_client, room, host):
    page = user_client.get(room.get_absolute_url(), headers={"Host": host})
    assertContains(page, "--host 0.0.0.0")
    assertNotContains(page, "192.168.1.20")
    assertNotContains(page, "qr-code")


@pytest.mark.parametrize("listening", ["0.0.0.0", "::"])
def test_a_site_that_is_open_to_the_network_gives_its_address_there(user_client, room, listening):
    page = user_client.get(
        room.get_absolute_url(), HTTP_HOST="127.0.0.1:8123", SERVER_NAME=listening
    )
    link = f"http://192.168.1.20:8123{room.get_absolute_url()}"
    assertContains(page, f'value="{link}"')
    assertContains(page, "192.168.1.20:8123/memori</b>")
    assertNotContains(page, "this computer only")
    assert encodes(page.context["invitation"], link)


def test_only_the_host_is_shown_a_shell_command(stranger, stranger_client, room):
    room.join(stranger, "Pupil", room.options)
    page = stranger_client.get(room.get_absolute_url(), headers={"Host": "localhost:8123"})
    assertContains(page, "this computer only")
    assertNotContains(page, "--host")


def test_a_public_address_is_always_the_link(user_client, room, settings):
    settings.PUBLIC_ADDRESS = SimpleNamespace(origin="https://games.example", is_https=False)
    page = user_client.get(room.get_absolute_url())
    assertContains(page, f'value="https://games.example{room.get_absolute_url()}"')


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        ([7, 7, 3, 0, 0], ["Pupil 1, Pupil 2", "Pupil 3"]),
        ([7, 7, 0], ["2 players"]),
        ([7] * 5 + [0, 0], ["5 players"]),
    ],
)
def test_a_podium_gives_a_count_where_names_would_single_someone_out(user, scores, labels):
    lesson = class_of(user, *guests(len(scores)))
    for seat, score in zip(lesson.players, scores, strict=True):
        lesson.seats.filter(pk=seat.pk).update(score=score)
    assert [step.label for step in podium(reread(lesson))] == labels
