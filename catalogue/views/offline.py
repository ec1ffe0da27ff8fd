"""What the service worker needs from the site. See static/js/catalogue/service-worker.js."""

import json

from django.http import HttpResponse, HttpResponseForbidden, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import conditional_page, require_safe

from catalogue.pages.offline import COLUMNS, FILES_PREFIX, offline_copy
from config.kit import themes
from config.kit.http import Request
from config.kit.policy import runs_webassembly


@require_safe
def service_worker(request: Request) -> HttpResponse:
    """A service worker needs a URL that never changes, which a hashed static file lacks."""
    urls = {
        "copy": reverse("catalogue:offline_copy"),
        "files": FILES_PREFIX,
        "lookUp": reverse("catalogue:barcode"),
        "shelf": reverse("catalogue:shelf"),
    }
    script = static("js/catalogue/service-worker.js")
    source = f"const URLS = {json.dumps(urls)};\nimportScripts({json.dumps(script)});\n"
    # Its scope is the whole site, so that any page can get the offline notice.
    headers = {"Service-Worker-Allowed": "/"}
    return HttpResponse(source, content_type="text/javascript", headers=headers)


# `never_cache` keeps the list out of the browser's HTTP cache, where it would outlast a logout.
# The service worker sends If-None-Match itself, and gives the offline pages this response's CSP.
@require_safe
@runs_webassembly
@never_cache
@conditional_page
def copy(request: Request) -> HttpResponse:
    # A 403, and not a redirect to the login page, tells the service worker to delete its copy.
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    rows = list(request.user.puzzles.order_by("title_key", "pk").values_list(*COLUMNS))
    return JsonResponse({"owner": request.user.pk, **offline_copy(rows, themes.context(request))})
