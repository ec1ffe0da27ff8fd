"""`{% memoize format=game.format %}…{% endmemoize %}` draws once for each language and values.

Unlike Django's `{% cache %}`, the block sees the named values and nothing else, not even the
request. It cannot show one user's data to another, or anything stale. Values must be immutable.
"""

from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token, token_kwargs
from django.utils.translation import get_language

DRAWINGS_KEPT = 128

register = template.Library()


class MemoizeNode(template.Node):
    def __init__(self, nodelist: NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self.values = nodelist, values
        self.drawing = lru_cache(DRAWINGS_KEPT, typed=True)(self.draw)

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        return self.drawing(context.template, get_language(), **values)

    def draw(self, page: template.Template, _language: str | None, /, **values: object) -> str:
        context = template.Context(values)
        with context.render_context.push_state(page), context.bind_template(page):
            return self.nodelist.render(context)


@register.tag
def memoize(parser: Parser, token: Token) -> MemoizeNode:
    bits = token.split_contents()[1:]
    values = token_kwargs(bits, parser)
    if bits:
        raise template.TemplateSyntaxError(f"memoize takes name=value, not {bits[0]!r}.")
    nodelist = parser.parse(["endmemoize"])
    parser.delete_first_token()
    return MemoizeNode(nodelist, values)
