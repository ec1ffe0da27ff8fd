"""What a user owns across the apps. Each app's `account.py` does its own part."""

import json
from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from catalogue import account as catalogue
from catalogue.transfer import account as transfer
from config.kit.models import User
from mastermind import account as mastermind
from memori import account as memori


@transaction.atomic
def adopt(guest: User, user: User) -> None:
    # The lock makes a double login, or a move in another tab, wait its turn.
    if User.objects.select_for_update().filter(pk=guest.pk).first():
        mastermind.adopt(guest, user)
        memori.adopt(guest, user)
        guest.delete()


def archive(user: User) -> Iterator[bytes]:
    """The collection's export ZIP, with a JSON file more for each other part."""
    parts = {
        "account.json": _profile(user),
        "catalogue.json": catalogue.export(user),
        "mastermind.json": mastermind.export(user),
        "memori.json": memori.export(user),
    }
    return transfer.archive(user, {name: _as_json(part) for name, part in parts.items()})


@transaction.atomic
def erase(user: User) -> None:
    transfer.erase(user)
    catalogue.erase(user)
    user.delete()


def _profile(user: User) -> dict[str, object]:
    fields = ["username", "email", "first_name", "last_name", "date_joined", "last_login"]
    fields += ["theme", "language"]
    return {name: getattr(user, name) for name in fields}


def _as_json(part: object) -> bytes:
    return json.dumps(part, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1).encode()
