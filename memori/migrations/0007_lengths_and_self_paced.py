from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_letters(text: str) -> int:
    return sum(char.isalnum() for char in text.upper().replace("Œ", "OE").replace("Æ", "AE"))


def store_lengths(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The rematch of a class game needs them. That of a list plays the whole list."""
    rooms = apps.get_model("memori", "Room").objects.using(schema_editor.connection.alias)
    classes = rooms.exclude(strings=[])
    classes.filter(mode="list").update(lengths=[1, 40])
    for key, strings in list(classes.exclude(mode="list").values_list("pk", "strings")):
        lengths = [count_letters(strings[0]), count_letters(strings[-1])]
        rooms.filter(pk=key).update(lengths=lengths)


def move_self_paced(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """On the Training page it is an option of Practice, and not a mode."""
    rows = apps.get_model("memori", "Preferences").objects.using(schema_editor.connection.alias)
    rows.filter(mode="self-paced").update(mode="practice", self_paced=True)


class Migration(migrations.Migration):
    dependencies = [("memori", "0006_homework_and_dictation")]

    operations = [
        migrations.RunPython(store_lengths, migrations.RunPython.noop),
        migrations.RunPython(move_self_paced, migrations.RunPython.noop),
    ]
