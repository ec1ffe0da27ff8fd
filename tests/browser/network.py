"""Steps in between a page and the site."""

PROBE = "/healthz?intercepted"
STATUS_OF = "async (url) => (await fetch(url, { cache: 'no-store' })).status"


def intercept(page, url, handler, **options):
    """Like `page.route`, but in force once it returns.

    Chromium tells a loaded page of its first route a little later, and a request made meanwhile
    reaches the site. Routing every page from its start would turn off the cache that Back reads.
    """
    if page.url != "about:blank":
        page.route(f"**{PROBE}", lambda route: route.fulfill(status=204))
        assert any(page.evaluate(STATUS_OF, PROBE) == 204 for _ in range(200)), "Not intercepted"
    page.route(url, handler, **options)
