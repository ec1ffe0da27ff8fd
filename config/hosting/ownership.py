"""Which database owns the photo store. Only that one may delete from it.

A copy of a site, restored for a trial, has the same photos under the same names, and may be left
pointing at the live site's store. So the store holds a label that names its owner.
"""

import json
import socket
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING

from django.conf import settings
from django.core.files import locks
from django.core.files.base import ContentFile
from django.db import connection

from catalogue.models import Photo
from config.hosting import schema
from config.hosting.whole_files import is_locked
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
    # Its SQLite file or PostgreSQL name, which tells it from a copy made with `cp` or `pg_dump`.
    database: str = ""
    # The machine and folder that it was run from, which a move to another database keeps.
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
    """Whether this database may delete from the store. It claims one that is its own by right."""
    label = read_label(store) or Label()
    own = _own_label()
    if (label.created, label.database) == (own.created, own.database):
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


def is_replacing_owner(store: "PhotoStore") -> bool:
    """Whether this is the owner's data folder, stopped and given another database."""
    label = read_label(store)
    if label is None or label.data_folder != _data_folder():
        return False
    with suppress(FileNotFoundError):
        return not is_locked(_running_lock())
    return True


@cache
def mark_as_running() -> IO[bytes]:
    """Locks a file until the process ends. The cache keeps it open."""
    file = _running_lock().open("ab")
    locks.lock(file, locks.LOCK_SH)
    return file


def _running_lock() -> Path:
    return Path(settings.DATA_DIR, "running.lock")


def _own_label() -> Label:
    return Label(_created(), _database(), _data_folder())


def _created() -> str:
    return schema.created_at().isoformat()


def _database() -> str:
    if connection.vendor == "sqlite":
        return str(Path(connection.settings_dict["NAME"]).resolve())
    # Not the name in DATABASE_URL, which may be a pooler's alias.
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_database()")
        return str(cursor.fetchall()[0][0])


def _data_folder() -> str:
    # The inode tells apart two containers that have one name, and each a volume at one path.
    return f"{socket.gethostname()}:{settings.DATA_DIR}:{settings.DATA_DIR.stat().st_ino}"


def _was_moved_whole(store: "PhotoStore", label: Label, own: Label) -> bool:
    """Whether a data folder was moved or copied with both its SQLite file and its photos."""
    if connection.vendor != "sqlite" or label.created != own.created:
        return False
    database = Path(own.database)
    return database.name == Path(label.database).name and store.is_inside(database.parent)


def _was_started_afresh(label: Label, own: Label) -> bool:
    """Whether the owner's SQLite file was deleted, and this one made in its place."""
    is_same_place = (label.data_folder, label.database) == (own.data_folder, own.database)
    return connection.vendor == "sqlite" and is_same_place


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
