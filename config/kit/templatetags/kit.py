from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django import template
from django.forms.boundfield import BoundWidget
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from config.kit import formatting
from config.kit.charts import Chart
from config.kit.lists import ListedGame

register = template.Library()

register.filter(formatting.number)
register.filter(formatting.day)
register.filter(formatting.clock)


@register.filter
def attributes(attrs: Mapping[str, Any]) -> SafeString:
    """What Django's widgets/attrs.html writes. Its loop was the largest cost of a long form."""
    written = (
        conditional_escape(name) + ("" if value is True else f'="{conditional_escape(value)}"')
        for name, value in attrs.items()
        if value is not False
    )
    return SafeString("".join(f" {attribute}" for attribute in written))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """A decorative symbol of static/img/icons.svg. Its button or link needs words of its own."""
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("img/icons.svg"), name)


@register.inclusion_tag("components/tabs.html", takes_context=True)
def tabs(
    context: template.RequestContext, app: str, within: str = "index", **labels: str
) -> dict[str, object]:
    """Links to an app's routes, by name. A page with no tab of its own marks that of `within`."""
    links = {_address(app, route): str(label) for route, label in labels.items()}
    is_exact = context.request.path in links
    current = context.request.path if is_exact else _address(app, within)
    return {"app": app, "links": tuple(links.items()), "current": current, "is_exact": is_exact}


@cache
def _address(app: str, route: str) -> str:
    return reverse(f"{app}:{route}")


@register.simple_block_tag
def choice_card(content: SafeString, radio: BoundWidget) -> SafeString:
    """A radio button that fills a card. Put the cards in `.choice-cards`."""
    markup = '<label class="choice-card">{}<b>{}</b>{}</label>'
    return format_html(markup, radio.tag(), radio.choice_label, content)


@register.inclusion_tag("components/game_list.html")
def game_list(games: Iterable[ListedGame]) -> dict[str, object]:
    return {"games": games}


@register.inclusion_tag("components/charts/bars.html")
def bar_chart(chart: Chart) -> dict[str, Chart]:
    """A row for each category."""
    return {"chart": chart}


@register.inclusion_tag("components/charts/columns.html")
def column_chart(chart: Chart) -> dict[str, Chart]:
    """Amounts over time."""
    return {"chart": chart}


@register.inclusion_tag("components/charts/line.html")
def line_chart(chart: Chart) -> dict[str, Chart]:
    """A level over time."""
    return {"chart": chart}
