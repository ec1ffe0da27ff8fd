"""Replaces `{% csrf_token %}`, so that every form also gets its token against repeats.

A tag of another name would miss the forms of allauth and of the admin.
"""

from django import template
from django.utils.html import format_html

from config.kit import submissions

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.RequestContext) -> str:
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}" autocomplete="off">',
        context["csrf_token"],
        submissions.FIELD,
        submissions.token_for(context.request),
    )
