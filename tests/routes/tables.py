import pkgutil
from importlib import import_module

from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests import routes
from tests.support import client_for

NAMES = [
    module.name
    for module in pkgutil.iter_modules(routes.__path__)
    if module.name != "tables" and not module.name.startswith("test_")
]


def routes_of(table, owner):
    return import_module(f"tests.routes.{table}").routes(owner)


def fill_site(owner):
    """Gives the owner one of everything, since the tables need that for their routes."""
    return [route for table in NAMES for route in routes_of(table, owner)]


def call(route, user):
    """The outcome, and the response with its whole `body`. Whatever it changed is undone."""
    with transaction.atomic():
        client = client_for(user) if user else Client()
        url = reverse(route.name, args=route.args, query=route.query)
        response = client.get(url) if route.data is None else client.post(url, route.data)
        outcome = response.status_code
        if outcome == 302 and response.url.startswith(reverse("account_login")):
            outcome = routes.LOGIN
        # A redirect may carry a message that quotes the user's text.
        elif outcome == 302 and not response.url.startswith("/static/"):
            response = client.get(response.url, follow=True)
        response.body = response.getvalue()
        transaction.set_rollback(True)
    return outcome, response
