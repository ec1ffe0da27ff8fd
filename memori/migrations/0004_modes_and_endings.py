from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, Max, Q
from django.db.models.functions import Coalesce

STANDARD = Q(level__in=[1, 3], beat_ms=1000) | Q(level__in=[2, 4], beat_ms=500)


def store_modes(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Practice at the level's own pace left no trace, so those games keep their records."""
    for name in ("Game", "Room"):
        rows = apps.get_model("memori", name).objects.using(schema_editor.connection.alias)
        rows.exclude(STANDARD, singly=False, spoken=False).update(mode="practice")
        rows.filter(beat_ms=None).update(mode="self-paced")
        rows.exclude(phrase_language="").update(mode="phrases")


def store_endings(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A room was over once two or more had joined and all had finished."""
    rooms = apps.get_model("memori", "Room").objects.using(schema_editor.connection.alias)
    is_playing = Q(seats__finished_at=None, seats__player__isnull=False)
    counted = rooms.filter(ended_at=None).annotate(
        seated=Count("seats"),
        playing=Count("seats", filter=is_playing),
        last_finish=Coalesce(Max("seats__finished_at"), "opened_at"),
    )
    finished = counted.filter(seated__gt=1, playing=0).values_list("pk", "last_finish")
    for key, last_finish in list(finished):
        rooms.filter(pk=key).update(ended_at=last_finish, ending="finished")


class Migration(migrations.Migration):
    dependencies = [("memori", "0003_classes_lists_and_training")]

    operations = [
        migrations.RunPython(store_modes, migrations.RunPython.noop),
        migrations.RunPython(store_endings, migrations.RunPython.noop),
    ]
