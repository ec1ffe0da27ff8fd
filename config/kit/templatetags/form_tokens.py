"""Extends `{% csrf_token %}`, so that every form has its token, allauth and the admin too."""

from django import template
from django.template.base import Parser, Token
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from config.kit import submissions

register = template.Library()


class FormTokensNode(CsrfTokenNode):
    def render(self, context: template.Context) -> str:
        request = getattr(context, "request", None)
        if request is None:
            return super().render(context)
        markup = '{}<input type="hidden" name="{}" value="{}" autocomplete="off">'
        token = submissions.token_for(request)
        return format_html(markup, super().render(context), submissions.FIELD, token)


@register.tag
def csrf_token(parser: Parser, token: Token) -> FormTokensNode:
    return FormTokensNode()
