"""A second user, with all that the first has, changes nothing that anyone else sees."""

import random
from difflib import unified_diff
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import models
from django.db.models import F, Value
from django.db.models.functions import Concat, Replace
from django.utils import timezone

from catalogue.models import Collection
from config.kit.models import User
from tests.routes import MARKUP, tables

MARKER = "zqz"
# These stay as the first user has them, to tempt a lookup that forgets whose they are.
MATCHING = ("title", "barcode", "brand", "search")
# Times that are made shorter and scores that are made higher, so that the second user is the best.
SHORTER = ("seconds", "_ms")
HIGHER = ("score",)
NOT_THEIRS = ("admin", "auth", "contenttypes", "sessions")
# A workbook stamps itself with the real hour.
UNSTEADY_FILES = ("docProps/core.xml",)


def add_second_user():
    tables_of_users = [one for one in apps.get_models() if one._meta.app_label not in NOT_THEIRS]
    known = {
        model: list(model._base_manager.values_list("pk", flat=True)) for model in tables_of_users
    }
    # The tables choose their own names, which must be free again for a moment.
    names = dict(User.objects.values_list("pk", "username"))
    User.objects.update(username=Concat(Value("~"), "username"))
    tables.fill_site(User.objects.create_user(MARKER))
    User.objects.exclude(pk__in=names).update(
        username=Concat(Value(MARKER), "pk", output_field=models.TextField())
    )
    for key, name in names.items():
        User.objects.filter(pk=key).update(username=name)
    for model, keys in known.items():
        model._base_manager.exclude(pk__in=keys).update(**dict(marks_for(model)))
    Collection.objects.exclude(pk__in=known[Collection]).update(public=False)


def marks_for(model):
    for field in model._meta.local_concrete_fields:
        name = field.name
        if field.primary_key or field.generated or name.startswith(MATCHING):
            continue
        if isinstance(field, models.CharField | models.TextField):
            yield name, Replace(name, Value(MARKUP), Value(MARKER), output_field=field)
        elif (
            isinstance(field, models.IntegerField) and name.endswith(SHORTER) and name != "beat_ms"
        ):
            yield name, (F(name) + 1) / 2
        elif isinstance(field, models.IntegerField) and name in HIGHER:
            yield name, F(name) + 1


def words_of(response):
    if "html" in response.get("Content-Type", ""):
        page = BeautifulSoup(response.body, "html.parser")
        return [*page.stripped_strings, *(option.get("value", "") for option in page("option"))]
    if not is_zipfile(BytesIO(response.body)):
        return response.body.decode(errors="replace").splitlines()
    with ZipFile(BytesIO(response.body)) as archive:
        files = [archive.read(name) for name in archive.namelist() if name not in UNSTEADY_FILES]
    return b"\n".join(files).decode(errors="replace").splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("visitor", ["owner", "anonymous"])
def test_no_text_or_figure_of_another_user_shows(visitor, user, monkeypatch):
    def seen_at(route):
        random.seed(0)
        monkeypatch.setattr(random, "_urandom", random.Random(route.name).randbytes)
        response = tables.call(route, user if visitor == "owner" else None)[1]
        monkeypatch.undo()
        return words_of(response), MARKER.encode() in response.body

    with time_machine.travel(timezone.now(), tick=False):
        routes = tables.fill_site(user)
        alone = [seen_at(route)[0] for route in routes]
        add_second_user()
        faults = {}
        for route, before in zip(routes, alone, strict=True):
            after, has_marker = seen_at(route)
            if has_marker or MARKER in "".join(after):
                faults[route.name] = "shows their text"
            elif before != after and not route.counts_others:
                faults[route.name] = list(unified_diff(before, after, n=1))[2:12]
    assert faults == {}
