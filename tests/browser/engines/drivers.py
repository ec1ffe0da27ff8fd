"""The system's WebKit and Firefox. Playwright drives only its own patched builds of them."""

import json
import os
import subprocess
from contextlib import contextmanager

from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import WebDriverException

from tests.hosting.services import program, running
from tests.hosting.site import free_port, is_listening, wait_until

SECONDS = 30


class Tab:
    """What Selenium and Marionette have in common. Each step waits until it can be taken."""

    def __init__(self, driver, load, site):
        self.driver, self.load, self.site = driver, load, site

    def goto(self, path):
        self.load(self.site + path)

    def click(self, selector):
        self._once_shown(selector, lambda element: element.click() or True)

    def type(self, selector, keys):
        self._once_shown(selector, lambda element: element.send_keys(keys) or True)

    def choose_file(self, selector, path):
        self._wait(selector, lambda: self._find(selector).send_keys(str(path)) or True)

    def expect(self, selector, text=""):
        self._once_shown(selector, lambda element: text in element.text)

    def expect_true(self, selector, expression):
        """Of a script's expression about `element`."""
        script = f"const element = document.querySelector(`{selector}`); return {expression}"
        self._wait(f"{selector}: {expression}", lambda: self.driver.execute_script(script))

    def _find(self, selector):
        return self.driver.find_element("css selector", selector)

    def _once_shown(self, selector, step):
        def attempt():
            element = self._find(selector)
            return element.is_displayed() and step(element)

        self._wait(selector, attempt)

    def _wait(self, what, attempt):
        errors = []

        def succeeds():
            try:
                state = self.driver.execute_script("return document.readyState")
                return state == "complete" and attempt()
            except (MarionetteException, WebDriverException) as error:
                errors.append(error)
                return False

        assert wait_until(succeeds, SECONDS), (what, errors[-1:], self._find("body").text)


@contextmanager
def webkit(folder, site):
    executable = program("WebKitWebDriver")
    screen = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with running(*screen, stdout=subprocess.PIPE, text=True) as xvfb:
        display = {"DISPLAY": f":{xvfb.stdout.readline().strip()}", "HOME": str(folder)}
        environment = os.environ | display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(executable, env=environment)
        with webdriver.WebKitGTK(service=service) as driver:
            yield Tab(driver, driver.get, site)
        # Unlike a kill, this lets it remove its socket.
        xvfb.terminate()
        xvfb.wait()


@contextmanager
def firefox(folder, site):
    port = free_port()
    preferences = {
        "marionette.port": port,
        "intl.accept_languages": "en-GB",
        # Keeps Firefox from calling home. It knows localhost without asking.
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
    }
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = [program("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with running(*command, env=os.environ | {"HOME": str(folder)}):
        assert wait_until(lambda: is_listening(port))
        driver = Marionette(port=port)
        driver.start_session()
        yield Tab(driver, driver.navigate, site)
        driver.delete_session()
