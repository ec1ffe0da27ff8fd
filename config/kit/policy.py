"""The content security policy that every response carries."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.http import HttpResponseBase

P = ParamSpec("P")
AnyResponse = TypeVar("AnyResponse", bound=HttpResponseBase)

DIRECTIVES = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' data: blob:",
    "font-src": "'self'",
    "connect-src": "'self'",
    "manifest-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}


def _as_header(directives: dict[str, str]) -> str:
    return "; ".join(f"{name} {sources}" for name, sources in directives.items())


CONTENT_SECURITY_POLICY = _as_header(DIRECTIVES)
WITH_WEBASSEMBLY = _as_header(DIRECTIVES | {"script-src": "'self' 'wasm-unsafe-eval'"})


def runs_webassembly(view: Callable[P, AnyResponse]) -> Callable[P, AnyResponse]:
    """Lets the JavaScript of this view's page compile WebAssembly."""

    @wraps(view)
    def with_policy(*args: P.args, **kwargs: P.kwargs) -> AnyResponse:
        response = view(*args, **kwargs)
        response["Content-Security-Policy"] = WITH_WEBASSEMBLY
        return response

    return with_policy
