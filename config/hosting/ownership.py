"""Which database owns the photo store. Only that one may delete from it.

A copy of a site, restored for a trial, has the same photos under the same names, and may be left
pointing at the live site's store. So the store holds a label that names its owner.
Wherever a copy could be taken for the live site, the host decides, with `claim_photos`.
"""

import json
import socket
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.files.base import ContentFile
from django.db import connection

from catalogue.models import Photo
from config.hosting import schema
from config.kit.models import User

if TYPE_CHECKING:
    from config.hosting.files import PhotoStore

LABEL = "casse-tete-owner.json"
PHOTOS_PROBED = 20


@dataclass
class Label:
    # When the owner's tables were made. A restored database has a later time than its original.
    # Empty while the owner is a site that has not been upgraded to a version that writes labels.
    created: str = ""
    # Its SQLite file, or its PostgreSQL server and name. A copy by `cp` or `pg_dump` has another.
    database: str = ""
    # The machine and folder that it was run from.
    data_folder: str = ""
    # The `created` of each database that is known not to be the owner.
    copies: list[str] = field(default_factory=list)


def read_label(store: "PhotoStore") -> Label | None:
    try:
        with store.open(LABEL) as file:
            return Label(**json.load(file))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        return Label(created="unreadable")


def write_label(store: "PhotoStore", label: Label) -> None:
    store.overwrite(LABEL, ContentFile(json.dumps(asdict(label), indent=1).encode()))


def claim(store: "PhotoStore") -> None:
    """Makes this database the owner, whoever was."""
    write_label(store, _own_label())


def owns(store: "PhotoStore") -> bool:
    """Whether this database may delete from the store. It labels one that is clearly its own."""
    label = read_label(store) or Label()
    own = _own_label()
    if label.created == own.created and label.database == own.database:
        return True
    if label.created:
        if _was_moved_whole(store, label, own) or _was_started_afresh(label, own):
            claim(store)
            return True
        return False

    if own.created in label.copies or is_missing(store):
        return False
    if not _holds_files(store):
        # The first upload labels it. A label now could end up on a disk's bare mount point.
        return True
    if not User.objects.exists():
        # A new database cannot have written these files. Their site claims them once upgraded.
        label.copies.append(own.created)
        write_label(store, label)
        return False
    if not _is_self_contained(store):
        # Several databases may refer to these files, and any of them may be the first to start.
        return False
    claim(store)
    return True


def is_missing(store: "PhotoStore") -> bool:
    """Whether the store is not where the settings say: its disk is unmounted, for example.

    A store that this database has labelled is there, whichever photos it has lost.
    """
    label = read_label(store)
    if label and label.created == _created():
        return False
    if Photo._meta.db_table not in connection.introspection.table_names():
        return False
    names = list(Photo.objects.order_by("-pk").values_list("image", flat=True)[:PHOTOS_PROBED])
    return bool(names) and not any(store.exists(name) for name in names)


def _own_label() -> Label:
    return Label(_created(), _database(), _data_folder())


def _created() -> str:
    return schema.created_at().isoformat()


def _database() -> str:
    if connection.vendor == "sqlite":
        return str(Path(connection.settings_dict["NAME"]).resolve())
    # Not the host and name in DATABASE_URL, which may be a pooler's.
    return _postgresql_server() + str(_select("current_database()"))


# Cached because it is needed for each file that is deleted.
@cache
def _postgresql_server() -> str:
    """The server's number and a slash, or "" if this role may not read it."""
    if not _select("has_function_privilege('pg_control_system()', 'execute')"):
        return ""
    # A server shares this number with its standbys, so a failover keeps the store.
    number = _select("system_identifier FROM pg_control_system()")
    return f"{number}/"


def _select(expression: str) -> object:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {expression}")
        return cursor.fetchall()[0][0]


def _data_folder() -> str:
    # The inode tells apart two containers that have one name, and each a volume at one path.
    return f"{socket.gethostname()}:{settings.DATA_DIR}:{settings.DATA_DIR.stat().st_ino}"


def _is_self_contained(store: "PhotoStore") -> bool:
    """Whether the database and the store are both in their default places in the data folder."""
    if connection.vendor != "sqlite":
        return False
    has_default_database = Path(_database()) == settings.DATA_DIR / "db.sqlite3"
    return has_default_database and store.is_at(settings.DATA_DIR / "media")


def _was_moved_whole(store: "PhotoStore", label: Label, own: Label) -> bool:
    """Whether a data folder was moved or copied with both its SQLite file and its photos."""
    has_same_name = Path(label.database).name == Path(own.database).name
    return label.created == own.created and has_same_name and _is_self_contained(store)


def _was_started_afresh(label: Label, own: Label) -> bool:
    """Whether the owner's tables were deleted or rolled back, and these made in their place."""
    return label.data_folder == own.data_folder and label.database == own.database


def _holds_files(store: "PhotoStore") -> bool:
    """Looks only in the site's own folders: a disk's root has others, such as lost+found."""
    waiting = ["photos", "imports"]
    while waiting:
        folder = waiting.pop()
        with suppress(FileNotFoundError):
            folders, files = store.listdir(folder)
            if files:
                return True
            waiting += [f"{folder}/{name}" for name in folders]
    return False
