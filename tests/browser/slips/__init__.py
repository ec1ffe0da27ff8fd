"""Forms and moves for `test_slips.py`. A new form needs one only if it works in a new way."""

from collections.abc import Callable
from dataclasses import dataclass

# Route: a function of (open_page, user) that opens the page and gives its Form.
FORMS = {}


@dataclass(frozen=True)
class Form:
    page: object
    # The selector of what sends it.
    button: str
    # One item for each time that it took effect: the text stored, where the form has a `field`.
    effects: Callable[[], list]
    # The selector of a text field. `typed` goes in first, and `corrected` must be what is stored.
    field: str = ""
    typed: str = "Frist"
    corrected: str = "First"
    # Does what a reload undoes by right, such as typing a password or opening a fold.
    prepare: Callable[[], object] = lambda: None


def form_for(route):
    def register(function):
        FORMS[route] = function
        return function

    return register
