"""Ways of calling the site that tests of every app share."""

import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from bs4 import BeautifulSoup
from django.db import connections
from django.test import Client

from config.kit.players import GUEST_KEY

PASSWORD = "seven-blue-pegs"
HTMX = {"HX-Request": "true"}
FRENCH = {"Accept-Language": "fr"}


def client_for(user, **options):
    client = Client(**options)
    if user.is_guest:
        session = client.session
        session[GUEST_KEY] = user.pk
        session.save()
    else:
        client.force_login(user)
    return client


def fields_of(response, action="", form_id=None):
    """What a browser would send from the page's first form whose action starts with `action`."""
    forms = BeautifulSoup(response.text, "html.parser").select(f"#{form_id}" if form_id else "form")
    forms = [form for form in forms if not form.find_parent(class_="site-header")]
    form = next(one for one in forms if one.get("action", action).startswith(action))
    sent = defaultdict(list)
    for control in form.select(":is(input, textarea, select)[name]:not([disabled])"):
        sent[control["name"]] += _values_of(control)
    return {name: values if values[1:] else values[0] for name, values in sent.items() if values}


def _values_of(control):
    if control.name == "textarea":
        return [control.text.removeprefix("\n").replace("\n", "\r\n")]
    if control.name == "select":
        first = [] if control.has_attr("multiple") else control.select("option")[:1]
        return [option["value"] for option in control.select("option[selected]") or first]
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [] if control.get("type") in ("file", "submit") else [control.get("value", "")]


def in_parallel(calls):
    """Starts the calls at the same instant. Needs `transactional_db`."""
    start = threading.Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
