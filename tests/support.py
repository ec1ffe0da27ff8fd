"""Ways of calling the site that tests of every app share."""

import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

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


def form_of(response, action="", form_id=None):
    """The form with that id, or else the page's first form whose action starts with `action`."""
    page = BeautifulSoup(response.text, "html.parser")
    if form_id:
        return page.select(f"#{form_id}")[0]
    for form in page.select("form"):
        target = form.get("action") or form.get("hx-post") or action
        if target.startswith(action) and not form.find_parent(class_="site-header"):
            return form
    raise AssertionError(f"The page has no form whose action starts with {action!r}")


def fields_of(response, action="", form_id=None):
    """What a browser would send from the form that `form_of` finds."""
    return _fields_in(form_of(response, action, form_id))


def _fields_in(form):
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


def submit(client, page, values=None, *, action="", form_id=None, **options):
    """Sends a form as a browser does: all that the page put in it, with `values` typed over.

    `page` is a URL or a response. The form is chosen as in `fields_of`. A value of None leaves
    its field out, like an unticked box. `options`, such as `follow`, go to `client.post`.
    """
    response = client.get(page, follow=True) if isinstance(page, str) else page
    form = form_of(response, action, form_id)
    target = form.get("hx-post") or form.get("action") or ""
    url = urljoin(response.wsgi_request.get_full_path(), target)
    fields = _fields_in(form) | (values or {})
    sent = {name: value for name, value in fields.items() if value is not None}
    return client.post(url, sent, **options)


def confirm(client, question, **options):
    """Agrees on the page that asks before something is destroyed."""
    button = form_of(question).select_one("button[name=confirmed]")
    assert button, "The page asks for no confirmation"
    return submit(client, question, {"confirmed": button["value"]}, **options)
