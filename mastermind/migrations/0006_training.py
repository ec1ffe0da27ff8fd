import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("mastermind", "0005_one_first_try_a_code"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="challenge",
            name="mode",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("last_chance", "Last chance"),
                    ("daily", "Daily challenge"),
                    ("puzzle", "Puzzle"),
                    ("training", "Training"),
                ],
                default="classic",
                max_length=12,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="mode",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("last_chance", "Last chance"),
                    ("daily", "Daily challenge"),
                    ("puzzle", "Puzzle"),
                    ("training", "Training"),
                ],
                default="classic",
                max_length=12,
                verbose_name="mode",
            ),
        ),
        migrations.AlterField(
            model_name="preferences",
            name="mode",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("last_chance", "Last chance"),
                    ("daily", "Daily challenge"),
                    ("puzzle", "Puzzle"),
                    ("training", "Training"),
                ],
                default="classic",
                max_length=12,
                verbose_name="mode",
            ),
        ),
        migrations.CreateModel(
            name="TrainingBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "technique",
                    models.CharField(
                        choices=[
                            ("row", "Reading one row"),
                            ("pair", "Comparing two rows"),
                            ("suppose", "Making a supposition"),
                        ],
                        max_length=8,
                        verbose_name="technique",
                    ),
                ),
                ("difficulty", models.PositiveSmallIntegerField(verbose_name="difficulty")),
                ("counts", models.BooleanField(default=True, verbose_name="counts for the rating")),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="training",
                        to="mastermind.game",
                        verbose_name="game",
                    ),
                ),
            ],
            options={
                "verbose_name": "training board",
                "verbose_name_plural": "training boards",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Introduction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "technique",
                    models.CharField(
                        choices=[
                            ("row", "Reading one row"),
                            ("pair", "Comparing two rows"),
                            ("suppose", "Making a supposition"),
                        ],
                        max_length=8,
                        verbose_name="technique",
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="seen on"),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mastermind_introductions",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "training lesson",
                "verbose_name_plural": "training lessons",
                "ordering": ["-pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "technique"), name="one_introduction_a_technique"
                    )
                ],
            },
        ),
    ]
