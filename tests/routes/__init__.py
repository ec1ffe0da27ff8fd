"""Who may reach what. Each module here lists its app's routes for `test_access.py`."""

from dataclasses import dataclass, field

# Put it in every field of text that `routes(owner)` stores, cut to length if need be.
MARKUP = "<xss>\"'"
LOGIN = "the login page"


@dataclass(frozen=True)
class Route:
    """One request, a POST if it has data, and the status (or LOGIN) that each visitor gets."""

    name: str
    args: tuple = ()
    data: dict | None = None
    query: dict = field(default_factory=dict)
    owner: int | str = 200
    stranger: int | str = 404
    anonymous: int | str = 404
    # Why what other players do may rightly change this page.
    counts_others: str = ""


def public(name, *args, status=200, **request):
    return Route(name, args, owner=status, stranger=status, anonymous=status, **request)


def members_only(name, *args, status=200, **request):
    return Route(name, args, owner=status, stranger=status, anonymous=LOGIN, **request)


def owner_only(name, *args, status=200, anonymous=404, **request):
    return Route(name, args, owner=status, stranger=404, anonymous=anonymous, **request)
