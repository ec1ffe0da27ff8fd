"""Walks the tours, checking accessibility, width and weight. SCREENSHOTS=folder keeps pictures."""

import os
import pkgutil
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser import tours
from tests.browser.weight import first_visit_bytes
from tests.chromium import DESKTOP, PHONE

# ALL_LOOKS=1 takes every tour in four pairings of language, width and scheme.
ALL_LOOKS = bool(os.environ.get("ALL_LOOKS"))
# Between them, these show each app's colours. `make test` takes these, and CI takes all the tours.
ALSO_ON_A_DESKTOP = {
    "site-returning",
    "catalogue-visitor",
    "mastermind-newcomer",
    "mastermind-board",
    "memori-solo",
}
LOOKS = {
    "en-desktop-light": {"locale": "en-GB", "viewport": DESKTOP, "color_scheme": "light"},
    "fr-phone-dark": {"locale": "fr-FR", "viewport": PHONE, "color_scheme": "dark"},
}
if ALL_LOOKS:
    LOOKS["en-phone-light"] = LOOKS["en-desktop-light"] | {"viewport": PHONE}
    LOOKS["fr-desktop-dark"] = LOOKS["fr-phone-dark"] | {"viewport": DESKTOP}

TOURS = {
    f"{module.name}-{name.removeprefix('tour_')}": tour
    for module in pkgutil.iter_modules(tours.__path__)
    for name, tour in vars(import_module(f"{tours.__name__}.{module.name}")).items()
    if name.startswith("tour_")
}
RUN_AXE = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`);
}"""
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def faults_of(page):
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(RUN_AXE)
    if overflow := page.evaluate(OVERFLOW):
        faults.append(f"scrolls sideways by {overflow} px")
    if (weight := first_visit_bytes(page)) >= 150_000:
        faults.append(f"a first visit transfers {weight:,} bytes")
    return faults


def visits():
    """The phone is where pages break, so most tours are taken only there."""
    assert set(TOURS) >= ALSO_ON_A_DESKTOP
    for tour in TOURS:
        for look in LOOKS:
            if tour in ALSO_ON_A_DESKTOP or ALL_LOOKS:
                yield tour, look
            elif look == "fr-phone-dark":
                yield pytest.param(tour, look, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize(("tour", "look"), list(visits()))
def test_every_state_is_accessible_and_fits(tour, look, open_page, user, monkeypatch):
    # As on a school's network, where invitations have their QR code.
    monkeypatch.setattr("config.kit.addresses.is_every_interface", lambda host: True)
    monkeypatch.setattr("config.kit.addresses.network_address", lambda: "casse-tete.local")
    options = LOOKS[look] | {"has_touch": "phone" in look, "reduced_motion": "reduce"}
    faults = {}
    for state, page in TOURS[tour](partial(open_page, **options), user):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{tour}-{state}-{look}.png"), full_page=True)
        faults[state] = faults_of(page)
    assert faults
    assert {state: found for state, found in faults.items() if found} == {}
