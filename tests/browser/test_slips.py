"""Takes forms through a reload, a weak connection, a double tap, Back and an older tab."""

import pkgutil
import re
import time
from importlib import import_module
from urllib.parse import urlsplit

import pytest
from django.urls import Resolver404, resolve
from playwright.sync_api import expect

from tests.browser import slips
from tests.browser.network import intercept
from tests.chromium import PHONE

for module in pkgutil.iter_modules(slips.__path__):
    import_module(f"{slips.__name__}.{module.name}")

# `make test` takes these through the slips, and CI takes all the forms.
ONE_OF_EACH_KIND = {
    "catalogue:add": "adds a row",
    "catalogue:edit": "edits a row",
    "catalogue:delete_photo": "asks before it destroys",
    "catalogue:add_photos": "uploads a file",
    "catalogue:stopwatch": "is only a button",
    "mastermind:start": "makes a guest",
    "mastermind:move": "is a numbered move, sent by htmx",
    "account_login": "changes the session",
}
TOKEN = re.compile(rb'(form_token(?:=|"\r\n\r\n))\w')


def routes():
    assert set(ONE_OF_EACH_KIND) <= set(slips.FORMS)
    for route in slips.FORMS:
        if route in ONE_OF_EACH_KIND:
            yield route
        else:
            yield pytest.param(route, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize("route", list(routes()))
def test_no_slip_loses_or_doubles_anything(route, open_page, user, settings):
    settings.CAN_SEND_MAIL = True
    form = slips.FORMS[route](lambda *who, **how: open_page(*who, viewport=PHONE, **how), user)
    page, statuses = form.page, []
    page.on("response", lambda response: statuses.append((response.status, response.url)))
    page.wait_for_load_state()
    form.prepare()
    if form.field:
        type_then_reload(form)
    send_offline(form)
    request = retry_and_lose_the_reply(form, route)
    tap_twice(form)
    expect(
        page.locator("#trouble, .notice.error, .field-error").locator("visible=true")
    ).to_have_count(0)
    page.go_back()
    page.reload()
    effects = list(form.effects())
    assert effects == [form.corrected] if form.field else len(effects) == 1, effects

    statuses += [(reply.status, reply.url) for reply in send_from_elsewhere(page, request)]
    assert [(status, url) for status, url in statuses if status == 405 or status >= 500] == []


def type_then_reload(form):
    form.page.fill(form.field, form.typed)
    form.page.reload()
    form.prepare()
    expect(form.page.locator(form.field)).to_have_value(form.typed)


def send_offline(form):
    page = form.page
    page.context.set_offline(True)
    page.click(form.button)
    expect(page.locator("#trouble-retry")).to_be_visible()
    if form.field:
        page.fill(form.field, form.corrected)
    page.context.set_offline(False)


def retry_and_lose_the_reply(form, route):
    page, held = form.page, []

    def hold(passing):
        if passing.request.method == "POST":
            held.append(passing)
        else:
            passing.fallback()

    intercept(page, lambda url: name_of(url) == route, hold)
    page.click("#trouble-retry", no_wait_after=True)
    deadline = time.monotonic() + 15
    while not held and time.monotonic() < deadline:
        page.wait_for_timeout(20)
    assert held, f"Try again sent nothing to {route}"
    passing, cookies = held[0], page.context.cookies()
    passing.fetch(max_redirects=0)
    page.context.clear_cookies()
    page.context.add_cookies(cookies)
    if passing.request.is_navigation_request():
        # With no content, a browser stays on the form, as it does while it waits in vain.
        passing.fulfill(status=204)
    else:
        passing.abort()
    page.unroute_all()
    return passing.request


def tap_twice(form):
    page = form.page
    page.wait_for_function("() => !document.querySelector('.htmx-request, .tap-shield')")
    button = page.locator(form.button)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.mouse.click(*spot)
        page.wait_for_timeout(150)
        page.mouse.click(*spot)
    page.wait_for_timeout(300)
    page.wait_for_load_state()


def send_from_elsewhere(page, request):
    """The same form from an older tab, which has a token of its own, then its address as a link."""
    body = TOKEN.sub(rb"\1-", request.post_data_buffer or b"")
    headers = {name: value for name, value in request.headers.items() if name != "cookie"}
    yield page.request.post(request.url, data=body, headers=headers)
    yield page.request.get(request.url)


def name_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return None
