from collections.abc import Iterable

from django import template
from django.forms.boundfield import BoundWidget
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from config.kit import formatting
from config.kit.charts import Chart
from config.kit.lists import ListedGame

register = template.Library()

register.filter(formatting.number)
register.filter(formatting.day)
register.filter(formatting.clock)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative symbol of static/img/icons.svg. Its button or link needs words of its own."""
    markup = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(markup, static("img/icons.svg"), name)


@register.inclusion_tag("components/tabs.html", takes_context=True)
def tabs(
    context: template.RequestContext, app: str, within: str = "index", **labels: str
) -> dict[str, object]:
    """Links to an app's routes, given as `route=label`.

    A page that has no tab of its own marks the tab of the route `within`.
    """
    links = {reverse(f"{app}:{route}"): label for route, label in labels.items()}
    is_exact = context.request.path in links
    current = context.request.path if is_exact else reverse(f"{app}:{within}")
    return {"app": app, "links": links, "current": current, "is_exact": is_exact}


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
