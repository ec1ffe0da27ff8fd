"""Requires the keys, and drops the columns that `Entry` replaces.

`Game.solution` goes too. It held only what the coach works out from the game's rows.
"""

import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("mastermind", "0004_fill_code_keys_and_entries")]

    operations = [
        migrations.RemoveField("game", "name"),
        migrations.RemoveField("game", "is_removed"),
        migrations.RemoveField("game", "solution"),
        migrations.AlterField(
            "challenge",
            "code_key",
            models.UUIDField(
                db_index=True,
                default=uuid.uuid4,
                editable=False,
                verbose_name="identity of the code",
            ),
        ),
        migrations.AlterField(
            "dailycode",
            "code_key",
            models.UUIDField(
                default=uuid.uuid4, editable=False, unique=True, verbose_name="identity of the code"
            ),
        ),
        migrations.AlterField(
            "game",
            "code_key",
            models.UUIDField(
                default=uuid.uuid4, editable=False, verbose_name="identity of the code"
            ),
        ),
        migrations.AddIndex(
            "game", models.Index(fields=["code_key", "status"], name="games_of_a_code")
        ),
        migrations.AddConstraint(
            "game",
            models.UniqueConstraint(
                condition=models.Q(("is_second_try", False)),
                fields=("player", "code_key"),
                name="one_first_try_a_code",
            ),
        ),
    ]
