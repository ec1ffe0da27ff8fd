"""Recomputes the keys by which puzzles are matched, which now ignore punctuation and articles."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from catalogue.matching import barcode_key, name_key, search_text

KEYS = ["title_key", "brand_key", "barcode_key", "public_text"]


def fold_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    puzzles = apps.get_model("catalogue", "Puzzle").objects.using(schema_editor.connection.alias)
    for row in puzzles.values("pk", "title", "brand", "artist", "barcode", *KEYS):
        code = barcode_key(row["barcode"])
        keys = {
            "title_key": name_key(row["title"]),
            "brand_key": name_key(row["brand"]),
            "barcode_key": code,
            "public_text": search_text(f"{row['title']} {row['brand']} {row['artist']} {code}"),
        }
        if any(row[name] != keys[name] for name in KEYS):
            puzzles.filter(pk=row["pk"]).update(**keys)


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0002_sittings_and_sharing")]

    operations = [migrations.RunPython(fold_keys, migrations.RunPython.noop)]
