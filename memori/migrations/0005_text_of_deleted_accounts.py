from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery
from django.utils import timezone


def remove_text(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Deleted accounts had left their answers, and the words of their lists, in rooms."""
    database = schema_editor.connection.alias
    games = apps.get_model("memori", "Game").objects.using(database)
    rooms = apps.get_model("memori", "Room").objects.using(database)
    rounds = apps.get_model("memori", "Round").objects.using(database)

    opener = games.filter(room=OuterRef("pk")).order_by("pk").values("player")[:1]
    orphans = rooms.filter(mode="list", word_list=None).alias(opener=Subquery(opener))
    orphans = orphans.filter(opener__isnull=True)
    now = timezone.now()
    games.filter(room__in=orphans, finished_at=None).update(finished_at=now)
    orphans.filter(ended_at=None).update(ended_at=now, ending="player", join_code=None)
    orphans.exclude(strings=[]).update(strings=[""])
    rounds.filter(game__room__in=orphans).delete()
    rounds.filter(game__player=None).delete()


class Migration(migrations.Migration):
    dependencies = [("memori", "0004_modes_and_endings")]

    operations = [migrations.RunPython(remove_text, migrations.RunPython.noop)]
