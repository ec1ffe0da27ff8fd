"""Reads what the catalogue's pages show."""

from django.urls import reverse


def url(name, *things, **query):
    return reverse(f"catalogue:{name}", args=[thing.pk for thing in things], query=query)


def titles(response):
    return [card.title for card in response.context["listing"].found.cards]


def notices(response):
    return [str(message) for message in response.context["messages"]]
