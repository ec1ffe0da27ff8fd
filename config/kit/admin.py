"""Lets every admin delete thousands of selected rows.

Django's confirmation page posts one field for each row, and a request may have only 1,000 fields.
After "Select all", ours posts the list's filter again, with a digest of the rows that it showed.
"""

import hashlib
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import actions
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _


@admin.action(
    permissions=["delete"],
    description=actions.delete_selected.short_description,  # type: ignore[attr-defined]
)
def delete_selected(
    model_admin: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]
) -> Any:
    if request.POST.get("select_across", "0") == "0":
        return actions.delete_selected(model_admin, request, rows)

    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    digest = hashlib.sha256(repr(ids).encode()).hexdigest()
    if request.POST.get("post") and request.POST.get("shown") != digest:
        warning = _("Nothing was deleted: the list has changed since you were asked.")
        messages.warning(request, warning)
        return None

    response = actions.delete_selected(model_admin, request, rows)
    if isinstance(response, TemplateResponse) and response.context_data:
        response.template_name = "admin/delete_many.html"
        response.context_data |= {"digest": digest, "first_id": next(iter(ids), "")}
    return response


admin.site.add_action(delete_selected)
