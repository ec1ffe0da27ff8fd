from django.apps.registry import Apps
from django.db import migrations


def mark_as_typed(apps: Apps, schema_editor: object) -> None:
    """Missing pieces could only be typed until now, on a day that nobody recorded."""
    puzzles = apps.get_model("catalogue", "Puzzle").objects
    puzzles.filter(missing_pieces__isnull=False).update(check_method="typed")


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0004_checks_and_earlier_status")]

    operations = [migrations.RunPython(mark_as_typed, migrations.RunPython.noop)]
