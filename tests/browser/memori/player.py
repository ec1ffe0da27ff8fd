"""Plays Memori in a page whose clock stands still until told to run."""

from playwright.sync_api import expect

from tests.memori.support import let_showings_end

FRAME_MS = 16
LEAD_IN_MS = 300
DOUBLE_TAP_MS = 500
SCROLL = "document.documentElement.scrollHeight - innerHeight"


class Player:
    def __init__(self, page):
        self.page = page
        page.clock.install(time=0)
        page.clock.pause_at(3600)

    def stage(self):
        return "".join(self.page.locator("#stage").text_content().split())

    def click(self, selector):
        """As a hand would, once the shield against a second tap has gone."""
        self.page.wait_for_selector(selector)
        self.page.clock.run_for(DOUBLE_TAP_MS)
        self.page.click(selector)

    def tap_twice(self, selector, between=lambda: None):
        self.page.clock.run_for(DOUBLE_TAP_MS)
        box = self.page.locator(selector).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.click(*spot)
        between()
        self.page.mouse.click(*spot)

    def begin(self, button="#show"):
        """Starts a showing, by Enter if there is no button, and stops half into its first beat."""
        if button:
            self.click(button)
        else:
            self.page.keyboard.press("Enter")
        self.page.wait_for_selector("#stage[data-beat]:not([data-letters])")
        self.beat = int(self.page.get_attribute("#stage", "data-beat") or 0)
        self.page.clock.run_for(FRAME_MS)
        self.page.clock.fast_forward(LEAD_IN_MS + self.beat // 2)

    def skip(self, beats):
        """With one frame a beat, which is far quicker than running them all."""
        for _ in range(beats):
            self.page.clock.fast_forward(self.beat)

    def watch(self, button="#show"):
        """Sits through a timed showing, and returns the letters that were on the stage."""
        self.begin(button)
        self.skip(self.page.locator("#stage .tile").count() - 1)
        seen = self.stage()
        self.skip(1)
        expect(self.page.locator("#answer")).to_be_focused()
        let_showings_end()
        return seen

    def answer(self, text):
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")
        expect(self.page.locator(".onward")).to_be_focused()

    def play_attempt(self, score):
        for _ in range(2, score):
            self.answer(self.watch().lower())
        self.watch()
        self.answer("Q")

    def hide_tab(self):
        # A headless browser never hides a tab, so the page is told what a real one would say.
        self.page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
          delete document.hidden;
        }""")

    def fits_the_screen(self):
        return self.page.evaluate(SCROLL) <= 0
