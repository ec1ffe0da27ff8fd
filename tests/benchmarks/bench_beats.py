"""How closely a real browser keeps Memori's beat, with 300 ms added to every request."""

from contextlib import contextmanager
from itertools import pairwise

from django.conf import settings
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.benchmarks.report import figure, heading
from tests.benchmarks.scratch import set_up_site

LATENCY_MS = 300
TWO_FRAMES_MS = 34
LETTERS = 40

# Notes the time of the click, of each letter, and of the moment when they all go.
WATCH_THE_STAGE = """() => {
  window.times = [];
  addEventListener("click", () => times.push(performance.now()), { capture: true });
  new MutationObserver((changes) => {
    const isBeat = ({ target, addedNodes }) =>
      target.id === "stage" || (target.matches("#stage .tile") && addedNodes.length);
    if (changes.some(isBeat)) times.push(performance.now());
  }).observe(document.body, { childList: true, subtree: true });
}"""


@contextmanager
def running_site():
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.test.testcases import LiveServerThread

    server = LiveServerThread("127.0.0.1", StaticFilesHandler)
    server.daemon = True
    server.start()
    server.is_ready.wait()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.terminate()


def prepare_games():
    """A session cookie, and games that each stand before a string of 40 letters."""
    from config.kit.models import User
    from memori.models import Game
    from memori.rules import Options
    from tests.memori.support import reach
    from tests.support import client_for

    player = User.objects.create_guest()
    paces = {
        "1,000 ms": Options.standard(1),
        "500 ms": Options.standard(4),
        "400 ms, singly": Options(3, 400, singly=True),
    }
    games = {label: Game.objects.start(player, options) for label, options in paces.items()}
    for game in games.values():
        reach(game, LETTERS - 1)
    return client_for(player).cookies[settings.SESSION_COOKIE_NAME], games


def time_showing(context, game):
    page = context.new_page()
    page.goto(game.get_absolute_url())
    network = context.new_cdp_session(page)
    network.send("Network.enable")
    unthrottled = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"latency": LATENCY_MS, **unthrottled})
    page.evaluate(WATCH_THE_STAGE)
    page.click("#show")
    page.wait_for_selector("#answer:enabled", timeout=60_000)
    click, *beats = page.evaluate("times")
    page.close()
    assert len(beats) == LETTERS + 1
    return click, beats


def report(label, beat_ms, click, beats):
    worst = max(abs(end - start - beat_ms) for start, end in pairwise(beats))
    drift = max(abs(time - beats[0] - index * beat_ms) for index, time in enumerate(beats))
    figure(f"{label}: from the click to the first letter", beats[0] - click, "ms")
    figure(f"{label}: worst error of a beat", worst, "ms", at_most=TWO_FRAMES_MS)
    figure(f"{label}: worst drift over {LETTERS} letters", drift, "ms", at_most=TWO_FRAMES_MS)


def main():
    set_up_site()
    session, games = prepare_games()
    heading(f"Memori’s beat, with {LATENCY_MS} ms of added latency")
    with running_site() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium.LAUNCH)
        context = browser.new_context(base_url=url, viewport=chromium.PHONE, has_touch=True)
        context.add_cookies([{"name": session.key, "value": session.value, "url": url}])
        for label, game in games.items():
            report(label, game.beat_ms, *time_showing(context, game))


if __name__ == "__main__":
    main()
