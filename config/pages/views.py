from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST, require_safe

from catalogue import account as catalogue
from config.kit import themes
from config.kit.http import Request
from config.kit.models import Theme, User
from config.kit.submissions import repeatable
from config.pages.models import AboutPage
from mastermind import account as mastermind
from memori import account as memori


@require_safe
def home(request: Request) -> HttpResponse:
    context = {
        "yours": _under_way(request.player) if request.player else {},
        "has_about": AboutPage.objects.published().exists(),
    }
    return render(request, "pages/home.html", context)


@require_safe
def about(request: Request) -> HttpResponse:
    """Each section is in the reader's language if it was written in it, and else in the other."""
    pages = list(AboutPage.objects.published())
    if not pages:
        raise Http404
    pages.sort(key=lambda page: page.language != request.LANGUAGE_CODE)
    headings = {"introduction": "", "contact": _("Contact"), "legal_notice": _("Legal notice")}
    sections = []
    for field, heading in headings.items():
        for page in pages:
            text = getattr(page, field)
            if text:
                sections.append({"heading": heading, "text": text, "language": page.language})
                break
    return render(request, "pages/about.html", {"sections": sections})


@repeatable
def set_language(request: Request) -> HttpResponse:
    language = request.POST.get("language")
    if request.player and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.player.pk).update(language=language)
    return i18n.set_language(request)


@repeatable
@require_POST
def set_theme(request: Request) -> HttpResponse:
    theme = request.POST.get("theme", "")
    if theme not in Theme.values:
        raise BadRequest("Unknown theme")
    response = HttpResponse(status=204)
    if not request.htmx:
        response = redirect(_previous_page(request))
    themes.choose(request, response, theme)
    return response


@require_safe
def manifest(request: Request) -> JsonResponse:
    icons = []
    for size in (192, 512):
        source = static(f"img/icon-{size}.png")
        for purpose in ("any", "maskable"):
            icons.append({"src": source, "sizes": f"{size}x{size}", "purpose": purpose})
    content = {
        "name": "Casse-tête",
        "short_name": "Casse-tête",
        "description": _("Catalogue your jigsaws, crack a code, train your memory."),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f7f3ea",
        "theme_color": "#fffdf8",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def favicon(request: Request) -> HttpResponse:
    """For pages that name no icon, such as JSON answers."""
    return redirect(static("img/icon.svg"))


def _under_way(player: User) -> dict[str, object]:
    """What a returning player has going, without the parts that are empty."""
    played = mastermind.overview(player)
    memori_games = memori.resumable(player)
    parts: dict[str, object] = {
        "daily": played.daily,
        "games": played.games + memori_games,
        "more_mastermind_games": played.more_games,
        "answered": played.answered,
    }
    if memori_games:
        parts["more_memori_games"] = memori.count_resumable(player) - len(memori_games)
    if not player.is_guest:
        parts["catalogue"] = catalogue.overview(player)
    return {name: part for name, part in parts.items() if part}


def _previous_page(request: Request) -> str:
    page = request.headers.get("Referer", "")
    return page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/"
