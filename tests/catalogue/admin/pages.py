"""The admin's pages, sent as a browser would send them."""

from bs4 import BeautifulSoup
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from tests.support import fields_of


def admin_url(model, page, *args):
    return reverse(f"admin:catalogue_{model}_{page}", args=args)


def page_of(row, page="change"):
    return admin_url(row._meta.model_name, page, row.pk)


def shown(page):
    """The fields of the page's own form, which comes after the header's."""
    page.text = str(BeautifulSoup(page.text, "html.parser").select_one("#content"))
    return {name: value for name, value in fields_of(page).items() if "__prefix__" not in name}


def edit(client, row, **changes):
    """Sends the change form back as it was shown, but for `changes`."""
    return client.post(page_of(row), shown(client.get(page_of(row))) | changes)


def choose(client, action, rows, query=""):
    address = admin_url(rows[0]._meta.model_name, "changelist") + query
    selection = {"_selected_action": [row.pk for row in rows], "select_across": int(bool(query))}
    return client.post(address, {"action": action, "index": 0, **selection})


def send(client, page, **changes):
    address = f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"
    return client.post(address, shown(page) | changes)


def history(row):
    entries = LogEntry.objects.filter(content_type__model=row._meta.model_name, object_id=row.pk)
    return [entry.get_change_message() for entry in entries.order_by("pk")]
