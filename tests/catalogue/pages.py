"""Reads what the catalogue's pages show."""

from bs4 import BeautifulSoup
from django.urls import reverse

from tests.support import fields_of, form_of, submit


def url(name, *things, **query):
    return reverse(f"catalogue:{name}", args=[thing.pk for thing in things], query=query)


def titles(response):
    return [card.title for card in response.context["listing"].found.cards]


def notices(response):
    return [str(message) for message in response.context["messages"]]


def shows(response, selector):
    """The text of the first element that matches, or None if there is none."""
    element = BeautifulSoup(response.text, "html.parser").select_one(selector)
    return element and " ".join(element.get_text(" ").split())


def press(client, puzzle, action):
    """The stopwatch's request, as the manual gives it."""
    return client.post(url("stopwatch", puzzle), {"action": action}, follow=True)


def tap(client, puzzle, status):
    return submit(client, url("puzzle", puzzle), {"status": status}, form_id="status", follow=True)


def ask_to_delete(client, part):
    """Presses Delete on the page of a solve, a sitting or a loan. Its `formaction` is the URL."""
    kind = type(part).__name__.lower()
    page = client.get(url(f"edit_{kind}", part))
    return client.post(form_of(page).select_one("#delete")["formaction"], fields_of(page))
