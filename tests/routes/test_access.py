import pytest
from django.urls import URLResolver, get_resolver

from tests.routes import tables


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif pattern.namespace != "admin":
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from route_names(pattern.url_patterns, inner)


def test_every_route_is_listed(user):
    listed = {route.name for route in tables.fill_site(user)}
    assert listed == set(route_names(get_resolver().url_patterns))


@pytest.mark.slow
@pytest.mark.parametrize("visitor", ["owner", "stranger", "anonymous"])
@pytest.mark.parametrize("table", tables.NAMES)
def test_each_visitor_gets_their_due_and_markup_stays_text(table, visitor, user, stranger):
    caller = {"owner": user, "stranger": stranger, "anonymous": None}[visitor]
    faults = []
    for route in tables.routes_of(table, user):
        outcome, response = tables.call(route, caller)
        if outcome != getattr(route, visitor):
            faults.append(f"{route.name} gave {outcome}, not {getattr(route, visitor)}")
        if "html" in response.get("Content-Type", "") and b"<xss" in response.body.lower():
            faults.append(f"{route.name} let markup through")
    assert faults == []
