import os

import pytest
from django.conf import settings

from tests import chromium
from tests.support import client_for

# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# How Chromium and htmx log the refusals and lost connections that tests cause on purpose.
PROVOKED = ("Failed to load", "Response Status", "htmx:afterRequest", "htmx:send")
# A test is quicker than a hand, and would click a new page before its scripts have run.
# Playwright tries a click again until it lands.
HOLD_CLICKS_UNTIL_LOADED = """
  const hold = new CSSStyleSheet();
  hold.replaceSync("* { pointer-events: none !important }");
  document.adoptedStyleSheets = [hold];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if chromium.PATH is None:
        pytest.skip("Browser tests need Chromium on the PATH, or its path in CHROMIUM")
    return browser_type_launch_args | chromium.LAUNCH


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens a page in a browser of its own. Any error in its console fails the test."""
    contexts, errors = [], []

    def note(message):
        url = message.location["url"]
        lacks_a_file = "status of 404" in message.text and "/static/" in url
        if message.type == "error" and (lacks_a_file or not message.text.startswith(PROVOKED)):
            errors.append(f"{message.text} ({url})")

    def open_page(user=None, **options):
        defaults = {"base_url": live_server.url, "viewport": chromium.DESKTOP, "locale": "en-GB"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(15_000)
        if options.get("java_script_enabled", True):
            context.add_init_script(HOLD_CLICKS_UNTIL_LOADED)
        contexts.append(context)
        if user:
            log_in(context, user, live_server.url)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(str(error)))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


def log_in(context, user, url):
    name = settings.SESSION_COOKIE_NAME
    context.add_cookies([{"name": name, "value": client_for(user).cookies[name].value, "url": url}])
