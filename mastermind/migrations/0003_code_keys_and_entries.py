"""Adds what the rule on seen codes needs. The next migration fills it in."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mastermind", "0002_challenges_and_skill"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("challenge", "code_key", models.UUIDField(null=True)),
        migrations.AddField("dailycode", "code_key", models.UUIDField(null=True)),
        migrations.AddField("game", "code_key", models.UUIDField(null=True)),
        migrations.RemoveConstraint("game", "one_try_a_day"),
        migrations.RemoveConstraint("game", "one_try_a_challenge"),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, max_length=30, verbose_name="name in the standings"
                    ),
                ),
                (
                    "is_removed",
                    models.BooleanField(default=False, verbose_name="removed from the standings"),
                ),
                (
                    "joined_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="entered on"
                    ),
                ),
                (
                    "challenge",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="mastermind.challenge",
                        verbose_name="challenge",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mastermind_entries",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "entry in a challenge",
                "verbose_name_plural": "entries in challenges",
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("challenge", "player"), name="one_entry_a_challenge"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code_key", models.UUIDField(editable=False, verbose_name="identity of the code")),
                (
                    "seen_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="seen on"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mastermind_sightings",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "code seen outside a game",
                "verbose_name_plural": "codes seen outside a game",
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "code_key"), name="one_sighting_a_code"
                    )
                ],
            },
        ),
    ]
